"""Mark Glickman's Glicko-2, in his symbols: http://www.glicko.net/glicko/glicko2.pdf"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

_SCALE = 400 / math.log(10)
# How fast the volatility may change.
_TAU = 0.5


class Rating(NamedTuple):
    value: float
    deviation: float
    volatility: float = 0.06


def expected_score(own: Rating, other: Rating) -> float:
    return 1 / (1 + math.exp(-_weight(other) * (own.value - other.value) / _SCALE))


def rated(own: Rating, results: Sequence[tuple[Rating, float]]) -> Rating:
    """After one rating period with these opponents, and scores from 0 to 1."""
    games = [(_weight(other), expected_score(own, other), score) for other, score in results]
    v = 1 / sum(g**2 * expected * (1 - expected) for g, expected, _ in games)
    surprise = sum(g * (score - expected) for g, expected, score in games)
    phi = own.deviation / _SCALE
    sigma = _volatility(own.volatility, phi, v, v * surprise)
    phi = 1 / math.sqrt(1 / (phi**2 + sigma**2) + 1 / v)
    return Rating(own.value + _SCALE * phi**2 * surprise, _SCALE * phi, sigma)


def rested(own: Rating, periods: float) -> Rating:
    """Less is known of somebody who has not played."""
    growth = periods * (_SCALE * own.volatility) ** 2
    return own._replace(deviation=math.sqrt(own.deviation**2 + growth))


def _weight(other: Rating) -> float:
    return 1 / math.sqrt(1 + 3 * (other.deviation / _SCALE / math.pi) ** 2)


def _volatility(sigma: float, phi: float, v: float, delta: float) -> float:
    a = math.log(sigma**2)

    def f(x: float) -> float:
        spread = phi**2 + v + math.exp(x)
        return math.exp(x) * (delta**2 - spread) / (2 * spread**2) - (x - a) / _TAU**2

    # The first term is never below -1/2, so the root lies above this lower bound.
    return math.exp(_root(f, a - _TAU**2, max(a, math.log(delta**2 + v))) / 2)


def _root(falling: Callable[[float], float], low: float, high: float) -> float:
    while high - low > 1e-7:
        middle = (low + high) / 2
        low, high = (middle, high) if falling(middle) > 0 else (low, middle)
    return low
