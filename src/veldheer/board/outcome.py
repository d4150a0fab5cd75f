"""How a game has ended."""

from enum import Enum
from typing import NamedTuple

from veldheer.core import position
from veldheer.i18n import Message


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
    REPETITION = position.REPETITION
    PERPETUAL_CHECK = position.PERPETUAL_CHECK
    DECLARATION = position.DECLARATION


ENDINGS = {
    Termination.CHECKMATE: Message("checkmate"),
    Termination.STALEMATE: Message("stalemate"),
    Termination.NO_MOVES: Message("the opponent cannot move"),
    Termination.KING_CAPTURED: Message("the king is captured"),
    Termination.BARE_KING: Message("the opponent has only the king left"),
    Termination.INSUFFICIENT_MATERIAL: Message("too little material is left to mate"),
    Termination.SEVENTYFIVE_MOVES: Message("seventy-five moves without progress"),
    Termination.FIVEFOLD_REPETITION: Message("the same position five times"),
    Termination.FIFTY_MOVES: Message("fifty moves without progress"),
    Termination.THREEFOLD_REPETITION: Message("the same position three times"),
    Termination.REPETITION: Message("the same position keeps coming back"),
    Termination.PERPETUAL_CHECK: Message("the opponent gave perpetual check"),
    Termination.DECLARATION: Message("the king got through, and the win was declared"),
}


class Outcome(NamedTuple):
    termination: Termination
    # True for White, False for Black, None for a draw.
    winner: bool | None

    def result(self) -> str:
        return result_text(self.winner)


def result_text(winner: bool | None) -> str:
    return {True: "1-0", False: "0-1", None: "1/2-1/2"}[winner]
