"""Double steps, after which a piece can be captured en passant."""

from collections.abc import Iterator
from typing import NamedTuple

from veldheer.rules.definition import Definition
from veldheer.rules.pieces import State

# By colour, and then by slant: straight forward, forward to the east, and forward to the west.
FORWARD_DIRECTIONS = ((0, 1, 7), (4, 3, 5))
STRAIGHT = 0


class DoubleStep(NamedTuple):
    origin: int
    passed: int
    target: int
    slant: int


def lines_over(definition: Definition, passed: int, color: int) -> Iterator[DoubleStep]:
    """Each way to go two cells forward over this one, whether or not a piece moves so."""
    rays = definition.geometry.rays[passed]
    for slant, direction in enumerate(FORWARD_DIRECTIONS[color]):
        ahead, behind = rays[direction], rays[(direction + 4) % 8]
        if ahead and behind:
            yield DoubleStep(behind[0], passed, ahead[0], slant)


def can_make(definition: Definition, state: State, step: DoubleStep) -> bool:
    """Whether the piece moves so, and is then open to en passant. One that must promote is not."""
    moves = definition.reach[state.number][step.origin].moves & ~state.kind.barred(state.color)
    return state.kind.en_passant and bool(moves >> step.target & 1)


def double_steps(definition: Definition, state: State) -> list[DoubleStep]:
    return [
        step
        for cell in range(len(definition.geometry.names))
        for step in lines_over(definition, cell, state.color)
        if can_make(definition, state, step)
    ]
