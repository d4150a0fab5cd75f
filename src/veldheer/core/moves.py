"""The legal moves and drops of a position: the one step that every turn has."""

from typing import Any, Final

import cython
from cython.cimports.veldheer.core.shim import CellSet

from veldheer.core.attacks import (
    attacked_from,
    attackers,
    capturable_cells,
    cells_between,
    en_passant_capturers,
    exposed_king,
    is_king_attacked,
    king_cells,
    piece_targets,
    would_be_attackers,
)
from veldheer.core.cellset import (
    NO_CELL,
    all_cells,
    count_cells,
    has_cell,
    lowest_cell,
    only,
    without_lowest,
)
from veldheer.core.hot import hot
from veldheer.core.make import make_step, unmake_step
from veldheer.core.position import (
    Position,
    castling_partner,
    empty_cells,
    in_reserve,
    occupied_cells,
)
from veldheer.core.steps import (
    CASTLE,
    EN_PASSANT,
    MOVE,
    NO_KIND,
    StepCode,
    drop_code,
    move_code,
    step_code,
)
from veldheer.core.tables import Origins, StateFacts

_FEW_ENEMIES_PER_TARGET: Final = 3

# Where steps go. If `is_listing` is off they are only counted, which is much quicker, but
# `steps` must still have room: some rules can only be settled by trying each move.
StepList: Any = cython.struct(
    steps=cython.pointer[StepCode], count=cython.int, is_listing=cython.bint
)


@hot(inline=True)
def add_step(found: cython.pointer[StepList], step: StepCode) -> cython.void:
    found.steps[found.count] = step
    found.count += 1


@hot
def generate_moves(
    position: Position,
    steps: cython.pointer[StepCode],
    is_listing: cython.bint,
    origins: CellSet,
    targets: CellSet,
) -> cython.int:
    """The legal moves from and to the given cells.

    Castling goes to the partner's cell, and a drop is from and to its one cell.
    """
    found: StepList = StepList(steps, 0, is_listing)
    if not position.tables.has_check:
        if not (position.tables.has_mate and _is_mated(position, steps)):
            _add_possible_moves(position, cython.address(found), origins, targets)
    elif position.tables.has_plain_pins:
        _add_moves_by_pins(position, cython.address(found), origins, targets)
    else:
        found.is_listing = True
        _add_possible_moves(position, cython.address(found), origins, targets)
        _keep_safe_moves(position, cython.address(found))
    return found.count


@hot
def _add_promotions(
    position: Position,
    found: cython.pointer[StepList],
    action: cython.int,
    origin: cython.int,
    targets: CellSet,
) -> cython.void:
    choice: cython.int
    mover: cython.pointer[StateFacts] = cython.address(
        position.tables.states[position.army.at[origin]]
    )
    if not found.is_listing:
        found.count += count_cells(targets) * mover.promotion_count
        return
    while targets:
        target: cython.int = lowest_cell(targets)
        targets = without_lowest(targets)
        for choice in range(mover.promotion_count):
            add_step(found, step_code(action, origin, target, mover.promotions[choice], 0))


@hot(inline=True)
def may_promote(
    mover: cython.pointer[StateFacts], origin: cython.int, target: cython.int
) -> cython.bint:
    return has_cell(mover.promotion_zone, target) or has_cell(mover.leaving_zone, origin)


@hot(inline=True)
def _add_targets(
    position: Position, found: cython.pointer[StepList], origin: cython.int, targets: CellSet
) -> cython.void:
    promoting: CellSet = targets & position.tables.states[position.army.at[origin]].promotion_zone
    if promoting:
        _add_promotions(position, found, MOVE, origin, promoting)
        targets &= ~position.tables.states[position.army.at[origin]].barred
    if not found.is_listing:
        found.count += count_cells(targets)
        return
    while targets:
        add_step(found, move_code(origin, lowest_cell(targets)))
        targets = without_lowest(targets)


@hot
def _add_piece_moves(
    position: Position, found: cython.pointer[StepList], origins: CellSet, targets: CellSet
) -> cython.void:
    empty: CellSet = empty_cells(position) & targets
    capturable: CellSet = capturable_cells(position, position.status.color ^ 1) & targets
    promotion_zones: CellSet = position.tables.sides[position.status.color].promotion_zones
    counted: cython.int = 0
    leavers: CellSet = origins & position.tables.sides[position.status.color].leaving_zones
    if leavers:
        _add_leaving_promotions(position, found, leavers, empty, capturable)
    while origins:
        origin: cython.int = lowest_cell(origins)
        origins = without_lowest(origins)
        reached: CellSet = piece_targets(position, origin, empty, capturable)
        if found.is_listing or reached & promotion_zones:
            _add_targets(position, found, origin, reached)
        else:
            counted += count_cells(reached)
    found.count += counted


