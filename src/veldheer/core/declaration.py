"""The win that a side may declare once its king has got far enough, with enough pieces."""

import cython
from cython.cimports.veldheer.core.shim import CellSet

from veldheer.core.attacks import is_king_attacked, king_cells
from veldheer.core.cellset import count_cells, lowest_cell, without_lowest
from veldheer.core.hot import hot
from veldheer.core.position import Position, in_reserve


@hot(inline=True)
def may_declare(position: Position) -> cython.bint:
    if not position.tables.declaration:
        return False
    color: cython.int = position.status.color
    return (
        king_cells(position, color) & position.tables.sides[color].declaration_zone != 0
        and count_cells(entered_pieces(position)) >= position.tables.declaration_pieces
        and declared_points(position) >= position.tables.sides[color].declaration_points
        and not is_king_attacked(position, color)
    )


@hot(inline=True)
def entered_pieces(position: Position) -> CellSet:
    """The pieces that the side to move has in the zone, apart from its king."""
    color: cython.int = position.status.color
    pieces: CellSet = position.army.sides[color] & ~king_cells(position, color)
    return pieces & position.tables.sides[color].declaration_zone


@hot
def declared_points(position: Position) -> cython.int:
    kind: cython.int
    points: cython.int = 0
    pieces: CellSet = entered_pieces(position)
    while pieces:
        kind = position.tables.states[position.army.at[lowest_cell(pieces)]].kind
        points += position.tables.declaration_worths[kind]
        pieces = without_lowest(pieces)
    for kind in range(position.tables.kind_count if position.tables.has_drops else 0):
        held: cython.int = in_reserve(position, position.status.color, kind)
        points += held * position.tables.declaration_worths[kind]
    return points
