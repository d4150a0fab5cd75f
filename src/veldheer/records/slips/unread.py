"""The unread rest of a line, kept in the comment of the last position that was reached.

As a comment it is stored and exported with its game, and any program can show it.
"""

import re
from typing import Final, NamedTuple

from veldheer.records.node import GameNode
from veldheer.rules.pieces import NOTATION_LANGUAGES

# A longer game is not read up to its slips.
MAX_SLIP_SIGNS: Final = 100_000
_UNREAD = re.compile(
    rf"\[%unread ({'|'.join(NOTATION_LANGUAGES)})( plus)?( variation)?\]"
    # Atomic, because Python before 3.11.5 mismatches this as a possessive group.
    r"([^[]*+(?>(?:\[(?!%)[^[]*+)*))\[%unread end\]"
)


class Style(NamedTuple):
    """How a game's moves are written."""

    language: str
    plus_promotes: bool = False


class Unread(NamedTuple):
    text: str
    style: Style
    # It is a variation from its first move, and not the way on for the line that leads here.
    is_variation: bool = False

    def as_comment(self) -> str:
        flags = " plus" * self.style.plus_promotes + " variation" * self.is_variation
        # A backslash keeps the clocks of later moves from passing for this position's.
        text = re.sub(r"\[(\\*%)", r"[\\\1", self.text)
        return f"[%unread {self.style.language}{flags}] {text} [%unread end]"


def unread_at(node: GameNode) -> list[Unread]:
    return [
        Unread(re.sub(r"\[\\(\\*%)", r"[\1", text).strip(), Style(language, bool(plus)), bool(side))
        for language, plus, side, text in _UNREAD.findall(node.comment)
    ]


def has_unread(comment: str) -> bool:
    return _UNREAD.search(comment) is not None


def without_unread(comment: str) -> str:
    return _UNREAD.sub("", comment)


def set_unread(node: GameNode, rests: list[Unread]) -> None:
    node.comment = " ".join([without_unread(node.comment), *map(Unread.as_comment, rests)])
