"""Finds where a value stands in valid TOML. No TOML library keeps line numbers."""

import re
import tomllib
from functools import lru_cache
from typing import NamedTuple

from veldheer.rules.fault import KeyPath

_TOKEN = re.compile(
    r"""
    (?P<skip> [ \t]+ | \#[^\n]* )
    | \"{3} (?: \\. | [^\\] )*? \"{3,5} | '{3} .*? '{3,5}
    | " (?: \\. | [^"\\] )* " | ' [^']* '
    | [][{}=,\n] | [^][{}=,\s"'\#]+
    """,
    re.VERBOSE | re.DOTALL,
)


class _Token(NamedTuple):
    text: str
    line: int


def line_of(text: str, path: KeyPath, row: int | None = None) -> int:
    """The line of the value at `path`, or of the nearest table around it."""
    places = _places(text, len(path))
    while path and path not in places:
        path = path[:-1]
    token = places.get(path, _Token("", 1))
    if row is None or "\n" not in token.text:
        return token.line
    # TOML drops a line end that directly follows the opening quotes.
    return token.line + row + (token.text[3] == "\n")


@lru_cache(maxsize=4)
def _places(text: str, depth: int) -> dict[KeyPath, _Token]:
    return _Scanner(text, depth).places


class _Scanner:
    def __init__(self, text: str, depth: int) -> None:
        """Deeper keys are not noted: a hostile file could make their paths take gigabytes."""
        self._depth = depth
        self.places: dict[KeyPath, _Token] = {}
        self._tokens: list[_Token] = []
        line = 1
        for match in _TOKEN.finditer(text):
            if not match["skip"]:
                self._tokens.append(_Token(match[0], line))
            line += match[0].count("\n")
        self._tokens.reverse()
        self._array_lengths: dict[KeyPath, int] = {}
        table: KeyPath = ()
        while self._skip("\n"):
            if self._tokens[-1].text == "[":
                table = self._header()
            else:
                self._pair(table)

    def _skip(self, *texts: str) -> bool:
        while self._tokens and self._tokens[-1].text in texts:
            self._tokens.pop()
        return bool(self._tokens)

    def _note(self, path: KeyPath, token: _Token) -> None:
        for length in range(1, min(len(path), self._depth + 1)):
            self.places.setdefault(path[:length], token)
        if len(path) <= self._depth:
            self.places[path] = token

    def _key(self, end: str) -> list[str]:
        written = ""
        while (token := self._tokens.pop()).text != end:
            written += token.text
        keys = []
        nested = tomllib.loads(f"{written} = 0")
        while nested:
            ((key, nested),) = nested.items()
            keys.append(key)
        return keys

    def _header(self) -> KeyPath:
        opening = self._tokens.pop()
        is_array = self._tokens[-1].text == "["
        self._skip("[")
        path: KeyPath = ()
        for key in self._key("]"):
            if path in self._array_lengths:
                path = (*path, self._array_lengths[path] - 1)
            path = (*path, key)
        self._skip("]")
        if is_array:
            self._array_lengths[path] = self._array_lengths.get(path, 0) + 1
            path = (*path, self._array_lengths[path] - 1)
        self._note(path, opening)
        return path

    def _pair(self, table: KeyPath) -> None:
        self._value((*table, *self._key("=")))

    def _value(self, path: KeyPath) -> None:
        token, path = self._tokens.pop(), path[: self._depth + 1]
        self._note(path, token)
        closing = {"[": "]", "{": "}"}.get(token.text)
        if closing is None:
            # A date and its time are two tokens.
            while self._tokens and self._tokens[-1].text not in {"\n", ",", "]", "}"}:
                self._tokens.pop()
            return
        index = 0
        while self._skip("\n", ",") and self._tokens[-1].text != closing:
            if closing == "]":
                self._value((*path, index))
            else:
                self._pair(path)
            index += 1
        self._tokens.pop()
