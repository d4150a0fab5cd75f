"""A position and a refused step, as the parts see them when they say why it is refused."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from veldheer.i18n import Listing, Message, Phrase
from veldheer.rules.geometry import Zone, cell_set, cells_in
from veldheer.rules.pieces import Kind, State
from veldheer.rules.reach import Reach
from veldheer.rules.wording import zone_words

if TYPE_CHECKING:
    from veldheer.rules.definition import Definition

_MOST_CELLS_TO_NAME = 8


class Attempt(NamedTuple):
    """A step, legal or not, with its names resolved."""

    action: str
    # Where a move starts.
    origin: int
    # Where a move ends, or where a piece is rotated or placed.
    cell: int
    # What is promoted to, placed or given.
    kind: Kind | None
    facing: int = 0


class Scene(NamedTuple):
    """The fields mean what they do in the core's `Setup` and `Progress`."""

    definition: "Definition"
    color: int
    cells: list[int]
    reserves: list[list[int]]
    castling: list[int | None]
    rights_lost_by: list[int | None]
    passed: int | None
    passer: int | None
    half_rotation: int | None
    next_release: int
    is_mid_turn: bool
    is_optional: bool
    # What the turn is at: "moves", or what a `Phase` offers.
    phase: str
    # The mover's king's cell, and the kind that waits to be placed by the mover.
    king: int | None
    waiting: int | None
    # Those that have a value, by the names that the parts gave them.
    counters: dict[str, int]
    # The sides that will get a piece back, and the cells of the promoted pieces that revert.
    owed_a_piece: list[int]
    promoted: int
    # Who could capture on a cell, if some cells held other states.
    attackers: Callable[[int, dict[int, int]], list[int]]
    # If a side would be in check on such a board: its attacked royal pieces and their attackers.
    checks: Callable[[list[int], int], dict[int, list[int]]]
    # The board after a move that only a king's safety forbids: from, to, the kind that it
    # promotes to, and whether it is en passant.
    cells_after: Callable[[int, int, int | None, bool], list[int]]
    # All that a refusal offers comes from these.
    legal_steps: Callable[[], list[Attempt]]

    def legal(self, action: str) -> list[Attempt]:
        return [step for step in self.legal_steps() if step.action == action]

    def legal_moves(self, origin: int, target: int) -> list[Attempt]:
        """There are several if the piece can promote."""
        return [move for move in self.legal("move") if (move.origin, move.cell) == (origin, target)]

    def legal_facings(self, step: Attempt) -> set[int]:
        """Those with which this rotation or placing would be legal."""
        alike = (s for s in self.legal(step.action) if (s.cell, s.kind) == (step.cell, step.kind))
        return {other.facing for other in alike}

    def free_cells(self, kind: Kind, zone: Zone) -> list[int]:
        """Where in the zone the mover has room for such a piece."""
        allowed = zone[self.color] & ~kind.barred(self.color)
        return [cell for cell in cells_in(allowed) if not self.cells[cell]]

    def choice_of(self, cells: Iterable[int]) -> Phrase:
        names = [self.name(cell) for cell in dict.fromkeys(cells)]
        if len(names) > _MOST_CELLS_TO_NAME:
            return Message("{cell}, for example", cell=names[0])
        return Listing(names, choices=True)

    @property
    def is_step_owed(self) -> bool:
        """Whether the turn cannot go on without a step that is not the move."""
        return self.phase != "moves" and not self.is_optional

    def victim(self, move: Attempt) -> int:
        """The cell where the move would capture."""
        cells = (part.victim(self, move) for part in self.definition.parts)
        return next((cell for cell in cells if cell is not None), move.cell)

    def is_capture(self, move: Attempt) -> bool:
        victim = self.victim(move)
        return bool(self.cells[victim]) and not self.is_own(victim)

    def board_after(self, move: Attempt) -> list[int]:
        """For a move that only a king's safety forbids."""
        mover, promotion = self.state_on(move.origin).kind, move.kind.number if move.kind else None
        if not (
            promotion in mover.promotions and mover.may_promote(self.color, move.origin, move.cell)
        ):
            promotion = None
        return self.cells_after(move.origin, move.cell, promotion, self.victim(move) != move.cell)

    def board_with(self, changes: dict[int, int]) -> list[int]:
        return [changes.get(cell, state) for cell, state in enumerate(self.cells)]

    def royals(self, cells: list[int], color: int) -> list[int]:
        """Where that side's royal pieces stand on such a board."""
        states = ((cell, self.definition.states[n]) for cell, n in enumerate(cells) if n)
        royals = self.definition.royals
        return [cell for cell, s in states if s.color == color and s.kind.number in royals]

    def safety_refusal(self, cells: list[int], step: Attempt) -> Phrase | None:
        """What a part has against a step that would leave this board."""
        answers = (part.safety_refusal(self, cells, step) for part in self.definition.parts[::-1])
        return next(filter(None, answers), None)

    def name(self, cell: int) -> str:
        return self.definition.geometry.names[cell]

    def state_on(self, cell: int) -> State:
        return self.definition.states[self.cells[cell]]

    def is_own(self, cell: int) -> bool:
        return bool(self.cells[cell]) and self.state_on(cell).color == self.color

    def army(self, color: int) -> list[str]:
        """The names of the cells where that side's pieces stand."""
        occupied = (cell for cell, state in enumerate(self.cells) if state)
        return [self.name(cell) for cell in occupied if self.state_on(cell).color == color]

    def reach(self, cell: int) -> Reach:
        reach = self.definition.reach[self.cells[cell]][cell]
        for part in self.definition.parts:
            reach = part.amend_reach(self, cell, reach)
        return reach

    def is_dead_end(self, state: State, cell: int) -> bool:
        return not self.definition.reach[state.number][cell].targets

    def piece(self, cell: int) -> Phrase:
        piece = self.state_on(cell).kind.name.definite
        return Message("{piece} on {cell}", piece=piece, cell=self.name(cell))

    def zone(self, zone: Zone) -> Phrase:
        """The mover's part of it, as a place to reach."""
        geometry, cells = self.definition.geometry, zone[self.color]
        if cells == cell_set(geometry.last_rank(self.color)):
            return Message("the last rank")
        if 0 < cells.bit_count() <= _MOST_CELLS_TO_NAME:
            return self.choice_of(cells_in(cells))
        return zone_words(self.definition, zone, self.color)

    def check_from(self, king: int, attacker: int) -> Phrase:
        """Why a step is refused after which this piece would attack the king."""
        piece = self.piece(attacker)
        if attacker in self.attackers(king, {}):
            return Message("your king would still be in check from {attacker}", attacker=piece)
        return Message("that would put your king in check from {attacker}", attacker=piece)

    def captured(self, color: int) -> list[Kind]:
        return [kind for kind in self.definition.kinds if self.reserves[color][kind.number]]

    def not_own_piece(self, cell: int) -> Phrase | None:
        if not self.cells[cell]:
            return Message("there is no piece on {cell}", cell=self.name(cell))
        if not self.is_own(cell):
            return Message("{piece} is your opponent's", piece=self.piece(cell))
        return None


def facing_choices(piece: Phrase, facings: set[int]) -> Phrase:
    choices = Listing(sorted(facings), choices=True)
    return Message("{piece} can only get facing {facings}", piece=piece, facings=choices)
