"""The order in which the search tries steps. Each stage is generated only when it is reached."""

from typing import Any, Final

import cython
from cython.cimports.libc.stdint import int64_t
from cython.cimports.veldheer.core.shim import CellSet

from veldheer.core.attacks import (
    capturable_cells,
    exposed_king,
    piece_targets,
    sight,
)
from veldheer.core.cellset import NO_CELL, all_cells, has_cell, lowest_cell, only
from veldheer.core.generate import generate_steps
from veldheer.core.hot import hot
from veldheer.core.moves.legal import generate_moves
from veldheer.core.position import MOVING, Position, empty_cells, in_reserve, occupied_cells
from veldheer.core.search.exchange import is_tactical, material_gain, wins_exchange
from veldheer.core.search.history import (
    adjust_history,
    capture_history,
    main_history,
    prefetch_history,
    slot_of,
)
from veldheer.core.search.quiet_gain import (
    open_origins,
    origins_against,
    quiet_gain,
    threatens_king,
)
from veldheer.core.search.state import USES_HISTORY, USES_PRUNING, SearchState
from veldheer.core.steps import (
    NO_STEP,
    PLACE,
    StepCode,
    move_code,
    step_action,
    step_origin,
    step_target,
)
from veldheer.core.tables import Origins, StateFacts

# Ranks, from the top: the hash step, captures and promotions, the killer, quiet steps,
# and the captures that lose material.
_HASH_STEP: Final = 1 << 29
_TACTICAL: Final = 1 << 27
_KILLER: Final = 1 << 24
_LOSING: Final = -(1 << 27)
_RANK_UNIT: Final = 1 << 16
# Set in a listed step that attacks the king, in a bit that no step uses.
_CHECK_MARK: Final = 1 << 30
# What a check is likely to be worth, on the scale of a history score.
_CHECKING_RANK: Final = 7000

_TRYING_HASH_STEP: Final = 0
_LISTING_TACTICAL: Final = 1
_TRYING_TACTICAL: Final = 2
_LISTING_QUIET: Final = 3
_TRYING_REST: Final = 4

Picker: Any = cython.struct(
    # Where the tactical moves were looked for.
    targets=CellSet,
    ranked=cython.pointer[int64_t],
    count=cython.int,
    stage=cython.int,
    ply=cython.int,
    hash_step=StepCode,
    # The killer, if it was tried before the quiet steps were listed.
    early_killer=StepCode,
    is_staged=cython.bint,
    wants_quiet=cython.bint,
    # Without `wants_quiet`: whether to list the quiet moves that check safely.
    wants_checks=cython.bint,
    # And whether to list the other checks too.
    wants_sacrifices=cython.bint,
    # Of the step last picked: whether it was found to lose material, and to attack the king.
    is_losing=cython.bint,
    is_check=cython.bint,
)


@hot(inline=True)
def start_picking(
    search: SearchState,
    picker: cython.pointer[Picker],
    hash_step: StepCode,
    ply: cython.int,
    is_staged: cython.bint,
) -> cython.void:
    """Unless `is_staged`, all steps are generated at once, and the hash step is ranked first."""
    picker.ranked = search.ranked + ply * search.position.tables.most_steps
    picker.count, picker.ply, picker.hash_step = 0, ply, hash_step
    picker.early_killer, picker.wants_quiet = NO_STEP, True
    picker.wants_checks = picker.wants_sacrifices = picker.is_losing = picker.is_check = False
    picker.stage = _TRYING_HASH_STEP
    picker.is_staged = is_staged and search.position.status.phase == MOVING
    if not picker.is_staged:
        picker.stage = _TRYING_REST
        count: cython.int = generate_steps(search.position, search.generated, True)
        _rank_generated(search, search.position, picker, count)


@hot
def drop_quiet_steps(picker: cython.pointer[Picker]) -> cython.void:
    """Quiet checks stay."""
    index: cython.int
    listed: cython.int = picker.count
    picker.wants_quiet, picker.count = False, 0
    for index in range(listed):
        rank: cython.int = picker.ranked[index] >> 32
        picker.ranked[picker.count] = picker.ranked[index]
        picker.count += (
            rank > _KILLER or rank < _LOSING // 2 or picker.ranked[index] & _CHECK_MARK != 0
        )


