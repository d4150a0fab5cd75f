"""A definition as C data. The rest of the core knows a game through this alone."""

from typing import Any, Final

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.veldheer.core.shim import CellSet

from veldheer.core.buffers import allocate, deallocate
from veldheer.core.cellset import (
    NO_CELL,
    cell_list,
    cell_set_from,
    count_cells,
    has_cell,
    highest_cell,
    lowest_cell,
    only,
)
from veldheer.core.hot import hot
from veldheer.core.steps import NO_KIND
from veldheer.rules.definition import Definition
from veldheer.rules.limits import MAX_CELLS, MAX_KINDS, MAX_PROMOTIONS, MAX_STATES
from veldheer.rules.parts import BLOCKED_IS_PASSED, BLOCKED_SERVES
from veldheer.rules.passing import FORWARD_DIRECTIONS
from veldheer.rules.pieces import State
from veldheer.rules.reach import ReachTable

EMPTY: Final = 0
# The colour of an empty cell.
NOBODY: Final = 2
# The ways forward, as rules.passing numbers them.
SLANTS: Final = 3
_CELL_SLANTS: Final = (MAX_CELLS + 1) * SLANTS
_CELL_AXES: Final = MAX_CELLS * 4
_KIND_FACINGS: Final = MAX_KINDS * 8

# As rules.reach.Reach, with a bit for each of the four axes that it needs to look along.
CellReach: Any = cython.struct(
    leap_moves=CellSet,
    leap_captures=CellSet,
    # The neighbours that a slide passes. Unless one is empty, the piece is hemmed in.
    slide_gates=CellSet,
    slide_axes=cython.int,
    screen_axes=cython.int,
    # From here on a second cache line, which a piece that only leaps never needs.
    slide_moves=CellSet,
    slide_captures=CellSet,
    screen_moves=CellSet,
    screen_captures=CellSet,
)
# The cells from which a state may capture on some cell: at once, or if the way allows.
Origins: Any = cython.struct(leaps=CellSet, distant=CellSet)
# The two halves of a straight line through a cell.
Axis: Any = cython.struct(below=CellSet, above=CellSet)
StateFacts: Any = cython.struct(
    promotion_zone=CellSet,
    # From these cells any move may promote it.
    leaving_zone=CellSet,
    # The cells from which one move may promote it.
    about_to_promote=CellSet,
    shelter=CellSet,
    barred=CellSet,
    color=cython.uchar,
    kind=cython.uchar,
    facing=cython.uchar,
    is_king=cython.uchar,
    # Once it is captured: whose reserve it goes to, and as which kind.
    holder=cython.uchar,
    base=cython.uchar,
    one_per_file=cython.uchar,
    never_mates=cython.uchar,
    en_passant=cython.uchar,
    resets_clock=cython.uchar,
    puts_back=cython.uchar,
    promotion_count=cython.uchar,
    promotions=cython.uchar[MAX_PROMOTIONS],
    # Sets of facings, one bit for each.
    facings=cython.uchar,
    rotations=cython.uchar,
    rotations_with_half=cython.uchar,
    releases=cython.uchar,
)
SideFacts: Any = cython.struct(
    half_rotation_zone=CellSet,
    return_zone=CellSet,
    put_back_trigger=CellSet,
    put_back_zone=CellSet,
    give_back_zone=CellSet,
    promotion_zones=CellSet,
    leaving_zones=CellSet,
    drop_zone=CellSet,
    declaration_zone=CellSet,
    declaration_points=cython.int,
    # A side's states are numbered consecutively, and so are those of its king.
    first_state=cython.int,
    end_state=cython.int,
    first_king=cython.int,
    end_king=cython.int,
    # By cell * SLANTS + slant: the next cell forward, or NO_CELL; also for NO_CELL itself.
    ahead=cython.uchar[_CELL_SLANTS],
    # By 8 * kind + facing.
    state_of=cython.uchar[_KIND_FACINGS],
)
MaterialFacts: Any = cython.struct(
    is_weak=cython.bint, at_most=cython.int, on_one_colour=cython.bint, helpers=cython.uint
)


@hot(inline=True)
def scramble(value: uint64_t) -> uint64_t:
    """The SplitMix64 finaliser: distinct values give distinct, random-looking keys."""
    value = (value ^ value >> 30) * cython.cast(uint64_t, 0xBF58476D1CE4E5B9)
    value = (value ^ value >> 27) * cython.cast(uint64_t, 0x94D049BB133111EB)
    return value ^ value >> 31


