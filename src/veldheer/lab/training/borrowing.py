"""Starts a network's lanes from those of the game that its definition is based on."""

import numpy as np

from veldheer.board.games import Rules, loaded_game, rules_for
from veldheer.engine.knowledge import shipped_weights_path, weights_for
from veldheer.engine.weights import Weights
from veldheer.lab.training.model import Model

# The lanes are added to the derived evaluation, which already says much of what they say.
_SHARE_OF_OUTPUT = 0.5


def _base_with_weights(rules: Rules) -> tuple[Rules, Weights] | None:
    """The game that this one is based on, if that ships with a network for the same board."""
    game = loaded_game(rules)
    table = game.source.parse()
    if "based_on" not in table:
        return None
    base = rules_for(table["based_on"], table.get("base_revision", 1))
    theirs, ours = loaded_game(base).definition, game.definition
    if theirs.geometry.points != ours.geometry.points or theirs.loses_to_win != ours.loses_to_win:
        return None
    path = shipped_weights_path(base)
    return (base, weights_for(base, path)) if path else _base_with_weights(base)


def borrow_lanes(model: Model, rules: Rules) -> int:
    """A piece gets the lanes of the one with its letter. Returns how many lanes were borrowed."""
    if not (found := _base_with_weights(rules)):
        return 0
    base, weights = found
    lender = Model(base, weights.width, 0)
    lender.load(weights)
    outputs = lender.parameters["outputs"].mean(axis=0).reshape(2, -1)
    # A narrower network takes the lanes that count most.
    lanes = np.argsort(-np.abs(outputs).sum(axis=0), kind="stable")[: model.width]
    ours, theirs = _shared_features(rules, base)
    rows, their_rows = (
        np.array(model.views.rows)[::2, ours],
        np.array(lender.views.rows)[::2, theirs],
    )
    lent = lender.parameters["weights"][:, lanes]
    model.parameters["weights"][rows, : len(lanes)] = lent[their_rows]
    model.parameters["weights"][0, : len(lanes)] = lent[0]
    own_outputs = model.parameters["outputs"].reshape(-1, 2, model.width)
    own_outputs[:, :, : len(lanes)] = _SHARE_OF_OUTPUT * outputs[:, lanes]
    return len(lanes)


def _shared_features(rules: Rules, base: Rules) -> tuple[list[int], list[int]]:
    """The numbers of the pieces on cells that both games have: in this one, and in the base."""
    ours, theirs = _state_numbers(rules), _state_numbers(base)
    count, shared = len(rules.cells), [piece for piece in ours if piece in theirs]
    return (
        [ours[piece] * count + cell for piece in shared for cell in range(count)],
        [theirs[piece] * count + cell for piece in shared for cell in range(count)],
    )


def _state_numbers(rules: Rules) -> dict[tuple[int, str, int], int]:
    states = loaded_game(rules).definition.states.values()
    return {(color, kind.letter, facing): number for number, color, kind, facing in states}