@hot
def pick_step(search: SearchState, position: Position, picker: cython.pointer[Picker]) -> StepCode:
    """The likeliest step of those left, or NO_STEP."""
    count: cython.int
    pieces: CellSet = position.army.sides[position.status.color]
    if picker.stage == _TRYING_HASH_STEP:
        picker.stage = _LISTING_TACTICAL
        if picker.hash_step != NO_STEP and _is_playable(search, position, picker.hash_step):
            return picker.hash_step
    if picker.stage == _LISTING_TACTICAL:
        picker.stage, picker.targets = _TRYING_TACTICAL, _tactical_targets(position)
        count = generate_moves(position, search.generated, True, pieces, picker.targets)
        _rank_generated(search, position, picker, count)
    while True:
        best: cython.int = _best_index(picker)
        rank: cython.int = picker.ranked[best] >> 32 if picker.count else 0
        if picker.stage == _TRYING_TACTICAL and rank <= _KILLER:
            picker.stage = _LISTING_QUIET
            if picker.wants_quiet and _picks_killer(search, position, picker):
                return picker.early_killer
        if picker.stage == _LISTING_QUIET:
            picker.stage = _TRYING_REST
            if picker.wants_quiet:
                prefetch_history(position, search.nodes[picker.ply - 1].continuations)
                prefetch_history(position, search.nodes[picker.ply - 2].continuations)
                prefetch_history(position, search.nodes[picker.ply - 4].continuations)
                count = generate_moves(position, search.generated, True, pieces, ~picker.targets)
                _rank_generated(search, position, picker, count)
                _list_drops(search, position, picker, all_cells())
                continue
            if picker.wants_checks and _list_checks(search, position, picker):
                continue
        if not picker.count:
            return NO_STEP
        step: StepCode = picker.ranked[best] & (_CHECK_MARK - 1)
        mark: cython.int = picker.ranked[best] & _CHECK_MARK
        if (
            _KILLER < rank < _HASH_STEP
            and search.techniques & USES_PRUNING
            and not wins_exchange(search.worths, position, step, -35)
        ):
            picker.ranked[best] = _with_rank(step | mark, rank - _TACTICAL + _LOSING)
            continue
        picker.count -= 1
        picker.ranked[best] = picker.ranked[picker.count]
        picker.is_losing, picker.is_check = rank < _LOSING // 2, mark != 0
        return step


@hot(inline=True)
def _picks_killer(
    search: SearchState, position: Position, picker: cython.pointer[Picker]
) -> cython.bint:
    """If it refutes this line too, the other quiet steps need not be listed at all."""
    killer: StepCode = search.nodes[picker.ply].killer
    if (
        killer in (NO_STEP, picker.hash_step)
        or has_cell(picker.targets, step_target(killer))
        or not (_is_movers(position, killer) and _is_generated(search, position, killer))
    ):
        return False
    enemy_king: CellSet = exposed_king(position, position.status.color ^ 1)
    picker.early_killer, picker.is_losing = killer, False
    picker.is_check = threatens_king(position, killer, enemy_king)
    return True


@hot(inline=True)
def _list_drops(
    search: SearchState, position: Position, picker: cython.pointer[Picker], cells: CellSet
) -> cython.void:
    if position.tables.has_drops and position.army.reserve_size[position.status.color]:
        cells &= empty_cells(position)
        count: cython.int = generate_moves(position, search.generated, True, cells, cells)
        _rank_generated(search, position, picker, count)


@hot(inline=True)
def _with_rank(step: StepCode, rank: cython.int) -> int64_t:
    return cython.cast(int64_t, rank) * _RANK_UNIT * _RANK_UNIT + step


@hot(inline=True)
def _best_index(picker: cython.pointer[Picker]) -> cython.int:
    """Most lists are cut off early, so they are not sorted."""
    index: cython.int
    best: cython.int = 0
    highest: int64_t = picker.ranked[0]
    for index in range(1, picker.count):
        best = index if picker.ranked[index] > highest else best
        highest = max(highest, picker.ranked[index])
    return best


@hot(inline=True)
def _is_movers(position: Position, step: StepCode) -> cython.bint:
    """Whether it places a piece, or starts from one of the side to move."""
    mover: cython.int = position.army.at[step_origin(step)]
    return (
        step_action(step) == PLACE or position.tables.states[mover].color == position.status.color
    )


@hot(inline=True)
def _is_playable(search: SearchState, position: Position, step: StepCode) -> cython.bint:
    """Two positions can share a key, so a hash step must be checked before it is made."""
    if not _is_movers(position, step):
        return False
    origin: cython.int = step_origin(step)
    target: CellSet = only(step_target(step))
    mover: cython.pointer[StateFacts] = position.tables.states + position.army.at[origin]
    if step == move_code(origin, step_target(step)) and not mover.promotion_zone & target:
        enemies: CellSet = capturable_cells(position, mover.color ^ 1)
        if piece_targets(position, origin, empty_cells(position), enemies) & target:
            return True
    return _is_generated(search, position, step)


