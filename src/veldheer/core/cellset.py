"""Sets of cells, one bit for each."""

from typing import Final

import cython
from cython.cimports.veldheer.core.shim import (
    CellSet,
    count_bits,
    from_words,
    high_word,
    highest_bit,
    low_word,
    lowest_bit,
)

from veldheer.core.hot import hot
from veldheer.rules.limits import MAX_CELLS

NO_CELL: Final = MAX_CELLS

# A look-up is quicker than a 128-bit shift.
_single_cells = cython.declare(CellSet[MAX_CELLS])


@hot(inline=True)
def only(cell: cython.int) -> CellSet:
    return _single_cells[cell]


@hot(inline=True)
def all_cells() -> CellSet:
    return ~from_words(0, 0)


@hot(inline=True)
def has_cell(cells: CellSet, cell: cython.int) -> cython.bint:
    return (cells & only(cell)) != 0


@hot(inline=True)
def count_cells(cells: CellSet) -> cython.int:
    return count_bits(low_word(cells)) + count_bits(high_word(cells))


@hot(inline=True)
def lowest_cell(cells: CellSet) -> cython.int:
    """The set must not be empty."""
    if low_word(cells):
        return lowest_bit(low_word(cells))
    return 64 + lowest_bit(high_word(cells))


@hot(inline=True)
def highest_cell(cells: CellSet) -> cython.int:
    """Cell 0 if the set is empty."""
    if high_word(cells):
        return 64 + highest_bit(high_word(cells))
    return highest_bit(low_word(cells) | 1)


@hot(inline=True)
def without_lowest(cells: CellSet) -> CellSet:
    return cells & (cells - 1)


@cython.cfunc
def cell_set_from(bits: int) -> CellSet:
    return from_words(bits & 0xFFFF_FFFF_FFFF_FFFF, bits >> 64)


@cython.cfunc
def cell_list(cells: CellSet) -> list[int]:
    return [cell for cell in range(MAX_CELLS) if has_cell(cells, cell)]


def _fill_single_cells() -> None:
    for cell in range(MAX_CELLS):
        _single_cells[cell] = cell_set_from(pow(2, cython.cast(object, cell)))


_fill_single_cells()
