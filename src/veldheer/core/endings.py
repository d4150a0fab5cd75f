"""Whether a game is over, and why."""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.veldheer.core.shim import CellSet

from veldheer.core.attacks import is_king_attacked, king_cells
from veldheer.core.cellset import count_cells, lowest_cell
from veldheer.core.generate import list_legal_steps
from veldheer.core.hot import hot
from veldheer.core.position import (
    BARE_KING,
    CHECKMATE,
    DECLARATION,
    FIFTY_MOVES,
    FIVEFOLD_REPETITION,
    INSUFFICIENT_MATERIAL,
    KING_CAPTURED,
    NO_MOVES,
    ONGOING,
    PERPETUAL_CHECK,
    REPETITION,
    SEVENTYFIVE_MOVES,
    STALEMATE,
    THREEFOLD_REPETITION,
    Position,
    draw_clock,
)
from veldheer.core.tables import NOBODY, MaterialFacts


@hot(inline=True)
def is_in_check(position: Position) -> cython.bint:
    """Only a game with mate has check."""
    return position.tables.has_mate and is_king_attacked(position, position.status.color)


@hot
def ending_without_steps(position: Position) -> cython.int:
    """Why the side to move has no step."""
    if position.status.ending:
        return position.status.ending
    if is_in_check(position):
        return CHECKMATE
    return NO_MOVES if position.tables.no_moves_loses else STALEMATE


@hot
def game_ending(position: Position, claim_draw: cython.bint) -> cython.int:
    """A win outranks every draw; the draws rank as in python-chess."""
    if position.status.is_mid_turn:
        return ONGOING
    ending: cython.int = ONGOING if list_legal_steps(position) else ending_without_steps(position)
    if ending != ONGOING and ending != STALEMATE:
        return ending
    limit: cython.int = position.tables.repetition_limit
    seen: cython.int = occurrences(position, limit or 5, position.status.turn_count)
    if seen == limit and perpetual_checker(position, limit) != NOBODY:
        return PERPETUAL_CHECK
    if is_dead_draw(position):
        return INSUFFICIENT_MATERIAL
    if ending == STALEMATE:
        return STALEMATE
    if draw_clock(position) >= 150:
        return SEVENTYFIVE_MOVES
    if seen == (limit or 5):
        return REPETITION if limit else FIVEFOLD_REPETITION
    if claim_draw and draw_clock(position) >= 100:
        return FIFTY_MOVES
    return THREEFOLD_REPETITION if claim_draw and seen >= 3 and not limit else ONGOING


@hot
def winner_of(position: Position, ending: cython.int) -> cython.int:
    if ending in (KING_CAPTURED, BARE_KING, DECLARATION):
        return position.status.loser ^ 1
    if ending == PERPETUAL_CHECK:
        return perpetual_checker(position, position.tables.repetition_limit) ^ 1
    if ending in (CHECKMATE, NO_MOVES):
        return position.status.color ^ 1
    return NOBODY


@hot
def occurrences(position: Position, enough: cython.int, reach: cython.int) -> cython.int:
    """How often this turn's position has stood in the last `reach` turns, counted to `enough`."""
    now: cython.int = position.status.turn_count
    if position.tables.clock_bounds_repetition:
        reach = min(reach, position.status.clock)
    first: cython.int = max(now - reach, 0)
    key: uint64_t = position.turn_keys[now]
    count: cython.int = 1
    turn: cython.int = now - 2
    while turn >= first and count < enough:
        count += position.turn_keys[turn] == key
        turn -= 2
    return count


@hot
def perpetual_checker(position: Position, count: cython.int) -> cython.int:
    """Who must lose for checking all through this position's last `count` times; or NOBODY."""
    if not position.tables.perpetual_check_loses:
        return NOBODY
    turn: cython.int = position.status.turn_count
    key: uint64_t = position.turn_keys[turn]
    was_checked: cython.bint = True
    has_checked: cython.bint = True
    while count > 1 and turn >= 2:
        was_checked &= position.turn_keys[turn] & 1
        has_checked &= position.turn_keys[turn - 1] & 1
        turn -= 2
        count -= position.turn_keys[turn] == key
    if was_checked == has_checked:
        return NOBODY
    return position.status.color ^ was_checked


@hot(inline=True)
def is_dead_draw(position: Position) -> cython.bint:
    return cannot_mate(position, 0) and cannot_mate(position, 1)


@hot
def _pieces_of_kinds(position: Position, kinds: cython.uint) -> CellSet:
    """Of both sides. `kinds` has a bit for each kind."""
    state: cython.int
    cells: CellSet = 0
    for state in range(1, position.tables.state_count):
        if kinds >> position.tables.states[state].kind & 1:
            cells |= position.army.pieces[state]
    return cells


@hot
def cannot_mate(position: Position, color: cython.int) -> cython.bint:
    if not position.tables.has_material_draw:
        return False
    pieces: CellSet = position.army.sides[color] & ~king_cells(position, color)
    if not pieces:
        return True
    kind: cython.int = position.tables.states[position.army.at[lowest_cell(pieces)]].kind
    material: cython.pointer[MaterialFacts] = cython.address(position.tables.material[kind])
    if not material.is_weak or count_cells(pieces) > material.at_most:
        return False
    alike: CellSet = _pieces_of_kinds(position, 1 << kind)
    if pieces & ~alike:
        return False
    dark: CellSet = alike & position.tables.dark_cells
    if material.on_one_colour and dark != 0 and dark != alike:
        return False
    return not _pieces_of_kinds(position, material.helpers) & position.army.sides[color ^ 1]
