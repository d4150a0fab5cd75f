"""Short forced wins, proved by trying every turn of both sides."""

from itertools import islice

from veldheer.board.board import Board, position_of
from veldheer.board.games import Rules, loaded_game
from veldheer.board.move import Move
from veldheer.board.step import Step
from veldheer.core.proof import Prover
from veldheer.tactics.turns import endings_of

# A turn with a put-back has thousands of endings, so only this many replies are compared.
_MOST_REPLIES, _MOST_COMPARED = 3000, 40


class UnprovedError(Exception):
    """The nodes ran out."""


class ForcedWins:
    """`turns` always counts those of both sides, and one that is under way."""

    def __init__(self, rules: Rules) -> None:
        self._prover = Prover(loaded_game(rules).tables)
        self.nodes_left = 0
        self.node_count = 0

    def is_forced(self, board: Board, winner: bool, turns: int) -> bool:
        is_won, nodes = self._prover.prove(position_of(board), not winner, turns, self.nodes_left)
        self.nodes_left -= nodes
        self.node_count += nodes
        if is_won is None:
            raise UnprovedError
        return is_won

    def quickest(self, board: Board, most_turns: int) -> int | None:
        """The turns in which the side to move can force a win."""
        counts = range(1, most_turns + 1)
        return next((turns for turns in counts if self.is_forced(board, board.turn, turns)), None)

    def winning_steps(self, board: Board, turns: int) -> list[Step]:
        """The first steps of the turns that win so soon."""
        winner, found = board.turn, []
        for step in board.legal_steps:
            board.push_step(step)
            try:
                found += [step] * self._goes_on(board, winner, turns)
            finally:
                board.pop_step()
        return found

    def winning_endings(self, board: Board, step: Step, turns: int, most: int) -> list[Move]:
        winner, copy = board.turn, board.copy()
        endings = endings_of(copy, step, lambda after: self._goes_on(after, winner, turns))
        return list(islice(endings, most))

    def _goes_on(self, board: Board, winner: bool, turns: int) -> bool:
        return self.is_forced(board, winner, turns - (board.turn != winner))

    def best_defence(self, board: Board, turns: int) -> Move | None:
        """For a side that loses within `turns`, its own first among them.

        It holds out longest, and then leaves the fewest ways to win. None if no reply makes the
        winner use every turn.
        """
        winner, line = not board.turn, board.copy()
        ranked: list[tuple[int, bool, int, Move]] = []
        replies = sorted(islice(board.legal_moves, _MOST_REPLIES), key=lambda move: len(move.steps))
        for reply in replies:
            is_capture = line.is_capture(reply)
            line.push(reply)
            if not self.is_forced(line, winner, (turns - 2) // 2 * 2):
                ways = len(self.winning_steps(line, turns - 1))
                ranked.append((ways, not is_capture, len(ranked), reply))
            line.pop()
            if len(ranked) == _MOST_COMPARED or (ranked and ranked[-1][:2] == (1, False)):
                break
        return min(ranked)[-1] if ranked else None
