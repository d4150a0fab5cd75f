"""Mines one batch: seeded self-play within a budget of nodes, or some recorded games."""

import random
from collections.abc import Iterable, Sequence

from veldheer.board.board import Board
from veldheer.board.games import Rules
from veldheer.board.move import Move
from veldheer.engine.knowledge import knowledge_from
from veldheer.engine.puzzling.making import CONFIRMING_NODES, DRAFT_NODES, PuzzleMaker
from veldheer.engine.weights import Weights
from veldheer.lab.mining.self_play import SelfPlay
from veldheer.lab.mining.sieve import Sieve
from veldheer.tactics.material import clear_gain
from veldheer.tactics.puzzle import Goal, Puzzle

BATCH_NODES = 4_000_000
# The most of each kind in a batch of the usual size. Without these limits, nearly all puzzles
# would be wins in one and free pieces.
_QUOTAS = {
    (Goal.WIN, 1): 2,
    (Goal.WIN, 2): 6,
    (Goal.MATERIAL, 1): 2,
    (Goal.MATERIAL, 2): 7,
    (Goal.DEFEND, 1): 2,
}


def mine_batch(
    rules: Rules,
    seed: int,
    nodes: int = BATCH_NODES,
    weights: Weights | None = None,
    simple: int = 1,
    confirming_nodes: int = CONFIRMING_NODES,
) -> list[Puzzle]:
    """The same arguments give the same puzzles. It may overrun `nodes` by a few positions' work.

    Without `weights`, it has the engine's usual ones for the game. `simple` multiplies the quotas.
    """
    quotas = {kind: simple * quota * nodes / BATCH_NODES for kind, quota in _QUOTAS.items()}
    if clear_gain(rules) is None:
        quotas[Goal.MATERIAL, 1] = 0
    sieve = Sieve(_maker(rules, weights, confirming_nodes), quotas)
    games = SelfPlay(rules, sieve, random.Random(seed), nodes)
    while games.has_nodes_left:
        games.play_one()
    return sieve.puzzles


def mine_games(
    rules: Rules,
    games: Iterable[tuple[str, Sequence[str]]],
    weights: Weights | None,
    confirming_nodes: int,
) -> list[Puzzle]:
    """Each game is its first FEN and its turns. No kind of puzzle is held back."""
    sieve = Sieve(_maker(rules, weights, confirming_nodes), {})
    for fen, turns in games:
        board = Board(fen, game=rules)
        sieve.new_game()
        best = sieve.look_at(board, DRAFT_NODES, None)
        for turn in turns:
            board.push(Move(turn))
            best = sieve.look_at(board, DRAFT_NODES, best)
    return sieve.puzzles


def _maker(rules: Rules, weights: Weights | None, confirming_nodes: int) -> PuzzleMaker:
    return PuzzleMaker(rules, weights and knowledge_from(rules, weights), confirming_nodes)
