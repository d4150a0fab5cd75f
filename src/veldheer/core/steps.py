"""A step as one integer: its action, two cells, a kind of piece and a facing."""

from typing import Any, Final

import cython

from veldheer.core.hot import hot

StepCode: Any = cython.typedef(cython.uint)

MOVE: Final = 0
EN_PASSANT: Final = 1
# From the king to its partner.
CASTLE: Final = 2
# A rotation or a release. Its cell is both origin and target.
ROTATE: Final = 3
# A drop, a put-back or an entry. Its cell is both origin and target.
PLACE: Final = 4
GIVE: Final = 5
END: Final = 6
NULL_TURN: Final = 7
DECLARE: Final = 8

NO_KIND: Final = 31
# Only in a step as written: the promotion to the mover's other side.
OTHER_SIDE: Final = 30
# It reads as a move from a1 to a1, which is never legal.
NO_STEP: Final = 0


@hot(inline=True)
def step_code(
    action: cython.int, origin: cython.int, target: cython.int, kind: cython.int, facing: cython.int
) -> StepCode:
    # The kind is stored inverted, so that a plain move is no more than its two cells.
    return target | origin << 7 | (kind ^ NO_KIND) << 14 | facing << 19 | action << 22


@hot(inline=True)
def move_code(origin: cython.int, target: cython.int) -> StepCode:
    return step_code(MOVE, origin, target, NO_KIND, 0)


@hot(inline=True)
def drop_code(kind: cython.int, cell: cython.int) -> StepCode:
    return step_code(PLACE, cell, cell, kind, 0)


@hot(inline=True)
def bare_code(action: cython.int) -> StepCode:
    return step_code(action, 0, 0, NO_KIND, 0)


@hot(inline=True)
def step_target(step: StepCode) -> cython.int:
    return step & 127


@hot(inline=True)
def step_origin(step: StepCode) -> cython.int:
    return step >> 7 & 127


@hot(inline=True)
def step_kind(step: StepCode) -> cython.int:
    """The kind promoted to, placed or given."""
    return (step >> 14 & 31) ^ NO_KIND


@hot(inline=True)
def step_facing(step: StepCode) -> cython.int:
    return step >> 19 & 7


@hot(inline=True)
def step_action(step: StepCode) -> cython.int:
    return step >> 22
