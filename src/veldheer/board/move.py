# mypy: allow-untyped-decorators, no-warn-return-any
"""A whole turn, and the translation between a game's step codes and their text."""

from __future__ import annotations

from typing import Any

import cython

from veldheer.board.step import NULL_TEXT, Step, Text, unreadable
from veldheer.board.turn_text import allow_promotions, require_possible_turn, turn_steps
from veldheer.core.steps import (
    DECLARE,
    END,
    GIVE,
    MOVE,
    NO_KIND,
    NULL_TURN,
    OTHER_SIDE,
    PLACE,
    ROTATE,
    StepCode,
    bare_code,
    step_action,
    step_code,
    step_facing,
    step_kind,
    step_origin,
    step_target,
)
from veldheer.errors import wrong_type
from veldheer.i18n import Message
from veldheer.rules.definition import Definition
from veldheer.rules.limits import MAX_CELLS, MAX_TURN_STEPS
from veldheer.rules.pieces import TURNED

_ACTION_CODES = {
    "move": MOVE,
    "rotate": ROTATE,
    "place": PLACE,
    "give": GIVE,
    "declare": DECLARE,
    "end": END,
}


@cython.final
@cython.cclass
class Notation:
    """Its codes are always those of steps as written, which mean the same in any position."""

    definition: Any
    _steps: dict[int, Any]
    _codes: dict[str, int]
    # One-step turns are made once and shared, so that listing legal moves allocates little.
    _moves: dict[int, Any]
    # The same, for codes that are no more than two cells.
    _plain_moves: list[Any]

    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        allow_promotions(definition)
        self._steps, self._codes, self._moves = {}, {}, {}
        self._plain_moves = [None] * (MAX_CELLS * len(definition.geometry.names))

    @cython.ccall
    def step(self, code: StepCode) -> Any:
        step = self._steps.get(code)
        if step is None:
            step = self._steps[code] = Step(self._text(code))
        return step

    @cython.cfunc
    def _text(self, code: StepCode) -> str:
        names = self.definition.geometry.names
        action: cython.int = step_action(code)
        letter = TURNED if step_kind(code) == OTHER_SIDE else ""
        if step_kind(code) < OTHER_SIDE:
            letter = self.definition.kinds[step_kind(code)].letter
        cell = names[step_target(code)]
        facing = f"={step_facing(code)}" if self.definition.has_facings else ""
        if action == MOVE:
            return f"{names[step_origin(code)]}{cell}{letter.lower()}"
        if action == ROTATE:
            return f"{cell}{facing}"
        if action == PLACE:
            return f"{letter}@{cell}{facing}"
        if action == GIVE:
            return f"give:{letter}"
        return "win" if action == DECLARE else "end"

    @cython.ccall
    def code(self, text: object) -> StepCode:
        """Raises InvalidMoveError if this game has no such cell or piece."""
        code = self._codes.get(str(text))
        if code is None:
            code = self._codes[str(text)] = self._read(Step(str(text)))
        return code

    @cython.cfunc
    def _read(self, step: Any) -> StepCode:
        cells = self.definition.geometry.cell_named
        for name in (step.from_cell, step.cell):
            if name and name not in cells:
                raise unreadable(step, Message("the board has no cell {cell}", cell=name))
        kind: cython.int = self._kind_in(step)
        if step.facing is not None and not self.definition.has_facings:
            raise unreadable(step, Message("pieces do not rotate in this game"))
        if step.facing is None and step.action == "place" and self.definition.has_facings:
            raise unreadable(step, Message("add the facing: an = and a number from 0 to 7"))
        target: cython.int = cells.get(step.cell, 0)
        origin: cython.int = cells.get(step.from_cell, target)
        return step_code(_ACTION_CODES[step.action], origin, target, kind, step.facing or 0)

    @cython.cfunc
    def _kind_in(self, step: Any) -> cython.int:
        if step.piece is None:
            return NO_KIND
        if step.piece in self.definition.kind_lettered:
            return self.definition.kind_lettered[step.piece].number
        if step.piece != TURNED:
            raise unreadable(step, Message("this game has no piece {letter}", letter=step.piece))
        if not self.definition.has_turned_kinds:
            raise unreadable(step, Message("in this game a turn's text has no +"))
        return OTHER_SIDE

    @cython.cfunc
    @cython.inline
    @cython.boundscheck(False)
    @cython.wraparound(False)
    def single_move(self, code: StepCode) -> Move:
        if code < MAX_CELLS * MAX_CELLS:
            move = self._plain_moves[code]
            if move is not None:
                return cython.cast(Move, move)
        return self._shared_move(code)

    @cython.cfunc
    def _shared_move(self, code: StepCode) -> Move:
        if code not in self._moves:
            self._moves[code] = self.move(cython.address(code), 1)
            if code < MAX_CELLS * MAX_CELLS:
                self._plain_moves[code] = self._moves[code]
        return self._moves[code]

    @cython.cfunc
    def move(self, codes: cython.pointer[StepCode], length: cython.int) -> Move:
        index: cython.int
        move: Move = Move.__new__(Move)
        move._notation = self
        for index in range(length):
            if codes[index] not in (bare_code(END), bare_code(NULL_TURN)):
                move._codes[move._length] = codes[index]
                move._length += 1
        return move