@hot
def _is_generated(search: SearchState, position: Position, step: StepCode) -> cython.bint:
    index: cython.int
    count: cython.int = generate_moves(
        position, search.generated, True, only(step_origin(step)), only(step_target(step))
    )
    for index in range(count):  # noqa: SIM110
        if search.generated[index] == step:
            return True
    return False


@hot(inline=True)
def _tactical_targets(position: Position) -> CellSet:
    state: cython.int
    color: cython.int = position.status.color
    targets: CellSet = position.army.sides[color ^ 1]
    for state in range(
        position.tables.sides[color].first_state, position.tables.sides[color].end_state
    ):
        if position.army.pieces[state] & position.tables.states[state].about_to_promote:
            targets |= position.tables.states[state].promotion_zone
    if position.status.en_passant != NO_CELL:
        targets |= only(position.status.en_passant)
    return targets


@hot
def _rank_generated(
    search: SearchState, position: Position, picker: cython.pointer[Picker], count: cython.int
) -> cython.void:
    index: cython.int
    rank: cython.int
    enemy_king: CellSet = exposed_king(position, position.status.color ^ 1)
    for index in range(count):
        step: StepCode = search.generated[index]
        is_check: cython.bint = threatens_king(position, step, enemy_king)
        if step == picker.hash_step:
            if picker.is_staged:
                continue
            rank = _HASH_STEP
        elif is_tactical(position, step):
            rank = _TACTICAL + 32 * material_gain(search.worths, position, step)
            rank += capture_history(search.history, position, step)[0] // 2
            rank -= min(search.worths.in_exchange[position.army.at[step_origin(step)]], 1000)
        elif not (picker.wants_quiet or (is_check and picker.wants_checks)):
            continue
        elif step == search.nodes[picker.ply].killer:
            if step == picker.early_killer:
                continue
            rank = _KILLER
        else:
            rank = quiet_history(search, position, step, picker.ply) + quiet_gain(
                search, position, step
            )
            if is_check and wins_exchange(search.worths, position, step, -30):
                rank += _CHECKING_RANK
            elif not (picker.wants_quiet or picker.wants_sacrifices):
                continue
        picker.ranked[picker.count] = _with_rank(step | is_check * _CHECK_MARK, rank)
        picker.count += 1


@hot(inline=True)
def quiet_history(
    search: SearchState, position: Position, step: StepCode, ply: cython.int
) -> cython.int:
    slot: cython.int = slot_of(position, step)
    return (
        main_history(search.history, position, step, slot)[0]
        + search.nodes[ply - 1].continuations[slot]
        + search.nodes[ply - 2].continuations[slot]
        + search.nodes[ply - 4].continuations[slot] // 2
    )


@hot
def reward_step(
    search: SearchState, position: Position, step: StepCode, change: cython.int, ply: cython.int
) -> cython.void:
    if not search.techniques & USES_HISTORY:
        return
    if is_tactical(position, step):
        adjust_history(capture_history(search.history, position, step), change)
        return
    if change > 0:
        search.nodes[ply].killer = step
    slot: cython.int = slot_of(position, step)
    adjust_history(main_history(search.history, position, step, slot), change)
    adjust_history(search.nodes[ply - 1].continuations + slot, change)
    adjust_history(search.nodes[ply - 2].continuations + slot, change)
    adjust_history(search.nodes[ply - 4].continuations + slot, change // 2)


@hot
def _list_checks(
    search: SearchState, position: Position, picker: cython.pointer[Picker]
) -> cython.bint:
    """Returns whether any quiet move goes where it might check."""
    state: cython.int
    color: cython.int = position.status.color
    king: CellSet = exposed_king(position, color ^ 1)
    if not king:
        return False
    origins: cython.pointer[Origins] = origins_against(position, king)
    seen: CellSet = sight(position.tables, lowest_cell(king), 15, occupied_cells(position))
    movers: CellSet = 0
    targets: CellSet = 0
    drops: CellSet = 0
    for state in range(
        position.tables.sides[color].first_state, position.tables.sides[color].end_state
    ):
        cells: CellSet = origins[state].leaps | origins[state].distant & seen
        if position.tables.has_paths:
            cells = origins[state].leaps | open_origins(position, state, lowest_cell(king))
        if in_reserve(position, color, position.tables.states[state].kind):
            drops |= cells
        cells &= ~picker.targets
        if cells and position.army.pieces[state] and not position.tables.states[state].is_king:
            movers |= position.army.pieces[state]
            targets |= cells
    count: cython.int = generate_moves(position, search.generated, True, movers, targets)
    _rank_generated(search, position, picker, count)
    _list_drops(search, position, picker, drops)
    return count != 0 or drops != 0
