"""Who can go where, read from a game's movements one by one, without the tables or the core."""

from typing import NamedTuple

from veldheer.rules.movement import JUMP, SCREEN, SLIDE


class Man(NamedTuple):
    color: int
    kind: object
    facing: int

    @property
    def is_blocked(self):
        return self.facing % 2 == 1


class Way(NamedTuple):
    target: int
    passes: list
    over: str
    moves: bool
    captures: bool


class NaiveBoard(dict):
    """From cell numbers to men."""

    def __init__(self, definition, men):
        super().__init__(men)
        self.definition = definition

    def changed(self, changes):
        men = {cell: man for cell, man in (self | changes).items() if man}
        return NaiveBoard(self.definition, men)

    def ways(self, origin):
        """On an empty board, and also to cells where the piece may never stand."""
        man, geometry = self[origin], self.definition.geometry
        figure, forward = self.definition.figure_on(origin), 4 * man.color
        heading = man.facing if self.definition.has_facings else forward
        movements = [(movement, heading, man.facing) for movement in man.kind.movements]
        if figure and man.kind.moves_as_figure:
            movements += [(movement, forward, 0) for movement in figure.movements]
        x, y = geometry.points[origin]
        for movement, ahead, rotation in () if man.is_blocked else movements:
            if not movement.from_zone[man.color] >> origin & 1:
                continue
            uses = movement.moves, movement.captures
            for dx, dy in movement.vectors(ahead):
                if (x + dx, y + dy) in geometry.cell_at:
                    yield Way(geometry.cell_at[x + dx, y + dy], [], JUMP, *uses)
            arrows = figure.arrows if figure and movement.follows_arrows else set()
            for direction in movement.directions(ahead, rotation) | arrows:
                ray = geometry.rays[origin][direction]
                for index, target in enumerate(ray):
                    is_in_range = movement.nearest <= index + 1 <= movement.farthest
                    if is_in_range and (index or movement.over != SCREEN):
                        yield Way(target, ray[:index], movement.over, *uses)

    def is_closed(self, origin, target):
        return bool(self[origin].kind.closed(self[origin].color) >> target & 1)

    def open_ways(self, origin):
        return [way for way in self.ways(origin) if not self.is_closed(origin, way.target)]

    def screens(self, cells):
        passes_blocked = self.definition.blocked_screen == "pass"
        return [c for c in cells if c in self and not (passes_blocked and self[c].is_blocked)]

    def is_free(self, way):
        if way.over == SCREEN:
            screens, stops = self.screens(way.passes), self.definition.blocked_screen == "stop"
            return len(screens) == 1 and not (stops and self[screens[0]].is_blocked)
        return way.over != SLIDE or not any(cell in self for cell in way.passes)

    def is_sheltered(self, cell):
        figure = self.definition.figure_on(cell)
        return bool(figure) and self[cell].kind.number in figure.shelters

    def targets(self, origin):
        """Whatever becomes of the king. Castling and en passant are left out."""

        def can_end(way):
            if way.target not in self:
                return way.moves
            is_safe = self[way.target].is_blocked or self.is_sheltered(way.target)
            return way.captures and self[way.target].color != self[origin].color and not is_safe

        return {way.target for way in self.open_ways(origin) if self.is_free(way) and can_end(way)}

    def king(self, color):
        kings = (c for c, man in self.items() if man.kind.number == self.definition.king)
        return next((cell for cell in kings if self[cell].color == color), None)

    def checkers(self, color):
        king = self.king(color)
        return {cell for cell in self if self[cell].color != color and king in self.targets(cell)}