@hot
def _add_leaving_promotions(
    position: Position,
    found: cython.pointer[StepList],
    origins: CellSet,
    empty: CellSet,
    capturable: CellSet,
) -> cython.void:
    """The promotions by a move from inside the zone to outside it."""
    while origins:
        origin: cython.int = lowest_cell(origins)
        origins = without_lowest(origins)
        zone: CellSet = position.tables.states[position.army.at[origin]].leaving_zone
        if has_cell(zone, origin):
            targets: CellSet = piece_targets(position, origin, empty, capturable) & ~zone
            _add_promotions(position, found, MOVE, origin, targets)


@hot
def _add_drops(position: Position, found: cython.pointer[StepList], cells: CellSet) -> cython.void:
    state: cython.int
    color: cython.int = position.status.color
    cells &= empty_cells(position) & position.tables.sides[color].drop_zone
    if not cells:
        return
    for state in range(
        position.tables.sides[color].first_state, position.tables.sides[color].end_state
    ):
        kind: cython.int = position.tables.states[state].kind
        if not in_reserve(position, color, kind):
            continue
        allowed: CellSet = _drop_cells(position, state, cells)
        if not found.is_listing:
            found.count += count_cells(allowed)
            continue
        while allowed:
            add_step(found, drop_code(kind, lowest_cell(allowed)))
            allowed = without_lowest(allowed)


@hot(inline=True)
def _drop_cells(position: Position, state: cython.int, cells: CellSet) -> CellSet:
    """Of these cells, those where the piece may be dropped."""
    piece: cython.pointer[StateFacts] = cython.address(position.tables.states[state])
    cells &= ~piece.barred
    alike: CellSet = position.army.pieces[state] if piece.one_per_file else 0
    while alike:
        cells &= ~position.tables.files[lowest_cell(alike)]
        alike = without_lowest(alike)
    king: CellSet = exposed_king(position, piece.color ^ 1) if piece.never_mates else 0
    if not king:
        return cells
    first: cython.int = lowest_cell(king) * position.tables.state_count
    checks: CellSet = cells & position.tables.origins[first + state].leaps
    while checks:
        cell: cython.int = lowest_cell(checks)
        checks = without_lowest(checks)
        make_step(position, drop_code(piece.kind, cell))
        # No drop blocks a check by a leap, so only the pieces on the board can answer it.
        defenders: CellSet = position.army.sides[piece.color ^ 1]
        if not generate_moves(position, position.replies, False, defenders, all_cells()):
            cells ^= only(cell)
        unmake_step(position)
    return cells


@hot
def _add_possible_moves(
    position: Position, found: cython.pointer[StepList], origins: CellSet, targets: CellSet
) -> cython.void:
    """All moves, also those that leave the king attacked."""
    if position.tables.has_drops:
        _add_drops(position, found, origins & targets)
    origins &= position.army.sides[position.status.color]
    _add_piece_moves(position, found, origins, targets)
    if position.status.en_passant != NO_CELL:
        _add_en_passant(position, found, origins, targets)
    if position.status.castling:
        king: CellSet = origins & king_cells(position, position.status.color)
        if king:
            _add_castling(position, found, lowest_cell(king), targets)


@hot
def _add_moves_by_pins(
    position: Position, found: cython.pointer[StepList], origins: CellSet, targets: CellSet
) -> cython.void:
    color: cython.int = position.status.color
    own: CellSet = position.army.sides[color]
    occupied: CellSet = occupied_cells(position)
    kings: CellSet = king_cells(position, color)
    if not kings:
        # The attacker in a mating problem has no king to keep safe.
        _add_possible_moves(position, found, origins, targets)
        return
    king: cython.int = lowest_cell(kings)

    # A piece other than the king must capture or block the checker. In double check it cannot.
    threats: Origins = would_be_attackers(position, king, color ^ 1)
    answers: CellSet = targets
    if threats.leaps:
        answers = 0 if without_lowest(threats.leaps) else answers & threats.leaps
    is_in_check: cython.bint = threats.leaps != 0
    pinners: CellSet = 0
    while threats.distant:
        enemy: cython.int = lowest_cell(threats.distant)
        threats.distant = without_lowest(threats.distant)
        way: CellSet = cells_between(position.tables, king, enemy)
        if not way & occupied:
            is_in_check = True
            answers &= way | only(enemy)
        elif way & origins & own and not without_lowest(way & occupied):
            pinners |= only(enemy)

    if position.tables.has_drops:
        _add_drops(position, found, origins & answers)
    origins &= own
    free: CellSet = origins & ~only(king)
    while pinners:
        enemy = lowest_cell(pinners)
        pinners = without_lowest(pinners)
        way = cells_between(position.tables, king, enemy)
        free &= ~way
        _add_piece_moves(position, found, way & own, answers & (way | only(enemy)))
    _add_piece_moves(position, found, free, answers)

    if position.status.en_passant != NO_CELL:
        _add_en_passant(position, found, origins, targets)
    if has_cell(origins, king):
        _add_safe_king_moves(position, found, king, targets)
        if position.status.castling and not is_in_check:
            _add_castling(position, found, king, targets)


