"""Chess, and any game that a definition file describes, on one compiled core."""

from importlib import import_module
from typing import TYPE_CHECKING

# First, because it provides the compiled modules under their own names.
import veldheer._native  # noqa: F401

# isort: split
from veldheer.board.board import Board
from veldheer.board.effects import CellChange, Effects, FiredRule, Prompt
from veldheer.board.games import Rules, games, load_rules
from veldheer.board.move import Move
from veldheer.board.outcome import Outcome, Termination
from veldheer.board.piece import BLACK, WHITE, Piece
from veldheer.board.step import Step
from veldheer.board.turns import LegalMoves
from veldheer.errors import (
    AmbiguousMoveError,
    DefinitionError,
    DefinitionWarning,
    EmptyHistoryError,
    EngineError,
    EngineTerminatedError,
    EngineTimeoutError,
    FenWarning,
    IllegalMoveError,
    InvalidFenError,
    InvalidMoveError,
    InvalidPositionError,
    LimitError,
    MoveError,
    RecordError,
    RecordWarning,
    UnfinishedTurnError,
    UnknownGameError,
    VeldheerError,
    WeightsWarning,
)

if TYPE_CHECKING:
    from veldheer.engine.analysis import Analysis, Line
    from veldheer.engine.engine import Engine
    from veldheer.engine.limit import Limit
    from veldheer.engine.outside.uci_engine import UciEngine
    from veldheer.engine.review.annotation import annotate
    from veldheer.engine.review.judging import Mark, TurnReview, accuracy
    from veldheer.engine.review.searching import review_backwards, review_game, review_turn
    from veldheer.engine.thinking import Thinking
    from veldheer.learning.batch import Batch
    from veldheer.learning.encoder import Encoder, planes
    from veldheer.learning.environment import env
    from veldheer.learning.recorded import GamePlanes, game_planes, read_planes
    from veldheer.records.comments import Arrow
    from veldheer.records.game import Game
    from veldheer.records.node import GameNode
    from veldheer.records.reader import (
        iter_headers,
        parse_games,
        read_game,
        read_games,
        read_headers,
        skip_game,
    )
    from veldheer.render.diagram import png, svg
    from veldheer.tactics.files import read_puzzles
    from veldheer.tactics.puzzle import Puzzle
    from veldheer.tactics.shipped import puzzles
else:
    # These load on first use.
    _HOMES = {
        "Analysis": "engine.analysis",
        "Engine": "engine.engine",
        "Limit": "engine.limit",
        "Line": "engine.analysis",
        "Thinking": "engine.thinking",
        "UciEngine": "engine.outside.uci_engine",
        "Mark": "engine.review.judging",
        "TurnReview": "engine.review.judging",
        "annotate": "engine.review.annotation",
        "accuracy": "engine.review.judging",
        "review_backwards": "engine.review.searching",
        "review_game": "engine.review.searching",
        "review_turn": "engine.review.searching",
        "Batch": "learning.batch",
        "Encoder": "learning.encoder",
        "planes": "learning.encoder",
        "env": "learning.environment",
        "GamePlanes": "learning.recorded",
        "game_planes": "learning.recorded",
        "read_planes": "learning.recorded",
        "Arrow": "records.comments",
        "Game": "records.game",
        "GameNode": "records.node",
        "iter_headers": "records.reader",
        "parse_games": "records.reader",
        "read_game": "records.reader",
        "read_games": "records.reader",
        "read_headers": "records.reader",
        "skip_game": "records.reader",
        "png": "render.diagram",
        "svg": "render.diagram",
        "Puzzle": "tactics.puzzle",
        "puzzles": "tactics.shipped",
        "read_puzzles": "tactics.files",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'veldheer' has no attribute {name!r}")
        return getattr(import_module(f"veldheer.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "BLACK",
    "WHITE",
    "AmbiguousMoveError",
    "Analysis",
    "Arrow",
    "Batch",
    "Board",
    "CellChange",
    "DefinitionError",
    "DefinitionWarning",
    "Effects",
    "EmptyHistoryError",
    "Encoder",
    "Engine",
    "EngineError",
    "EngineTerminatedError",
    "EngineTimeoutError",
    "FenWarning",
    "FiredRule",
    "Game",
    "GameNode",
    "GamePlanes",
    "IllegalMoveError",
    "InvalidFenError",
    "InvalidMoveError",
    "InvalidPositionError",
    "LegalMoves",
    "Limit",
    "LimitError",
    "Line",
    "Mark",
    "Move",
    "MoveError",
    "Outcome",
    "Piece",
    "Prompt",
    "Puzzle",
    "RecordError",
    "RecordWarning",
    "Rules",
    "Step",
    "Termination",
    "Thinking",
    "TurnReview",
    "UciEngine",
    "UnfinishedTurnError",
    "UnknownGameError",
    "VeldheerError",
    "WeightsWarning",
    "accuracy",
    "annotate",
    "env",
    "game_planes",
    "games",
    "iter_headers",
    "load_rules",
    "parse_games",
    "planes",
    "png",
    "puzzles",
    "read_game",
    "read_games",
    "read_headers",
    "read_planes",
    "read_puzzles",
    "review_backwards",
    "review_game",
    "review_turn",
    "skip_game",
    "svg",
]
