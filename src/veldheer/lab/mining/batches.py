"""Mines one batch: seeded self-play within a budget of nodes, or some recorded games."""

import random
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from veldheer.board.board import Board
from veldheer.board.games import Rules
from veldheer.engine.knowledge import knowledge_from
from veldheer.engine.levels import LEVELS
from veldheer.engine.puzzling.analyst import Analyst
from veldheer.engine.puzzling.making import PuzzleMaker
from veldheer.engine.weights import Weights
from veldheer.lab.worker_cache import stop_if_abandoned
from veldheer.tactics.puzzle import Goal, Puzzle
from veldheer.tactics.sameness import position_keys

BATCH_NODES = 10_000_000
# The side that is ahead plays at a low level and the other at a high one, so the game stays open.
_LOW_LEVELS, _HIGH_LEVELS, _OPENING_LEVEL = (3, 4, 5), (6, 7), 6
_OPENING_TURNS, _MOST_TURNS = 8, 200
# A game is given up when a side has led by this score for so many turns.
_DECIDED_SCORE, _DECIDED_TURNS = 900, 24
# The size of the search that looks at each position. A game takes one of these, since only the
# larger ones notice the hard puzzles.
_SCREENING_NODES = (300, 300, 1000, 3000)
# What a position costs beside its searches, so that a game of one legal turn spends its budget too.
_NODES_A_POSITION = 200
# The most of each kind in a batch of the usual size, by goal and the solver's turns. Without these
# limits, nearly all would be wins in one and free pieces.
_QUOTAS = {
    (Goal.WIN, 1): 3,
    (Goal.WIN, 2): 5,
    (Goal.MATERIAL, 1): 3,
    (Goal.MATERIAL, 2): 6,
    (Goal.DEFEND, 1): 2,
}


def mine_batch(
    rules: Rules, seed: int, nodes: int = BATCH_NODES, weights: Weights | None = None
) -> list[Puzzle]:
    """The same arguments give the same puzzles. It may overrun `nodes` by one position's work.

    Without `weights`, it has the engine's usual ones for the game.
    """
    mine = _Mine(rules, weights, nodes / BATCH_NODES)
    player = Analyst(rules, mine.maker.knowledge, hash_mb=1)
    chance, spent = random.Random(seed), 0
    while spent + mine.maker.node_count + player.node_count < nodes:
        board = Board(rules.random_start_fen(chance), game=rules)
        low, high = chance.choice(_LOW_LEVELS), chance.choice(_HIGH_LEVELS)
        screening, game_seed = chance.choice(_SCREENING_NODES), chance.getrandbits(63)
        mine.new_game()
        decided_for, spent = 0, spent + _NODES_A_POSITION
        for turn in range(_MOST_TURNS):
            if board.is_game_over(claim_draw=True) or decided_for == _DECIDED_TURNS:
                break
            if spent + mine.maker.node_count + player.node_count >= nodes:
                break
            score = mine.look_at(board, screening)
            decided_for = decided_for + 1 if abs(score) >= _DECIDED_SCORE else 0
            level = _OPENING_LEVEL if turn < _OPENING_TURNS else low if score > 0 else high
            board.push(player.play(board, LEVELS[level], game_seed + turn))
            spent += _NODES_A_POSITION
    return mine.puzzles


def mine_games(
    rules: Rules, games: Iterable[tuple[str, Sequence[str]]], weights: Weights | None = None
) -> list[Puzzle]:
    """Each game is its first FEN and its turns. No kind of puzzle is held back."""
    mine = _Mine(rules, weights, None)
    for fen, turns in games:
        board = Board(fen, game=rules)
        mine.new_game()
        mine.look_at(board, max(_SCREENING_NODES))
        for turn in turns:
            board.push_uci(turn) if turn != "0000" else board.push_null()
            mine.look_at(board, max(_SCREENING_NODES))
    return mine.puzzles


class _Mine:
    def __init__(self, rules: Rules, weights: Weights | None, size: float | None) -> None:
        self.maker = PuzzleMaker(rules, weights and knowledge_from(rules, weights))
        self.puzzles: list[Puzzle] = []
        self._size = size
        self._kinds, self._themes = Counter[tuple[Goal, int]](), set[str]()
        self._seen: set[Hashable] = set()
        # The first steps of this game's solutions: a chance that is missed often stays a while.
        self._used_steps: set[str] = set()

    def new_game(self) -> None:
        self._used_steps.clear()

    def look_at(self, board: Board, nodes: int) -> int:
        """Keeps the position's puzzle if it has one, and returns its score."""
        stop_if_abandoned()
        score, is_promising = self.maker.composer.screen(board, nodes)
        puzzle = self.maker.make(board, self._is_wanted) if is_promising else None
        if puzzle and self._is_new(puzzle):
            self.puzzles.append(puzzle)
            self._kinds[puzzle.goal, puzzle.turn_count] += 1
            self._themes.update(puzzle.themes)
            self._seen |= position_keys(puzzle)
            self._used_steps.update(move.steps[0] for move in puzzle.moves[::2])
        return score

    def _is_new(self, puzzle: Puzzle) -> bool:
        is_repeated = puzzle.moves[0].steps[0] in self._used_steps
        return not is_repeated and self._seen.isdisjoint(position_keys(puzzle))

    def _is_wanted(self, draft: Puzzle) -> bool:
        kind = draft.goal, draft.turn_count
        is_usual = kind in _QUOTAS and self._themes.issuperset(draft.themes)
        if self._size and is_usual and self._kinds[kind] >= _QUOTAS[kind] * self._size:
            return False
        return self._is_new(draft)
