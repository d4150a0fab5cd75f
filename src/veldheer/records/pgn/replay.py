# mypy: allow-untyped-decorators, no-warn-return-any
"""Plays a scanned game's tokens on a board, and builds its tree."""

from typing import Any

import cython

from veldheer.board.board import Board, position_of
from veldheer.board.move import Move
from veldheer.board.san.reading import SanReader, is_plus_doubtful
from veldheer.board.san.writing import SanWriter
from veldheer.board.span import Span, sign_at
from veldheer.board.turns import make_room_for_turn, rewind, turn_between, turn_start
from veldheer.core.changes import has_captured
from veldheer.core.endings import game_end, is_in_check
from veldheer.core.position import Position
from veldheer.core.steps import EN_PASSANT, MOVE, step_action, step_origin
from veldheer.core.tables import EMPTY, NOBODY
from veldheer.errors import MoveError
from veldheer.i18n import Message, Phrase, quoted
from veldheer.records import wording
from veldheer.records.fault import RecordFault
from veldheer.records.limits import MAX_WARNINGS
from veldheer.records.node import GameNode, attach_node
from veldheer.records.pgn import dialect, plus_sign
from veldheer.records.pgn.comment_text import comment_as_read
from veldheer.records.pgn.scanner import Scan
from veldheer.records.pgn.tokens import (
    CLOSE,
    COMMENT,
    JUNK,
    MOVE_WORD,
    NAG,
    NULL_WORD,
    NUMBER,
    OPEN,
    SAYS_EN_PASSANT,
    SAYS_MATE,
    Token,
)


