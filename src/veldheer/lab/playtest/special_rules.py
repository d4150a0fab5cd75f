"""Which special rules a definition has, and whether a step uses one."""

from collections.abc import Iterator

from veldheer.board.board import Board, position_of
from veldheer.board.games import loaded_game
from veldheer.board.step import Step
from veldheer.core.setup import Setup, setup_of
from veldheer.i18n import Message
from veldheer.rules.definition import Definition
from veldheer.rules.movement import JUMP, SCREEN, Movement
from veldheer.rules.pieces import Figure
from veldheer.workshop.findings.travel import travels

RULE_NAMES = {
    "capture": Message("A capture"),
    "check": Message("A check"),
    "promotion": Message("A promotion"),
    "declined_promotion": Message("A promotion is declined"),
    "castling": Message("Castling"),
    "en_passant": Message("A capture en passant"),
    "jump": Message("A jump over a piece"),
    "screen": Message("A move over exactly one piece"),
    "shelter": Message("A shelter bars a capture"),
    "return": Message("Captured pieces return"),
    "put_back": Message("A piece is put back"),
    "give_back": Message("A piece is given back"),
    "drop": Message("A piece is dropped"),
    "rotation": Message("A rotation"),
    "half_rotation": Message("A half rotation"),
    "blocking": Message("A piece is blocked"),
    "release": Message("A blocked piece is released"),
    "declaration": Message("A win is declared"),
}


def rules_in(start: Board) -> list[str]:
    definition = loaded_game(start.rules).definition
    kinds, rotation = definition.kinds, definition.rotation
    has = {
        "capture": True,
        "check": definition.ending.has_mate,
        "promotion": any(kind.promotions for kind in kinds),
        "declined_promotion": any(kind.promotion_is_optional for kind in kinds),
        "castling": definition.castling,
        "en_passant": _has_en_passant(definition, start),
        "jump": _has_jumps(definition),
        "screen": any(move.over == SCREEN for move in _movements(definition)),
        "shelter": any(figure.shelters for figure in _figures(definition)),
        "return": definition.returning,
        "put_back": definition.put_back,
        "give_back": definition.give_back,
        "drop": definition.drop,
        "rotation": rotation,
        "half_rotation": rotation and any(rotation.half_zone),
        "blocking": any(kind.blockable for kind in kinds),
        "release": rotation and rotation.release,
        "declaration": definition.ending.declaration,
    }
    return [rule for rule in RULE_NAMES if has[rule]]


def _has_en_passant(definition: Definition, start: Board) -> bool:
    """It takes such a piece on each side."""
    kinds = [kind for kind in definition.kinds if kind.en_passant]
    return bool(kinds) and all(
        any(map(side.has, kinds)) for side in travels(definition, setup_of(position_of(start)))
    )


def _has_jumps(definition: Definition) -> bool:
    return any(move.over == JUMP and move.farthest > 1 for move in _movements(definition))


def _movements(definition: Definition) -> list[Movement]:
    movements = [movement for kind in definition.kinds for movement in kind.movements]
    if any(kind.moves_as_figure for kind in definition.kinds):
        movements += [movement for figure in _figures(definition) for movement in figure.movements]
    return movements


def _figures(definition: Definition) -> list[Figure]:
    return [definition.figures[code] for code in set(definition.geometry.figures) if code]


class RuleWatcher:
    """Tells from the positions around a step which rules it used."""

    def __init__(self, definition: Definition) -> None:
        self._definition, self._geometry = definition, definition.geometry
        self._states = definition.states
        self._has_jumps = _has_jumps(definition)
        self._shelters = [
            (cell, figure.shelters)
            for cell in range(len(self._geometry.names))
            if (figure := definition.figure_on(cell)) and figure.shelters
        ]

    def used_by(self, step: Step, before: Setup, after: Setup, *, is_first: bool) -> Iterator[str]:
        if step.action == "move":
            yield from self._move(step, before, after)
        elif step.action == "rotate":
            yield from self._rotation(step, before, after)
        elif step.action == "give":
            yield "give_back"
        elif step.action == "declare":
            yield "declaration"
        elif step.action == "place" and self._definition.drop:
            yield "drop"
        # A piece that was given back is placed before the move.
        elif step.action == "place" and not is_first:
            yield "put_back"

    def _move(self, step: Step, before: Setup, after: Setup) -> Iterator[str]:
        numbers = self._geometry.cell_named
        origin, target = numbers[step.from_cell or ""], numbers[step.cell or ""]
        reach = self._definition.reach[before.cells[origin]][origin]
        victim = self._states.get(before.cells[target])
        if (victim and victim.color == before.color) or not reach.targets >> target & 1:
            yield "castling"
            return
        if step.piece:
            yield "promotion"
        elif self._states[before.cells[origin]].kind.may_promote(before.color, origin, target):
            yield "declined_promotion"
        if victim:
            yield "capture"
            if self._definition.returning and after.cells.count(0) <= before.cells.count(0):
                yield "return"
        elif target == before.en_passant and after.cells.count(0) > before.cells.count(0):
            yield from ("capture", "en_passant")
        if (reach.leap_captures if victim else reach.leap_moves) >> target & 1:
            if self._has_jumps and self._passed(before, origin, target):
                yield "jump"
        elif (reach.screen_captures if victim else reach.screen_moves) >> target & 1:
            yield from ["screen"] * bool(self._passed(before, origin, target))

    def _rotation(self, step: Step, before: Setup, after: Setup) -> Iterator[str]:
        cell = self._geometry.cell_named[step.cell or ""]
        old, new = self._states[before.cells[cell]], self._states[after.cells[cell]]
        if old.color != before.color:
            yield "release"
            return
        yield "rotation"
        if (new.facing - old.facing) % 8 == 4:
            yield "half_rotation"
        if new.is_blocked and not old.is_blocked:
            yield "blocking"

    def is_capture_barred(self, setup: Setup) -> bool:
        """Whether the side to move could capture a piece, but for the figure that shelters it."""
        for target, kinds in self._shelters:
            victim = self._states.get(setup.cells[target])
            is_sheltered = victim and victim.color != setup.color and victim.kind.number in kinds
            if is_sheltered and self._is_reached(setup, target):
                return True
        return False

    def _is_reached(self, setup: Setup, target: int) -> bool:
        for origin, number in enumerate(setup.cells):
            if not number or self._states[number].color != setup.color:
                continue
            reach = self._definition.reach[number][origin]
            if reach.leap_captures >> target & 1:
                return True
            for passed, cells in enumerate((reach.slide_captures, reach.screen_captures)):
                if cells >> target & 1 and self._passed(setup, origin, target) == passed:
                    return True
        return False

    def _passed(self, setup: Setup, origin: int, target: int) -> int:
        return sum(1 for cell in self._geometry.between(origin, target) if setup.cells[cell])
