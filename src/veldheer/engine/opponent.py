"""Chooses a turn in any game, within a limit of time or nodes."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import NamedTuple

from veldheer.board.board import Board, position_of
from veldheer.board.games import loaded_game
from veldheer.board.move import Move
from veldheer.board.step import Step
from veldheer.core.evaluate import MAX_EVALUATION, Evaluator
from veldheer.core.search import WIN, Search
from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.rules.values import derive_values

_MAX_DEPTH = 64
_VARIETY = 8
_LONGEST_LINE = 10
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
    # The turns of the side to move until it wins; negative if it loses, None if neither is seen.
    wins_in: int | None
    # The whole turns that the search expects, this one first.
    line: list[Move]


def choose_turn(
    board: Board,
    *,
    seconds: float = float("inf"),
    nodes: int = 2**62,
    depth: int = _MAX_DEPTH,
    seed: int = 0,
    noise: int = _VARIETY,
) -> Choice:
    """In mid-turn, chooses the rest of the turn. A `seed` other than 0 adds the noise."""
    started = time.perf_counter()
    game = loaded_game(board.rules)
    values = _values(game.definition)
    evaluator = Evaluator(game.definition.geometry, values, noise if seed else 0, seed % 2**64)
    search = Search(position_of(board), evaluator)
    if not search.best_steps():
        raise VeldheerError(Message("the game is over"))
    # On another thread, so that this one can hear Ctrl-C.
    with ThreadPoolExecutor(max_workers=1) as worker:
        try:
            reached = worker.submit(_deepen, search, started, seconds, nodes, depth).result()
        finally:
            search.stop()
    steps = [game.notation.step(code) for code in search.best_steps()]
    score, line = search.score(), _expected_line(board, steps, search)
    turns = (WIN - abs(score) + 1) // 2 * (1 if score > 0 else -1)
    wins_in = turns if abs(score) > MAX_EVALUATION else None
    return Choice(steps, score, reached, search.node_count(), wins_in, line)


def _expected_line(board: Board, first_steps: list[Step], search: Search) -> list[Move]:
    board, notation = board.copy(), loaded_game(board.rules).notation
    for step in first_steps:
        board.push_step(step)
    line = [board.peek()]
    while len(line) < _LONGEST_LINE and not board.is_game_over() and not board.is_repetition(2):
        code = search.remembered_step(position_of(board))
        if code is None or notation.step(code) not in board.legal_steps:
            break
        board.push_step(notation.step(code))
        if not board.pending_steps:
            line.append(board.peek())
    return line


def _deepen(search: Search, started: float, seconds: float, nodes: int, most: int) -> int:
    """Returns the last depth that was finished."""
    deadline = started + seconds - min(_SECONDS_KEPT, seconds / 2)
    for depth in range(1, most + 1):
        if not search.deepen(depth, deadline - time.perf_counter(), nodes):
            return depth - 1
        score = abs(search.score())
        is_decided = score > MAX_EVALUATION and WIN - score <= depth
        if is_decided or time.perf_counter() - started > _WORTHWHILE_SHARE * seconds:
            break
    return depth


def accepts_draw(board: Board, color: bool, *, seconds: float) -> bool:
    return accepts_score(board, color, choose_turn(board, seconds=seconds).score)


def accepts_score(board: Board, color: bool, score: int) -> bool:
    """Yes to a draw when clearly worse, or level in a long game. `score` is the mover's."""
    own_score = score if board.turn == color else -score
    is_long = board.fullmove_number > _LONG_GAME_MOVES
    return own_score <= (_LEVEL_SCORE if is_long else _LOSING_SCORE)
