# mypy: allow-untyped-decorators, no-warn-return-any
"""Writes a game as PGN in the standard's export form."""

import sys
from collections.abc import Iterable
from typing import Any, Final

import cython

from veldheer.board.board import Board, position_of
from veldheer.board.move import Move
from veldheer.board.san.writing import SanWriter
from veldheer.board.step import Text
from veldheer.errors import LimitError
from veldheer.i18n import Message
from veldheer.records import comments
from veldheer.records.limits import (
    MAX_GAME_SIZE,
    MAX_NAG,
    MAX_NESTING,
    MAX_TAGS,
    MAX_TEXT,
    MAX_TURNS,
)
from veldheer.records.node import GameNode
from veldheer.records.pgn import tag_text
from veldheer.records.pgn.comment_text import comment_as_written
from veldheer.records.pgn.lines import LINE_LENGTH, LineFiller
from veldheer.records.pgn.tokens import SETUP_TAGS

_KEPT_NUMBERS: Final = 512
_number_texts = cython.declare(list, [None] * _KEPT_NUMBERS)


def write_pgn(root: GameNode, tags: dict[str, str]) -> str:
    """Refuses a game that could not be read back."""
    roster: dict[str, str] = tag_text.ROSTER
    if len(tags) > MAX_TAGS and len(tags.items() - roster.items()) > MAX_TAGS:
        raise _too_large()
    parts = [_tag_line(name, tags.get(name, unknown)) for name, unknown in roster.items()]
    for name in sorted([name for name in tags if name not in roster]):
        parts.append(_tag_line(name, tags[name]))
    parts.append("\n")
    movetext: _Movetext = _Movetext(root, "en", parts, LINE_LENGTH, True)
    movetext.add_opening_notes(root)
    movetext.add_tree(root._first, root._others, True)
    text = movetext.finish(tags.get("Result", "*"))
    if len(text) > MAX_GAME_SIZE:
        raise _too_large()
    return text


def write_move_list(root: GameNode, tags: dict[str, str], language: Text) -> str:
    """The main line alone, below the tags that a reader needs to set the board up."""
    parts = [_tag_line(name, tags[name]) for name in SETUP_TAGS if name in tags]
    movetext: _Movetext = _Movetext(root, language, parts, LINE_LENGTH, False)
    movetext.add_tree(root._first, None, False)
    return movetext.finish(tags.get("Result", "*"))


