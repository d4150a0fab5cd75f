"""What the referee asks of a player, and the ways in which one can fail."""

from enum import StrEnum
from typing import NamedTuple, Protocol

from veldheer.board.board import Board
from veldheer.board.games import Rules
from veldheer.engine.limit import Limit
from veldheer.i18n import Phrase


class Forfeit(StrEnum):
    CRASH = "crash"
    HANG = "hang"
    TIME = "time"
    ILLEGAL = "illegal"


class PlayerFault(Exception):  # noqa: N818 - becomes a lost game
    def __init__(self, kind: Forfeit, cause: Phrase) -> None:
        super().__init__(kind, cause)
        self.kind, self.cause = kind, cause


class Reply(NamedTuple):
    """Scores are for the player itself, as in `Analysis`. None is what it did not say."""

    move: str | None
    score: int | None = None
    wins_in: int | None = None
    depth: int | None = None


class Player(Protocol):
    def new_game(self, rules: Rules, seed: int) -> None:
        """Does all that is slow, because no clock runs yet. After a fault, it starts afresh."""

    def reply(self, board: Board, limit: Limit | None, deadline: float) -> Reply:
        """Raises PlayerFault. `deadline` is the seconds after which waiting is pointless."""

    def discard(self) -> None:
        """Drop all state after a fault."""

    def close(self) -> None:
        """For good, and perhaps from another thread."""
