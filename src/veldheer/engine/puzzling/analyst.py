"""The searches that making and rating a puzzle need, without the engine's threads and clocks."""

from collections.abc import Iterable

from veldheer.board.board import Board, position_of
from veldheer.board.games import Rules, loaded_game
from veldheer.board.move import Move
from veldheer.board.step import Step
from veldheer.core.search.searcher import Searcher
from veldheer.engine.deepening import Finding, deepen
from veldheer.engine.engine import new_searcher, new_table
from veldheer.engine.knowledge import Knowledge
from veldheer.engine.levels import Level

# The first depth may need more than the asked nodes, and must give an answer.
_FIRST_DEPTH_NODES = 100_000


class Analyst:
    def __init__(self, rules: Rules, knowledge: Knowledge, hash_mb: int) -> None:
        self._table = new_table(hash_mb)
        self._searcher = new_searcher(rules, knowledge, self._table)
        self._notation = loaded_game(rules).notation
        self.node_count = 0

    def forget(self) -> None:
        self._table.clear()
        self._searcher.forget()

    def search(self, board: Board, nodes: int, without: Iterable[Step] = ()) -> Finding | None:
        """The best line that starts with none of these steps; None if there is none."""
        searcher = self._aimed(board)
        searcher.blur(0, 0.0, 0)
        searcher.bar([self._notation.code(step) for step in without])
        searcher.limit_nodes(max(nodes, _FIRST_DEPTH_NODES))
        for depth in deepen(searcher):
            if not depth.findings or searcher.node_count() >= nodes:
                break
            turns_left = depth.findings[0].turns_left
            if turns_left is not None and depth.number > turns_left + 2:
                break
            searcher.limit_nodes(2 * nodes)
        self.node_count += searcher.node_count()
        return depth.findings[0] if depth.findings else None

    def play(self, board: Board, level: Level, seed: int) -> Move:
        """The turn of the engine at that level, which must be one that counts its nodes."""
        assert level.nodes is not None
        searcher = self._aimed(board)
        searcher.blur(level.noise, level.oversight, seed)
        searcher.limit_nodes(max(10 * level.nodes, _FIRST_DEPTH_NODES))
        searcher.search_briefly(level.nodes)
        self.node_count += searcher.node_count()
        return self.first_turn(board, Finding(0, searcher.line() or searcher.any_turn()))

    def first_step(self, finding: Finding) -> Step:
        step: Step = self._notation.step(finding.steps[0])
        return step

    def first_turn(self, board: Board, finding: Finding) -> Move:
        mover, codes = board.turn, iter(finding.steps)
        while board.turn == mover:
            # Where all that was tried loses, the line can stop short of its first turn's end.
            code = next(codes, None)
            board.push_step(board.legal_steps[0] if code is None else self._notation.step(code))
        return board.pop()

    def _aimed(self, board: Board) -> Searcher:
        self._table.grow_older()
        self._searcher.aim(position_of(board))
        return self._searcher
