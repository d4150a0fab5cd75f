"""Correction history: how far the evaluation has been from the search's score in like positions.

A position has three shapes: the cells of all pawns, and those of each side's other pieces. In any
game, the pawns are the kind that is worth least.
"""

from typing import Final

import cython
from cython.cimports.libc.stdint import int16_t, uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.veldheer.core.shim import CellSet, high_word, low_word

from veldheer.core.cellset import without_lowest
from veldheer.core.evaluation.evaluate import MAX_EVALUATION
from veldheer.core.evaluation.worths import Worths
from veldheer.core.hot import hot
from veldheer.core.position import Position
from veldheer.core.search.history import adjust_history
from veldheer.core.tables import Tables, scramble
from veldheer.rules.limits import MAX_STATES

_SHAPES: Final = 3
# Few enough to stay in the processor's cache.
_SLOTS: Final = 1 << 13
_ALL_SLOTS: Final = _SHAPES * _SLOTS
# A shift is kept like a history score, in parts of a point.
_PARTS_OF_POINT: Final = 170
_PARTS_PER_MISS: Final = 3
_MOST_CHANGE: Final = 4096


@cython.final
@cython.no_gc
@cython.cclass
class Corrections:
    # By shape * _SLOTS + a hash of its cells and of the side to move.
    shifts: int16_t[_ALL_SLOTS]
    pawn_states: cython.uchar[MAX_STATES]
    pawn_state_count: cython.int

    def __init__(self, tables: Tables, worths: Worths) -> None:
        state: cython.int
        pawn: cython.int = 1
        for state in range(1, tables.state_count):
            if worths.in_exchange[state] < worths.in_exchange[pawn]:
                pawn = state
        for state in range(1, tables.state_count):
            if tables.states[state].kind == tables.states[pawn].kind:
                self.pawn_states[self.pawn_state_count] = state
                self.pawn_state_count += 1

    def clear(self) -> None:
        memset(self.shifts, 0, 2 * _ALL_SLOTS)


@hot(inline=True)
def _hashed(cells: CellSet, seed: uint64_t) -> uint64_t:
    return scramble(low_word(cells) + 3 * high_word(cells) + seed)


@hot(inline=True)
def _find_slots(corrections: Corrections, position: Position, slots: cython.p_int) -> cython.void:
    index: cython.int
    pawns: CellSet = 0
    for index in range(corrections.pawn_state_count):
        pawns |= position.army.pieces[corrections.pawn_states[index]]
    color: cython.int = position.status.color
    white: CellSet = position.army.sides[0]
    slots[0] = _hashed(pawns & white, _hashed(pawns, 0)) % _SLOTS ^ color
    slots[1] = _SLOTS + (_hashed(white & ~pawns, 0) % _SLOTS ^ color)
    slots[2] = 2 * _SLOTS + (_hashed(position.army.sides[1] & ~pawns, 0) % _SLOTS ^ color)


@hot
def corrected(corrections: Corrections, position: Position, score: cython.int) -> cython.int:
    shape: cython.int
    # The shifts would drown the small gains by which a lone king is driven to the edge.
    if not (without_lowest(position.army.sides[0]) and without_lowest(position.army.sides[1])):
        return score
    slots = cython.declare(cython.int[_SHAPES])
    _find_slots(corrections, position, slots)
    shift: cython.int = 0
    for shape in range(_SHAPES):
        shift += corrections.shifts[slots[shape]]
    return max(-MAX_EVALUATION, min(score + shift // _PARTS_OF_POINT, MAX_EVALUATION))


@hot
def learn_from_miss(
    corrections: Corrections, position: Position, miss: cython.int, depth: cython.int
) -> cython.void:
    """`miss` is the search's score less the corrected evaluation."""
    shape: cython.int
    slots = cython.declare(cython.int[_SHAPES])
    _find_slots(corrections, position, slots)
    change: cython.int = max(-_MOST_CHANGE, min(miss * depth * _PARTS_PER_MISS, _MOST_CHANGE))
    for shape in range(_SHAPES):
        adjust_history(corrections.shifts + slots[shape], change)
