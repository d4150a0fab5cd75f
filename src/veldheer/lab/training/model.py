"""The network in floating point, as training changes it. The core has its integer twin."""

from array import array
from typing import NamedTuple

import numpy as np

from veldheer.board.games import Rules, loaded_game
from veldheer.core.evaluation.network import LANE_UNIT, LINEAR_UNIT, OUTPUT_UNIT, SCORE_UNIT, STAGES
from veldheer.core.evaluation.sparse import spread_rows, sum_rows
from veldheer.core.evaluation.terms import TERM_COUNT, TERM_UNIT
from veldheer.engine.derived_weights import derived_weights
from veldheer.engine.weights import Weights
from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.lab.training.samples import (
    BLACK_KING,
    COLOR,
    FIRST_FEATURE,
    WHITE_KING,
    Floats,
    Samples,
    terms_of,
)
from veldheer.lab.training.stages import ONE_STAGE, Stages
from veldheer.lab.training.symmetry import views_of
from veldheer.rules.geometry import WHITE

USUAL_WIDTH = 64

_UNITS = {
    "weights": LANE_UNIT,
    "linear": LINEAR_UNIT * SCORE_UNIT,
    "outputs": OUTPUT_UNIT,
    "biases": SCORE_UNIT,
    "terms": TERM_UNIT * SCORE_UNIT,
}
# So that the integers fit, also when many rows are added up.
BOUNDS = {
    "weights": 2.0,
    "linear": 20.0,
    "outputs": 127 / OUTPUT_UNIT,
    "biases": 20.0,
    "terms": 1.27,
}
_NO_ROW = 0xFFFF
# A family that is in fewer samples than this takes over little from the terms.
_SHEDDING_DAMPING = 10


class _Pass(NamedTuple):
    """What the way forward leaves for the way back."""

    rows: Samples
    terms: Floats | None
    # By sample, then the mover's lanes and the other side's.
    levels: Floats
    stages: list[slice]
    logits: Floats


