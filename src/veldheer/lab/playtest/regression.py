"""Logistic regression for a few terms. It is written out, because NumPy is optional."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

# The terms that are not zero: each one's index and amount.
Terms = tuple[tuple[int, int], ...]
Matrix = list[list[float]]

# A wide prior around zero. It keeps a weight finite if one side always wins, and its interval wide.
_PRIOR = 0.02
_MOST_ROUNDS, _CLOSE_ENOUGH, _LONGEST_STRIDE = 50, 1e-5, 2.0


class Group(NamedTuple):
    """Rows that share one outcome, from 0 to 1, and so are not independent."""

    outcome: float
    rows: Sequence[Terms]


class Fit(NamedTuple):
    weights: list[float]
    covariance: Matrix


def logistic(value: float) -> float:
    return (1 + math.tanh(value / 2)) / 2


def fit(groups: Sequence[Group], size: int) -> Fit:
    """By Newton's method. The covariance is the sandwich estimate over the groups."""
    counts, outcomes = Counter[Terms](), dict[Terms, float]()
    for group in groups:
        for row in group.rows:
            counts[row] += 1
            outcomes[row] = outcomes.get(row, 0) + group.outcome
    weights = [0.0] * size
    for _ in range(_MOST_ROUNDS):
        slope, curvature = [-_PRIOR * weight for weight in weights], _diagonal(size, _PRIOR)
        for row, count in counts.items():
            expected = _expected(weights, row)
            for index, amount in row:
                slope[index] += amount * (outcomes[row] - count * expected)
                for other, other_amount in row:
                    spread = count * expected * (1 - expected)
                    curvature[index][other] += spread * amount * other_amount
        inverse = _inverse(curvature)
        strides = [_dot(line, slope) for line in inverse]
        if (longest := max(map(abs, strides))) < _CLOSE_ENOUGH:
            break
        damping = min(1, _LONGEST_STRIDE / longest)
        weights = [old + damping * stride for old, stride in zip(weights, strides, strict=True)]
    return Fit(weights, _product(_product(inverse, _scatter(groups, weights)), inverse))


def _scatter(groups: Sequence[Group], weights: list[float]) -> Matrix:
    scatter = _diagonal(len(weights), _PRIOR)
    for group in groups:
        slope = dict[int, float]()
        for row in group.rows:
            surprise = group.outcome - _expected(weights, row)
            for index, amount in row:
                slope[index] = slope.get(index, 0) + amount * surprise
        for index, first in slope.items():
            for other, second in slope.items():
                scatter[index][other] += first * second
    return scatter


def _expected(weights: list[float], row: Terms) -> float:
    return logistic(sum(weights[index] * amount for index, amount in row))


def _diagonal(size: int, value: float) -> Matrix:
    return [[value * (row == column) for column in range(size)] for row in range(size)]


def _dot(first: Sequence[float], second: Sequence[float]) -> float:
    return sum(one * other for one, other in zip(first, second, strict=True))


def _product(first: Matrix, second: Matrix) -> Matrix:
    return [[_dot(line, column) for column in zip(*second, strict=True)] for line in first]


def _inverse(matrix: Matrix) -> Matrix:
    """Gauss-Jordan. A positive definite matrix needs no pivoting."""
    size = len(matrix)
    lines = [line + unit for line, unit in zip(matrix, _diagonal(size, 1), strict=True)]
    for index in range(size):
        pivot = [value / lines[index][index] for value in lines[index]]
        lines = [
            [value - line[index] * part for value, part in zip(line, pivot, strict=True)]
            for line in lines
        ]
        lines[index] = pivot
    return [line[size:] for line in lines]
