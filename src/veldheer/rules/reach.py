"""The tables: where each state of piece can go from each cell."""

from collections.abc import Iterator
from typing import NamedTuple

from veldheer.rules.geometry import WHITE, Geometry, cell_set
from veldheer.rules.movement import JUMP, SCREEN, Movement
from veldheer.rules.pieces import Figure, State


class Reach(NamedTuple):
    """Sets of cells on an empty board.

    A leap needs nothing of the cells on the way, a slide needs them empty, and a screened move
    needs exactly one piece there.
    """

    leap_moves: int
    leap_captures: int
    slide_moves: int
    slide_captures: int
    screen_moves: int
    screen_captures: int

    @property
    def moves(self) -> int:
        return self.leap_moves | self.slide_moves | self.screen_moves

    @property
    def captures(self) -> int:
        return self.leap_captures | self.slide_captures | self.screen_captures

    @property
    def screened(self) -> int:
        return self.screen_moves | self.screen_captures

    @property
    def targets(self) -> int:
        return self.moves | self.captures


# By state number, then by cell.
ReachTable = dict[int, list[Reach]]


def reach_table(
    geometry: Geometry, figures: list[Figure | None], states: dict[int, State], *, rotates: bool
) -> ReachTable:
    return {
        number: [
            _reach(geometry, state, cell, figure, rotates) for cell, figure in enumerate(figures)
        ]
        for number, state in states.items()
    }


def _reach(
    geometry: Geometry, state: State, cell: int, figure: Figure | None, rotates: bool
) -> Reach:
    x, y = geometry.points[cell]
    sets = [0] * 6
    for movement, heading, rotation in _movements(state, cell, figure, rotates):
        directions = movement.directions(heading, rotation)
        if movement.follows_arrows and figure:
            directions |= figure.arrows
        landings = (geometry.cell_at.get((x + dx, y + dy)) for dx, dy in movement.vectors(heading))
        leaps = cell_set(landing for landing in landings if landing is not None)
        farther = 0
        for direction in directions:
            ray = geometry.rays[cell][direction]
            if movement.nearest == 1 and movement.over != SCREEN:
                leaps |= cell_set(ray[:1])
            farther |= cell_set(ray[max(movement.nearest, 2) - 1 : movement.farthest])
        slot = 0 if movement.over == JUMP else 4 if movement.over == SCREEN else 2
        for offset, is_allowed in enumerate((movement.moves, movement.captures)):
            if is_allowed:
                sets[offset] |= leaps
                sets[slot + offset] |= farther
    allowed = ~state.kind.never_on[state.color]
    return Reach(*(cells & allowed for cells in sets))


def _movements(
    state: State, cell: int, figure: Figure | None, rotates: bool
) -> Iterator[tuple[Movement, int, int]]:
    """Each movement that holds on the cell, with its heading and its rotation."""
    if state.is_blocked:
        return
    forward = 0 if state.color == WHITE else 4
    heading = state.facing if rotates else forward
    oriented = [(movement, heading, state.facing) for movement in state.kind.movements]
    if state.kind.moves_as_figure and figure:
        oriented += [(movement, forward, 0) for movement in figure.movements]
    yield from (entry for entry in oriented if entry[0].from_zone[state.color] >> cell & 1)
