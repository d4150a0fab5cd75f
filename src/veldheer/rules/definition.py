"""A game's definition, with every name resolved to a number or a set of cells."""

from typing import TYPE_CHECKING, NamedTuple

from veldheer.i18n import Localized, Message, Phrase
from veldheer.rules import parts
from veldheer.rules.drawing import read_grid, read_lines
from veldheer.rules.fault import DefinitionFault
from veldheer.rules.geometry import BLACK, WHITE, Geometry, cell_set, cells_in
from veldheer.rules.limits import MAX_STATES
from veldheer.rules.pieces import Figure, Kind, State, read_figures, read_kinds
from veldheer.rules.reach import reach_table
from veldheer.rules.shuffle import read_shuffle
from veldheer.rules.zones import Zones

if TYPE_CHECKING:
    from veldheer.rules.schema import DefinitionTable, SideTable


class Side(NamedTuple):
    name: Phrase
    colour: str


class Definition:
    def __init__(self, table: "DefinitionTable") -> None:
        self.id = table["id"]
        self.revision = table.get("revision", 1)
        self.name = Localized(table["name"])
        self.summary = Localized(table.get("summary", {}))
        self.credit = Localized(table.get("credit", {}))
        self.start = table["start"]
        sides = table.get("sides", {})
        self.sides = (
            _side(sides.get("white"), Side(Message("White"), "#ffffff")),
            _side(sides.get("black"), Side(Message("Black"), "#000000")),
        )

        self.geometry = _geometry(table)
        self.is_reconstruction = table["board"].get("reconstruction", False)
        self.is_chequered = table["board"].get("chequered", True)
        zones = Zones(self.geometry, table.get("zones", {}))
        self.figures = read_figures(table, zones)
        self.kinds = read_kinds(table, zones)
        self.kind_lettered = {kind.letter: kind for kind in self.kinds}
        self.has_turned_kinds = any(kind.is_turned for kind in self.kinds)
        self.states = _states(self.kinds)
        self._state_of = {(s.color, s.kind.number, s.facing): s for s in self.states.values()}

        self.castling = parts.read_castling(table, self.geometry)
        self.rotation = parts.read_rotation(table, zones)
        self.returning = parts.read_return(table, zones)
        self.returns_once = bool(self.returning and self.returning.once)
        self.put_back = parts.read_put_back(table, zones)
        self.give_back = parts.read_give_back(table, zones)
        self.drop = parts.read_drop(table, zones)
        self.has_reserve = bool(self.returning or self.put_back or self.give_back or self.drop)
        # Whether a captured piece changes sides.
        self.has_hands = bool(self.drop)
        self.has_extra_steps = bool(self.rotation or self.put_back or self.give_back)
        self.ending = parts.read_ending(table, zones)
        self.shuffle = read_shuffle(table, self.geometry)
        figures = [self.figure_on(cell) for cell in range(len(self.geometry.names))]
        self.reach = reach_table(self.geometry, figures, self.states, rotates=bool(self.rotation))
        self.blocked_screen = self._blocked_screen()

    def _blocked_screen(self) -> str:
        """The setting, or the default in a game where it could never make a difference."""
        if self.rotation and any(kind.blockable for kind in self.kinds):
            reaches = (reach for by_cell in self.reach.values() for reach in by_cell)
            if any(reach.screened for reach in reaches):
                return self.rotation.blocked_screen
        return parts.BLOCKED_SERVES

    def state(self, color: int, kind: int, facing: int = 0) -> State | None:
        """None if the kind has no such facing. Facings that look alike give the same state."""
        return self._state_of.get((color, kind, facing % self.kinds[kind].period))

    def upright(self, color: int, kind: int) -> State:
        """The state with facing 0, which every kind has."""
        return self._state_of[color, kind, 0]

    def facing_forward(self, color: int, kind: int) -> State:
        return self._state_of[color, kind, 4 * color % self.kinds[kind].period]

    def figure_on(self, cell: int) -> Figure | None:
        code = self.geometry.figures[cell]
        return None if code is None else self.figures[code]

    def is_king(self, state: State) -> bool:
        return state.kind.number == self.ending.king

    def shelter(self, state: State) -> int:
        """The cells where a piece in this state cannot be captured."""
        figures = map(self.figure_on, range(len(self.geometry.names)))
        return cell_set(
            cell
            for cell, figure in enumerate(figures)
            if state.is_blocked or (figure and state.kind.number in figure.shelters)
        )

    def clock_bounds_repetition(self) -> bool:
        """Whether no position from before the half-move clock's restart can ever come back."""
        promoted = (self.kinds[number] for kind in self.kinds for number in kind.promotions)
        if self.has_reserve or any(kind.promotions for kind in promoted):
            return False
        points = self.geometry.points
        return all(
            (points[target][1] - points[cell][1]) * (1 if state.color == WHITE else -1) > 0
            for state in self.states.values()
            if state.kind.resets_clock
            for cell, reach in enumerate(self.reach[state.number])
            for target in cells_in(reach.moves)
        )


def _side(table: "SideTable | None", usual: Side) -> Side:
    if table is None:
        return usual
    return Side(Localized(table["name"]), table.get("colour", usual.colour))


def _geometry(table: "DefinitionTable") -> Geometry:
    board, codes = table["board"], table.get("figures", {})
    if ("grid" in board) == ("lines" in board):
        raise DefinitionFault(("board",), Message("a board needs either grid or lines"))
    return read_grid(board["grid"], codes) if "grid" in board else read_lines(board["lines"], codes)


def _states(kinds: list[Kind]) -> dict[int, State]:
    looks = [(kind, facing) for kind in kinds for facing in kind.facings]
    most = (MAX_STATES - 1) // 2
    if len(looks) > most:
        cause = Message(
            "the pieces have {count} facings together, and the limit is {most}",
            count=len(looks),
            most=most,
        )
        raise DefinitionFault(("pieces",), cause)
    colored = [(color, kind, facing) for color in (WHITE, BLACK) for kind, facing in looks]
    return {number: State(number, *look) for number, look in enumerate(colored, start=1)}
