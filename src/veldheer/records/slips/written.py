"""Splits the text of one line of play into its written moves. It refuses nothing."""

import re
from dataclasses import dataclass, field

from veldheer.records import comments
from veldheer.records.pgn import dialect
from veldheer.records.pgn.tokens import (
    COMMENT,
    FILLER,
    JUNK,
    MOVE_WORD,
    NAG,
    NULL_WORD,
    NUMBER,
    RESULT,
    SAYS_MATE,
)

_ANY_COMMENT = re.compile(r"\{[^}]*\}?|;([^\n]*)|^%[^\n]*", re.MULTILINE)
_SIGN = re.compile(r"[^\s\ufeff\u200b\u2060\x1a\0]")
_BRACKETED_NUMBER = re.compile(r"([0-9]{1,9})\)")
_BRACKET = re.compile("[{()]")
_VARIATION = -1


@dataclass(slots=True)
class Written:
    """A move, or a word that stands where a move should."""

    word: str
    kind: int
    number: int | None
    # In the line's text: where its number or starting comment begins, and the word itself.
    start: int
    word_start: int
    word_end: int
    before: list[str]
    has_plus: bool = False
    after: list[str] = field(default_factory=list)
    nags: set[int] = field(default_factory=set)
    variations: list[str] = field(default_factory=list)


def braced(comment: str) -> str:
    return f"{{{comments.escaped(comment)}}}" if comment else ""


def unwrapped(text: str) -> str:
    """So that it means the same on a single line."""

    def plain(match: re.Match[str]) -> str:
        return match[0] if match[0].startswith("{") else braced(match[1] or "")

    return _ANY_COMMENT.sub(plain, text)


class WrittenLine:
    def __init__(self, text: str) -> None:
        self.text = text
        self.moves: list[Written] = []
        # Comments that no move follows.
        self.remarks: list[str] = []
        self.result: str | None = None
        self._last_brace = text.rfind("}")
        self._closings = self._matched_brackets()
        self._number: int | None = None
        self._start: int | None = None
        at = 0
        while sign := _SIGN.search(text, at):
            kind, value, at = self._token(sign.start())
            self._take(kind, value, sign.start(), at)
        # A result is a slip only if moves follow it, as when 0-1 is typed for 0-0.
        while self.moves and self.moves[-1].kind == RESULT and not self.moves[-1].variations:
            result = self.moves.pop()
            self.result = dialect.read_result(result.word)
            self.remarks[:0] = result.before + result.after

    def _matched_brackets(self) -> dict[int, int]:
        closings, opened, at = {}, [], 0
        while bracket := _BRACKET.search(self.text, at):
            at = bracket.end()
            if bracket[0] == "(":
                opened.append(bracket.start())
            elif bracket[0] == ")" and opened:
                closings[opened.pop()] = bracket.start()
            elif bracket[0] == "{" and at <= self._last_brace:
                at = self.text.index("}", at)
        return closings

    def _token(self, at: int) -> tuple[int, str | int, int]:
        text = self.text
        if text[at] == "{" and at < self._last_brace:
            close = text.index("}", at)
            return COMMENT, comments.unescaped(text[at + 1 : close]), close + 1
        if number := _BRACKETED_NUMBER.match(text, at):
            return NUMBER, int(number[1]), number.end()
        kind, value, end = dialect.read_word(text, at)
        if kind != JUNK:
            return kind, value, end
        if at in self._closings and self.moves and self._number is None:
            return _VARIATION, text[at + 1 : self._closings[at]], self._closings[at] + 1
        if self.moves and dialect.parts_two_moves(text, at):
            return FILLER, "", at + 1
        return (JUNK, text[at], at + 1) if text[at] in "{}()" else (kind, value, end)

    def _take(self, kind: int, value: str | int, start: int, end: int) -> None:
        last = self.moves[-1] if self.moves else None
        if kind in (FILLER, SAYS_MATE):
            if last and last.word_end == start and value in ("+", "++", "#"):
                last.word_end, last.has_plus = end, value == "+"
        elif kind == NAG and last:
            last.nags.add(int(value))
        elif kind == _VARIATION and last:
            last.variations.append(str(value))
            self._start = None
        elif kind == COMMENT and last and not last.variations and self._start is None:
            last.after.append(str(value))
        elif kind in (COMMENT, NUMBER, MOVE_WORD, NULL_WORD, JUNK, RESULT):
            self._start = start if self._start is None else self._start
            if kind == COMMENT:
                self.remarks.append(str(value))
            elif kind == NUMBER:
                self._number = int(value)
            else:
                word = self.text[start:end]
                self.moves.append(
                    Written(word, kind, self._number, self._start, start, end, self.remarks)
                )
                self.remarks, self._number, self._start = [], None, None
