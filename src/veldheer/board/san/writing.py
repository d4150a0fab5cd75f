# mypy: allow-untyped-decorators, no-warn-return-any
"""Writes a turn in SAN."""

from __future__ import annotations

from typing import Any

import cython
from cython.cimports.veldheer.core.shim import CellSet

from veldheer.board.move import Move, Notation
from veldheer.board.san.base import SanBase, own_pieces
from veldheer.board.turns import (
    make_room_for_turn,
    play_turn,
    require_whole_turn,
    rewind,
)
from veldheer.core.cellset import only
from veldheer.core.endings import end_without_steps, is_in_check
from veldheer.core.generate import has_legal_step
from veldheer.core.make import castling_right, make_step, victim_cell
from veldheer.core.moves.legal import generate_moves
from veldheer.core.position import MOVING, Position
from veldheer.core.steps import (
    CASTLE,
    DECLARE,
    END,
    MOVE,
    NO_KIND,
    NULL_TURN,
    StepCode,
    step_action,
    step_kind,
    step_origin,
    step_target,
)
from veldheer.core.tables import EMPTY, NOBODY
from veldheer.rules.definition import Definition


@cython.final
@cython.cclass
class SanWriter(SanBase):
    _names: list[str]
    # Moves such as `Nf3` and `Nxf3` are spelled once. By kind, capture and target.
    _short_texts: list[Any]

    def __init__(self, definition: Definition, notation: Notation, language: str) -> None:
        super().__init__(definition, notation, language)
        self._names = definition.geometry.names
        self._short_texts = [None] * (2 * len(definition.kinds) * len(self._names))

    @cython.cfunc
    def rewrite_turn(self, position: Position, start: cython.int) -> str:
        """The SAN of the turn just made from frame `start`. It is taken back and made again."""
        step: StepCode
        steps = [position.frames[frame].step for frame in range(start, position.frame_count)]
        rewind(position, start)
        texts = []
        for step in steps:
            if step_action(step) == NULL_TURN:
                texts.append("--")
            elif step_action(step) <= CASTLE:
                texts.append(self.write_move(position, step))
            elif step_action(step) != END:
                texts.append(self._drops.as_san(self._notation.step(step)))
            make_step(position, step)
            if step_action(step) == DECLARE:
                return str(texts[0])
        return ",".join(texts) + _check_mark(position, True)

    @cython.cfunc
    def play_and_write(self, position: Position, move: Move, is_last: cython.bint) -> str:
        """Make a turn of a line, and give its SAN. One that is just a move is made only once.

        Only a line's last turn can be mate, which spares the others a count of the replies.
        """
        index: cython.int
        require_whole_turn(position)
        make_room_for_turn(position)
        is_one_step: cython.bint = move._notation is self._notation and move._length == 1
        is_usual: cython.bint = not (position.tables.has_extra_steps or position.status.ending)
        if is_one_step and is_usual and step_action(move._codes[0]) == MOVE:
            step: StepCode = move._codes[0]
            count: cython.int = self._list_rivals(position, step)
            for index in range(count):
                if position.scratch[index] == step:
                    text: str = self.write_among(position, step, count)
                    make_step(position, step)
                    return text + _check_mark(position, is_last)
        start: cython.int = position.frame_count
        play_turn(position, self._notation, move, True)
        return self.rewrite_turn(position, start)

    @cython.cfunc
    def write_move(self, position: Position, move: StepCode) -> str:
        if step_action(move) == CASTLE:
            return "O-O-O" if castling_right(move, position.status.color) % 2 else "O-O"
        return self.write_among(position, move, self._list_rivals(position, move))

    @cython.cfunc
    @cython.exceptval(check=False)
    def _list_rivals(self, position: Position, move: StepCode) -> cython.int:
        """Puts the legal moves of its kind of piece to its target in `position.scratch`."""
        mover: cython.int = position.army.at[step_origin(move)]
        if mover == EMPTY or position.status.phase != MOVING:
            return 0
        kind: cython.int = position.tables.states[mover].kind
        pieces: CellSet = own_pieces(position, kind)
        if kind == self._unlettered:
            # A pawn that changes its file always names it.
            pieces &= self._file_cells[self._files[step_origin(move)]]
        return generate_moves(position, position.scratch, True, pieces, only(step_target(move)))

    @cython.cfunc
    def write_among(self, position: Position, move: StepCode, count: cython.int) -> str:
        """`count` is what `_list_rivals` gave."""
        index: cython.int
        origin: cython.int = step_origin(move)
        target: cython.int = step_target(move)
        kind: cython.int = position.tables.states[position.army.at[origin]].kind
        captures: cython.bint = position.army.at[victim_cell(position, move)] != EMPTY

        needs_file: cython.bint = kind == self._unlettered and (
            captures or self._files[origin] != self._files[target]
        )
        shares_file: cython.bint = False
        shares_rank: cython.bint = False
        has_rival: cython.bint = False
        for index in range(count):
            rival: cython.int = step_origin(position.scratch[index])
            if rival != origin:
                has_rival = True
                shares_file |= self._files[rival] == self._files[origin]
                shares_rank |= self._ranks[rival] == self._ranks[origin]
        if has_rival and kind != self._unlettered:
            needs_file = shares_rank or not shares_file
        # A pawn's move that began with a rank, as 3e4, would be read as a move number.
        needs_file |= shares_file and kind == self._unlettered

        is_short: cython.bint = not (needs_file or shares_file) and step_kind(move) == NO_KIND
        slot: cython.int = (2 * kind + captures) * position.tables.cell_count + target
        if is_short and self._short_texts[slot] is not None:
            return self._short_texts[slot]
        text = "" if kind == self._unlettered else self._letters[kind]
        if needs_file:
            text += self._names[origin][0]
        if shares_file:
            text += self._names[origin][1:]
        text += ("x" if captures else "") + self._names[target]
        if is_short:
            self._short_texts[slot] = text
        return text if step_kind(move) == NO_KIND else f"{text}={self._letters[step_kind(move)]}"


@cython.cfunc
def _check_mark(position: Position, may_be_mate: cython.bint) -> str:
    if (
        may_be_mate
        and not has_legal_step(position)
        and end_without_steps(position).winner != NOBODY
    ):
        return "#"
    return "+" if is_in_check(position) else ""
