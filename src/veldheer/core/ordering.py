"""The order in which the search tries steps: the likeliest best first."""

from typing import Final

import cython

from veldheer.core.evaluate import Evaluator, worth_on
from veldheer.core.make import victim_cell
from veldheer.core.phases import state_for
from veldheer.core.position import Position
from veldheer.core.steps import (
    EN_PASSANT,
    END,
    GIVE,
    NO_KIND,
    PLACE,
    ROTATE,
    StepCode,
    step_action,
    step_facing,
    step_kind,
    step_origin,
    step_target,
)
from veldheer.core.tables import EMPTY, StateFacts
from veldheer.rules.limits import MAX_CELLS

MAX_PLY: Final = 128

_REMEMBERED: Final = 1_000_000_000
_KING_CAPTURE: Final = 900_000_000
# Captures and promotions rank above this, all quiet steps below it.
NOISY: Final = 100_000_000
_KILLER: Final = 90_000_000
_MAX_HISTORY: Final = 8192
_HISTORY_SIZE: Final = 32768


@cython.final
@cython.no_gc
@cython.cclass
class Ordering:
    # By ply: the quiet step that last refuted a line there.
    killers: StepCode[MAX_PLY]
    # How well each quiet step has done so far.
    history: cython.int[_HISTORY_SIZE]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _history_index(position: Position, step: StepCode) -> cython.int:
    return ((step ^ (step >> 14) * 73) * 2 + position.status.color) % _HISTORY_SIZE


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def material_gain(evaluator: Evaluator, position: Position, step: StepCode) -> cython.int:
    """What a move captures and gains by promoting, and at least 1 if it does either."""
    if step_action(step) > EN_PASSANT:
        return 0
    gain: cython.int = 0
    victim: cython.int = victim_cell(position, step, position.status.color)
    if position.army.at[victim] != EMPTY:
        gain += max(1, worth_on(evaluator, position, victim))
    if step_kind(step) != NO_KIND:
        pawn: cython.int = worth_on(evaluator, position, step_origin(step))
        gain += max(1, evaluator.kinds[step_kind(step)] - pawn)
    return gain


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def captures_king(position: Position, step: StepCode) -> cython.bint:
    return (
        step_action(step) < EN_PASSANT
        and position.tables.states[position.army.at[step_target(step)]].is_king
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _quiet_gain(evaluator: Evaluator, position: Position, step: StepCode) -> cython.int:
    """How much the values of the cells and facings say that a quiet step helps."""
    action: cython.int = step_action(step)
    origin: cython.int = step_origin(step)
    target: cython.int = step_target(step)
    if action == END:
        return 0
    if action == GIVE:
        return -evaluator.kinds[step_kind(step)]
    before: cython.int = position.army.at[origin]
    after: cython.int = before
    piece: cython.pointer[StateFacts] = cython.address(position.tables.states[before])
    color: cython.int = position.status.color
    if action == PLACE:
        after = state_for(position.tables, color, step_kind(step), step_facing(step))
    elif action == ROTATE:
        after = state_for(position.tables, piece.color, piece.kind, step_facing(step))
    gain: cython.int = evaluator.on_cell[after * MAX_CELLS + target]
    gain -= evaluator.on_cell[before * MAX_CELLS + origin]
    return -gain if piece.color == color ^ 1 else gain


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def rank_step(
    ordering: Ordering,
    evaluator: Evaluator,
    position: Position,
    step: StepCode,
    remembered: StepCode,
    ply: cython.int,
) -> cython.int:
    if step == remembered:
        return _REMEMBERED
    if captures_king(position, step):
        return _KING_CAPTURE
    gain: cython.int = material_gain(evaluator, position, step)
    if gain:
        return 2 * NOISY + 16 * gain - worth_on(evaluator, position, step_origin(step))
    if step == ordering.killers[ply]:
        return _KILLER
    history: cython.int = ordering.history[_history_index(position, step)]
    return history + 16 * _quiet_gain(evaluator, position, step)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def reward_step(
    ordering: Ordering, position: Position, step: StepCode, depth: cython.int, ply: cython.int
) -> cython.void:
    """A quiet step has refuted the line that led here."""
    ordering.killers[ply] = step
    history: cython.p_int = ordering.history + _history_index(position, step)
    bonus: cython.int = min(16 * depth * depth, _MAX_HISTORY // 4)
    history[0] += bonus - history[0] * bonus // _MAX_HISTORY


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def pick_step(
    steps: cython.pointer[StepCode], ranks: cython.p_int, first: cython.int, count: cython.int
) -> StepCode:
    """Bring the best step from `first` on to that place. Most lists are cut off early."""
    index: cython.int
    best: cython.int = first
    for index in range(first + 1, count):
        if ranks[index] > ranks[best]:
            best = index
    steps[first], steps[best] = steps[best], steps[first]
    ranks[first], ranks[best] = ranks[best], ranks[first]
    return steps[first]