@cython.final
@cython.no_gc
@cython.cclass
class Tables:
    cells: CellSet
    dark_cells: CellSet
    cell_count: cython.int
    kind_count: cython.int
    state_count: cython.int
    # No position has more steps than this.
    most_steps: cython.int
    # No step adds more entries to the undo log than this.
    most_changes: cython.int

    # By state * MAX_CELLS + cell.
    reaches: cython.pointer[CellReach]
    keys: cython.pointer[uint64_t]
    # By cell * state_count + state.
    origins: cython.pointer[Origins]
    # By cell * cell_count + cell.
    between: cython.pointer[CellSet]
    # By 4 * cell + axis.
    axes: Axis[_CELL_AXES]
    states: StateFacts[MAX_STATES]
    sides: SideFacts[2]
    sheltered_states: cython.uchar[MAX_STATES]
    sheltered_state_count: cython.int
    material: MaterialFacts[MAX_KINDS]
    # By cell: all the cells of its file.
    files: CellSet[MAX_CELLS]
    # A bit for each kind that is another's other side.
    turned_kinds: cython.uint

    has_king: cython.bint
    has_check: cython.bint
    has_mate: cython.bint
    has_screens: cython.bint
    # Whether pins and checks can be read off the lines, without trying each move.
    has_plain_pins: cython.bint
    bare_king_loses: cython.bint
    no_moves_loses: cython.bint
    has_material_draw: cython.bint
    clock_bounds_repetition: cython.bint
    has_fifty_moves: cython.bint
    # The count at which a repetition ends the game, or 0 for chess's three and five.
    repetition_limit: cython.int
    perpetual_check_loses: cython.bint
    has_declaration: cython.bint
    declaration_pieces: cython.int
    declaration_worths: cython.int[MAX_KINDS]

    castles_onto_partner: cython.bint
    castling_king_targets: cython.uchar[4]
    castling_partner_targets: cython.uchar[4]
    has_rotation: cython.bint
    has_release: cython.bint
    has_reserve: cython.bint
    has_drops: cython.bint
    # Whether a turn can be more than its move.
    has_extra_steps: cython.bint
    return_kind: cython.int
    return_threshold: cython.int
    give_back_at: cython.int
    returns_once: cython.bint
    # Whether a blocked piece is no screen; if so, a move over one piece passes it or is stopped.
    has_unblocked_screens: cython.bint
    passes_blocked: cython.bint

    def __init__(self, definition: Definition) -> None:
        self.cell_count = len(definition.geometry.names)
        self.kind_count = len(definition.kinds)
        self.state_count = len(definition.states) + 1
        if self.cell_count > MAX_CELLS or self.state_count > MAX_STATES:
            raise OverflowError("the definition was not checked against the limits")
        self._load_geometry(definition)
        self.states[EMPTY].color = NOBODY
        for state in definition.states.values():
            self._load_state(definition, state)
        self._load_reaches(definition.reach)
        self._load_parts(definition)
        self._load_ending(definition)
        self.clock_bounds_repetition = definition.clock_bounds_repetition()

    def __dealloc__(self) -> None:
        deallocate(self.reaches)
        deallocate(self.keys)
        deallocate(self.origins)
        deallocate(self.between)

    @cython.cfunc
    def _load_geometry(self, definition: Definition) -> object:
        cell: cython.int
        direction: cython.int
        other: cython.int
        self.between = cython.cast(
            cython.pointer[CellSet],
            allocate(self.cell_count * self.cell_count, cython.sizeof(CellSet)),
        )
        for cell in range(_CELL_SLANTS):
            self.sides[0].ahead[cell] = self.sides[1].ahead[cell] = NO_CELL
        points = definition.geometry.points
        for cell, rays in enumerate(definition.geometry.rays):
            self.cells |= only(cell)
            for other in range(self.cell_count):
                if points[other][0] == points[cell][0]:
                    self.files[cell] |= only(other)
            if definition.geometry.is_dark(cell):
                self.dark_cells |= only(cell)
            for direction, ray in enumerate(rays):
                passed: CellSet = 0
                for other in ray:
                    self.between[cell * self.cell_count + other] = passed
                    passed |= only(other)
                if ray and ray[0] > cell:
                    self.axes[4 * cell + direction % 4].above = passed
                elif ray:
                    self.axes[4 * cell + direction % 4].below = passed
            for color, directions in enumerate(FORWARD_DIRECTIONS):
                for slant, direction in enumerate(directions):
                    if rays[direction]:
                        self.sides[color].ahead[cell * SLANTS + slant] = rays[direction][0]
        return None

    @cython.cfunc
    def _load_state(self, definition: Definition, state: State) -> object:
        number: cython.int = state.number
        kind = state.kind
        facts: cython.pointer[StateFacts] = cython.address(self.states[number])
        facts.color, facts.kind, facts.facing = state.color, kind.number, state.facing
        facts.is_king = definition.is_king(state)
        facts.holder, facts.base = state.color, definition.kind_lettered[kind.base].number
        if drop := definition.drop:
            facts.holder ^= 1
            facts.one_per_file = kind.number in drop.one_per_file
            facts.never_mates = kind.number in drop.never_mates
        if kind.is_turned:
            self.turned_kinds |= 1 << facts.kind
        facts.en_passant = kind.en_passant
        facts.resets_clock = kind.resets_clock
        facts.puts_back = bool(definition.put_back and kind.number in definition.put_back.by)
        facts.barred = cell_set_from(kind.barred(state.color))
        facts.promotion_zone = cell_set_from(kind.promotion_zone[state.color])
        if kind.promotes_on_leaving:
            facts.leaving_zone = facts.promotion_zone
        for promoted in kind.promotions[:MAX_PROMOTIONS]:
            facts.promotions[facts.promotion_count] = promoted
            facts.promotion_count += 1
        facts.facings = sum([2**facing for facing in kind.facings])
        facts.rotations = sum([2**facing for facing in state.rotations()])
        facts.rotations_with_half = sum([2**facing for facing in state.rotations(half=True)])
        facts.releases = sum([2**facing for facing in state.facings_after(1, -1)])
        facts.shelter = cell_set_from(definition.shelter(state))
        if facts.shelter:
            self.sheltered_states[self.sheltered_state_count] = number
            self.sheltered_state_count += 1

        side: cython.pointer[SideFacts] = cython.address(self.sides[facts.color])
        side.promotion_zones |= facts.promotion_zone
        side.leaving_zones |= facts.leaving_zone
        side.first_state, side.end_state = side.first_state or number, number + 1
        if facts.is_king:
            side.first_king, side.end_king = side.first_king or number, number + 1
        for facing in range(state.facing, 8, kind.period):
            side.state_of[8 * facts.kind + facing] = number
        return None

    @cython.cfunc
    def _load_reaches(self, table: ReachTable) -> object:
        state: cython.int
        cell: cython.int
        size: cython.int = self.state_count * MAX_CELLS
        self.reaches = cython.cast(
            cython.pointer[CellReach], allocate(size, cython.sizeof(CellReach))
        )
        self.origins = cython.cast(cython.pointer[Origins], allocate(size, cython.sizeof(Origins)))
        self.keys = cython.cast(cython.pointer[uint64_t], allocate(size, cython.sizeof(uint64_t)))
        # Castling, declaring and ending; on each cell, rotations and placings; then the moves.
        self.most_steps = 4 + MAX_KINDS + self.cell_count * (8 + self.state_count // 2)
        for cell in range(self.cell_count):
            most_moves: cython.int = 0
            for state in range(1, self.state_count):
                self.keys[state * MAX_CELLS + cell] = scramble(
                    ~cython.cast(uint64_t, state * MAX_CELLS + cell)
                )
                most_moves = max(most_moves, self._load_reach(state, cell, table[state][cell]))
            self.most_steps += most_moves
        return None

    @cython.cfunc
    def _load_reach(self, state: cython.int, cell: cython.int, given: Any) -> cython.int:
        """Returns the most moves that the state can have on the cell."""
        axis: cython.int
        target: cython.int
        reach: cython.pointer[CellReach] = cython.address(self.reaches[state * MAX_CELLS + cell])
        reach.leap_moves = cell_set_from(given.leap_moves)
        reach.leap_captures = cell_set_from(given.leap_captures)
        reach.slide_moves = cell_set_from(given.slide_moves)
        reach.slide_captures = cell_set_from(given.slide_captures)
        reach.screen_moves = cell_set_from(given.screen_moves)
        reach.screen_captures = cell_set_from(given.screen_captures)
        passed: CellSet = 0
        for target in cell_list(reach.slide_moves | reach.slide_captures):
            way: CellSet = self.between[cell * self.cell_count + target]
            reach.slide_gates |= only(lowest_cell(way) if target > cell else highest_cell(way))
            passed |= way
        for axis in range(4):
            line: CellSet = self.axes[4 * cell + axis].below | self.axes[4 * cell + axis].above
            # A double step passes only its gate, and needs no look along the line.
            if line & passed and count_cells(passed) > 1:
                reach.slide_axes |= 1 << axis
            if line & (reach.screen_moves | reach.screen_captures):
                reach.screen_axes |= 1 << axis
                self.has_screens = True
        for target in range(self.cell_count):
            if has_cell(reach.leap_captures, target):
                self.origins[target * self.state_count + state].leaps |= only(cell)
            elif has_cell(reach.slide_captures | reach.screen_captures, target):
                self.origins[target * self.state_count + state].distant |= only(cell)
        targets: CellSet = cell_set_from(given.targets)
        promoting: cython.int = count_cells(targets & self.states[state].promotion_zone)
        if has_cell(self.states[state].leaving_zone, cell):
            promoting = count_cells(targets)
        if promoting:
            self.states[state].about_to_promote |= only(cell)
        return count_cells(targets) + promoting * self.states[state].promotion_count

    @cython.cfunc
    def _load_parts(self, definition: Definition) -> object:
        color: cython.int
        if castling := definition.castling:
            self.castles_onto_partner = castling.from_any_file
            self.castling_king_targets = list(castling.king_targets)
            self.castling_partner_targets = list(castling.partner_targets)
        # Castling lifts and puts two pieces. A capture moves one, and takes one to a reserve.
        self.most_changes = 4
        self.has_reserve = definition.has_reserve
        self.has_extra_steps = definition.has_extra_steps
        self.return_kind, self.returns_once = NO_KIND, definition.returns_once
        self.has_unblocked_screens = definition.blocked_screen != BLOCKED_SERVES
        self.passes_blocked = definition.blocked_screen == BLOCKED_IS_PASSED
        for color in range(2):
            side: cython.pointer[SideFacts] = cython.address(self.sides[color])
            if rotation := definition.rotation:
                self.has_rotation, self.has_release = True, rotation.release
                side.half_rotation_zone = cell_set_from(rotation.half_zone[color])
            if returning := definition.returning:
                self.return_kind, self.return_threshold = returning.kind, returning.when_both_have
                side.return_zone = cell_set_from(returning.zone[color])
                self.most_changes += 2 * count_cells(side.return_zone)
            if put_back := definition.put_back:
                side.put_back_trigger = cell_set_from(put_back.on_reaching[color])
                side.put_back_zone = cell_set_from(put_back.zone[color])
            if give_back := definition.give_back:
                self.give_back_at = give_back.at_capture
                side.give_back_zone = cell_set_from(give_back.zone[color])
            if drop := definition.drop:
                self.has_drops, side.drop_zone = True, cell_set_from(drop.zone[color])
        return None

    @cython.cfunc
    def _load_ending(self, definition: Definition) -> object:
        kind: cython.int
        color: cython.int
        ending = definition.ending
        self.has_fifty_moves, self.repetition_limit = ending.has_fifty_moves, ending.repetition or 0
        self.perpetual_check_loses = ending.perpetual_check_loses
        if declaration := ending.declaration:
            self.has_declaration, self.declaration_pieces = True, declaration.pieces
            for kind in range(self.kind_count):
                self.declaration_worths[kind] = declaration.worth[kind]
            for color in range(2):
                self.sides[color].declaration_zone = cell_set_from(declaration.zone[color])
                self.sides[color].declaration_points = declaration.points[color]
        self.has_king = ending.king is not None
        self.has_check, self.has_mate = ending.has_check, ending.has_mate
        self.bare_king_loses, self.no_moves_loses = ending.bare_king, ending.no_moves_loses
        self.has_plain_pins = not (
            self.has_screens
            or self.return_kind != NO_KIND
            or self.states[self.sides[0].first_king].shelter != 0
        )
        self.has_material_draw = ending.weak_material is not None
        for kind, weak in (ending.weak_material or {}).items():
            self.material[kind].is_weak = True
            self.material[kind].at_most = weak.at_most or MAX_CELLS
            self.material[kind].on_one_colour = weak.on_one_colour
            self.material[kind].helpers = sum([2**other for other in weak.unless_opponent_has])
        return None


@hot(inline=True)
def cell_ahead(
    tables: Tables, color: cython.int, cell: cython.int, slant: cython.int
) -> cython.int:
    return tables.sides[color].ahead[cell * SLANTS + slant]
