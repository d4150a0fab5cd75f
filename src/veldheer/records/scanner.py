"""Finds where one game ends, and splits it into tags and tokens. It knows no rules."""

import re
from typing import Any, Final

import cython
from cython.cimports.libc.stdlib import free, realloc

from veldheer.board.span import Span, sign_at, span_of
from veldheer.i18n import Message, quoted
from veldheer.records import dialect, tag_text
from veldheer.records.fault import RecordFault
from veldheer.records.limits import (
    MAX_NAG,
    MAX_NESTING,
    MAX_TAGS,
    MAX_TEXT,
    MAX_TURNS,
    MAX_WARNINGS,
)
from veldheer.records.tokens import (
    CLOSE,
    COMMENT,
    FILLER,
    JUNK,
    MOVE_WORD,
    NAG,
    NULL_WORD,
    NUMBER,
    OPEN,
    RESULT,
    RESULTS,
    SAYS_MATE,
    SETUP_TAGS,
    Token,
)

_LONGEST_PROSE_SAMPLE: Final = 200
_NAME_SLOTS: Final = 509
# Inside a comment, this may be the next game.
_NEXT_GAME = r'\[[A-Za-z]\w{0,40} +"[^\n]{0,400}?" *\]|(?<=\n\n)1\. ?[A-Za-z]'
_VARIATION_END = r"\s*(\{[^}]{0,1000}\}\s*)?\)"


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_plain_in_tag(sign: cython.Py_UCS4) -> cython.bint:
    return sign not in '"\\' and (" " <= sign <= "~" or "\xa0" <= sign < "\u2028")


