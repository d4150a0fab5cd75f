"""How hard a puzzle is, by which of the computer's levels solve it."""

from veldheer.board.games import Rules
from veldheer.engine.knowledge import Knowledge
from veldheer.engine.levels import LEVELS, Level
from veldheer.engine.puzzling.analyst import Analyst
from veldheer.tactics.puzzle import EASIEST, HARDEST, Puzzle

# The higher ones solve nearly every puzzle, so they would tell little.
_LEVELS = [LEVELS[number] for number in range(1, 8)]
# A level gets as many tries as fit in these nodes, each with another seed.
_NODES_A_LEVEL, _FEWEST_TRIES, _MOST_TRIES = 3000, 4, 12
# After this many levels in a row that never fail, the higher ones are taken to solve it too.
_SURE_LEVELS = 2


class Rater:
    def __init__(self, rules: Rules, knowledge: Knowledge) -> None:
        self._analyst = Analyst(rules, knowledge, hash_mb=1)

    @property
    def node_count(self) -> int:
        return self._analyst.node_count

    def difficulty(self, puzzle: Puzzle) -> int:
        """It grows with the share of the levels' tries that fail."""
        failed, sure = 0.0, 0
        for level in _LEVELS:
            tries = min(max(_NODES_A_LEVEL // (level.nodes or 1), _FEWEST_TRIES), _MOST_TRIES)
            misses = sum(not self.solves(puzzle, level, seed) for seed in range(1, tries + 1))
            failed += misses / tries
            sure = 0 if misses else sure + 1
            if sure == _SURE_LEVELS:
                break
        # A level that overlooks a share of all turns misses even the plainest puzzle so often.
        least = sum(level.oversight for level in _LEVELS)
        share = max(failed - least, 0) / (len(_LEVELS) - least)
        return EASIEST + round(share * (HARDEST - EASIEST))

    def solves(self, puzzle: Puzzle, level: Level, seed: int) -> bool:
        self._analyst.forget()
        board = puzzle.board()
        for played, move in enumerate(puzzle.moves):
            if played % 2 == 0:
                turn = self._analyst.play(board, level, seed)
                if turn not in puzzle.good_turns(played):
                    return False
            board.push(move)
        return True
