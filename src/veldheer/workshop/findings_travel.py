"""Where each kind of piece can ever stand.

Other pieces are thought to be wherever they help: out of the way, as a screen, or to be captured.
So a cell that is left out here is out of reach in every game, and no warning is a false alarm.
"""

from collections import defaultdict
from collections.abc import Iterator

from veldheer.core.position import OWED_A_PIECE
from veldheer.core.setup import Setup
from veldheer.rules.definition import Definition
from veldheer.rules.geometry import Zone, cell_set, cells_in
from veldheer.rules.pieces import Kind
from veldheer.rules.shuffle import telling_starts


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
        self._off_board = {kind for kind, count in enumerate(start.reserves[color]) if count}
        if start.coming[color] < OWED_A_PIECE:
            self._off_board.add(start.coming[color])
        arrivals = list(enumerate(self.starts))
        while True:
            self._spread(arrivals)
            arrivals = [(kind, new) for kind, new in self._placings() if new & ~self.stands[kind]]
            if not arrivals:
                break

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
        part = self._definition.put_back
        return bool(part and any(self.lands[by] & part.on_reaching[self.color] for by in part.by))

    def _starting_cells(self, start: Setup) -> Iterator[tuple[int, int]]:
        definition = self._definition
        for cell, number in enumerate(start.cells):
            if number and (state := definition.states[number]).color == self.color:
                yield state.kind.number, 1 << cell
        if shuffle := definition.shuffle:
            rank = definition.geometry.own_rank(self.color, 0)
            places = defaultdict[int, set[int]](set)
            for number in telling_starts(shuffle, definition.ending.king):
                for cell, kind in zip(rank, shuffle.first_rank(number), strict=True):
                    places[kind].add(cell)
            yield from ((kind, cell_set(cells)) for kind, cells in places.items())

    def _add_castling(self, start: Setup) -> None:
        castling, king = self._definition.castling, self._definition.ending.king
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
            kind, landings = self._definition.kinds[number], 0
            for cell in cells_in(cells & ~self.stands[number]):
                landings |= self.targets[number][cell]
            self.stands[number] |= cells
            self.lands[number] |= landings
            zone = kind.promotion_zone[self.color]
            if landings & zone:
                arrivals += [(promoted, landings & zone) for promoted in kind.promotions]
            if landings & ~zone:
                arrivals.append((number, landings & ~zone))

    def _placings(self) -> Iterator[tuple[int, int]]:
        """Where captured pieces can come back."""
        definition = self._definition
        for kind in filter(self.has, definition.kinds):
            zones: list[Zone] = []
            if definition.returning and definition.returning.kind == kind.number:
                zones.append(definition.returning.zone)
            if definition.put_back and self.can_put_back():
                zones.append(definition.put_back.zone)
            if definition.give_back:
                zones.append(definition.give_back.zone)
            if kind.number != definition.ending.king:
                for zone in zones:
                    yield kind.number, zone[self.color] & ~kind.barred(self.color)
