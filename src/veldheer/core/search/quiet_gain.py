"""What a quiet step looks likely to bring, judged from the tables without making it."""

from typing import Final

import cython
from cython.cimports.veldheer.core.shim import CellSet

from veldheer.core.attacks import (
    attackers,
    attacks_from_afar,
    cells_between,
    sight,
)
from veldheer.core.cellset import has_cell, lowest_cell, only, without_lowest
from veldheer.core.hot import hot
from veldheer.core.paths import path_targets
from veldheer.core.position import Position, occupied_cells
from veldheer.core.search.exchange import is_drop
from veldheer.core.search.history import state_after
from veldheer.core.search.state import USES_ROTATIONS, SearchState
from veldheer.core.steps import (
    CASTLE,
    DECLARE,
    END,
    GIVE,
    MOVE,
    PLACE,
    StepCode,
    step_action,
    step_kind,
    step_origin,
    step_target,
)
from veldheer.core.tables import CellReach, Origins
from veldheer.rules.limits import MAX_CELLS

# On the scale of a history score.
_PLACING_RANK: Final = 20000
_DECLINING_RANK: Final = 4000
_HIDING_RANK: Final = 12000
_AIMING_RANK: Final = 6000
_DROP_AIMING_RANK: Final = 2000
# Above every other quiet step, and below the killer.
_DECLARING_RANK: Final = 1 << 23


@hot(inline=True)
def quiet_gain(search: SearchState, position: Position, step: StepCode) -> cython.int:
    """How much the values of the cells and facings say that a quiet step helps."""
    if step_action(step) > CASTLE:
        return _gain_around_move(search, position, step)
    on_cell: cython.p_int = search.worths.on_cell + position.army.at[step_origin(step)] * MAX_CELLS
    return 44 * (on_cell[step_target(step)] - on_cell[step_origin(step)])


@hot
def _gain_around_move(search: SearchState, position: Position, step: StepCode) -> cython.int:
    gain: cython.int
    action: cython.int = step_action(step)
    if action == END:
        return _DECLINING_RANK
    if action == DECLARE:
        return _DECLARING_RANK
    if action == GIVE:
        return -16 * search.worths.kinds[step_kind(step)]
    cell: cython.int = step_target(step)
    before: cython.int = position.army.at[cell]
    after: cython.int = state_after(position, step)
    if position.tables.has_drops:
        gain = search.worths.on_cell[after * MAX_CELLS + cell]
        gain -= search.worths.in_reserve[step_kind(step)]
        return 16 * gain + _DROP_AIMING_RANK * _aims_at_enemy(position, after, cell)
    owner: cython.int = position.tables.states[after].color
    gain = 16 * search.worths.on_cell[after * MAX_CELLS + cell]
    gain -= 16 * search.worths.on_cell[before * MAX_CELLS + cell]
    if search.techniques & USES_ROTATIONS:
        gain += _AIMING_RANK * _aims_at_enemy(position, after, cell)
        is_hidden: cython.bint = has_cell(position.tables.states[after].shelter, cell)
        if action == PLACE:
            gain += _PLACING_RANK
        if is_hidden != (action == PLACE) and attackers(
            position, cell, owner ^ 1, occupied_cells(position)
        ):
            gain += _HIDING_RANK if is_hidden else -_HIDING_RANK
    return gain if owner == position.status.color else -gain


@hot(inline=True)
def _aims_at_enemy(position: Position, state: cython.int, cell: cython.int) -> cython.bint:
    reach: cython.pointer[CellReach] = position.tables.reaches + state * MAX_CELLS + cell
    enemies: CellSet = position.army.sides[position.tables.states[state].color ^ 1]
    if reach.leap_captures & enemies:
        return True
    if reach.path_count and path_targets(
        position.tables, reach, occupied_cells(position), 0, enemies
    ):
        return True
    enemies &= reach.slide_captures
    return (
        enemies != 0
        and enemies & sight(position.tables, cell, reach.slide_axes, occupied_cells(position)) != 0
    )


@hot(inline=True)
def origins_against(position: Position, king: CellSet) -> cython.pointer[Origins]:
    """By state: the cells from which it would attack that king."""
    return position.tables.origins + lowest_cell(king) * position.tables.state_count


@hot
def open_origins(position: Position, state: cython.int, cell: cython.int) -> CellSet:
    """The empty cells from which such a piece would attack the cell from afar."""
    occupied: CellSet = occupied_cells(position)
    untested: CellSet = origins_against(position, only(cell))[state].distant & ~occupied
    found: CellSet = 0
    while untested:
        origin: cython.int = lowest_cell(untested)
        untested = without_lowest(untested)
        if attacks_from_afar(position, state, origin, cell, occupied):
            found |= only(origin)
    return found


@hot(inline=True)
def threatens_king(position: Position, step: StepCode, king: CellSet) -> cython.bint:
    """Whether the moved piece itself will attack the king. A guess, with screens but no paths."""
    if not king or (step_action(step) != MOVE and not is_drop(position, step)):
        return False
    target: cython.int = step_target(step)
    origins: cython.pointer[Origins] = origins_against(position, king)
    state: cython.int = state_after(position, step)
    origins += state
    if position.tables.has_paths and has_cell(origins.distant, target):
        occupied: CellSet = occupied_cells(position) & ~only(step_origin(step))
        return attacks_from_afar(position, state, target, lowest_cell(king), occupied)
    return has_cell(origins.leaps, target) or (
        has_cell(origins.distant, target)
        and not cells_between(position.tables, lowest_cell(king), target) & occupied_cells(position)
    )
