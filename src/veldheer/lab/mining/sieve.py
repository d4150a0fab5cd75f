"""Looks at the positions of games one by one, and keeps the puzzles that are worth having."""

from collections import Counter
from collections.abc import Hashable, Mapping

from veldheer.board.board import Board
from veldheer.engine.deepening import Finding
from veldheer.engine.puzzling.making import PuzzleMaker
from veldheer.lab.worker_cache import stop_if_abandoned
from veldheer.tactics.puzzle import Goal, Puzzle
from veldheer.tactics.sameness import position_keys

# A goal, and the number of the solver's turns.
Kind = tuple[Goal, int]

_FIRST_DRAFT_NODES = 1000
# Of the positions that seem to be of a kind past its quota, one in so many is tried for its themes.
_SURPLUS_A_LOOK = 8
# Puzzles that are closer in one game look alike, so the later one must at least be longer.
_LEAST_TURNS_APART = 4


class Sieve:
    """Past its quota, a kind is kept only for a theme that no puzzle has yet."""

    def __init__(self, maker: PuzzleMaker, quotas: Mapping[Kind, float]) -> None:
        self.maker = maker
        self.puzzles: list[Puzzle] = []
        self._quotas, self._kinds, self._themes = quotas, Counter[Kind](), set[str]()
        self._surplus = 0
        self._seen: set[Hashable] = set()
        # The first steps of this game's solutions: a chance that is missed often stays a while.
        self._used_steps: set[str] = set()
        # This game's last puzzle: its ply, and the number of the solver's turns.
        self._last = 0, 0

    def new_game(self) -> None:
        self._used_steps.clear()
        self._last = 0, 0

    def look_at(self, board: Board, nodes: int, before: Finding | None) -> Finding | None:
        """The best line, or None if the game is over. `before` is that of a turn earlier."""
        stop_if_abandoned()
        composer = self.maker.composer
        best = None if board.is_game_over() else composer.analyst.search(board, nodes)
        if best is None or composer.analyst.first_step(best) in self._used_steps:
            return best
        if self._is_promising(board, best, -before.score if before else 0):
            puzzle = self.maker.make(board, max(nodes, _FIRST_DRAFT_NODES), self._is_wanted)
            if puzzle and self._is_new(puzzle):
                self._keep(puzzle)
        return best

    def _is_promising(self, board: Board, best: Finding, expected: int) -> bool:
        composer = self.maker.composer
        if not composer.may_gain(best, expected):
            return not self.is_full((Goal.DEFEND, 1)) and composer.may_defend(board, best)
        if not self.is_full(composer.plain_kind(board, best)):
            return True
        self._surplus += 1
        return self._surplus % _SURPLUS_A_LOOK == 0

    def _keep(self, puzzle: Puzzle) -> None:
        self.puzzles.append(puzzle)
        self._last = puzzle.board().ply(), puzzle.turn_count
        self._kinds[puzzle.goal, puzzle.turn_count] += 1
        self._themes.update(puzzle.themes)
        self._seen |= position_keys(puzzle)
        self._used_steps.update(move.steps[0] for move in puzzle.moves[::2])

    def _is_new(self, puzzle: Puzzle) -> bool:
        ply, turn_count = self._last
        if puzzle.turn_count <= turn_count and puzzle.board().ply() - ply < _LEAST_TURNS_APART:
            return False
        is_repeated = puzzle.moves[0].steps[0] in self._used_steps
        return not is_repeated and self._seen.isdisjoint(position_keys(puzzle))

    def is_full(self, kind: Kind | None) -> bool:
        return kind is not None and kind in self._quotas and self._kinds[kind] >= self._quotas[kind]

    def _is_wanted(self, draft: Puzzle) -> bool:
        is_full = self.is_full((draft.goal, draft.turn_count))
        return not (is_full and self._themes.issuperset(draft.themes)) and self._is_new(draft)
