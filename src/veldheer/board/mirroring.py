"""A position with the colours swapped, as the other side would have it."""

from collections.abc import Iterator
from functools import lru_cache

from veldheer.core.counters import OTHER_SIDES_SLOT, SWAPPED
from veldheer.core.setup import Setup
from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.rules.definition import Definition
from veldheer.rules.flips import Flip, flip_of, zones_of
from veldheer.rules.geometry import WHITE
from veldheer.rules.parts.en_passant import fitting_double_steps


def mirrored(definition: Definition, setup: Setup) -> Setup:
    mirror = _best_mirror(definition)
    cells = [mirror.states[setup.cells[image]] for image in mirror.cells]
    partners = [setup.castling[right ^ 2 ^ mirror.flips_files] for right in range(4)]
    counters = {
        OTHER_SIDES_SLOT.get(slot, slot): mirror.cells[n] if slot in (SWAPPED, SWAPPED + 1) else n
        for slot, n in setup.counters.items()
    }
    castling = [None if partner is None else mirror.cells[partner] for partner in partners]
    passed, slant = _passing(definition, setup, mirror, cells)
    return Setup(
        cells,
        1 - setup.color,
        setup.reserves[::-1],
        castling,
        passed,
        counters,
        setup.clock,
        slant,
        mirror.of_cells(setup.promoted),
    )


def _passing(
    definition: Definition, setup: Setup, mirror: Flip, cells: list[int]
) -> tuple[int | None, int]:
    if setup.en_passant is None:
        return None, 0
    made = fitting_double_steps(definition, setup.cells, setup.en_passant, 1 - setup.color)
    targets = [mirror.cells[step.target] for step in made if step.slant == setup.slant]
    images = fitting_double_steps(definition, cells, mirror.cells[setup.en_passant], setup.color)
    return next(((step.passed, step.slant) for step in images if step.target in targets), (None, 0))


@lru_cache(maxsize=16)
def _best_mirror(definition: Definition) -> Flip:
    """The ranks are flipped, unless the game is more alike for both sides after half a turn."""
    flips = (flip_of(definition, files=files, ranks=True) for files in (False, True))
    mirrors = [flip for flip in flips if flip]
    if not mirrors:
        raise VeldheerError(
            Message("this board has another shape from the other side, so it cannot be mirrored")
        )
    return min(mirrors, key=lambda mirror: sum(_differences(definition, mirror)))


def _differences(definition: Definition, mirror: Flip) -> Iterator[bool]:
    yield from (mirror.of_cells(white) != black for white, black in zones_of(definition))
    for number, state in definition.states.items():
        image = definition.states[mirror.states[number]]
        yield mirror.of_cells(definition.shelter(state)) != definition.shelter(image)
        for cell, reach in enumerate(definition.reach[number] if state.color == WHITE else ()):
            other = definition.reach[image.number][mirror.cells[cell]]
            yield mirror.of_cells(reach.targets) != other.targets
