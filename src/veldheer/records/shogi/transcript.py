"""Writes a refused KIF or CSA game out as PGN's moves, legal or not, so that it can be mended."""

import re
from contextlib import suppress
from typing import NamedTuple

from veldheer.board.board import Board
from veldheer.errors import MoveError
from veldheer.records import comments
from veldheer.records.setup_tags import setup_tags
from veldheer.records.shogi.endings import StopReason, Verdict
from veldheer.records.shogi.moves import WrittenMove, turn_text
from veldheer.records.shogi.position import Square
from veldheer.records.shogi.remarks import Remarks


class _Entry(NamedTuple):
    words: list[str]
    target: Square | None
    variations: "list[list[_Entry]]"


class Transcript:
    """Stands in for a `Tree`."""

    def __init__(
        self, start: Board, tags: dict[str, str], remarks: Remarks, last_target: Square | None
    ) -> None:
        self._board, self._tags, self._remarks = start, tags, remarks
        self._setup, self._first_ply = setup_tags(start), start.ply()
        # CSA names a piece as it arrives, so a promotion shows only by what stood there.
        self._letters = {cell: piece.letter for cell, piece in start.piece_map().items()}
        self._path = [_Entry([], last_target, [])]
        self._main_line = self._line = self._path.copy()
        self.has_ended = False

    @property
    def last_target(self) -> Square | None:
        return self._path[-1].target

    @property
    def length(self) -> int:
        return len(self._path) - 1

    def play(self, move: WrittenMove | None) -> None:
        word = self._spelled(move) if move else "--"
        # Only the board can tell which piece KI2 means, so its own words stay for the reader.
        is_vague = move is not None and not (move.origin or move.is_drop)
        if move and self._board.ply() == self._first_ply + self.length:
            with suppress(MoveError):
                turn = self._board.parse_uci(turn_text(self._board, move))
                word, is_vague = self._board.san(turn), False
                self._board.push(turn)
        self._add(word, move.target if move else None)
        if move and is_vague and move.hints:
            self._remarks.add(move.text)

    def add_unreadable(self, line: str) -> None:
        self._add(re.sub(r"[\s(){};]+", "_", line[:80]).lstrip("0123456789_+-"), None)
        self._remarks.add(line)

    def set_time(self, seconds: float) -> None:
        if seconds:
            self._remarks.add(comments.elapsed_command(seconds))

    def end(self, ending: StopReason | None, winner: bool | None = None) -> None:
        if self._line is self._main_line and (not self.has_ended or winner is not None):
            turn = (self._first_ply + self.length) % 2 == 0
            self._tags["Result"] = Verdict(ending, winner).result(turn)
        self.has_ended = True

    overrule = end

    def branch(self, length: int) -> None:
        self._flush_remarks()
        self._line, self.has_ended = [], False
        length = max(0, min(length, self.length))
        self._path[min(length + 1, self.length)].variations.append(self._line)
        del self._path[length + 1 :]
        while self._board.ply() > self._first_ply + length:
            self._board.pop()

    def text(self) -> tuple[dict[str, str], list[str], str]:
        """As `refused_text` of PGN's reader."""
        self._flush_remarks()
        words: list[str] = []
        waiting: list[_Entry | str] = list(reversed(self._main_line))
        while waiting:
            entry = waiting.pop()
            if isinstance(entry, str):
                words.append(entry)
                continue
            words += entry.words
            for line in reversed(entry.variations):
                waiting += [")", *reversed(line), "("]
        first = self._main_line[0].words
        return (
            self._tags | self._setup,
            [word[1:-1] for word in first],
            " ".join(words[len(first) :]),
        )

    def _spelled(self, move: WrittenMove) -> str:
        letter, promotes, target = move.letter, move.promotes, move.target.cell
        origin = move.origin.cell if move.origin else ""
        if promotes is None and letter == f"+{self._letters.get(origin)}":
            letter, promotes = letter[1:], True
        self._letters[target] = move.letter
        if move.is_drop:
            return f"{letter}@{target}"
        return f"{letter}{origin}{target}{f'=+{letter}' if promotes else ''}"

    def _add(self, word: str, target: Square | None) -> None:
        self._flush_remarks()
        ply = self._first_ply + self.length
        entry = _Entry([word] if ply % 2 else [f"{ply // 2 + 1}.", word], target, [])
        self._line.append(entry)
        self._path.append(entry)

    def _flush_remarks(self) -> None:
        if text := self._remarks.take():
            self._path[-1].words.append(f"{{{comments.escaped(text)}}}")