@cython.final
@cython.cclass
class Move:
    """A whole turn. Moves with the same text are equal, whichever board they come from."""

    # A move made by a board has its codes, and gets its text when asked; a parsed one has text.
    _notation: Notation
    _codes: StepCode[MAX_TURN_STEPS]
    _length: cython.int
    _text: Any

    def __init__(self, uci: Text) -> None:
        if self._text is not None or self._notation is not None:
            raise TypeError("a Move cannot be changed")
        steps = turn_steps(uci)
        require_possible_turn(steps)
        self._text = ",".join(steps) or NULL_TEXT

    @staticmethod
    def from_uci(uci: Text) -> Move:
        return Move(uci)

    @staticmethod
    def null() -> Move:
        return Move(NULL_TEXT)

    def uci(self) -> str:
        """The steps in order, joined by commas: `e2e4`, `d2d3,d3=1`."""
        if self._text is None:
            steps = [self._notation.step(self._codes[index]) for index in range(self._length)]
            self._text = ",".join(steps) or NULL_TEXT
        return str(self._text)

    @property
    def steps(self) -> tuple[Step, ...]:
        """Without the `end` that declines the rest of a turn."""
        return tuple(map(Step, self.uci().split(","))) if self else ()

    @property
    def from_cell(self) -> str | None:
        return self._main_part("from_cell")

    @property
    def to_cell(self) -> str | None:
        return self._main_part("cell") or self._drop_part("cell")

    @property
    def promotion(self) -> str | None:
        return self._main_part("piece")

    @property
    def drop(self) -> str | None:
        """The letter of the piece that is placed instead of a move."""
        return self._drop_part("piece")

    def _drop_part(self, part: str) -> Any:
        steps = self.steps
        return getattr(steps[0], part) if [step.action for step in steps] == ["place"] else None

    def _main_part(self, part: str) -> Any:
        return next((getattr(step, part) for step in self.steps if step.action == "move"), None)

    def __bool__(self) -> bool:
        return self._length > 0 or self.uci() != NULL_TEXT

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move):
            # Another library's move would otherwise differ from every move, unnoticed.
            if hasattr(other, "from_square"):
                raise _not_a_move(other)
            return NotImplemented
        return self is other or self.uci() == other.uci()

    def __hash__(self) -> int:
        return hash(self.uci())

    def __str__(self) -> str:
        return self.uci()

    def __repr__(self) -> str:
        return f"Move.from_uci({self.uci()!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        # Another process may not have loaded the game that this promotion belongs to.
        return unchecked_move, (self.uci(),)


def unchecked_move(uci: Text) -> Move:
    """Perhaps no turn of any game. For text that a board will judge, which can say more of why."""
    move: Move = Move.__new__(Move)
    move._text = ",".join(turn_steps(uci)) or NULL_TEXT
    return move


@cython.cfunc
@cython.inline
def as_move(given: Any) -> Move:
    """From a move or its text."""
    if isinstance(given, Move):
        return given
    if isinstance(given, str):
        return unchecked_move(given)
    raise _not_a_move(given)


def _not_a_move(given: object) -> TypeError:
    return wrong_type(given, "a veldheer.Move or its text, such as 'e2e4'")


@cython.cfunc
@cython.exceptval(-1)
def written_codes(notation: Notation, move: Move, codes: cython.pointer[StepCode]) -> cython.int:
    """Put the move's steps, as this game numbers them, in `codes`; returns how many."""
    index: cython.int
    if move._notation is notation:
        for index in range(move._length):
            codes[index] = move._codes[index]
        return move._length
    texts = move.uci().split(",")[:MAX_TURN_STEPS] if move else []
    for index, text in enumerate(texts):
        codes[index] = notation.code(text)
    return len(texts)
