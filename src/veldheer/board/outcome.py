"""How a game has ended."""

from enum import Enum
from typing import NamedTuple

from veldheer.core import position


class Termination(Enum):
    CHECKMATE = position.CHECKMATE
    STALEMATE = position.STALEMATE
    NO_MOVES = position.NO_MOVES
    KING_CAPTURED = position.KING_CAPTURED
    BARE_KING = position.BARE_KING
    INSUFFICIENT_MATERIAL = position.INSUFFICIENT_MATERIAL
    SEVENTYFIVE_MOVES = position.SEVENTYFIVE_MOVES
    FIVEFOLD_REPETITION = position.FIVEFOLD_REPETITION
    FIFTY_MOVES = position.FIFTY_MOVES
    THREEFOLD_REPETITION = position.THREEFOLD_REPETITION


class Outcome(NamedTuple):
    termination: Termination
    # True for White, False for Black, None for a draw.
    winner: bool | None

    def result(self) -> str:
        return result_text(self.winner)


def result_text(winner: bool | None) -> str:
    return {True: "1-0", False: "0-1", None: "1/2-1/2"}[winner]
