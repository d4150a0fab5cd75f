# mypy: allow-untyped-decorators, no-warn-return-any
"""Reads a turn in SAN, and makes it."""

from __future__ import annotations

from typing import Any, Final

import cython
from cython.cimports.veldheer.core.shim import CellSet

from veldheer.board.explain import refusals
from veldheer.board.move import Notation
from veldheer.board.san.base import SanBase, own_pieces
from veldheer.board.san.writing import SanWriter
from veldheer.board.span import Span, sign_at, span_of
from veldheer.board.step import NULL_TEXT, is_step, step_texts, unreadable
from veldheer.board.turns import (
    make_room_for_turn,
    require_whole_turn,
    rewind,
    step_refusal,
    try_step,
    try_to_end_turn,
)
from veldheer.core.attacks import is_king_attacked
from veldheer.core.cellset import all_cells, only
from veldheer.core.endings import is_in_check
from veldheer.core.generate import as_written
from veldheer.core.make import castling_right, make_step, unmake_step
from veldheer.core.moves.legal import generate_moves
from veldheer.core.moves.promotions import may_promote
from veldheer.core.position import MOVING, Frame, Position
from veldheer.core.steps import (
    CASTLE,
    EN_PASSANT,
    NO_KIND,
    NO_STEP,
    StepCode,
    step_action,
    step_kind,
    step_origin,
    step_target,
)
from veldheer.core.tables import StateFacts
from veldheer.i18n import Message
from veldheer.rules.definition import Definition
from veldheer.rules.limits import MAX_FILES, MAX_KINDS, MAX_RANKS

# A to Z, and then +A to +Z.
_LETTER_SLOTS: Final = 2 * MAX_KINDS
_POINTS: Final = MAX_RANKS * MAX_FILES

# What a move's text says; -1 where it is silent, or NO_KIND for a piece.
Pattern: Any = cython.struct(
    kind=cython.int,
    file=cython.int,
    rank=cython.int,
    target=cython.int,
    promotion=cython.int,
    wing=cython.int,
)