@cython.final
@cython.no_gc
@cython.cclass
class Replay:
    """Raises RecordFault at the first token that cannot be played.

    Without a `root`, the game is only checked. `speller(board, word)` plays a word in place of
    `san`, for records with odd spelling. With `writer`, each node gets its SAN.
    """

    # On it, the main line is played when the replay is done.
    board = cython.declare(Board, visibility="readonly")
    warnings = cython.declare(list, visibility="readonly")
    # Where the move numbers first stop following the moves, or -1.
    misnumbered_at = cython.declare(cython.Py_ssize_t, visibility="readonly")

    _position: Position
    _san: SanReader
    _speller: Any
    writer: SanWriter
    _node: GameNode
    _offset: cython.Py_ssize_t
    # Where the line under way starts, and for each line around it: that, its last move and node.
    _line_start: cython.int
    _outer_lines: list[Any]
    # What comes before the next move, where nothing was played just before it.
    _is_after_move: cython.bint
    _pending_comments: list[str]
    _pending_nags: list[int]
    # The count may start at 0, and after a FEN anywhere; the first number says where.
    _has_number_shift: cython.bint
    _number_shift: cython.longlong
    _scan: Scan
    # Whether a + promotes where it can, and whether the game has shown that it is no check.
    _plus_promotes: cython.bint
    _omits_checks: cython.bint
    # The warning for the first + that both promotes and checks.
    _plus_doubt: Any

    @cython.cfunc
    def run(self, scan: Scan, board: Board, san: SanReader, speller: Any, root: Any) -> cython.void:
        index: cython.int
        self._scan, self._san, self._speller, self._node = scan, san, speller, root
        self.board, self._position = board, position_of(board)
        self.warnings, self._outer_lines, self.misnumbered_at = [], [], -1
        self._pending_comments, self._pending_nags = [], []
        self._has_number_shift = not (scan.has_setup_tags and "FEN" in scan.tags)
        if self._position.tables.turned_kinds and scan.token_count and not scan.is_plus_a_check:
            tag_text = scan.text[scan.first : scan.tokens[0].start]
            self._plus_promotes = plus_sign.may_mean_promotion(tag_text, scan.move_words())
        for index in range(scan.token_count):
            token: Token = scan.tokens[index]
            self._offset = token.start
            if token.kind in (MOVE_WORD, NULL_WORD):
                if token.end != 0 or speller is None or not self._play_parted(token):
                    self._play(token)
            elif token.kind == NUMBER:
                self._check_number(token.value)
            else:
                self._take(token)
        self._end_line()
        if self._plus_doubt is not None and not self._omits_checks:
            self.warnings.append(self._plus_doubt)

    @cython.cfunc
    def _take(self, token: Token) -> cython.void:
        if token.kind == OPEN:
            self._open()
        elif token.kind == CLOSE:
            self._close()
        elif token.kind == COMMENT and self._node is not None:
            self._pending_comments.append(self._scan.word(token))
        elif token.kind == NAG and self._node is not None:
            if self._position.frame_count > self._line_start:
                self._node.nags.add(token.value)
            else:
                self._pending_nags.append(token.value)
        elif token.kind == SAYS_MATE:
            # A race to a goal gets this sign even if it ends level.
            is_raced: cython.bint = self._position.tables.has_goals and self.board.is_game_over()
            if game_end(self._position, False).winner == NOBODY and not is_raced:
                word = quoted(self._scan.word(token))
                self._warn(Message("{text} is written, but there is no mate", text=word))
        elif token.kind == SAYS_EN_PASSANT and self._last_action() != EN_PASSANT:
            word = quoted(self._scan.word(token))
            self._warn(Message("{text} is written, but this is not en passant", text=word))
        elif token.kind == JUNK:
            cause = wording.unknown_word(self.board, self._scan.word(token))
            raise RecordFault(self._offset, cause)

    @cython.cfunc
    def _play_parted(self, token: Token) -> cython.bint:
        """`e4 - e5` is one move if the mover has a piece on e4, and otherwise a move each."""
        parts = dialect.parted_moves(self._scan.word(token))
        if parts is None or parts[1] not in self.board.rules.cells:
            return False
        piece = self.board.piece_at(parts[1])
        if piece and piece.color == self.board.turn:
            return False
        self._play(self._scan.move_token(token.start, parts[0]))
        self._play(self._scan.move_token(token.start, parts[2]))
        return True

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _is_before_turning_sign(self, end: cython.Py_ssize_t) -> cython.bint:
        """The scanner takes every + after a move for a check, but in `c7c8+` it may promote."""
        return self._position.tables.turned_kinds != 0 and self._scan._sign(end) == "+"

    @cython.cfunc
    def _play_word(self, token: Token) -> cython.void:
        word = self._scan.word(token)
        end: cython.Py_ssize_t = token.start + len(word)
        try:
            if token.kind == NULL_WORD:
                self.board.push_null()
            elif self._is_before_turning_sign(end) and dialect.ends_bare(word):
                self._san.play(self._position, word + "+")
            elif not (self._plus_promotes and self._is_plus(end) and self._try_to_promote(word)):
                self._spell(word)
        except MoveError as error:
            raise RecordFault(self._offset, wording.refused_move(self.board, word, error)) from None

    @cython.cfunc
    def _spell(self, word: str) -> cython.void:
        if self._speller is None:
            self._san.play(self._position, word)
        else:
            self._speller(self.board, word)

    @cython.cfunc
    def _is_plus(self, at: cython.Py_ssize_t) -> cython.bint:
        """A + of its own, and not the start of a sign such as `+-`."""
        return self._scan._sign(at) == "+" and self._scan._sign(at + 1) not in "-=/"

    @cython.cfunc
    def _try_to_promote(self, word: str) -> cython.bint:
        try:
            self._spell(plus_sign.promoting(word))
        except MoveError:
            return False
        if not is_in_check(self._position):
            self._omits_checks = True
        elif self._plus_doubt is None:
            self._plus_doubt = RecordFault(self._offset, plus_sign.doubt(word))
        return True

    @cython.cfunc
    @cython.exceptval(-1)
    def _play(self, token: Token) -> cython.int:
        start: cython.int = self._position.frame_count
        text: Span = Span(self._scan.span.data, self._scan.span.kind, token.start, token.end)
        make_room_for_turn(self._position)
        is_plain: cython.bint = token.end != 0 and self._speller is None
        is_quick: cython.bint = is_plain and not self._is_before_turning_sign(token.end)
        written: Any = None
        if is_quick and self.writer is not None:
            written = self._san.try_and_write(self._position, text, self.writer)
        if written is None and not (is_quick and self._san.try_move(self._position, text)):
            self._play_word(token)
        if (
            not has_captured(self._position, start)
            and step_action(self._position.frames[start].step) == MOVE
            and (not is_plain or sign_at(cython.address(text), token.end - 3) == "x")
            and dialect.says_capture(self._scan.word(token))
            and not self._has_swapped(start)
        ):
            word = self._scan.word(token)
            self._warn(Message("{move} is written as a capture, but takes nothing", move=word))
        if self._position.tables.turned_kinds:
            self._check_plus(token, start)
        if self._node is not None:
            self._add_node(start)
            self._node._san = written
            if written is None:
                self._write_last_turn()
        return 0

    @cython.cfunc
    @cython.exceptval(-1)
    def _write_last_turn(self) -> cython.int:
        if self.writer is not None:
            start: cython.int = turn_start(self._position, self._position.frame_count)
            is_null: cython.bint = not self._node._move
            self._node._san = "--" if is_null else self.writer.rewrite_turn(self._position, start)
        return 0

    @cython.cfunc
    def _end_line(self) -> cython.void:
        self._flush()
        if self._position.frame_count > self._line_start:
            # Again, since a line's last turn may be mate.
            self._write_last_turn()

    @cython.cfunc
    @cython.exceptval(check=False)
    def _has_swapped(self, frame: cython.int) -> cython.bint:
        """A capture by changing places removes nothing, but leaves a piece where it began."""
        origin: cython.int = step_origin(self._position.frames[frame].step)
        return self._position.tables.swaps and self._position.army.at[origin] != EMPTY

    @cython.cfunc
    def _check_plus(self, token: Token, start: cython.int) -> cython.void:
        word = self._scan.word(token)
        end: cython.Py_ssize_t = token.start + len(word)
        if self._plus_promotes and self._scan._sign(end) not in "+#":
            self._omits_checks |= is_in_check(self._position)
        elif self._is_plus(end) and "," not in word and is_plus_doubtful(self._position, start):
            self._warn(Message("{move}+ gives no check, and is read as not promoting", move=word))

    @cython.cfunc
    def _add_node(self, start: cython.int) -> cython.void:
        # The first comment of a game is the game's own.
        if self._pending_comments and (self._is_after_move or not (start or self._outer_lines)):
            self._flush_comments()
        move: Move = turn_between(
            self._position, self.board._notation, start, self._position.frame_count
        )
        self._node = attach_node(self._node, move)
        self._is_after_move = True
        if self._pending_comments:
            self._node._starting_comment = comment_as_read(None, self._pending_comments)
            self._pending_comments = []
        if self._pending_nags:
            self._flush()

    @cython.cfunc
    def _flush_comments(self) -> cython.void:
        self._node._comment = comment_as_read(self._node._comment, self._pending_comments)
        self._pending_comments = []

    @cython.cfunc
    def _flush(self) -> cython.void:
        """No move follows, so what was pending goes with the node that the line has reached."""
        if self._pending_comments:
            self._flush_comments()
        if self._pending_nags:
            self._node.nags.update(self._pending_nags)
            self._pending_nags = []

    @cython.cfunc
    def _open(self) -> cython.void:
        if self._position.frame_count == self._line_start:
            raise RecordFault(self._offset, Message("a variation must follow the move it replaces"))
        self._flush()
        self._outer_lines.append((self._line_start, self.board.pop(), self._node))
        self._line_start, self._is_after_move = self._position.frame_count, False
        if self._node is not None:
            self._node = self._node._parent

    @cython.cfunc
    def _close(self) -> cython.void:
        if self._position.frame_count > self._line_start:
            self._end_line()
        rewind(self._position, self._line_start)
        self._line_start, move, self._node = self._outer_lines.pop()
        self.board.push(move)
        self._is_after_move = False

    @cython.cfunc
    def _last_action(self) -> cython.int:
        end: cython.int = self._position.frame_count
        return (
            step_action(self._position.frames[turn_start(self._position, end)].step) if end else 0
        )

    @cython.cfunc
    @cython.exceptval(-1)
    def _check_number(self, written: cython.longlong) -> cython.int:
        """A wrong number often means a missing move."""
        number: cython.longlong = abs(written)
        if written < 0 and self._position.status.color == 0 and self.misnumbered_at < 0:
            self.misnumbered_at = self._offset
            self._warn(Message("{number}... is for Black, but it is White's move", number=number))
        actual: cython.longlong = (
            self.board._first_ply + self._position.status.turn_count
        ) // 2 + 1
        if not self._has_number_shift or (number == 0 and self._position.frame_count == 0):
            self._has_number_shift, self._number_shift = True, number - actual
        expected: cython.longlong = actual + self._number_shift
        if number != expected and self.misnumbered_at < 0:
            self.misnumbered_at = self._offset
            self._warn(
                Message(
                    "move {expected} is numbered {number}; is a move missing?",
                    expected=expected,
                    number=number,
                )
            )
        return 0

    @cython.cfunc
    def _warn(self, cause: Phrase) -> cython.void:
        if len(self.warnings) < MAX_WARNINGS:
            self.warnings.append(RecordFault(self._offset, cause))
