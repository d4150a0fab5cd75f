"""Level 1 against a model of a beginner, in each featured game. The beginner must win.

    ./run uv run benchmarks/beginner.py [GAME ...]

The beginner shares no search with the engine. It knows what the game is about, but sees only a few
turns, judges them roughly, and often forgets to ask whether the piece that it moves can be taken.
"""

import sys
from collections import Counter
from random import Random

from strength import CONTESTED
from veldheer import Board, Engine
from veldheer.board.board import position_of
from veldheer.board.games import Rules, rules_for
from veldheer.core.evaluation.evaluate import Evaluator
from veldheer.engine.knowledge import knowledge_from
from veldheer.lab.match.elo import Sample
from veldheer.lab.match.players.own import push_random_turn
from veldheer.lab.playtest.intervals import score_interval

GAMES, MOST_TURNS = 200, 300
TURNS_SEEN = 30
# About a pawn.
MISJUDGEMENT = 100
CAREFUL_SHARE = 2 / 3
WIN = 100_000


class Beginner:
    def __init__(self, rules: Rules, dice: Random) -> None:
        self._evaluator, self._dice = Evaluator(*knowledge_from(rules, None)), dice

    def play(self, board: Board) -> None:
        is_careful, worths = self._dice.random() < CAREFUL_SHARE, {}
        for _ in range(TURNS_SEEN):
            push_random_turn(board, self._dice)
            if board.peek() not in worths:
                error = self._dice.uniform(-MISJUDGEMENT, MISJUDGEMENT)
                worths[board.peek()] = self._worth(board, is_careful) + error
            board.pop()
        board.push(max(worths, key=worths.__getitem__))

    def _worth(self, board: Board, is_careful: bool) -> int:
        """Of the turn just played, for the side that played it."""
        if outcome := board.outcome():
            return 0 if outcome.winner is None else -WIN if outcome.winner == board.turn else WIN
        worth = -self._evaluator.score(position_of(board))
        cell = board.peek().to_cell
        if is_careful and cell and board.attackers(board.turn, cell):
            for reply in board.legal_moves:
                if reply.to_cell == cell:
                    board.push(reply)
                    worth = min(worth, -self._worth(board, False))
                    board.pop()
                    break
        return worth


def half_points(rules: Rules, engine: Engine, number: int) -> int:
    """Those of level 1, which has White in every other game."""
    dice, color = Random(number), number % 2 == 0
    board, beginner = Board(rules.random_start_fen(dice), game=rules), Beginner(rules, dice)
    engine.new_game(rules)
    engine.seed = number + 1
    for _ in range(MOST_TURNS):
        if outcome := board.outcome(claim_draw=True):
            return 1 if outcome.winner is None else 2 * (outcome.winner == color)
        if board.turn == color:
            board.push(engine.play(board))
        else:
            beginner.play(board)
    return 1


def main() -> None:
    engine, is_met = Engine(level=1, hash_mb=1), True
    for game in sys.argv[1:] or CONTESTED:
        points = [half_points(rules_for(game), engine, number) for number in range(GAMES)]
        pairs = Counter(Sample(2, sum(points[first:][:2])) for first in range(0, GAMES, 2))
        score, low, high = score_interval(pairs)
        verdict = "met" if score < 0.5 else "MISSED"
        print(f"{game:<14} {score:6.1%} [{low:.1%}, {high:.1%}]  below 50%: {verdict}", flush=True)
        is_met &= score < 0.5
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
