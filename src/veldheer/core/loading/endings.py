"""Loads the end conditions, and what the search and the proofs need to know about them."""

from typing import Any

import cython

from veldheer.core.cellset import cell_set_from
from veldheer.core.tables import (
    ANY_STEP,
    DEAD_MATERIAL,
    DECLARED,
    MATED,
    NO_PROGRESS,
    NO_STEPS,
    PERPETUAL_CHECK,
    PIECE_COUNT,
    REPETITION,
    Condition,
    Tables,
)
from veldheer.rules.definition import Definition
from veldheer.rules.limits import MAX_CELLS
from veldheer.rules.primitives import (
    DeadMaterial,
    Declared,
    EndCondition,
    NoProgress,
    NoSteps,
    PerpetualCheck,
    PieceCount,
    Repetition,
)


def load_end_conditions(tables: Tables, definition: Definition, given: list[EndCondition]) -> None:
    index: cython.int
    tables.condition_count = len(given)
    tables.conditions = cython.cast(
        cython.pointer[Condition], tables.arena.allocate(len(given), cython.sizeof(Condition))
    )
    tables.is_won_only_by_mate = tables.has_check
    for index, source in enumerate(sorted(given, key=_precedence)):
        condition: cython.pointer[Condition] = tables.conditions + index
        condition.termination, condition.result = source.reason.number, source.result
        condition.needs_claim = source.needs_claim
        _load_test(tables, definition, condition, source.test)
        if condition.result and (condition.test != MATED or condition.result > 0):
            tables.is_won_only_by_mate = False
        if condition.result and condition.test in (REPETITION, NO_PROGRESS, DEAD_MATERIAL):
            tables.has_unforeseeable_wins = True


def _precedence(condition: EndCondition) -> tuple[bool, int]:
    return not isinstance(condition.test, PieceCount), condition.rank


@cython.cfunc
def _load_test(
    tables: Tables, definition: Definition, condition: cython.pointer[Condition], test: Any
) -> object:
    if isinstance(test, PieceCount):
        _load_piece_count(tables, definition, condition, test)
    elif isinstance(test, Declared):
        condition.test, tables.declaration = DECLARED, condition
    elif isinstance(test, NoSteps):
        condition.test = MATED if test.only_in_check else NO_STEPS
        tables.has_decisive_stalemate |= condition.test == NO_STEPS and condition.result != 0
    elif isinstance(test, PerpetualCheck):
        condition.test, condition.at_least = PERPETUAL_CHECK, test.times
        tables.has_perpetual_check = True
    elif isinstance(test, Repetition):
        condition.test, condition.at_least = REPETITION, test.times
        tables.repetition_limit = min(tables.repetition_limit or test.times, test.times)
    elif isinstance(test, NoProgress):
        condition.test, condition.at_least = NO_PROGRESS, test.half_moves
        tables.clock_limit = min(tables.clock_limit or test.half_moves, test.half_moves)
    elif isinstance(test, DeadMaterial):
        condition.test, tables.has_dead_material = DEAD_MATERIAL, True
    return None


@cython.cfunc
def _load_piece_count(
    tables: Tables, definition: Definition, condition: cython.pointer[Condition], test: Any
) -> object:
    color: cython.int
    tables.piece_count_conditions += 1
    condition.test, condition.at_least = PIECE_COUNT, test.at_least
    condition.at_most = MAX_CELLS if test.at_most is None else test.at_most
    condition.kinds = condition.events = sum([2**kind for kind in set(test.kinds)])
    for color in range(2):
        condition.zone[color] = cell_set_from(test.zone[color]) if test.zone else tables.cells
        if test.at_least and condition.result > 0:
            tables.sides[color].goals |= condition.zone[color]
            tables.has_goals = True
    # On the whole board, a count falls only by a capture or by a promotion to another kind.
    promotions = {promoted for kind in test.kinds for promoted in definition.kinds[kind].promotions}
    if test.zone or test.at_least or promotions.difference(test.kinds):
        condition.events |= ANY_STEP
        tables.counts_after_any_step = True
    return None
