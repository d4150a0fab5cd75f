"""Shares and averages with their 95% intervals, from whole numbers that add up in any order."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from veldheer.lab.match.elo import Z_95, Sample, estimate


class Interval(NamedTuple):
    """A bound that too few games leave open is infinite."""

    value: float
    low: float
    high: float


def score_interval(samples: Mapping[Sample, int]) -> Interval:
    found = estimate(samples)
    assert found is not None
    return Interval(found.score, found.low, found.high)


def share(count: int, total: int) -> Interval:
    return score_interval({Sample(1, 2): count, Sample(1, 0): total - count})


def quantile(count: int) -> float:
    """Student's t for the mean of this many, which is at least two."""
    freedom = count - 1
    if freedom < 4:
        return (12.706, 4.303, 3.182)[freedom - 1]
    return Z_95 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3


def difference(first: Interval, second: Interval) -> Interval:
    """The second less the first, by Newcombe's method, for independent games."""
    value = second.value - first.value
    return Interval(
        value,
        value - math.hypot(second.value - second.low, first.high - first.value),
        value + math.hypot(second.high - second.value, first.value - first.low),
    )


class Average:
    """Of amounts that are never negative. The turns of one game count as one observation."""

    def __init__(self) -> None:
        self.games = self._amount = self._weight = 0
        self._amount_squares = self._products = self._weight_squares = 0

    def add(self, amount: int, weight: int = 1) -> None:
        """One game's total, over `weight` turns."""
        self.games += 1
        self._amount += amount
        self._weight += weight
        self._amount_squares += amount * amount
        self._products += amount * weight
        self._weight_squares += weight * weight

    def interval(self) -> Interval:
        games, amount, weight = self.games, self._amount, self._weight
        mean = amount / weight
        if games < 2:
            return Interval(mean, 0, math.inf)
        scatter = (
            self._amount_squares * weight**2
            - 2 * self._products * amount * weight
            + self._weight_squares * amount**2
        )
        radius = quantile(games) * math.sqrt(scatter * games / (games - 1)) / weight**2
        return Interval(mean, max(mean - radius, 0), mean + radius)
