"""Chess, and any game that a definition file describes, on one compiled core."""

# First, because it provides the compiled modules under their own names.
import veldheer._native  # noqa: F401

# isort: split
from veldheer.board.board import Board
from veldheer.board.games import Rules, games, load_rules
from veldheer.board.move import Move
from veldheer.board.outcome import Outcome, Termination
from veldheer.board.piece import BLACK, WHITE, Piece
from veldheer.board.step import Step
from veldheer.board.turns import LegalMoves
from veldheer.errors import (
    AmbiguousMoveError,
    DefinitionError,
    EmptyHistoryError,
    FenWarning,
    IllegalMoveError,
    InvalidFenError,
    InvalidMoveError,
    LimitError,
    MoveError,
    UnfinishedTurnError,
    UnknownGameError,
    VeldheerError,
)

__all__ = [
    "BLACK",
    "WHITE",
    "AmbiguousMoveError",
    "Board",
    "DefinitionError",
    "EmptyHistoryError",
    "FenWarning",
    "IllegalMoveError",
    "InvalidFenError",
    "InvalidMoveError",
    "LegalMoves",
    "LimitError",
    "Move",
    "MoveError",
    "Outcome",
    "Piece",
    "Rules",
    "Step",
    "Termination",
    "UnfinishedTurnError",
    "UnknownGameError",
    "VeldheerError",
    "games",
    "load_rules",
]
