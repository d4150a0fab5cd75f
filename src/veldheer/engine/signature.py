"""A fixed set of searches, whose node count changes only when the search or the weights do."""

from collections.abc import Iterator
from typing import NamedTuple

from veldheer.board.board import Board
from veldheer.board.games import Rules
from veldheer.engine.engine import Engine
from veldheer.engine.knowledge import DERIVED
from veldheer.engine.limit import Limit

SIGNATURE_DEPTH = 9
_POSITIONS, _TURNS_BETWEEN, _PLAYING_DEPTH = 6, 12, 3


class Signature(NamedTuple):
    nodes: int
    seconds: float


def signature(rules: Rules, depth: int = SIGNATURE_DEPTH) -> Signature:
    engine, nodes, seconds = Engine(), 0, 0.0
    for board in signature_positions(rules):
        engine.new_game(rules)
        analysis = engine.analyse(board, Limit(depth=depth))
        nodes, seconds = nodes + analysis.nodes, seconds + analysis.seconds
    return Signature(nodes, seconds)


def signature_positions(rules: Rules) -> Iterator[Board]:
    """From a quick game of the engine against itself, so that any definition has them."""
    player = Engine(weights=DERIVED, hash_mb=1)
    board = Board(rules.start_fen(0), game=rules)
    for turn in range(_POSITIONS * _TURNS_BETWEEN):
        if board.is_game_over(claim_draw=True):
            return
        if turn % _TURNS_BETWEEN == 0:
            yield board.copy()
        board.push(player.play(board, Limit(depth=_PLAYING_DEPTH)))
