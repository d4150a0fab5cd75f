"""One position's puzzle, from start to finish."""

from collections.abc import Callable
from dataclasses import replace

from veldheer.board.board import Board
from veldheer.board.games import Rules
from veldheer.engine.knowledge import AUTO, Knowledge, knowledge_of
from veldheer.engine.puzzling.composing import Composer
from veldheer.engine.puzzling.difficulty import Rater
from veldheer.tactics.puzzle import Goal, Puzzle

# The size of each search that drafts a puzzle, and of each that confirms it.
DRAFT_NODES, CONFIRMING_NODES = 4000, 40_000


class PuzzleMaker:
    """For one game, and one thread. Without `knowledge`, it has the engine's usual weights."""

    def __init__(
        self,
        rules: Rules,
        knowledge: Knowledge | None = None,
        confirming_nodes: int = CONFIRMING_NODES,
    ) -> None:
        self._confirming_nodes = confirming_nodes
        self.knowledge = knowledge or knowledge_of(rules, AUTO)
        self.composer, self.rater = Composer(rules, self.knowledge), Rater(rules, self.knowledge)

    @property
    def node_count(self) -> int:
        return self.composer.node_count + self.rater.node_count

    def make(
        self,
        board: Board,
        first_nodes: int = DRAFT_NODES,
        is_wanted: Callable[[Puzzle], bool] = lambda draft: True,
    ) -> Puzzle | None:
        """`is_wanted` sees each draft, without a difficulty, before the costly part of the work."""
        for nodes in sorted({first_nodes, max(first_nodes, DRAFT_NODES)}):
            draft = self.composer.compose(board, nodes)
            if draft is None or not is_wanted(draft):
                return None
            if draft.goal is Goal.WIN:
                # It is proved, and a second draft would only repeat that.
                break
        puzzle = self.composer.compose(board, self._confirming_nodes)
        return puzzle and replace(puzzle, difficulty=self.rater.difficulty(puzzle))


def puzzle_from(board: Board, knowledge: Knowledge | None = None) -> Puzzle | None:
    """The puzzle of the side to move, if one turn stands out. It takes up to about a second.

    The board is between turns, and stays as it is. Give it with its last turn, so that a plain
    recapture is known for one. For several positions of one game, keep a `PuzzleMaker`.
    """
    return PuzzleMaker(board.rules, knowledge).make(board)
