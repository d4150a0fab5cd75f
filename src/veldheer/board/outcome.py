"""How a game has ended."""

from enum import Enum, EnumType, unique
from typing import TYPE_CHECKING, NamedTuple

from veldheer.i18n import Message, Phrase
from veldheer.rules.registry import END_REASONS


class _DeclaredMembers(EnumType):
    """Tells a type checker that the enum has members which its source does not list."""

    if TYPE_CHECKING:

        def __getattr__(cls, name: str) -> "Termination": ...


@unique
class Termination(Enum, metaclass=_DeclaredMembers):
    """Why a game has ended. Each part of the rules declares its own reasons."""

    vars().update({reason.name: reason.number for reason in END_REASONS})


ENDINGS = {Termination(reason.number): reason.sentence for reason in END_REASONS}


class Outcome(NamedTuple):
    termination: Termination
    # True for White, False for Black, None for a draw.
    winner: bool | None

    def result(self) -> str:
        return result_text(self.winner)


def result_text(winner: bool | None) -> str:
    return {True: "1-0", False: "0-1", None: "1/2-1/2"}[winner]


def result_sentence(winner: Phrase | None, reason: Phrase) -> Phrase:
    if winner is None:
        return Message("Draw: {reason}.", reason=reason)
    return Message("{side} wins: {reason}.", side=winner, reason=reason)