def one_line_movetext(parent: GameNode, first: GameNode | None, has_variations: bool) -> str:
    """The turns from `first` on, with their comments."""
    parts: list[str] = []
    movetext: _Movetext = _Movetext(parent, "en", parts, sys.maxsize // 2, True)
    movetext.add_tree(first, None, has_variations)
    return "".join(parts)


def play_and_spell(board: Board, moves: Iterable[Move], language: Text) -> list[str]:
    """Plays the turns on this board, and gives the SAN of each."""
    san: SanWriter = board._san_writer(language)
    line = list(moves)
    return [
        _spelled_turn(board, san, move, count == len(line)) for count, move in enumerate(line, 1)
    ]


@cython.cfunc
def _spelled_turn(board: Board, san: SanWriter, move: Move, is_last: cython.bint) -> str:
    if move._length == 0 and not move:
        board.push_null()
        return "--"
    return san.play_and_write(position_of(board), move, is_last)


@cython.cfunc
def _number_text(ply: cython.longlong) -> str:
    """`12. ` or `12... `."""
    if 0 <= ply < _KEPT_NUMBERS and _number_texts[ply] is not None:
        return _number_texts[ply]
    text = f"{ply // 2 + 1}{'...' if ply % 2 else '.'} "
    if 0 <= ply < _KEPT_NUMBERS:
        _number_texts[ply] = text
    return text


@cython.cfunc
def _tag_line(name: str, value: str) -> str:
    if len(value) > MAX_TEXT:
        raise _too_large()
    if '"' in value or "\\" in value:
        value = value.replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{value}"]\n'


def _too_large() -> LimitError:
    return LimitError(Message("this game is beyond the limits of a record"))


@cython.final
@cython.no_gc
@cython.cclass
class _Movetext(LineFiller):
    """Adds the text of the turns after a node to `parts`."""

    # None if the nodes have their SAN already.
    _board: Board
    _ply: cython.longlong
    _san: SanWriter
    _has_notes: cython.bint
    _needs_number: cython.bint
    _turns: cython.int
    # Held back, because comments that touch are read as one.
    _comment: Any
    # The game's own, which PGN can only show after its first move.
    _early_nags: Any

    def __init__(
        self, start: GameNode, language: Any, parts: list[str], longest: Any, has_notes: Any
    ) -> None:
        self._parts, self._longest, self._has_notes = parts, longest, has_notes
        self._opening = ""
        self._ply = start.ply()
        if language != "en" or start._first is None or start._first._san is None:
            self._board = start.board()
            self._san = self._board._san_writer(language)
        self._needs_number = True

    @cython.cfunc
    def add_opening_notes(self, root: GameNode) -> cython.void:
        self._comment = root._comment
        if root._starting_comment:
            self._comment = comments.comment_text(root._starting_comment, root.comment)
        if root._first is not None:
            self._early_nags = root._nags
        elif root._nags:
            self._add_nags(root._nags)

    @cython.cfunc
    def add_tree(self, first: Any, others: Any, has_variations: cython.bint) -> cython.void:
        """Without recursion: for each open line, its last node's siblings still to be written."""
        if first is not None:
            self._add_turn(first)
        lines: list[Any] = []
        node: GameNode = first
        siblings: Any = others[::-1] if others else None
        line_start: cython.longlong = 0
        while node is not None:
            if siblings:
                if len(lines) == MAX_NESTING:
                    raise _too_large()
                self._go_back_to(self._ply - 1)
                lines.append((node, siblings, line_start))
                node = siblings.pop()
                siblings, line_start = None, self._ply
                self._flush_comment()
                self._opening, self._needs_number = "(", True
                self._add_turn(node)
            elif node._first is not None:
                siblings = node._others[::-1] if has_variations and node._others else None
                node = node._first
                self._add_turn(node)
            elif lines:
                self._go_back_to(line_start)
                self._flush_comment()
                self._add_word(")", False)
                self._needs_number = True
                node, siblings, line_start = lines.pop()
                self._play(node)
            else:
                break
        self._flush_comment()

    @cython.cfunc
    def finish(self, result: str) -> str:
        self._add_word(result, True)
        self._parts.append("\n")
        return "".join(self._parts)

    @cython.cfunc
    @cython.exceptval(-1)
    def _add_turn(self, node: GameNode) -> cython.int:
        self._turns += 1
        if self._turns > MAX_TURNS:
            raise _too_large()
        if self._has_notes and node._starting_comment:
            self._comment = comments.comment_text(self._comment or "", node._starting_comment)
        self._flush_comment()
        if self._needs_number or self._ply % 2 == 0:
            number: str = _number_text(self._ply)
            self._opening = self._opening + number if self._opening else number
        self._add_word(self._play(node), True)
        self._needs_number = False
        if self._has_notes:
            if node._nags or self._early_nags:
                self._add_nags({*(node._nags or ()), *(self._early_nags or ())})
            self._comment, self._early_nags = node._comment, None
        return 0

    @cython.cfunc
    def _play(self, node: GameNode) -> str:
        """Goes on to the node, and gives its SAN."""
        self._ply += 1
        if self._board is None:
            return node._san or node.san()
        return _spelled_turn(self._board, self._san, node._move, node._first is None)

    @cython.cfunc
    def _go_back_to(self, ply: cython.longlong) -> cython.void:
        if self._board is not None:
            for _ in range(self._ply - ply):
                self._board.pop()
        self._ply = ply

    @cython.cfunc
    def _add_nags(self, nags: Any) -> cython.void:
        for nag in sorted(nags):
            if nag not in range(MAX_NAG + 1):
                raise LimitError(Message("a NAG is a number from 0 to {most}", most=MAX_NAG))
            self._add_word(f"${int(nag)}", True)

    @cython.cfunc
    @cython.exceptval(-1)
    def _flush_comment(self) -> cython.int:
        if not self._comment:
            return 0
        text: str = comment_as_written(self._comment)
        if len(text) > MAX_TEXT:
            raise _too_large()
        self._comment, self._needs_number = None, True
        return self._add_words(f"{{{text}}}")