@hot(inline=True)
def _add_safe_king_moves(
    position: Position, found: cython.pointer[StepList], king: cython.int, targets: CellSet
) -> cython.void:
    enemy: cython.int = position.status.color ^ 1
    occupied: CellSet = occupied_cells(position) ^ only(king)
    safe: CellSet = piece_targets(
        position, king, empty_cells(position) & targets, capturable_cells(position, enemy) & targets
    )
    untested: CellSet = safe
    enemies: CellSet = position.army.sides[enemy]
    if count_cells(enemies) < _FEW_ENEMIES_PER_TARGET * count_cells(safe):
        # On an open board it is quicker to ask each enemy than each of the king's cells.
        while enemies:
            safe &= ~attacked_from(position, lowest_cell(enemies), safe, occupied)
            enemies = without_lowest(enemies)
        untested = 0
    while untested:
        target: cython.int = lowest_cell(untested)
        untested = without_lowest(untested)
        if attackers(position, target, enemy, occupied):
            safe ^= only(target)
    _add_targets(position, found, king, safe)


@hot
def _add_en_passant(
    position: Position, found: cython.pointer[StepList], origins: CellSet, targets: CellSet
) -> cython.void:
    target: cython.int = position.status.en_passant
    if not has_cell(targets, target):
        return
    origins &= en_passant_capturers(position, target)
    while origins:
        origin: cython.int = lowest_cell(origins)
        origins = without_lowest(origins)
        mover: cython.pointer[StateFacts] = position.tables.states + position.army.at[origin]
        if may_promote(mover, origin, target):
            _add_promotions(position, found, EN_PASSANT, origin, only(target))
        if not has_cell(mover.barred, target):
            add_step(found, step_code(EN_PASSANT, origin, target, NO_KIND, 0))


@hot
def _add_castling(
    position: Position, found: cython.pointer[StepList], king: cython.int, targets: CellSet
) -> cython.void:
    right: cython.int
    color: cython.int = position.status.color
    for right in range(2 * color, 2 * color + 2):
        partner: cython.int = castling_partner(position, right)
        # Nothing may stand between the two; that settles most cases.
        if (
            partner >= 0
            and not cells_between(position.tables, king, partner) & occupied_cells(position)
            and has_cell(targets, partner)
            and _can_castle(position, right, king, partner)
        ):
            add_step(found, step_code(CASTLE, king, partner, NO_KIND, 0))


@hot(inline=True)
def _can_castle(
    position: Position, right: cython.int, king: cython.int, partner: cython.int
) -> cython.bint:
    king_target: cython.int = position.tables.castling_king_targets[right]
    partner_target: cython.int = position.tables.castling_partner_targets[right]
    crossed: CellSet = cells_between(position.tables, king, king_target)
    ends: CellSet = only(king_target) | only(partner_target)
    others: CellSet = occupied_cells(position) ^ only(king) ^ only(partner)
    if others & (crossed | ends | cells_between(position.tables, partner, partner_target)):
        return False
    if not position.tables.has_check:
        return True
    enemy: cython.int = position.status.color ^ 1
    shelter: CellSet = position.tables.states[position.army.at[king]].shelter
    crossed = (crossed | only(king)) & ~shelter
    while crossed:
        if attackers(position, lowest_cell(crossed), enemy, others | only(partner)):
            return False
        crossed = without_lowest(crossed)
    if has_cell(shelter, king_target):
        return True
    return not attackers(position, king_target, enemy, others | ends)


@hot
def _leaves_king_safe(position: Position, move: StepCode) -> cython.bint:
    """A move that wins on the spot needs no safe king, unless the game forbids check."""
    color: cython.int = position.status.color
    make_step(position, move)
    is_safe: cython.bint = not is_king_attacked(position, color) or (
        position.status.ending != 0 and not position.tables.has_check
    )
    unmake_step(position)
    return is_safe


@hot
def _keep_safe_moves(position: Position, found: cython.pointer[StepList]) -> cython.void:
    index: cython.int
    possible: cython.int = found.count
    found.count = 0
    for index in range(possible):
        if _leaves_king_safe(position, found.steps[index]):
            add_step(found, found.steps[index])


@hot
def _is_mated(position: Position, scratch: cython.pointer[StepCode]) -> cython.bint:
    """Mate in a game where the king may stay attacked: no move saves it or wins first."""
    if not is_king_attacked(position, position.status.color):
        return False
    king: CellSet = king_cells(position, position.status.color)
    # The king's own moves go first, since one of them usually saves it.
    return not (_has_safe_move(position, scratch, king) or _has_safe_move(position, scratch, ~king))


@hot
def _has_safe_move(
    position: Position, scratch: cython.pointer[StepCode], origins: CellSet
) -> cython.bint:
    index: cython.int = 0
    found: StepList = StepList(scratch, 0, True)
    _add_possible_moves(position, cython.address(found), origins, all_cells())
    while index < found.count and not _leaves_king_safe(position, scratch[index]):
        index += 1
    return index < found.count
