"""What an attempt does to the solver's rating, and when the puzzle comes back."""

from typing import Literal, NamedTuple

from veldheer.play.puzzles.glicko import Rating, expected_score, rated, rested
from veldheer.tactics.puzzle import EASIEST, HARDEST, Puzzle

Outcome = Literal["solved", "helped", "missed"]

# A newcomer begins with the easiest puzzles, and a good player is past them after a few.
NEWCOMER = Rating(700, 300)
_EASIEST_RATING, _POINTS_A_DIFFICULTY, _PUZZLE_DEVIATION = 600, 150, 100
# With less, the rating would not keep up with somebody who is learning.
_LEAST_DEVIATION = 70
_LOWEST_RATING = 100
_DAY = 24 * 3600
# How long a missed puzzle stays away: after the miss, and after it is solved for the first time.
_SECONDS_AWAY = (600, 3 * _DAY)


class Memory(NamedTuple):
    """How a solver stands with one puzzle."""

    # How often in a row it was solved.
    streak: int
    # When it comes back, if it was once missed.
    due: float | None
    updated: float

    @property
    def is_missed(self) -> bool:
        return self.streak == 0


def rating_of(puzzle: Puzzle) -> Rating:
    """The levels may find a long solution as easily as a short one, but a newcomer does not."""
    turns = map(puzzle.good_turns, range(0, len(puzzle.moves), 2))
    step_count = sum(min(len(turn.steps) for turn in good) for good in turns)
    difficulty = max(puzzle.difficulty, min(step_count, HARDEST))
    value = _EASIEST_RATING + _POINTS_A_DIFFICULTY * (difficulty - EASIEST)
    return Rating(value, _PUZZLE_DEVIATION)


def rating_after(own: Rating, idle_seconds: float, puzzle: Puzzle, outcome: Outcome) -> Rating:
    """A hint costs half of what a miss does."""
    own, other = rested(own, max(idle_seconds, 0) / _DAY), rating_of(puzzle)
    own = own._replace(deviation=min(own.deviation, NEWCOMER.deviation))
    score = {"solved": 1.0, "helped": expected_score(own, other) / 2, "missed": 0.0}[outcome]
    value, deviation, volatility = rated(own, [(other, score)])
    return Rating(max(value, _LOWEST_RATING), max(deviation, _LEAST_DEVIATION), volatility)


def memory_after(before: Memory | None, outcome: Outcome, now: float) -> Memory:
    if outcome != "solved":
        return Memory(0, now + _SECONDS_AWAY[0], now)
    if before is None or before.due is None:
        return Memory(1 + (before.streak if before else 0), None, now)
    if before.is_missed:
        return Memory(1, now + _SECONDS_AWAY[1], now)
    # Solving it once more before it is due proves nothing.
    return before._replace(updated=now) if now < before.due else Memory(2, None, now)
