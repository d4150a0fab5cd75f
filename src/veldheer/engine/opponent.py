"""Chooses a turn in any game, within a limit of time or nodes."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import NamedTuple

from veldheer.board.board import Board, position_of
from veldheer.board.games import loaded_game
from veldheer.board.step import Step
from veldheer.core.evaluate import MAX_EVALUATION, Evaluator
from veldheer.core.search import WIN, Search
from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.rules.values import derive_values

_MAX_DEPTH = 64
# For handing over the answer and freeing the search's memory.
_SECONDS_KEPT = 0.01
# A new depth is not started once this share of the time is gone: it would hardly finish.
_WORTHWHILE_SHARE = 0.6
_LOSING_SCORE = -120
_LEVEL_SCORE = 25
_LONG_GAME_MOVES = 40

_values = lru_cache(maxsize=16)(derive_values)


class Choice(NamedTuple):
    # The steps that finish the turn, with `end` if the rest is declined.
    steps: list[Step]
    # For the side to move; about 100 is a chess pawn.
    score: int
    depth: int
    nodes: int


def choose_turn(
    board: Board, *, seconds: float = float("inf"), nodes: int = 2**62, seed: int = 0
) -> Choice:
    """In mid-turn, chooses the rest of the turn. A `seed` other than 0 varies the play."""
    started = time.perf_counter()
    game = loaded_game(board.rules)
    evaluator = Evaluator(game.definition.geometry, _values(game.definition), seed % 2**64)
    search = Search(position_of(board), evaluator)
    if not search.best_steps():
        raise VeldheerError(Message("the game is over"))
    # On another thread, so that this one can hear Ctrl-C.
    with ThreadPoolExecutor(max_workers=1) as worker:
        try:
            depth = worker.submit(_deepen, search, started, seconds, nodes).result()
        finally:
            search.stop()
    steps = [game.notation.step(code) for code in search.best_steps()]
    return Choice(steps, search.score(), depth, search.node_count())


def _deepen(search: Search, started: float, seconds: float, nodes: int) -> int:
    """Returns the last depth that was finished."""
    deadline = started + seconds - min(_SECONDS_KEPT, seconds / 2)
    for depth in range(1, _MAX_DEPTH + 1):
        if not search.deepen(depth, deadline - time.perf_counter(), nodes):
            return depth - 1
        score = abs(search.score())
        is_decided = score > MAX_EVALUATION and WIN - score <= depth
        if is_decided or time.perf_counter() - started > _WORTHWHILE_SHARE * seconds:
            break
    return depth


def accepts_draw(board: Board, color: bool, *, seconds: float) -> bool:
    """Yes when clearly worse, or level in a long game."""
    score = choose_turn(board, seconds=seconds).score
    own_score = score if board.turn == color else -score
    is_long = board.fullmove_number > _LONG_GAME_MOVES
    return own_score <= (_LEVEL_SCORE if is_long else _LOSING_SCORE)