@cython.final
@cython.cclass
class SanReader(SanBase):
    _kind_lettered: cython.int[_LETTER_SLOTS]
    _width: cython.int
    _height: cython.int
    # By rank * MAX_FILES + file; -1 where the board has no cell.
    _cell_at: cython.int[_POINTS]

    def __init__(self, definition: Definition, notation: Notation, language: str) -> None:
        cell: cython.int
        super().__init__(definition, notation, language)
        self._width, self._height = definition.geometry.width, definition.geometry.height
        for letter in range(_LETTER_SLOTS):
            self._kind_lettered[letter] = NO_KIND
        promoted = {number for kind in definition.kinds for number in kind.promotions}
        for kind in definition.kinds:
            # A pawn's letter is not read, or the Dutch knight's Pf3 would pass for a pawn move.
            if not kind.unlettered or kind.number in promoted:
                letter = ord(kind.letters[language][-1]) - ord("A")
                self._kind_lettered[letter + MAX_KINDS * kind.is_turned] = kind.number
        for cell in range(_POINTS):
            self._cell_at[cell] = -1
        for cell in range(len(definition.geometry.points)):
            self._cell_at[self._ranks[cell] * MAX_FILES + self._files[cell]] = cell

    @cython.cfunc
    @cython.exceptval(-1)
    def play(self, position: Position, san: str) -> cython.int:
        """Make the turn, or raise and leave the position as it was."""
        index: cython.int
        require_whole_turn(position)
        make_room_for_turn(position)
        start: cython.int = position.frame_count
        try:
            for index, text in enumerate(step_texts(san) if "," in san else (san.strip(),)):
                self.play_step(position, text, san, index == 0)
            if not try_to_end_turn(position):
                raise refusals.illegal(san, refusals.step_due(self._notation.definition, position))
        except BaseException:
            rewind(position, start)
            raise
        return 0

    @cython.cfunc
    @cython.exceptval(-1)
    def play_step(
        self, position: Position, text: str, whole: str, is_first: cython.bint
    ) -> cython.int:
        """Make one step of the turn `whole`: a move in SAN, or any step in its own text."""
        pattern: Pattern = Pattern(NO_KIND, -1, -1, -1, NO_KIND, -1)
        text = text.rstrip("#!?").replace("++", "+")
        has_plus: cython.bint = position.tables.turned_kinds != 0 and text.endswith("+")
        # After two bare cells, a + turns the piece over in the games that have such a promotion.
        if not (has_plus and is_step(text)):
            text = text.rstrip("+#!?")
        if self._scan(span_of(text), cython.address(pattern)):
            if is_first or position.status.is_mid_turn:
                make_step(position, self._match(position, pattern, whole))
                if has_plus and is_plus_doubtful(position, position.frame_count - 1):
                    unmake_step(position)
                    raise refusals.doubtful_plus(whole)
                return 0
            raise refusals.illegal(whole, Message("a turn has only one move"))
        if text in ("--", NULL_TEXT):
            raise refusals.illegal(whole, Message("a turn cannot be skipped"))
        text = self._drops.as_step(text)
        if not is_step(text):
            if position.status.phase != MOVING:
                raise unreadable(whole, refusals.step_hint(self._notation.definition, position))
            raise unreadable(
                whole, refusals.san_hint(self._notation.definition, text, self._letters)
            )
        written: StepCode = self._notation.code(text)
        if not try_step(position, written, is_first):
            raise refusals.illegal(whole, step_refusal(position, self._notation, written, is_first))
        return 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def try_move(self, position: Position, text: Span) -> cython.bint:
        """The quick way, for a turn that is just a move; `play` says what is wrong otherwise."""
        pattern: Pattern = Pattern(NO_KIND, -1, -1, -1, NO_KIND, -1)
        if position.tables.has_extra_steps or not self._scan(text, cython.address(pattern)):
            return False
        if self._list_matches(position, pattern) != 1:
            return False
        make_step(position, position.scratch[0])
        return True

    @cython.cfunc
    def try_and_write(self, position: Position, text: Span, writer: SanWriter) -> str:
        """As `try_move`, but gives the move as `writer` spells it, or None. It marks no mate."""
        pattern: Pattern = Pattern(NO_KIND, -1, -1, -1, NO_KIND, -1)
        if position.tables.has_extra_steps or not self._scan(text, cython.address(pattern)):
            return None  # type: ignore[return-value]
        count: cython.int = self._list_candidates(position, pattern)
        if self._keep_matches(position, pattern, count) != 1:
            return None  # type: ignore[return-value]
        step: StepCode = position.scratch[0]
        has_seen_rivals: cython.bint = pattern.kind != NO_KIND and (
            pattern.file < 0 or pattern.kind == self._unlettered
        )
        written: str
        if has_seen_rivals and count == 1:
            written = writer.write_among(position, step, 0)
        else:
            written = writer.write_move(position, step)
        make_step(position, step)
        return written + "+" if is_in_check(position) else written

    @cython.cfunc
    @cython.exceptval(check=False)
    def _scan(self, text: Span, pattern: cython.pointer[Pattern]) -> cython.bint:
        """Read a move from its end: promotion, target, separator, rank, file and piece."""
        rest: cython.pointer[Span] = cython.address(text)
        pattern.wing = _scan_castling(rest)
        if pattern.wing >= 0:
            return True
        if "A" <= _last_sign(rest) <= "Z":
            pattern.promotion = self._scan_kind(rest)
            rest.end -= _last_sign(rest) == "="
            if pattern.promotion == NO_KIND:
                return False
        rank: cython.int = _scan_rank(rest)
        file: cython.int = _scan_file(rest)
        if rank < 0 or file < 0 or self._cell_at[rank * MAX_FILES + file] < 0:
            return False
        pattern.target = self._cell_at[rank * MAX_FILES + file]
        if rest.end > rest.start + 1 and _last_sign(rest) in "x-:":
            rest.end -= 1
        pattern.rank = _scan_rank(rest)
        pattern.file = _scan_file(rest)
        if pattern.file >= self._width or pattern.rank >= self._height:
            return False
        if "A" <= _last_sign(rest) <= "Z":
            pattern.kind = self._scan_kind(rest)
            return pattern.kind != NO_KIND and rest.end == rest.start
        if pattern.file >= 0 and pattern.rank >= 0:
            return rest.end == rest.start
        pattern.kind = self._unlettered
        if pattern.file < 0:
            pattern.file = file
        return rest.end == rest.start and pattern.kind != NO_KIND

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _scan_kind(self, text: cython.pointer[Span]) -> cython.int:
        """Takes a capital off the end, with the + before it if there is one."""
        letter: cython.int = ord(_last_sign(text)) - ord("A")
        is_turned: cython.bint = sign_at(text, text.end - 2) == "+"
        text.end -= 1 + is_turned
        return self._kind_lettered[letter + MAX_KINDS * is_turned]

    @cython.cfunc
    @cython.exceptval(check=False)
    def _list_matches(self, position: Position, pattern: Pattern) -> cython.int:
        """Puts the legal moves that fit in `position.scratch`; returns how many."""
        return self._keep_matches(position, pattern, self._list_candidates(position, pattern))

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _list_candidates(self, position: Position, pattern: Pattern) -> cython.int:
        if position.status.phase != MOVING or position.status.ending:
            return 0
        origins: CellSet = own_pieces(position, pattern.kind)
        if pattern.file >= 0:
            origins &= self._file_cells[pattern.file]
        elif pattern.wing >= 0:
            origins = only(position.army.castlers[position.status.color])
        # Without a piece letter, the text may be castling written as the king's move.
        targets: CellSet = all_cells() if pattern.kind == NO_KIND else only(pattern.target)
        return generate_moves(position, position.scratch, True, origins, targets)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _keep_matches(self, position: Position, pattern: Pattern, count: cython.int) -> cython.int:
        index: cython.int
        matches: cython.int = 0
        for index in range(count):
            if self._fits(position, position.scratch[index], pattern):
                position.scratch[matches] = position.scratch[index]
                matches += 1
        return matches

    @cython.cfunc
    @cython.exceptval(NO_STEP)
    def _match(self, position: Position, pattern: Pattern, whole: str) -> StepCode:
        matches: cython.int = self._list_matches(position, pattern)
        if matches == 1:
            return position.scratch[0]
        definition = self._notation.definition
        if matches > 1:
            cells = [step_origin(position.scratch[index]) for index in range(matches)]
            raise refusals.ambiguous(definition, position, whole, cells)
        if pattern.wing >= 0:
            raise refusals.illegal(whole, refusals.wing_reason(definition, position, pattern.wing))
        reason = refusals.pattern_reason(
            definition,
            position,
            None if pattern.kind == NO_KIND else pattern.kind,
            (pattern.file, pattern.rank),
            pattern.target,
            None if pattern.promotion == NO_KIND else pattern.promotion,
        )
        raise refusals.illegal(whole, reason)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _fits(self, position: Position, move: StepCode, pattern: Pattern) -> cython.bint:
        color: cython.int = position.status.color
        if pattern.wing >= 0:
            return step_action(move) == CASTLE and castling_right(move, color) % 2 == pattern.wing
        if step_action(move) > EN_PASSANT and pattern.kind != NO_KIND:
            return False
        written: StepCode = as_written(position.tables, move, color)
        return (
            pattern.target in (step_target(move), step_target(written))
            and pattern.promotion == step_kind(move)
            and pattern.file in (-1, self._files[step_origin(move)])
            and pattern.rank in (-1, self._ranks[step_origin(move)])
        )