@cython.final
@cython.no_gc
@cython.cclass
class Scan:
    """Holds one game at a time. It is only to be trusted if the text goes well past `reach`."""

    text: str
    span: Span
    # Where the scan stands; afterwards, where the game ends.
    at: cython.Py_ssize_t
    reach: cython.Py_ssize_t
    # Where the game's first tag or move stands, or -1 if the text holds no game.
    first = cython.declare(cython.Py_ssize_t, visibility="readonly")
    tags = cython.declare(dict, visibility="readonly")
    has_setup_tags: cython.bint
    tokens: cython.pointer[Token]
    token_count: cython.int
    # The capitals in its moves, one bit for each.
    letters: cython.uint
    result: Any
    result_offset: cython.Py_ssize_t
    fault: Any
    warnings: list[Any]
    # The first comment that holds a {, and so may have swallowed moves; or -1.
    doubtful_comment: cython.Py_ssize_t

    _capacity: cython.int
    # The tokens whose value is not their own text.
    _words: list[Any]
    # Tag names are made once, by a hash of their text.
    _names: list[Any]
    _open_variations: list[int]
    _turns: cython.int
    _odd_words: cython.int
    _last_number: cython.int
    _has_moves_section: cython.bint
    _has_prose: cython.bint
    _newlines: cython.int
    # The last tag that followed a blank line, and how many tags came before it.
    _block_start: cython.Py_ssize_t
    _tags_before_block: cython.Py_ssize_t

    def __init__(self) -> None:
        self._names = [None] * _NAME_SLOTS

    def __dealloc__(self) -> None:
        free(self.tokens)

    @cython.cfunc
    def scan(self, text: str, start: cython.Py_ssize_t) -> cython.void:
        self.text, self.span, self.at, self.reach = text, span_of(text), start, start
        self.first = self.doubtful_comment = -1
        self.tags, self.warnings, self._words, self._open_variations = {}, [], [], []
        self.result = self.fault = None
        self.token_count = self.letters = self._turns = self._last_number = 0
        self._tags_before_block = self._odd_words = 0
        self.has_setup_tags = self._has_moves_section = self._has_prose = False
        while self._skip_space() and self._take_token():
            pass
        self.reach = max(self.reach, self.at)
        if self._open_variations:
            self._refuse(self._open_variations[-1], Message("this variation is never closed"))
        if self.first < 0 and self.token_count:
            self._ignore(self.tokens[0].start)

    @cython.cfunc
    def word(self, token: Token) -> str:
        return self.text[token.start : token.end] if token.end else self._words[token.value]

    def move_words(self) -> list[str]:
        moves = [i for i in range(self.token_count) if self.tokens[i].kind == MOVE_WORD]
        return [self.word(self.tokens[index]) for index in moves]

    def tag_offset(self, name: str) -> int:
        """Looked up only for a message, which saves the scan from noting every tag's place."""
        tag = re.compile(rf"\[\s*{name}\b", re.IGNORECASE).search(self.text, self.first, self.at)
        return tag.start() if tag else self.first

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _sign(self, at: cython.Py_ssize_t) -> cython.Py_UCS4:
        return sign_at(cython.address(self.span), at)

    @cython.cfunc
    def _skip_space(self) -> cython.bint:
        """Also skips % lines. Returns whether any text is left."""
        self._newlines = 0
        while self.at < self.span.end:
            sign: cython.Py_UCS4 = self._sign(self.at)
            if sign == "%" and self._sign(self.at - 1) in "\n\ufeff":
                self.at = self._line_end()
                continue
            if "!" <= sign <= "~" or not (sign.isspace() or sign in "\ufeff\u200b\x1a\0"):
                return True
            self._newlines += sign == "\n"
            self.at += 1
        return False

    @cython.cfunc
    def _line_end(self) -> cython.Py_ssize_t:
        end: cython.Py_ssize_t = self.text.find("\n", self.at)
        return len(self.text) if end < 0 else end

    @cython.cfunc
    def _refuse(self, offset: cython.Py_ssize_t, cause: object) -> cython.void:
        """The scan goes on to the game's end, so that the next game is found."""
        if self.fault is None:
            self.fault = RecordFault(offset, cause)
        if self.first < 0:
            self.first = offset

    @cython.cfunc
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
    def _add_word(self, kind: cython.int, value: object, end: cython.Py_ssize_t) -> cython.void:
        if kind in (NUMBER, NAG):
            self._add(Token(self.at, 0, kind, value), end)
        else:
            self._words.append(value)
            self._add(Token(self.at, 0, kind, len(self._words) - 1), end)

    @cython.cfunc
    def _grow(self) -> cython.void:
        capacity: cython.int = 2 * self._capacity + 512
        tokens: cython.p_void = realloc(self.tokens, capacity * cython.sizeof(Token))
        if not tokens:
            raise MemoryError
        self.tokens, self._capacity = cython.cast(cython.pointer[Token], tokens), capacity

    @cython.cfunc
    def _take_token(self) -> cython.bint:
        """Returns whether the game goes on."""
        sign: cython.Py_UCS4 = self._sign(self.at)
        if self.result is not None:
            return self._take_after_result(sign)
        if sign == "{":
            return self._take_comment()
        if sign == ";":
            return self._take_line_comment()
        if sign == "[" and self._has_moves_section:
            if self._plain_tag() or tag_text.looks_like_tag(self.text, self.at):
                return False
        elif sign == "[":
            tag = self._plain_tag()
            if tag or self.tags or tag_text.looks_like_tag(self.text, self.at):
                return self._take_tag(tag or tag_text.read_tag(self.text, self.at))
        if self.first < 0 and self._take_prose():
            return True
        if "1" <= sign <= "9":
            return self._take_number()
        if self._take_plain_move():
            return True
        if sign == ")" or (sign == "(" and not self._is_bracketed_word()):
            return self._take_bracket(sign)
        return self._take_word()

    @cython.cfunc
    def _take_after_result(self, sign: cython.Py_UCS4) -> cython.bint:
        """Comments and the same result again still belong to the game, up to a blank line."""
        if self._newlines > 1 or sign == "[":
            return False
        if sign == "{":
            return self._take_comment()
        if sign == ";":
            return self._take_line_comment()
        kind, value, end = dialect.read_word(self.text, self.at)
        if kind == SAYS_MATE:
            self._add_word(SAYS_MATE, value, end)
        elif (kind == RESULT and value == self.result) or (kind == FILLER and sign in ".,"):
            self.at = end
        return self.at == end

    @cython.cfunc
    def _take_prose(self) -> cython.bint:
        end: cython.Py_ssize_t = self._line_end()
        if dialect.starts_game(self.text[self.at : min(end, self.at + _LONGEST_PROSE_SAMPLE)]):
            return False
        self._ignore(self.at)
        tag = tag_text.TAG_START.search(self.text, self.at + 1, end)
        self.at = tag.start() if tag else end
        return True

    @cython.cfunc
    def _ignore(self, offset: cython.Py_ssize_t) -> cython.void:
        if not self._has_prose:
            line = self.text[offset : offset + _LONGEST_PROSE_SAMPLE].partition("\n")[0]
            cause = Message("text outside the games is left out: {text}", text=quoted(line))
            self.warnings.append(RecordFault(offset, cause))
        self._has_prose = True

    @cython.cfunc
    def _take_tag(self, tag: tuple[Any, ...] | None) -> cython.bint:
        if tag is None:
            end: cython.Py_ssize_t = self._line_end()
            cause = Message(
                '{text} is not a tag of the form [Name "value"]',
                text=quoted(self.text[self.at : min(end, self.at + _LONGEST_PROSE_SAMPLE)]),
            )
            self._refuse(self.at, cause)
            self.at = end
            return True
        name, value, end = tag
        if self._newlines > 1:
            self._block_start, self._tags_before_block = self.at, len(self.tags)
        if name in self.tags and self._ends_at_repeated_tag(name):
            self.reach = max(self.reach, end)
            return False
        if self.first < 0:
            self.first = self.at
        if len(self.tags) >= MAX_TAGS or len(value) > MAX_TEXT:
            cause = Message(
                "a game has at most {count} tags of {size} signs",
                count=MAX_TAGS,
                size=MAX_TEXT,
            )
            self._refuse(self.at, cause)
        else:
            self.tags[name] = value
            self.has_setup_tags |= name in SETUP_TAGS
        self.at = end
        return True

    @cython.cfunc
    def _plain_tag(self) -> tuple[Any, ...] | None:
        """A tag as the standard writes it, alone on its line; None for any other."""
        name_end: cython.Py_ssize_t = self.at + 1
        slot: cython.uint = 0
        while "A" <= self._sign(name_end) <= "Z" or "a" <= self._sign(name_end) <= "z":
            slot = 31 * slot + ord(self._sign(name_end))
            name_end += 1
        if not 1 < name_end - self.at < 40 or self._sign(name_end) != " ":
            return None
        end: cython.Py_ssize_t = name_end + 2
        while _is_plain_in_tag(self._sign(end)):
            end += 1
        if self._sign(name_end + 1) != '"' or self._sign(end) != '"':
            return None
        if self._sign(end + 1) != "]" or self._sign(end + 2) != "\n":
            return None
        name: Any = self._names[slot % _NAME_SLOTS]
        if name is None or not self._is_name(name, name_end):
            name = self.text[self.at + 1 : name_end]
            name = self._names[slot % _NAME_SLOTS] = tag_text.KNOWN_NAMES.get(name.lower(), name)
        return name, self.text[name_end + 2 : end], end + 2

    @cython.cfunc
    @cython.exceptval(check=False)
    def _is_name(self, name: str, end: cython.Py_ssize_t) -> cython.bint:
        sign: cython.Py_UCS4
        at: cython.Py_ssize_t = self.at + 1
        for sign in name:
            if self._sign(at) != sign:
                return False
            at += 1
        return at == end

    @cython.cfunc
    def _ends_at_repeated_tag(self, name: str) -> cython.bint:
        """A game may have tags and nothing else; only a repeated tag shows where the next begins."""
        if self._tags_before_block == len(self.tags) and name in tag_text.ROSTER:
            return True
        names = list(self.tags)
        if name in tag_text.ROSTER and names.index(name) < self._tags_before_block:
            for later in names[self._tags_before_block :]:
                del self.tags[later]
            self.at = self._block_start
            return True
        if name == names[0] and len(names) > 1:
            return True
        cause = Message(
            "the tag {name} is given twice; the first value, {text}, is left out",
            name=name,
            text=quoted(self.tags[name]),
        )
        if len(self.warnings) < MAX_WARNINGS:
            self.warnings.append(RecordFault(self.at, cause))
        return False

    @cython.cfunc
    def _take_comment(self) -> cython.bint:
        limit: cython.Py_ssize_t = min(self.at + MAX_TEXT + 2, len(self.text))
        close: cython.Py_ssize_t = self.text.find("}", self.at, limit)
        end: cython.Py_ssize_t = limit if close < 0 else close
        self.reach = max(self.reach, end)
        inner: cython.Py_ssize_t = end if close < 0 else self.text.rfind("{", self.at, close)
        if inner > self.at:
            next_game = re.compile(_NEXT_GAME).search(self.text, self.at, inner)
            if next_game or (close < 0 and limit == len(self.text)):
                self._refuse(self.at, Message("this comment is never closed"))
                self.at = next_game.start() if next_game else limit
                return False
            if close < 0:
                return self._refuse_long_comment(self.text.find("}", limit))
            if self.doubtful_comment < 0:
                self.doubtful_comment = self.at
        self._add(Token(self.at + 1, close, COMMENT, 0), close + 1)
        return True

    @cython.cfunc
    def _take_line_comment(self) -> cython.bint:
        end: cython.Py_ssize_t = self._line_end()
        if end - self.at > MAX_TEXT + 2:
            return self._refuse_long_comment(end - 1)
        self._add(Token(self.at + 1, end, COMMENT, 0), end)
        return True

    @cython.cfunc
    def _refuse_long_comment(self, last: cython.Py_ssize_t) -> cython.bint:
        cause = Message("this comment is not closed within {most} signs", most=MAX_TEXT)
        self._refuse(self.at, cause)
        self._has_moves_section = True
        self.at = len(self.text) if last < 0 else last + 1
        return True

    @cython.cfunc
    def _take_number(self) -> cython.bint:
        end: cython.Py_ssize_t = self.at
        number: cython.int = self._digits(cython.address(end))
        dots: cython.Py_ssize_t = end
        while self._sign(end) == ".":
            end += 1
        if end == dots:
            if self._sign(end) != ")" or self._open_variations:
                return self._take_word()
            end += 1
        if not self._open_variations:
            # Games without tags or results follow each other with a new move 1.
            is_apart: cython.bint = self._newlines > (self._last_number == 1)
            if number == 1 and end - dots == 1 and self._turns > 1 and is_apart:
                return False
            self._last_number = number
        self._add(Token(self.at, 0, NUMBER, number), end)
        return True

    @cython.cfunc
    def _take_plain_move(self) -> cython.bint:
        """Takes `Nbxd7`, `e8=Q+` and `O-O` quickly, and leaves all else to the dialect."""
        end: cython.Py_ssize_t = self.at
        capitals: cython.uint = 0
        sign: cython.Py_UCS4 = self._sign(end)
        if sign == "O" and self._sign(end + 1) == "-" and self._sign(end + 2) == "O":
            end += 5 if self._sign(end + 3) == "-" and self._sign(end + 4) == "O" else 3
        else:
            if "A" <= sign <= "Z":
                capitals = 1 << ord(sign) - ord("A")
                end += 1
            elif not "a" <= sign <= "w":
                return False
            while "a" <= self._sign(end) <= "x" or "1" <= self._sign(end) <= "9":
                end += 1
            if not (
                2 <= end - self.at <= 6
                and "1" <= self._sign(end - 1) <= "9"
                and "a" <= self._sign(end - 2) <= "w"
            ):
                return False
            if self._sign(end) == "=" and "A" <= self._sign(end + 1) <= "Z":
                capitals |= 1 << ord(self._sign(end + 1)) - ord("A")
                end += 2
        after: cython.Py_ssize_t = end + (self._sign(end) == "+")
        sign = self._sign(after + 1)
        is_spaced_out: cython.bint = (sign in "-x:=" or sign > "~") and self._sign(after + 2) == " "
        if self._sign(after) not in " \n)" or is_spaced_out:
            return False
        self.letters |= capitals
        self._add(Token(self.at, end, MOVE_WORD, 0), after)
        return True

    @cython.cfunc
    def _take_plain_result(self) -> cython.bint:
        if self._open_variations:
            return False
        for result in RESULTS:
            end: cython.Py_ssize_t = self.at + len(cython.cast(str, result))
            if self._sign(end) in " \n" and self.text.startswith(cython.cast(str, result), self.at):
                self.result, self.result_offset = result, self.at
                self._add(Token(self.at, 0, FILLER, 0), end)
                return True
        return False

    @cython.cfunc
    def _take_plain_nag(self) -> cython.bint:
        end: cython.Py_ssize_t = self.at + 1
        nag: cython.int = self._digits(cython.address(end))
        if end == self.at + 1 or nag > MAX_NAG:
            return False
        self._add(Token(self.at, 0, NAG, nag), end)
        return True

    @cython.cfunc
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
    def _is_bracketed_word(self) -> cython.bint:
        return self._sign(self.at + 1) in "=e" and dialect.read_word(self.text, self.at)[0] != JUNK

    @cython.cfunc
    def _take_bracket(self, sign: cython.Py_UCS4) -> cython.bint:
        if sign == "(":
            if len(self._open_variations) == MAX_NESTING:
                cause = Message("variations are nested more than {most} deep", most=MAX_NESTING)
                self._refuse(self.at, cause)
            else:
                self._open_variations.append(self.at)
        elif self._open_variations:
            self._open_variations.pop()
        else:
            self._refuse(self.at, Message("this ) closes no variation"))
        self._add(Token(self.at, 0, OPEN if sign == "(" else CLOSE, 0), self.at + 1)
        return True

    @cython.cfunc
    def _take_word(self) -> cython.bint:
        kind: cython.int
        if self._take_plain_result() or (self._sign(self.at) == "$" and self._take_plain_nag()):
            return True
        kind, value, end = dialect.read_word(self.text, self.at)
        if (
            kind == RESULT
            and self._open_variations
            and re.compile(_VARIATION_END).match(self.text, end)
        ):
            # How a quoted game ended. Standard PGN has no place for it but a comment.
            self._add_word(COMMENT, value, end)
        elif kind == RESULT:
            self.result, self.result_offset = value, self.at
            self._add_word(FILLER, value, end)
        else:
            if kind == MOVE_WORD:
                self.letters |= dialect.capitals(value)
            self._odd_words += 1
            if self._odd_words > 2 * MAX_TURNS:
                # The game is lost anyway, and word by word would be slow.
                self._refuse(self.at, Message("a game has at most {most} turns", most=MAX_TURNS))
                end = max(end, self._line_end())
            self._add_word(kind, value, end)
        return True
