"""A position as explanations look at it."""

from veldheer.core.position import Position
from veldheer.core.setup import attackers_in, position_from, progress_of, setup_of, tables_of
from veldheer.i18n import Listing, Message, Phrase
from veldheer.rules.definition import Definition
from veldheer.rules.geometry import Zone, cell_set, cells_in
from veldheer.rules.pieces import Kind, State
from veldheer.rules.reach import Reach

_MOST_CELLS_TO_NAME = 8


class Scene:
    def __init__(self, definition: Definition, position: Position) -> None:
        self.definition = definition
        self.position = position
        self.setup = setup_of(position)
        self.progress = progress_of(position)
        self.color = self.setup.color

    def name(self, cell: int) -> str:
        return self.definition.geometry.names[cell]

    def state_on(self, cell: int) -> State:
        return self.definition.states[self.setup.cells[cell]]

    def is_own(self, cell: int) -> bool:
        return bool(self.setup.cells[cell]) and self.state_on(cell).color == self.color

    def reach(self, cell: int) -> Reach:
        return self.definition.reach[self.setup.cells[cell]][cell]

    def is_dead_end(self, state: State, cell: int) -> bool:
        return not self.definition.reach[state.number][cell].targets

    def piece(self, cell: int) -> Phrase:
        piece = self.state_on(cell).kind.name.definite
        return Message("{piece} on {cell}", piece=piece, cell=self.name(cell))

    def zone(self, zone: Zone) -> Phrase:
        """The mover's part of it, as a place to reach."""
        geometry, cells = self.definition.geometry, zone[self.color]
        if cells == cell_set(geometry.own_rank(self.color, geometry.height - 1)):
            return Message("the last rank")
        if 0 < cells.bit_count() <= _MOST_CELLS_TO_NAME:
            return Listing(map(self.name, cells_in(cells)), choices=True)
        return Message("the zone for that")

    def check_from(self, king: int, attacker: int) -> Phrase:
        """Why a step is refused after which this piece would attack the king."""
        piece = self.piece(attacker)
        if attacker in self.attackers(king, {}):
            return Message("your king would still be in check from {attacker}", attacker=piece)
        return Message("that would put your king in check from {attacker}", attacker=piece)

    def captured(self, color: int) -> list[Kind]:
        return [kind for kind in self.definition.kinds if self.setup.reserves[color][kind.number]]

    def not_own_piece(self, cell: int) -> Phrase | None:
        if not self.setup.cells[cell]:
            return Message("there is no piece on {cell}", cell=self.name(cell))
        if not self.is_own(cell):
            return Message("{piece} is your opponent's", piece=self.piece(cell))
        return None

    def attackers(self, cell: int, changes: dict[int, int]) -> list[int]:
        """Who could capture on the cell, if these cells held these states."""
        cells = [changes.get(other, state) for other, state in enumerate(self.setup.cells)]
        setup = self.setup._replace(cells=cells, castling=[None] * 4, en_passant=None)
        return attackers_in(position_from(tables_of(self.position), setup), cell)
