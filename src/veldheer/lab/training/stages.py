"""Divides a game into stages, by what really changes in the course of its games."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from veldheer.core.evaluation.network import BY_ADVANCE, BY_PIECES, MEASURE_VALUES, STAGES
from veldheer.lab.training.samples import ADVANCE, PIECE_COUNT, Floats, Samples

_COLUMNS = {BY_PIECES: PIECE_COUNT, BY_ADVANCE: ADVANCE}
# The number of pieces is no measure if one stage would have more than this share of the samples.
_LARGEST_STAGE = 0.45


class Stages(NamedTuple):
    measure: int
    # By the measure's value.
    table: NDArray[np.intp]

    def of(self, samples: Samples) -> NDArray[np.intp]:
        return self.table[samples[:, _COLUMNS[self.measure]]]


ONE_STAGE = Stages(BY_PIECES, np.zeros(MEASURE_VALUES, np.intp))


class Course(NamedTuple):
    """How far along a game is."""

    measure: int
    # By the measure's value: the share of all samples that are less far along.
    table: Floats

    def of(self, samples: Samples) -> Floats:
        return self.table[samples[:, _COLUMNS[self.measure]]]

    def stages(self) -> Stages:
        """With as equal shares of the samples as the measure allows. The last stage is 0."""
        return Stages(self.measure, np.minimum((1 - self.table) * STAGES, STAGES - 1).astype(int))


def course_of(samples: Samples) -> Course:
    """Pieces leave the board in most games. Where they do not, they still advance."""
    by_pieces = course_by_pieces(samples)
    if np.bincount(by_pieces.stages().of(samples)).max() <= _LARGEST_STAGE * len(samples):
        return by_pieces
    return Course(BY_ADVANCE, _shares_below(samples[:, ADVANCE]))


def course_by_pieces(samples: Samples) -> Course:
    return Course(BY_PIECES, 1 - _shares_below(samples[:, PIECE_COUNT]))


def _shares_below(values: Samples) -> Floats:
    """Equal values count for half."""
    counts = np.bincount(values, minlength=MEASURE_VALUES)
    return np.asarray((np.cumsum(counts) - counts / 2) / len(values), np.float32)
