"""What the network sees of a position, as a list of numbered features.

The numbers are part of the format of a weights file. They run, in this order:

- by state and cell, where state 0 marks the cell that this turn's move landed on;
- by colour, kind and place in the reserve: the first such piece, the second, and so on;
- by colour and the kind that waits to enter, with one more for a piece still owed;
- by colour and where its turn stands;
- only in a game whose pieces return once: one for the return being used up.
"""

from typing import Final

import cython
from cython.cimports.veldheer.core.shim import CellSet

from veldheer.core.attacks import king_cells
from veldheer.core.cellset import count_cells, lowest_cell, without_lowest
from veldheer.core.hot import hot
from veldheer.core.position import (
    MOVING,
    NOTHING_COMING,
    RELEASING,
    Position,
    in_reserve,
    occupied_cells,
)
from veldheer.core.tables import Tables
from veldheer.rules.limits import MAX_PIECES

RESERVE_PLACES: Final = 8
# The six phases, and these two.
TURN_MARKS: Final = 8
_MAY_PUT_BACK: Final = 6
_MUST_GIVE: Final = 7
# What can be there besides the pieces: two comings, a phase, its two marks and the landing cell.
# A game with a return has no comings, which leaves room for its feature.
MOST_PENDING: Final = 6
MOST_FEATURES: Final = MAX_PIECES + MOST_PENDING


@hot(inline=True)
def _first_reserve_feature(tables: Tables) -> cython.int:
    return tables.state_count * tables.cell_count


@hot(inline=True)
def _first_coming_feature(tables: Tables) -> cython.int:
    return _first_reserve_feature(tables) + 2 * tables.kind_count * RESERVE_PLACES


@hot(inline=True)
def _first_turn_feature(tables: Tables) -> cython.int:
    return _first_coming_feature(tables) + 2 * (tables.kind_count + 1)


@hot(inline=True)
def _returned_feature(tables: Tables) -> cython.int:
    return _first_turn_feature(tables) + 2 * TURN_MARKS


def feature_count(tables: Tables) -> int:
    return _returned_feature(tables) + (1 if tables.returns_once else 0)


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
    """Those of the reserves and the pending steps, in rising order."""
    color: cython.int
    kind: cython.int
    place: cython.int
    count: cython.int = 0
    kinds: cython.int = position.tables.kind_count
    has_moved: cython.bint = position.status.phase > MOVING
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
    for color in range(2):
        if position.status.coming[color] != NOTHING_COMING:
            features[count] = first + min(position.status.coming[color], kinds)
            count += 1
        first += kinds + 1
    first += position.status.color * TURN_MARKS
    if position.status.is_mid_turn or position.status.phase != MOVING:
        features[count] = first + position.status.phase
        count += 1
    if has_moved and position.status.may_put_back:
        features[count] = first + _MAY_PUT_BACK
        count += 1
    if has_moved and position.status.must_give:
        features[count] = first + _MUST_GIVE
        count += 1
    if position.status.has_returned:
        features[count] = _returned_feature(position.tables)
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
