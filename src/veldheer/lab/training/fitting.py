"""Fits a model to samples by gradient descent."""

import math
from collections.abc import Callable
from itertools import islice

import numpy as np

from veldheer.lab.training.model import BOUNDS, Model
from veldheer.lab.training.samples import (
    OUTLOOK,
    RESULT,
    SEARCHED,
    WHOLE_POINT,
    Floats,
    Samples,
    Store,
    terms_of,
)
from veldheer.lab.training.stages import Course, course_by_pieces, course_of

_BATCH = 2048
_EPOCHS = 3
# Few samples are gone over more often, up to this many steps or epochs.
_FEWEST_STEPS, _MOST_EPOCHS = 300, 8
# The target. The nearer a label is to the result, the more it can teach, and the more noise it has.
# Late in a game the result counts for more: only that shows which leads cannot be won.
_RESULT_SHARE_AT_FIRST, _RESULT_SHARE_AT_LAST = 0.05, 0.65
_RATE, _LAST_RATE_SHARE, _WARMING_STEPS = 0.003, 0.02, 50
_TERM_RATE_SHARE = 0.5
# From fewer positions than this, a trained network would forget more than it learns. It then keeps
# its stages, and learns at a share of the rate.
_POSITIONS_TO_RELEARN, _CAUTIOUS_RATE_SHARE = 1_000_000, 0.25
# The weights are drawn to their anchor, so fast that they would lose most of their distance from
# it in this many epochs. Without that, the network learns its few games by heart.
_MEMORY_EPOCHS = 0.2
# With more samples than this for each weight there is less need of that, and the pull is relaxed.
_AMPLE_SAMPLES = 20
_SHORTEST_MEMORY_STEPS = 20
_STEPS_BETWEEN_PULLS = 4
_FAMILY_SHARE = 0.7
_MOMENTUM, _SPREAD_MOMENTUM = 0.9, 0.995


class _Adam:
    def __init__(self, like: Floats) -> None:
        self._mean, self._square = np.zeros_like(like), np.zeros_like(like)
        self._steps = 0

    def change(self, gradient: Floats, rate: float) -> Floats:
        self._steps += 1
        self._mean += (1 - _MOMENTUM) * (gradient - self._mean)
        # The small term keeps unused rows clear of subnormal numbers, which are slow.
        self._square += (1 - _SPREAD_MOMENTUM) * (gradient * gradient + 1e-8 - self._square)
        if self._steps % 100 == 0:
            self._mean[np.abs(self._mean) < 1e-20] = 0
        rate *= math.sqrt(1 - _SPREAD_MOMENTUM**self._steps) / (1 - _MOMENTUM**self._steps)
        change: Floats = np.float32(-rate) * self._mean / np.sqrt(self._square)
        return change


def can_relearn(samples: Store) -> bool:
    return len(samples) >= _POSITIONS_TO_RELEARN


def fit(
    model: Model,
    samples: Store,
    anchor: Floats,
    seed: int,
    on_progress: Callable[[float], None],
    is_trained: bool = False,
) -> None:
    """The first lanes are drawn to the `anchor`, and the others to a share of their family's mean.

    A family is the rows of one state of a piece, on all cells.
    """
    dice, parameters = np.random.default_rng(seed), model.parameters
    batches = math.ceil(len(samples) / _BATCH)
    epochs = max(_EPOCHS, min(_MOST_EPOCHS, _FEWEST_STEPS // batches))
    plenty = max(1, len(samples) / parameters["weights"].size / _AMPLE_SAMPLES)
    memory = max(_SHORTEST_MEMORY_STEPS, _MEMORY_EPOCHS * math.sqrt(plenty) * batches)
    is_cautious = is_trained and not can_relearn(samples)
    some = samples.some()
    course = course_of(some)
    if not is_cautious:
        # The core learns how far the pieces have advanced only by counting the terms.
        model.restage((course if model.has_terms else course_by_pieces(some)).stages(), some)
    # Terms are counted in very different units, and a step should change the score alike in each.
    paces = {"terms": _TERM_RATE_SHARE / np.sqrt(np.square(terms_of(some)).mean(axis=0) + 0.25)}
    alone = {name: _Adam(values) for name, values in parameters.items()}
    starts = model.family_starts
    sizes = np.diff(starts, append=len(parameters["linear"]))
    together = {name: _Adam(parameters[name][starts]) for name in ("weights", "linear")}
    stages_together = _Adam(parameters["outputs"][0])
    for step, mixed in enumerate(islice(samples.batches(_BATCH, dice), epochs * batches)):
        batch = model.by_stage(mixed)
        made = model.forward(batch, dice)
        expected = _expectation(made.logits)
        misses = expected - targets(batch, course)
        gradients = model.backward(made, misses * expected * (1 - expected))

        share = step / (epochs * batches)
        rate = _LAST_RATE_SHARE + (1 - _LAST_RATE_SHARE) * (1 + math.cos(math.pi * share)) / 2
        rate *= min(1, (step + 1) / _WARMING_STEPS)
        weights = parameters["weights"]
        if step % _STEPS_BETWEEN_PULLS == 0:
            means = np.add.reduceat(weights, starts) / sizes[:, None].astype(np.float32)
            home = np.repeat(means * _FAMILY_SHARE, sizes, axis=0)
            home[:, : anchor.shape[1]] = anchor
            weights += np.float32(rate * _STEPS_BETWEEN_PULLS / memory) * (home - weights)
        rate *= _RATE * (_CAUTIOUS_RATE_SHARE if is_cautious else 1)
        for name, adam in together.items():
            change = adam.change(np.add.reduceat(gradients[name], starts), rate / 2)
            parameters[name] += np.repeat(change, sizes, axis=0)
        parameters["outputs"] += stages_together.change(gradients["outputs"].sum(axis=0), rate / 2)
        for name, values in parameters.items():
            values += alone[name].change(gradients[name], rate) * paces.get(name, 1)
            np.clip(values, -BOUNDS[name], BOUNDS[name], out=values)
        on_progress(share)


def mean_error(model: Model, samples: Samples) -> float:
    """The mean square of the difference between the expected share of the point and the result."""
    total = 0.0
    for start in range(0, len(samples), _BATCH):
        batch = model.by_stage(samples[start : start + _BATCH])
        misses = _expectation(model.forward(batch).logits) - batch[:, RESULT] / WHOLE_POINT
        total += float(np.square(misses).sum())
    return total / max(1, len(samples))


def _expectation(logits: Floats) -> Floats:
    return (0.5 + 0.5 * np.tanh(logits / 2)).astype(np.float32)


def targets(samples: Samples, course: Course) -> Floats:
    """The share of the point that the network should expect."""
    growth = _RESULT_SHARE_AT_LAST - _RESULT_SHARE_AT_FIRST
    share = _RESULT_SHARE_AT_FIRST + growth * course.of(samples) ** 3
    scored = samples[:, [SEARCHED, OUTLOOK]].mean(axis=1)
    mixed = (scored + share * (samples[:, RESULT] - scored)) / WHOLE_POINT
    return np.asarray(mixed, np.float32)
