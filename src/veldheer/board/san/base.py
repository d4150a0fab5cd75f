# mypy: allow-untyped-decorators, no-warn-return-any
"""What reading and writing SAN both need: the pieces' letters, and the cells' files and ranks."""

from __future__ import annotations

from typing import Any

import cython
from cython.cimports.veldheer.core.shim import CellSet

from veldheer.board.drop_text import DropText
from veldheer.board.move import Notation
from veldheer.core.cellset import only
from veldheer.core.position import Position
from veldheer.core.steps import (
    NO_KIND,
)
from veldheer.rules.definition import Definition
from veldheer.rules.limits import MAX_CELLS, MAX_FILES


@cython.cclass
class SanBase:
    """For one game, with the piece letters of one language."""

    _notation: Notation
    _drops: Any
    _letters: list[str]
    _unlettered: cython.int
    _files: cython.int[MAX_CELLS]
    _ranks: cython.int[MAX_CELLS]
    _file_cells: CellSet[MAX_FILES]

    def __init__(self, definition: Definition, notation: Notation, language: str) -> None:
        cell: cython.int
        self._notation = notation
        self._drops = DropText(definition, language)
        self._letters = [kind.letters[language] for kind in definition.kinds]
        self._unlettered = NO_KIND
        for kind in definition.kinds:
            if kind.unlettered:
                self._unlettered = kind.number
        for cell, point in enumerate(definition.geometry.points):
            self._files[cell], self._ranks[cell] = point
            self._file_cells[self._files[cell]] |= only(cell)


@cython.cfunc
@cython.exceptval(check=False)
def own_pieces(position: Position, kind: cython.int) -> CellSet:
    """Those of the side to move: of one kind, or all of them for NO_KIND."""
    facing: cython.int
    color: cython.int = position.status.color
    if kind == NO_KIND:
        return position.army.sides[color]
    cells: CellSet = 0
    for facing in range(8 if position.tables.has_rotation else 1):
        cells |= position.army.pieces[position.tables.sides[color].state_of[8 * kind + facing]]
    return cells