class Model:
    def __init__(self, rules: Rules, width: int, seed: int) -> None:
        """Starts as the derived evaluation, with lanes that say next to nothing."""
        definition = loaded_game(rules).definition
        self.width, self.views = width, views_of(definition)
        self._rows = np.array([[*view, _NO_ROW] for view in self.views.rows], np.uint16)
        self._is_mirrored = np.array(self.views.is_mirrored, np.intp)
        self.stages, self._values = ONE_STAGE, array("h", loaded_game(rules).piece_values)
        dice = np.random.default_rng(seed)
        self.parameters: dict[str, Floats] = {
            "weights": dice.normal(0, 0.04, (self.views.row_count, width)).astype(np.float32),
            "linear": np.zeros(self.views.row_count, np.float32),
            "outputs": np.tile(dice.normal(0, 0.05, 2 * width), (STAGES, 1)).astype(np.float32),
            "biases": np.zeros(STAGES, np.float32),
            "terms": np.array(derived_weights(rules), np.float32) / np.float32(_UNITS["terms"]),
        }
        self.parameters["weights"][0] = 0.2
        cell_count = len(definition.geometry.names)
        # Runs of rows that learn together as well as apart: those of one state, on any cell.
        starts = np.arange(len(self.views.rows[WHITE]))
        board_features = (len(definition.states) + 1) * cell_count
        starts = starts[(starts % cell_count == 0) | (starts >= board_features)] + 1
        if self.views.row_count > len(self.views.rows[WHITE]) + 1:
            starts = np.concatenate([starts, starts + len(self.views.rows[WHITE])])
        self.family_starts = np.concatenate([[0], starts])

    def load(self, weights: Weights, adds_terms: bool = False) -> None:
        """Lanes that the weights lack say nothing at first, and nor do terms that are added."""
        if (
            weights.arrays["rows"] != self._row_array()
            or len(weights.arrays["linear"]) != self.views.row_count
        ):
            raise VeldheerError(
                Message("these weights are laid out for another game; leave --from out")
            )
        self.parameters.pop("terms", None)
        if weights.arrays["terms"] or adds_terms:
            self.parameters["terms"] = np.zeros(2 * TERM_COUNT, np.float32)
        self.parameters["outputs"][...] = 0
        for name, values in self.parameters.items():
            if name in ("weights", "outputs"):
                values = values.reshape(-1, self.width)[:, : weights.width]
            if stored := weights.arrays[name]:
                values[...] = np.reshape(stored, values.shape) / _UNITS[name]
        self.stages = Stages(sum(weights.arrays["measure"]), np.array(weights.arrays["stages"]))
        self._values = weights.arrays["values"] or self._values

    @property
    def has_terms(self) -> bool:
        return "terms" in self.parameters

    def shed_terms(self, samples: Samples) -> None:
        """The linear weights take over what counting pieces can tell of the terms' score."""
        made = self.forward(self.by_stage(samples))
        assert made.terms is not None
        scores = np.einsum("st,t->s", made.terms, self.parameters.pop("terms"))
        linear, starts = self.parameters["linear"], self.family_starts
        # The padding of a sample is counted in a last column.
        families = np.searchsorted([*starts[1:], len(linear)], made.rows, "right")
        counts = np.zeros((len(families), len(starts) + 1))
        np.add.at(counts, (np.arange(len(families))[:, None], families), 1)
        leads = counts[::2, :-1] - counts[1::2, :-1]
        damping = _SHEDDING_DAMPING * np.eye(len(starts))
        shares = np.linalg.solve(leads.T @ leads + damping, leads.T @ scores)
        # Rounded, because the last digits depend on the number of threads.
        linear += np.repeat(shares.round(2), np.diff(starts, append=len(linear)))

    def restage(self, stages: Stages, samples: Samples) -> None:
        """Each new stage starts from the old one that most of its samples were in."""
        old, new = self.stages.of(samples), stages.of(samples)
        sources = [np.bincount(old[new == stage], minlength=1).argmax() for stage in range(STAGES)]
        for name in ("outputs", "biases"):
            self.parameters[name][...] = self.parameters[name][sources]
        self.stages = stages

    def arrays(self) -> dict[str, "array[int]"]:
        arrays = {
            name: array("h", np.rint(values * _UNITS[name]).astype(np.int16).tobytes())
            for name, values in self.parameters.items()
        }
        arrays["rows"] = self._row_array()
        arrays["is_mirrored"] = array("H", self.views.is_mirrored)
        arrays["stages"] = array("H", self.stages.table.tolist())
        if not self.has_terms:
            return arrays | {"terms": array("h"), "measure": array("H"), "values": array("h")}
        return arrays | {"measure": array("H", [self.stages.measure]), "values": self._values}

    def _row_array(self) -> "array[int]":
        return array("H", [row for view in self.views.rows for row in view])

    def by_stage(self, samples: Samples) -> Samples:
        """`forward` needs them in this order."""
        return samples[np.argsort(self.stages.of(samples), kind="stable")]

    def forward(self, samples: Samples, dice: np.random.Generator | None = None) -> _Pass:
        """With dice, a game without kings is seen in the mirror half the time."""
        count, parameters = len(samples), self.parameters
        colors = np.stack([samples[:, COLOR], 1 - samples[:, COLOR]], axis=1).astype(np.intp)
        kings = np.take_along_axis(samples[:, WHITE_KING : BLACK_KING + 1], colors, axis=1)
        views = 2 * colors + self._is_mirrored[kings]
        if dice and self.views.mirrors_freely:
            views += dice.integers(0, 2, (count, 1))
        places = (views * self._rows.shape[1])[:, :, None] + samples[:, None, FIRST_FEATURE:]
        rows = self._rows.take(places).reshape(2 * count, -1)
        lanes = np.empty((2 * count, self.width), np.float32)
        linear = np.empty(2 * count, np.float32)
        sum_rows(parameters["weights"], parameters["linear"], rows, lanes, linear)
        lanes += parameters["weights"][0]
        levels = np.clip(lanes, 0, 1, out=lanes).reshape(count, -1)
        logits, terms = linear[::2] - linear[1::2], None
        if self.has_terms:
            terms = terms_of(samples)
            logits += np.einsum("st,t->s", terms, parameters["terms"])
        ends = np.searchsorted(self.stages.of(samples), range(STAGES + 1))
        stages = [slice(ends[stage], ends[stage + 1]) for stage in range(STAGES)]
        squares = np.square(levels)
        # einsum, because a linear algebra library would start threads, and sum in their order.
        for stage, part in enumerate(stages):
            logits[part] += np.einsum("sl,l->s", squares[part], parameters["outputs"][stage])
            logits[part] += parameters["biases"][stage]
        return _Pass(rows, terms, levels, stages, logits)

    def backward(self, made: _Pass, errors: Floats) -> dict[str, Floats]:
        """The gradients, given that of each logit."""
        gradients = {name: np.zeros_like(values) for name, values in self.parameters.items()}
        if made.terms is not None:
            gradients["terms"] = np.einsum("st,s->t", made.terms, errors)
        changes = made.levels * errors[:, None]
        for stage, part in enumerate(made.stages):
            gradients["outputs"][stage] = np.einsum("sl,sl->l", changes[part], made.levels[part])
            gradients["biases"][stage] = errors[part].sum()
            changes[part] *= 2 * self.parameters["outputs"][stage]
        changes *= made.levels < 1
        changes = changes.reshape(-1, self.width)
        linear = np.stack([errors, -errors], axis=1).ravel()
        spread_rows(gradients["weights"], gradients["linear"], made.rows, changes, linear)
        gradients["weights"][0] = np.einsum("sl->l", changes)
        return gradients
