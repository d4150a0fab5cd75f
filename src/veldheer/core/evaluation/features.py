"""What the network sees of a position, as a list of numbered features.

The numbers are part of the format of a weights file. They run, in this order:

- by state and cell, where state 0 marks the cell that this turn's move landed on;
- by colour, kind and place in the reserve: the first such piece, the second, and so on;
- by colour and the kind that waits to enter, with one more for a piece still owed;
- by colour and where its turn stands;
- by counter and value, for each other counter that the game has.
"""

from typing import Final

import cython
from cython.cimports.veldheer.core.shim import CellSet

from veldheer.core.attacks import king_cells
from veldheer.core.cellset import count_cells, lowest_cell, without_lowest
from veldheer.core.counters import COMING, COUNTER_SLOTS, IMITATED, OTHER_SIDES_SLOT, UNSET
from veldheer.core.hot import hot
from veldheer.core.position import (
    MOVING,
    RELEASING,
    Position,
    in_reserve,
    occupied_cells,
)
from veldheer.core.tables import CounterFacts, Tables
from veldheer.rules.limits import MAX_PIECES

RESERVE_PLACES: Final = 8
# The six phases, and these two.
TURN_MARKS: Final = 8
_MAY_PUT_BACK: Final = 6
_MUST_GIVE: Final = 7
# Besides the pieces and the counters: a phase, its two marks and the landing cell.
TURN_FEATURES: Final = 4
MOST_FEATURES: Final = MAX_PIECES + COUNTER_SLOTS + TURN_FEATURES


@hot(inline=True)
def _first_reserve_feature(tables: Tables) -> cython.int:
    return tables.state_count * tables.cell_count


@hot(inline=True)
def _first_coming_feature(tables: Tables) -> cython.int:
    return _first_reserve_feature(tables) + 2 * tables.kind_count * RESERVE_PLACES


@hot(inline=True)
def _first_turn_feature(tables: Tables) -> cython.int:
    return _first_coming_feature(tables) + 2 * (tables.kind_count + 1)


def number_counter_features(tables: Tables) -> None:
    """Every game has features for the two COMING counters. Other counters go at the end."""
    slot: cython.int
    tables.feature_count = _first_turn_feature(tables) + 2 * TURN_MARKS
    for slot in range(COUNTER_SLOTS):
        counter: cython.pointer[CounterFacts] = tables.counters + slot
        if slot in (COMING, COMING + 1):
            counter.first_feature = _first_coming_feature(tables) + slot * (tables.kind_count + 1)
        else:
            counter.first_feature = tables.feature_count
            tables.feature_count += counter.values


def feature_count(tables: Tables) -> int:
    return tables.feature_count


def features_under(
    tables: Tables, cells: list[int], states: list[int], kinds: list[int], swaps_colors: bool
) -> list[int]:
    """What each feature becomes when the cells, the states and the kinds become these."""
    features = [state * tables.cell_count + cell for state in states for cell in cells]
    for runs, length in ((kinds, RESERVE_PLACES), ([*kinds, len(kinds)], 1), ([0], TURN_MARKS)):
        first = len(features)
        for color in (1, 0) if swaps_colors else (0, 1):
            starts = [first + (color * len(runs) + run) * length for run in runs]
            features += [start + index for start in starts for index in range(length)]
    for slot in range(COUNTER_SLOTS):
        if slot in (COMING, COMING + 1) or not tables.counters[slot].values:
            continue
        image = OTHER_SIDES_SLOT.get(slot, slot) if swaps_colors else slot
        values = kinds if slot in (IMITATED, IMITATED + 1) else range(tables.counters[slot].values)
        features += [tables.counters[image].first_feature + value for value in values]
    return features


@hot(inline=True)
def piece_feature(position: Position, state: cython.int, cell: cython.int) -> cython.int:
    return state * position.tables.cell_count + cell


@hot
def list_board_features(position: Position, features: cython.p_int) -> cython.int:
    count: cython.int = 0
    pieces: CellSet = occupied_cells(position)
    while pieces:
        cell: cython.int = lowest_cell(pieces)
        pieces = without_lowest(pieces)
        features[count] = piece_feature(position, position.army.at[cell], cell)
        count += 1
    return count


@hot
def list_other_features(position: Position, features: cython.p_int) -> cython.int:
    """Those of the reserves, the counters and the turn under way."""
    color: cython.int
    kind: cython.int
    place: cython.int
    slot: cython.int
    count: cython.int = 0
    kinds: cython.int = position.tables.kind_count
    has_moved: cython.bint = position.tables.phases[position.status.phase].follows_move
    if has_moved and (position.status.phase == RELEASING or position.status.may_rotate_half):
        features[0] = piece_feature(position, 0, position.status.landed)
        count = 1
    first: cython.int = _first_reserve_feature(position.tables)
    for color in range(2):
        for kind in range(kinds):
            for place in range(in_reserve(position, color, kind)):
                features[count] = first + min(place, RESERVE_PLACES - 1)
                count += 1
            first += RESERVE_PLACES
    for slot in range(COUNTER_SLOTS if position.tables.has_counters else 0):
        counter: cython.pointer[CounterFacts] = position.tables.counters + slot
        value: cython.int = position.status.counters[slot]
        if value != UNSET:
            features[count] = counter.first_feature + min(value, counter.values - 1)
            count += 1
    first = _first_turn_feature(position.tables) + position.status.color * TURN_MARKS
    if position.status.is_mid_turn or position.status.phase != MOVING:
        features[count] = first + position.status.phase
        count += 1
    if has_moved and position.status.may_put_back:
        features[count] = first + _MAY_PUT_BACK
        count += 1
    if has_moved and position.status.must_give:
        features[count] = first + _MUST_GIVE
        count += 1
    return count


@hot(inline=True)
def king_cell_or_first(position: Position, color: cython.int) -> cython.int:
    kings: CellSet = king_cells(position, color)
    return lowest_cell(kings) if kings else 0


def describe(position: Position) -> tuple[int, int, int, int, list[int]]:
    """For training: the side to move, each king's cell, the pieces on the board, the features."""
    features = cython.declare(cython.int[MOST_FEATURES])
    count: cython.int = list_board_features(position, features)
    count += list_other_features(position, features + count)
    return (
        position.status.color,
        king_cell_or_first(position, 0),
        king_cell_or_first(position, 1),
        count_cells(occupied_cells(position)),
        [features[index] for index in range(count)],
    )