@cython.cfunc
@cython.exceptval(check=False)
def is_plus_doubtful(position: Position, frame: cython.int) -> cython.bint:
    """Whether the move just made gives no check, and could have turned its piece over."""
    choice: cython.int
    made: cython.pointer[Frame] = position.frames + frame
    mover: cython.pointer[StateFacts] = position.tables.states + made.moved
    if step_action(made.step) > EN_PASSANT or step_kind(made.step) != NO_KIND:
        return False
    if not may_promote(mover, step_origin(made.step), step_target(made.step)):
        return False
    for choice in range(mover.promotion_count):
        if position.tables.turned_kinds >> mover.promotions[choice] & 1:
            return not (position.status.ending or is_king_attacked(position, mover.color ^ 1))
    return False


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _last_sign(text: cython.pointer[Span]) -> cython.Py_UCS4:
    return sign_at(text, text.end - 1)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _scan_castling(text: cython.pointer[Span]) -> cython.int:
    """The wing of `O-O` or `0-0-0`, and -1 for other text."""
    index: cython.Py_ssize_t
    ring: cython.Py_UCS4 = _last_sign(text)
    if ring not in "O0" or text.end - text.start not in (3, 5):
        return -1
    for index in range(text.start, text.end - 1, 2):
        if sign_at(text, index) != ring or sign_at(text, index + 1) != "-":
            return -1
    return text.end - text.start == 5


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _scan_rank(text: cython.pointer[Span]) -> cython.int:
    """Takes the rank, counted from 0, off the end; -1 if there is none."""
    if not "0" <= _last_sign(text) <= "9":
        return -1
    number: cython.int = ord(_last_sign(text)) - ord("0")
    tens: cython.Py_UCS4 = sign_at(text, text.end - 2)
    if "1" <= tens <= "9":
        number += 10 * (ord(tens) - ord("0"))
    if not 1 <= number <= MAX_RANKS:
        return -1
    text.end -= 1 + (number >= 10)
    return number - 1


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _scan_file(text: cython.pointer[Span]) -> cython.int:
    file: cython.int = ord(_last_sign(text)) - ord("a")
    if not 0 <= file < MAX_FILES:
        return -1
    text.end -= 1
    return file
