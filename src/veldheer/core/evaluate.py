"""Judges a position by the values that rules.values derives."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.stdlib import abs as c_abs
from cython.cimports.veldheer.core.shim import CellSet

from veldheer.core.attacks import king_cells
from veldheer.core.cellset import lowest_cell, without_lowest
from veldheer.core.position import OWED_A_PIECE, Position, in_reserve
from veldheer.core.tables import scramble
from veldheer.rules.geometry import Geometry
from veldheer.rules.limits import MAX_CELLS, MAX_KINDS, MAX_STATES

if TYPE_CHECKING:
    from veldheer.rules.values import Values

MAX_EVALUATION: Final = 20000
# With this much against it a king should hide; with nothing against it, come out.
_DANGEROUS_MATERIAL: Final = 2400
_TEMPO: Final = 8
_STATES_ON_CELLS: Final = MAX_STATES * MAX_CELLS


@cython.final
@cython.no_gc
@cython.cclass
class Evaluator:
    # By state * MAX_CELLS + cell.
    on_cell: cython.int[_STATES_ON_CELLS]
    kinds: cython.int[MAX_KINDS]
    in_reserve: cython.int[MAX_KINDS]
    centrality: cython.int[MAX_CELLS]
    files: cython.int[MAX_CELLS]
    ranks: cython.int[MAX_CELLS]
    last_rank: cython.int
    # Up to this many points are added, by a hash of the position and the seed.
    noise: cython.uint
    noise_seed: uint64_t

    def __init__(self, geometry: Geometry, values: Values, noise: int, noise_seed: int) -> None:
        state: cython.int
        index: cython.int
        for state, on_cell in values.on_cell.items():
            for index, value in enumerate(on_cell):
                self.on_cell[state * MAX_CELLS + index] = value
        for index, value in enumerate(values.kinds):
            self.kinds[index], self.in_reserve[index] = value, values.in_reserve[index]
        for index, point in enumerate(geometry.points):
            self.files[index], self.ranks[index] = point
            self.centrality[index] = values.centrality[index]
        self.last_rank = geometry.height - 1
        self.noise, self.noise_seed = noise, noise_seed


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def worth_on(evaluator: Evaluator, position: Position, cell: cython.int) -> cython.int:
    """Of the piece on the cell, which must not be empty."""
    return evaluator.kinds[position.tables.states[position.army.at[cell]].kind]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def evaluate(evaluator: Evaluator, position: Position) -> cython.int:
    """For the side to move."""
    color: cython.int = position.status.color
    own: cython.int = 0
    enemy: cython.int = 0
    score: cython.int = _TEMPO
    score += _army_score(evaluator, position, color, cython.address(own))
    score -= _army_score(evaluator, position, color ^ 1, cython.address(enemy))
    if position.tables.has_king:
        score += _king_score(evaluator, position, color, own, enemy)
        score -= _king_score(evaluator, position, color ^ 1, enemy, own)
    if evaluator.noise:
        dice: cython.uint = scramble(position.status.hash ^ evaluator.noise_seed) & 0xFFFF
        score += cython.cast(cython.int, dice * evaluator.noise >> 16)
    # A lead fades as the draw by the clock comes near, which asks for progress.
    score = score * (256 - min(position.status.clock, 100)) // 256
    return max(-MAX_EVALUATION, min(score, MAX_EVALUATION))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _distance(evaluator: Evaluator, first: cython.int, second: cython.int) -> cython.int:
    return c_abs(evaluator.files[first] - evaluator.files[second]) + c_abs(
        evaluator.ranks[first] - evaluator.ranks[second]
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _army_score(
    evaluator: Evaluator, position: Position, color: cython.int, material: cython.p_int
) -> cython.int:
    kind: cython.int
    score: cython.int = 0
    enemy_king: CellSet = king_cells(position, color ^ 1)
    pieces: CellSet = position.army.sides[color] & ~king_cells(position, color)
    while pieces:
        cell: cython.int = lowest_cell(pieces)
        pieces = without_lowest(pieces)
        score += evaluator.on_cell[position.army.at[cell] * MAX_CELLS + cell]
        material[0] += worth_on(evaluator, position, cell)
        if enemy_king:
            score += max(0, 8 - _distance(evaluator, cell, lowest_cell(enemy_king)))
    if position.tables.has_reserve:
        for kind in range(position.tables.kind_count):
            score += in_reserve(position, color, kind) * evaluator.in_reserve[kind]
        if position.status.coming[color] < OWED_A_PIECE:
            score += evaluator.kinds[position.status.coming[color]]
    return score


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _king_score(
    evaluator: Evaluator, position: Position, color: cython.int, own: cython.int, enemy: cython.int
) -> cython.int:
    king: cython.int = lowest_cell(king_cells(position, color))
    enemy_king: cython.int = lowest_cell(king_cells(position, color ^ 1))
    advance: cython.int = evaluator.ranks[king]
    if color:
        advance = evaluator.last_rank - advance
    hiding: cython.int = -15 * advance - evaluator.centrality[king] // 2
    roaming: cython.int = evaluator.centrality[king] // 2
    danger: cython.int = min(enemy, _DANGEROUS_MATERIAL)
    score: cython.int = hiding * danger + roaming * (_DANGEROUS_MATERIAL - danger)
    score //= _DANGEROUS_MATERIAL
    if own > 2 * enemy and enemy < _DANGEROUS_MATERIAL // 3:
        # Far ahead: drive the other king to a corner, with the help of this one.
        score += 200 - evaluator.centrality[enemy_king] - 8 * _distance(evaluator, king, enemy_king)
    return score
