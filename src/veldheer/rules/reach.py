"""The tables: where each state of piece can go from each cell."""

from collections.abc import Iterable, Iterator
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from veldheer.rules.geometry import BLACK, WHITE, Geometry, Point, cell_set
from veldheer.rules.movement import JUMP, SCREEN, Movement
from veldheer.rules.pieces import Figure, State

# What a blocked piece does for a move over one piece: it serves, stops it, or is not counted.
BLOCKED_SERVES, BLOCKED_STOPS, BLOCKED_IS_PASSED = "screen", "stop", "pass"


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


# A set of cells for each cell. Working on whole columns keeps the largest definition quick.
_Column = list[int]
# A movement with its heading, its rotation, and the cells where it holds.
_Placed = tuple[Movement, int, int, int]


def reach_table(
    geometry: Geometry, figures: list[Figure | None], states: dict[int, State], *, rotates: bool
) -> ReachTable:
    paths = _Paths(geometry, figures)
    no_reach = [paths.nowhere] * len(Reach._fields)
    lent = [paths.added(no_reach, _figure_movements(figures, color)) for color in (WHITE, BLACK)]
    table = {}
    for number, state in states.items():
        kind, columns = state.kind, no_reach
        if not state.is_blocked:
            heading = state.facing if rotates else _forward(state.color)
            own = ((m, heading, state.facing, m.from_zone[state.color]) for m in kind.movements)
            columns = paths.added(lent[state.color] if kind.moves_as_figure else no_reach, own)
        allowed = ~kind.closed(state.color)
        table[number] = list(map(Reach, *([cells & allowed for cells in c] for c in columns)))
    return table


def _forward(color: int) -> int:
    return 0 if color == WHITE else 4


def _figure_movements(figures: list[Figure | None], color: int) -> Iterator[_Placed]:
    for figure in dict.fromkeys(filter(None, figures)):
        showing = cell_set(cell for cell, other in enumerate(figures) if other == figure)
        for movement in figure.movements:
            yield movement, _forward(color), 0, showing & movement.from_zone[color]


class _Paths:
    def __init__(self, geometry: Geometry, figures: list[Figure | None]) -> None:
        self._geometry = geometry
        self.nowhere = [0] * len(figures)
        self._everywhere = cell_set(range(len(figures)))
        # By direction.
        self._with_arrow = [
            cell_set(cell for cell, figure in enumerate(figures) if figure and way in figure.arrows)
            for way in range(8)
        ]
        self._leap, self._stretch = cache(self._find_leap), cache(self._find_stretch)

    def added(self, columns: list[_Column], movements: Iterable[_Placed]) -> list[_Column]:
        """There is a column for each field of `Reach`."""
        columns = list(columns)
        for movement, heading, rotation, zone in movements:
            leaps, farther = (self._only(zone, c) for c in self._ways(movement, heading, rotation))
            slot = 0 if movement.over == JUMP else 4 if movement.over == SCREEN else 2
            for offset, is_allowed in enumerate((movement.moves, movement.captures)):
                if is_allowed:
                    columns[offset] = _union(columns[offset], leaps)
                    columns[slot + offset] = _union(columns[slot + offset], farther)
        return columns

    def _ways(self, movement: Movement, heading: int, rotation: int) -> tuple[_Column, _Column]:
        """The cells that need nothing of the way there, and those farther along a line."""
        leaps = reduce(_union, map(self._leap, movement.vectors(heading)), self.nowhere)
        farther = self.nowhere
        origins = dict(enumerate(self._with_arrow)) if movement.follows_arrows else {}
        origins |= dict.fromkeys(movement.directions(heading, rotation), self._everywhere)
        for direction, zone in origins.items():
            if movement.nearest == 1 and movement.over != SCREEN:
                leaps = _union(leaps, self._only(zone, self._stretch(direction, 1, 1)))
            stretch = self._stretch(direction, max(movement.nearest, 2), movement.farthest)
            farther = _union(farther, self._only(zone, stretch))
        return leaps, farther

    def _only(self, zone: int, column: _Column) -> _Column:
        if zone == self._everywhere:
            return column
        return [cells if zone >> origin & 1 else 0 for origin, cells in enumerate(column)]

    def _find_leap(self, vector: Point) -> _Column:
        (dx, dy), geometry = vector, self._geometry
        landings = (geometry.cell_at.get((x + dx, y + dy)) for x, y in geometry.points)
        return [0 if landing is None else 1 << landing for landing in landings]

    def _find_stretch(self, direction: int, nearest: int, farthest: int) -> _Column:
        return [cell_set(rays[direction][nearest - 1 : farthest]) for rays in self._geometry.rays]


def _union(one: _Column, other: _Column) -> _Column:
    return list(map(or_, one, other))
