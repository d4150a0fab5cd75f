"""A score with its 95% interval, from games that come in pairs."""

import math
from collections.abc import Mapping
from typing import NamedTuple

Z_95 = 1.959964
_TAIL = 0.025


class Sample(NamedTuple):
    """The games of one opening, which are not independent: two, or one that lacks its twin."""

    games: int
    half_points: int


class Estimate(NamedTuple):
    """Shares of the points, from 0 to 1."""

    games: int
    score: float
    low: float
    high: float


def estimate(samples: Mapping[Sample, int]) -> Estimate | None:
    """Wilson's interval, for as many coin tosses as would vary as much as these pairs do."""
    games = sum(sample.games * count for sample, count in samples.items())
    if not games:
        return None
    score = sum(sample.half_points * count for sample, count in samples.items()) / (2 * games)
    squares = sum(
        count * (sample.half_points / 2 - score * sample.games) ** 2
        for sample, count in samples.items()
    )
    # An outcome that never came may still have this chance. It decides when nothing varies.
    unseen = 1 - _TAIL ** (1 / sum(samples.values()))
    low, high = score * (1 - unseen), score + (1 - score) * unseen
    if squares:
        spread = Z_95**2 * squares / games**2 / (score * (1 - score))
        middle = (score + spread / 2) / (1 + spread)
        radius = math.sqrt(spread * score * (1 - score) + spread**2 / 4) / (1 + spread)
        low, high = min(low, middle - radius), max(high, middle + radius)
    return Estimate(games, score, low, high)


def elo_of(score: float) -> float:
    """Infinite at 0 and 1."""
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def score_of(elo: float) -> float:
    return 1 / (1 + math.pow(10, -elo / 400))
