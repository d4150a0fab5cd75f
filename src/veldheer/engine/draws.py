"""Whether the computer agrees to a draw."""

from veldheer.board.board import Board
from veldheer.engine.engine import Engine
from veldheer.engine.limit import Limit

_LOSING_SCORE = -120
_LEVEL_SCORE = 25
_LONG_GAME_MOVES = 40


def accepts_draw(board: Board, color: bool, *, seconds: float) -> bool:
    """Judged at full strength: a weak level's oversights should not give a game away."""
    return accepts_score(board, color, Engine().analyse(board, Limit(time=seconds)).score)


def accepts_score(board: Board, color: bool, score: int) -> bool:
    """Yes to a draw when clearly worse, or level in a long game. `score` is the mover's."""
    own_score = score if board.turn == color else -score
    is_long = board.fullmove_number > _LONG_GAME_MOVES
    return own_score <= (_LEVEL_SCORE if is_long else _LOSING_SCORE)
