"""Where each kind of piece can ever stand.

Other pieces are thought to be wherever they help: out of the way, as a screen, or to be captured.
So a cell that is left out here is out of reach in every game, and no warning is a false alarm.
"""

from collections import defaultdict
from collections.abc import Iterator

from veldheer.core.setup import Setup
from veldheer.rules.definition import Definition
from veldheer.rules.geometry import BLACK, WHITE, Zone, cell_set, cells_in
from veldheer.rules.parts.castling import Castling
from veldheer.rules.parts.drop import Drop
from veldheer.rules.parts.give_back import GiveBack
from veldheer.rules.parts.put_back import PutBack
from veldheer.rules.parts.returning import Return
from veldheer.rules.parts.shuffle import Shuffle
from veldheer.rules.pieces import Kind


def travels(definition: Definition, start: Setup) -> list["Travel"]:
    """By colour. With drops, each side can get all that the other can have."""
    sides = [Travel(definition, start, color) for color in (WHITE, BLACK)]
    while definition.part(Drop) and any(side.take_from(sides[1 - side.color]) for side in sides):
        pass
    return sides


class Travel:
    """For one side. The lists are by kind, and hold sets of cells."""

    def __init__(self, definition: Definition, start: Setup, color: int) -> None:
        self._definition, self.color = definition, color
        kinds, cells = definition.kinds, range(len(definition.geometry.names))
        # By kind and cell, in any facing: a piece can be rotated while another one moves.
        self.targets = [[0 for _ in cells] for _ in kinds]
        self._captures = [[0 for _ in cells] for _ in kinds]
        for number, state in definition.states.items():
            if state.color == color:
                for cell, reach in enumerate(definition.reach[number]):
                    self.targets[state.kind.number][cell] |= reach.targets
                    self._captures[state.kind.number][cell] |= reach.captures
        self.starts = [0] * len(kinds)
        for kind, places in self._starting_cells(start):
            self.starts[kind] |= places
        self._add_castling(start)
        self.stands = [0] * len(kinds)
        # Where a move can end, which includes the promotion zone.
        self.lands = [0] * len(kinds)
        self.drops = [0] * len(kinds)
        self.promoting = set[int]()
        self._off_board = {kind for kind, count in enumerate(start.reserves[color]) if count}
        if (waiting := start.waiting_kind(color)) is not None:
            self._off_board.add(waiting)
        self._spread(list(enumerate(self.starts)))
        self._place()

    def take_from(self, other: "Travel") -> bool:
        """Takes the other side's pieces in hand, and tells whether any is new."""
        new = other._once_captured() - self._off_board
        self._off_board |= new
        self._place()
        return bool(new)

    def has(self, kind: Kind) -> bool:
        return bool(self.stands[kind.number]) or kind.number in self._off_board

    def attacks(self, kind: Kind) -> int:
        attacked = 0
        for cell in cells_in(self.stands[kind.number]):
            attacked |= self._captures[kind.number][cell]
        return attacked

    def dead_ends(self, kind: Kind) -> int:
        targets = self.targets[kind.number]
        return cell_set(cell for cell in cells_in(self.stands[kind.number]) if not targets[cell])

    def can_put_back(self) -> bool:
        part = self._definition.part(PutBack)
        return bool(part and any(self.lands[by] & part.on_reaching[self.color] for by in part.by))

    def _starting_cells(self, start: Setup) -> Iterator[tuple[int, int]]:
        definition = self._definition
        for cell, number in enumerate(start.cells):
            if number and (state := definition.states[number]).color == self.color:
                yield state.kind.number, 1 << cell
        if shuffle := definition.part(Shuffle):
            rank = definition.geometry.own_rank(self.color, 0)
            places = defaultdict[int, set[int]](set)
            for number in shuffle.telling_starts:
                for cell, kind in zip(rank, shuffle.first_rank(number), strict=True):
                    places[kind].add(cell)
            yield from ((kind, cell_set(cells)) for kind, cells in places.items())

    def _add_castling(self, start: Setup) -> None:
        castling, king = self._definition.part(Castling), self._definition.king
        if castling is None or king is None:
            return
        rank = cell_set(self._definition.geometry.own_rank(self.color, 0))
        for right in (2 * self.color, 2 * self.color + 1):
            if start.castling[right] is not None:
                ends = {king: castling.king_targets, castling.partner: castling.partner_targets}
                for kind, targets in ends.items():
                    for cell in cells_in(self.starts[kind] & rank & ~(1 << targets[right])):
                        self.targets[kind][cell] |= 1 << targets[right]

    def _spread(self, arrivals: list[tuple[int, int]]) -> None:
        while arrivals:
            number, cells = arrivals.pop()
            kind, landings, promotions = self._definition.kinds[number], 0, 0
            zone = kind.promotion_zone[self.color]
            for cell in cells_in(cells & ~self.stands[number]):
                targets = self.targets[number][cell]
                landings |= targets
                is_leaving = kind.promotes_on_leaving and zone >> cell & 1
                promotions |= targets if is_leaving else targets & zone
            self.stands[number] |= cells
            self.lands[number] |= landings
            if promotions:
                self.promoting.add(number)
                arrivals += [(promoted, promotions) for promoted in kind.promotions]
            if staying := landings & ~kind.barred(self.color):
                arrivals.append((number, staying))

    def _place(self) -> None:
        if drop := self._definition.part(Drop):
            for number in self._off_board:
                barred = self._definition.kinds[number].barred(self.color)
                self.drops[number] = drop.zone[self.color] & ~barred
        while arrivals := [
            (kind, cells)
            for kind, cells in (*enumerate(self.drops), *self._placings())
            if cells & ~self.stands[kind]
        ]:
            self._spread(arrivals)

    def _once_captured(self) -> set[int]:
        """The kinds that this side's pieces are off the board, where none is turned over."""
        definition = self._definition
        kinds = (definition.kind_lettered[kind.base] for kind in filter(self.has, definition.kinds))
        return {kind.number for kind in kinds if kind.number != definition.king}

    def _placings(self) -> Iterator[tuple[int, int]]:
        """Where the side's own captured pieces can come back."""
        definition = self._definition
        for kind in (definition.kinds[number] for number in self._once_captured()):
            zones: list[Zone] = []
            if (returning := definition.part(Return)) and returning.piece == kind.number:
                zones.append(returning.zone)
            if (put_back := definition.part(PutBack)) and self.can_put_back():
                zones.append(put_back.zone)
            if give_back := definition.part(GiveBack):
                zones.append(give_back.zone)
            for zone in zones:
                yield kind.number, zone[self.color] & ~kind.barred(self.color)
