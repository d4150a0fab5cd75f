"""Logistic regression for a few terms, on rows that come in groups."""

import math
from collections.abc import Sequence
from typing import NamedTuple

# A wide prior around zero. It keeps a weight finite if one side always wins, and its interval wide.
_PRIOR = 0.02
_MOST_ROUNDS, _CLOSE_ENOUGH, _LONGEST_STRIDE = 50, 1e-5, 2.0


class Group(NamedTuple):
    """Rows that share one outcome, from 0 to 1, and so are not independent."""

    outcome: float
    rows: Sequence[Sequence[int]]


class Fit(NamedTuple):
    weights: list[float]
    covariance: list[list[float]]


def logistic(value: float) -> float:
    return (1 + math.tanh(value / 2)) / 2


def fit(groups: Sequence[Group], size: int) -> Fit:
    """By Newton's method. The covariance is the sandwich estimate over the groups."""
    # The server and the workers load this module too, and fit nothing.
    import numpy as np

    rows = np.array([row for group in groups for row in group.rows], float).reshape(-1, size)
    group_of_row = np.repeat(np.arange(len(groups)), [len(group.rows) for group in groups])
    outcomes = np.array([group.outcome for group in groups])[group_of_row]
    prior, weights = _PRIOR * np.eye(size), np.zeros(size)
    for _ in range(_MOST_ROUNDS):
        expected = (1 + np.tanh(rows @ weights / 2)) / 2
        inverse = np.linalg.inv(prior + (rows.T * expected * (1 - expected)) @ rows)
        strides = inverse @ (rows.T @ (outcomes - expected) - _PRIOR * weights)
        if (longest := np.abs(strides).max()) < _CLOSE_ENOUGH:
            break
        weights += min(1, _LONGEST_STRIDE / longest) * strides
    slopes = np.zeros((len(groups), size))
    np.add.at(slopes, group_of_row, rows * (outcomes - expected)[:, None])
    return Fit(weights.tolist(), (inverse @ (prior + slopes.T @ slopes) @ inverse).tolist())
