# mypy: allow-untyped-decorators, no-warn-return-any
"""A place in a record's text, and the tokens taken on the way there."""

import re
from typing import Any, Final

import cython
from cython.cimports.libc.stdlib import free, realloc

from veldheer.board.span import Span, sign_at
from veldheer.i18n import Message, Phrase
from veldheer.records.fault import RecordFault
from veldheer.records.limits import (
    MAX_TURNS,
)
from veldheer.records.pgn.tokens import (
    COMMENT,
    FILLER,
    MOVE_WORD,
    NAG,
    NULL_WORD,
    NUMBER,
    Token,
)

# How much of a line is looked at, or shown, to say what it is.
SAMPLE_LENGTH: Final = 200


@cython.no_gc
@cython.cclass
class Cursor:
    text: str
    span: Span
    # Where the scan stands; afterwards, where the game ends.
    at: cython.Py_ssize_t
    # The furthest place that it has looked at.
    reach: cython.Py_ssize_t
    # Where the game's first tag or move stands, or -1 if the text holds no game.
    first = cython.declare(cython.Py_ssize_t, visibility="readonly")
    tokens: cython.pointer[Token]
    token_count: cython.int
    fault: Any
    warnings: list[Any]

    _capacity: cython.int
    # The tokens whose value is not their own text.
    _words: list[Any]
    _turns: cython.int
    _has_moves_section: cython.bint
    # In the white space just passed.
    _newlines: cython.int

    def __dealloc__(self) -> None:
        free(self.tokens)

    @cython.cfunc
    @cython.final
    def word(self, token: Token) -> str:
        return self.text[token.start : token.end] if token.end else self._words[token.value]

    @cython.cfunc
    @cython.final
    def move_token(self, start: cython.Py_ssize_t, word: str) -> Token:
        self._words.append(word)
        return Token(start, 0, MOVE_WORD, len(self._words) - 1)

    def move_words(self) -> list[str]:
        moves = [i for i in range(self.token_count) if self.tokens[i].kind == MOVE_WORD]
        return [self.word(self.tokens[index]) for index in moves]

    def tag_offset(self, name: str) -> int:
        """Looked up only for a message, which saves the scan from noting every tag's place."""
        tag = re.compile(rf"\[\s*{name}\b", re.IGNORECASE).search(self.text, self.first, self.at)
        return tag.start() if tag else self.first

    @cython.cfunc
    @cython.final
    @cython.inline
    @cython.exceptval(check=False)
    def _sign(self, at: cython.Py_ssize_t) -> cython.Py_UCS4:
        return sign_at(cython.address(self.span), at)

    @cython.cfunc
    @cython.final
    def _skip_space(self) -> cython.bint:
        """Also skips % lines. Returns whether any text is left."""
        self._newlines = 0
        while self.at < self.span.end:
            sign: cython.Py_UCS4 = self._sign(self.at)
            if sign == "%" and self._sign(self.at - 1) in "\n\ufeff":
                self.at = self._line_end()
                continue
            if "!" <= sign <= "~" or not (sign.isspace() or sign in "\ufeff\u200b\u2060\x1a\0"):
                return True
            self._newlines += sign == "\n"
            self.at += 1
        return False

    @cython.cfunc
    @cython.final
    def _line_end(self) -> cython.Py_ssize_t:
        end: cython.Py_ssize_t = self.text.find("\n", self.at)
        return len(self.text) if end < 0 else end

    @cython.cfunc
    @cython.final
    @cython.inline
    @cython.exceptval(check=False)
    def _digits(self, end: cython.pointer[cython.Py_ssize_t]) -> cython.int:
        """The number at `end`, which moves past it."""
        number: cython.int = 0
        while "0" <= self._sign(end[0]) <= "9" and number < 100_000_000:
            number = 10 * number + (ord(self._sign(end[0])) - ord("0"))
            end[0] += 1
        return number

    @cython.cfunc
    @cython.final
    def _refuse(self, offset: cython.Py_ssize_t, cause: Phrase) -> cython.void:
        """The scan goes on to the game's end, so that the next game is found."""
        if self.fault is None:
            self.fault = RecordFault(offset, cause)
        if self.first < 0:
            self.first = offset

    @cython.cfunc
    @cython.final
    @cython.inline
    @cython.exceptval(-1)
    def _add(self, token: Token, end: cython.Py_ssize_t) -> cython.int:
        """The scan goes on at `end`."""
        if token.kind != COMMENT:
            self._has_moves_section = True
            if self.first < 0:
                self.first = self.at
        if token.kind in (MOVE_WORD, NULL_WORD):
            self._turns += 1
            if self._turns == MAX_TURNS + 1:
                self._refuse(self.at, Message("a game has at most {most} turns", most=MAX_TURNS))
        if self.fault is None and token.kind != FILLER:
            if self.token_count == self._capacity:
                self._grow()
            self.tokens[self.token_count] = token
            self.token_count += 1
        self.at = end
        return 0

    @cython.cfunc
    @cython.final
    def _add_word(self, kind: cython.int, value: object, end: cython.Py_ssize_t) -> cython.void:
        if kind in (NUMBER, NAG):
            self._add(Token(self.at, 0, kind, value), end)
        else:
            self._words.append(value)
            self._add(Token(self.at, 0, kind, len(self._words) - 1), end)

    @cython.cfunc
    @cython.final
    def _grow(self) -> cython.void:
        capacity: cython.int = 2 * self._capacity + 512
        tokens: cython.p_void = realloc(self.tokens, capacity * cython.sizeof(Token))
        if not tokens:
            raise MemoryError
        self.tokens, self._capacity = cython.cast(cython.pointer[Token], tokens), capacity
