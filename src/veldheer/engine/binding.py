"""Which games a weights file fits, and how it fits one that lists its pieces in another order."""

import re
from array import array
from collections.abc import Mapping
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from veldheer.board.games import Rules, games, loaded_game, rules_for
from veldheer.core.evaluation.features import features_under
from veldheer.core.evaluation.network import VIEWS
from veldheer.core.setup import setup_of
from veldheer.engine.spelled_digest import spelled_digests
from veldheer.engine.weights import Weights
from veldheer.rules.digest import meaning_of, short_hash

_WRITTEN = re.compile("([0-9a-f]+)-([0-9a-f]+)-([a-z]+)")


class Binding(NamedTuple):
    """A game, as a weights file names it. Weights fit every game with the same `rules`."""

    rules: str
    start: str
    # A letter for each kind of piece in the file's order: its place in the order of `meaning_of`.
    order: str

    def __str__(self) -> str:
        return "-".join(self)


@lru_cache(maxsize=32)
def binding_of(rules: Rules) -> Binding:
    game = loaded_game(rules)
    digest, places = meaning_of(game.definition)
    start, states = setup_of(game.start), game.definition.states
    pieces = [
        [cell, state.color, places[state.kind.number], state.facing]
        for cell, state in enumerate(map(states.get, start.cells))
        if state
    ]
    reserves = [sorted(zip(places, counts, strict=True)) for counts in start.reserves]
    order = "".join(ascii_lowercase[place] for place in places)
    return Binding(digest, short_hash([pieces, reserves, start.color])[:8], order)


def read_binding(key: str) -> Binding | None:
    match = _WRITTEN.fullmatch(key)
    return Binding(*match.groups()) if match else None


def fitting_binding(rules: Rules, listed: Mapping[str, str]) -> Binding | None:
    """Of the games that a weights file lists, one with these rules."""
    own = binding_of(rules)
    bindings = (read_binding(key) or _spelled(rules, key, game) for key, game in listed.items())
    return next((other for other in bindings if other and other.rules == own.rules), None)


def _spelled(rules: Rules, digest: str, game: str) -> Binding | None:
    """A hash of a text can be recognised only in a text that we have: a first revision."""
    for known in [rules, rules_for(game, 1)] if game in games() else [rules]:
        if digest in spelled_digests(loaded_game(known).source):
            return binding_of(known)
    return None


def rearranged(weights: Weights, order: str, rules: Rules) -> Weights:
    """Weights that were trained with the pieces in that order, as if trained with these rules.

    Raises ValueError or LookupError if their arrays do not fit.
    """
    if order == binding_of(rules).order:
        return weights
    features = _features_in(order, rules)
    arrays, width, count = weights.arrays, weights.width, len(features)
    # Row 0 is no feature's. Then comes a row for each feature, once or once for each side.
    old_rows = [
        0,
        *(first + f for first in range(1, len(arrays["linear"]), count) for f in features),
    ]
    new_rows = {old: new for new, old in enumerate(old_rows)}
    views = [arrays["rows"][view * count : (view + 1) * count] for view in range(VIEWS)]
    lanes = array("h")
    for row in old_rows:
        lanes += arrays["weights"][row * width : (row + 1) * width]
    moved = {
        "rows": array("H", [new_rows[view[feature]] for view in views for feature in features]),
        "linear": array("h", [arrays["linear"][row] for row in old_rows]),
        "weights": lanes,
    }
    if arrays["values"]:
        values = (arrays["values"][order.index(letter)] for letter in binding_of(rules).order)
        moved["values"] = array("h", values)
    return weights._replace(arrays=arrays | moved)


def _features_in(order: str, rules: Rules) -> list[int]:
    """The number of each of the network's features when the pieces are in that order."""
    game, own_order = loaded_game(rules), binding_of(rules).order
    if sorted(order) != sorted(own_order):
        raise ValueError("these are other pieces")
    kinds = [order.index(letter) for letter in own_order]
    states = list(game.definition.states.values())
    numbered = sorted(states, key=lambda state: (state.color, kinds[state.kind.number]))
    images = [0, *(1 + numbered.index(state) for state in states)]
    return features_under(game.tables, list(range(len(rules.cells))), images, kinds, False)
