"""Which features share weights, since the game is the same from the other side or mirrored."""

from typing import NamedTuple

from veldheer.core.evaluation.features import feature_count, features_under
from veldheer.core.loading.load import load_tables
from veldheer.core.tables import Tables
from veldheer.rules.definition import Definition
from veldheer.rules.flips import Flip, flip_of, zones_of
from veldheer.rules.geometry import BLACK, WHITE


class Views(NamedTuple):
    # For each of core.network's views, the row of each feature. Row 0 is not a feature's.
    rows: list[list[int]]
    row_count: int
    # By cell: whether a side whose king stands there looks in the mirror.
    is_mirrored: list[bool]
    # Whether the mirror holds but no king chooses it, so that training may do so at random.
    mirrors_freely: bool


def views_of(definition: Definition) -> Views:
    mirror = _symmetry(definition, files=True, ranks=False)
    swap = _symmetry(definition, files=False, ranks=True) or _symmetry(
        definition, files=True, ranks=True
    )
    tables = load_tables(definition, definition.primitives)
    plain, kinds = list(range(feature_count(tables))), list(range(len(definition.kinds)))
    mirrored = _features_under(tables, mirror, kinds) if mirror else plain
    swapped = _features_under(tables, swap, kinds) if swap else [len(plain) + f for f in plain]
    rows = [
        [1 + side[feature] for feature in way]
        for side in (plain, swapped)
        for way in (plain, mirrored)
    ]
    has_king, geometry = definition.king is not None, definition.geometry
    return Views(
        rows,
        1 + len(plain) * (1 if swap else 2),
        [bool(mirror and has_king) and 2 * x < geometry.columns - 1 for x, _ in geometry.places],
        bool(mirror) and not has_king,
    )


def _symmetry(definition: Definition, *, files: bool, ranks: bool) -> Flip | None:
    flip = flip_of(definition, files=files, ranks=ranks)
    return flip if flip and _holds(definition, flip) else None


def _features_under(tables: Tables, flip: Flip, kinds: list[int]) -> list[int]:
    return features_under(tables, flip.cells, flip.states, kinds, flip.flips_ranks)


def _holds(definition: Definition, symmetry: Flip) -> bool:
    if symmetry.flips_ranks and not all(part.is_even() for part in definition.parts):
        return False
    for zone in zones_of(definition):
        if any(
            symmetry.of_cells(zone[c]) != zone[c ^ symmetry.flips_ranks] for c in (WHITE, BLACK)
        ):
            return False
    for number, state in definition.states.items():
        image = definition.states[symmetry.states[number]]
        if symmetry.of_cells(definition.shelter(state)) != definition.shelter(image):
            return False
        for cell, reach in enumerate(definition.reach[number]):
            expected = definition.reach[image.number][symmetry.cells[cell]]
            if reach.mapped(symmetry.cells) != expected:
                return False
    return True
