"""History scores: how well each step has done by itself, after another step, and as a capture."""

from typing import Final

import cython
from cython.cimports.libc.stdint import int16_t
from cython.cimports.libc.stdlib import abs as c_abs
from cython.cimports.libc.string import memset
from cython.cimports.veldheer.core.shim import prefetch

from veldheer.core.buffers import CACHE_LINE, Arena
from veldheer.core.hot import hot
from veldheer.core.phases import state_for
from veldheer.core.position import Position
from veldheer.core.steps import (
    CASTLE,
    PLACE,
    ROTATE,
    StepCode,
    step_action,
    step_facing,
    step_kind,
    step_origin,
    step_target,
)
from veldheer.core.tables import SideFacts, Tables

MAX_HISTORY: Final = 16384
# A step's slot is the state that it leaves on a cell, and that cell. Large games share slots.
_MOST_SLOTS: Final = 2048
_FEWEST_SLOTS: Final = 64
_MOST_FETCHED: Final = 1024
_MOVE_CODES: Final = 1 << 14
_MAIN_SCORES: Final = 2 * _MOVE_CODES + _MOST_SLOTS
_CAPTURE_SCORES: Final = _MOST_SLOTS * 32


@cython.final
@cython.no_gc
@cython.cclass
class History:
    arena: Arena
    # Moves by colour and cells, then the other steps by slot.
    main: int16_t[_MAIN_SCORES]
    # By the kind captured * _MOST_SLOTS + slot.
    captures: int16_t[_CAPTURE_SCORES]
    # By the slot of an earlier step * slot_count + slot.
    continuations: cython.pointer[int16_t]
    slot_count: cython.int

    def __init__(self, tables: Tables) -> None:
        self.slot_count = tables.state_count * tables.cell_count
        self.slot_count = max(_FEWEST_SLOTS, min(self.slot_count, _MOST_SLOTS))
        self.arena = Arena()
        self.continuations = cython.cast(
            cython.pointer[int16_t], self.arena.allocate(self.slot_count * self.slot_count, 2)
        )

    def clear(self) -> None:
        memset(self.main, 0, 2 * _MAIN_SCORES)
        memset(self.captures, 0, 2 * _CAPTURE_SCORES)
        memset(self.continuations, 0, 2 * self.slot_count * self.slot_count)


@hot(inline=True)
def state_after(position: Position, step: StepCode) -> cython.int:
    """What a move, a rotation or a placing leaves on its cell, promotion aside."""
    state: cython.int = position.army.at[step_origin(step)]
    if step_action(step) <= CASTLE:
        return state
    if step_action(step) == PLACE:
        return state_for(position.tables, position.status.color, step_kind(step), step_facing(step))
    color: cython.int = position.tables.states[state].color
    return state_for(position.tables, color, position.tables.states[state].kind, step_facing(step))


@hot(inline=True)
def slot_of(position: Position, step: StepCode) -> cython.int:
    if step_action(step) > PLACE:
        return 2 * step_kind(step) + position.status.color
    state: cython.int = state_after(position, step)
    return (state * position.tables.cell_count + step_target(step)) & (_MOST_SLOTS - 1)


@hot(inline=True)
def main_history(
    history: History, position: Position, step: StepCode, slot: cython.int
) -> cython.pointer[int16_t]:
    if step_action(step) >= ROTATE:
        return history.main + 2 * _MOVE_CODES + slot
    return history.main + position.status.color * _MOVE_CODES + step % _MOVE_CODES


@hot(inline=True)
def capture_history(
    history: History, position: Position, move: StepCode
) -> cython.pointer[int16_t]:
    victim: cython.int = position.tables.states[position.army.at[step_target(move)]].kind
    return history.captures + victim * _MOST_SLOTS + slot_of(position, move)


@hot(inline=True)
def continuation_history(history: History, slot: cython.int) -> cython.pointer[int16_t]:
    return history.continuations + slot * history.slot_count


@hot(inline=True)
def prefetch_history(position: Position, continuations: cython.pointer[int16_t]) -> cython.void:
    """Prefetches the scores of the side to move, unless they are too many."""
    side: cython.pointer[SideFacts] = position.tables.sides + position.status.color
    slot: cython.int = side.first_state * position.tables.cell_count
    end: cython.int = side.end_state * position.tables.cell_count
    while slot < end <= _MOST_FETCHED:
        prefetch(continuations + slot)
        slot += CACHE_LINE // 2


@hot(inline=True)
def adjust_history(score: cython.pointer[int16_t], change: cython.int) -> cython.void:
    """The nearer it is to the limit, the less it moves that way."""
    score[0] += change - score[0] * c_abs(change) // MAX_HISTORY
