"""What the pieces are worth, by how the games went in which one side had more of them."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from veldheer.lab.playtest.facts import Surplus
from veldheer.lab.playtest.intervals import Interval, quantile
from veldheer.lab.playtest.regression import Fit, Group, fit, logistic
from veldheer.rules.definition import Definition
from veldheer.rules.pieces import Kind

_FEWEST_GAMES = 20
# In log-odds. With a greater error, the games fit about any worth.
_MOST_ERROR = 1.5
# The unit's own worth must be this many errors above nothing, or no ratio to it is bounded.
_UNIT_ERRORS = 3


class Evidence(NamedTuple):
    white_points: float
    surpluses: list[Surplus]


class PieceValue(NamedTuple):
    kind: Kind
    # Those in which the balance of this kind shifted.
    games: int
    # What a side scores with one more, all else being even. None if the games cannot tell.
    score: Interval | None = None
    # In pieces of the unit's kind.
    value: Interval | None = None


class PieceValues(NamedTuple):
    unit: Kind | None
    pieces: list[PieceValue]


def piece_values(definition: Definition, games: Sequence[Evidence]) -> PieceValues:
    kinds = [kind for kind in definition.kinds if kind.number != definition.king]
    uneven = Counter(
        kind.number
        for game in games
        for kind in kinds
        if any(surplus[kind.number] for surplus in game.surpluses)
    )
    # The last term is White's own advantage.
    white = len(definition.kinds)
    groups = [
        Group(game.white_points, [(*surplus, 1) for surplus in game.surpluses]) for game in games
    ]
    found = fit(groups, white + 1)
    # If all games end alike, nothing can be put down to the pieces.
    upsets = len(games) - max(Counter(game.white_points for game in games).values())
    known = [
        kind
        for kind in kinds
        if uneven[kind.number] >= _FEWEST_GAMES and upsets and _error(found, kind) <= _MOST_ERROR
    ]
    units = [k for k in known if found.weights[k.number] > _UNIT_ERRORS * _error(found, k)]
    unit = max(units, key=lambda kind: uneven[kind.number], default=None)

    def value_of(kind: Kind) -> PieceValue:
        count = uneven[kind.number]
        if kind not in known:
            return PieceValue(kind, count)
        reach, weight = quantile(count), found.weights[kind.number]
        radius = reach * _error(found, kind)
        score = Interval(*map(logistic, (weight, weight - radius, weight + radius)))
        return PieceValue(kind, count, score, unit and _ratio(found, kind, unit, reach))

    return PieceValues(unit, [value_of(kind) for kind in kinds])


def _error(found: Fit, kind: Kind) -> float:
    return math.sqrt(found.covariance[kind.number][kind.number])


def _ratio(found: Fit, kind: Kind, unit: Kind, reach: float) -> Interval:
    """With Fieller's interval, which allows for the error in the unit too."""
    if kind is unit:
        return Interval(1, 1, 1)
    top, bottom = found.weights[kind.number], found.weights[unit.number]
    square = bottom**2 - (reach * _error(found, unit)) ** 2
    middle = top * bottom - reach**2 * found.covariance[kind.number][unit.number]
    constant = top**2 - (reach * _error(found, kind)) ** 2
    root = math.sqrt(max(middle**2 - square * constant, 0))
    return Interval(top / bottom, (middle - root) / square, (middle + root) / square)
