"""Cuts valid TOML into its headers and entries, which no TOML library gives with their places.

tomlkit can, if an item is marked and found again in the dumped text. But it needs 20 seconds for
1,000 dotted keys under one header, and anybody can upload those. It also moves the tables of an
[[array]] that stand apart.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple

from veldheer.rules.fault import KeyPath

_TOKEN = re.compile(
    r"""
    \#[^\n]*
    | \"{3} (?: \\. | [^\\] )*? \"{3,5} | '{3} .*? '{3,5}
    | " (?: \\. | [^"\\] )* " | ' [^']* '
    | [][{}=,\n] | [^][{}=,\s"'\#]+
    """,
    re.VERBOSE | re.DOTALL,
)


class Statement(NamedTuple):
    """A header, which has no key or value, or an entry under it."""

    table: KeyPath = ()
    key: tuple[str, ...] = ()
    # Blank lines and comments.
    above: str = ""
    # The header, or the key and its equals sign.
    head: str = ""
    value: str = ""
    # The rest of the line, with any comment.
    tail: str = ""

    @property
    def path(self) -> KeyPath:
        return (*self.table, *self.key)

    @property
    def text(self) -> str:
        return self.above + self.head + self.value + self.tail


@lru_cache(maxsize=4)
def statements(text: str) -> tuple[Statement, ...]:
    """The first stands for the top's header, and the last holds only the closing comments."""
    text += "\n" if text and not text.endswith("\n") else ""
    found, array_lengths, done = [Statement()], Counter[KeyPath](), 0
    for tokens in _logical_lines(text):
        start, last = text.rfind("\n", 0, tokens[0].start()) + 1, tokens[-1].end()
        above, done = text[done:start], text.index("\n", last) + 1
        if tokens[0][0] == "[":
            table, key = _table_path(text[start:last], array_lengths), tuple[str, ...]()
            middle = last
        else:
            equals = [token[0] for token in tokens].index("=")
            table, key = found[-1].table, _keys(text[start : tokens[equals].start()])
            middle = tokens[equals + 1].start()
        head, value, tail = text[start:middle], text[middle:last], text[last:done]
        found.append(Statement(table, key, above, head, value, tail))
    return (*found, Statement(above=text[done:]))


def members(value: str, depth: int) -> Iterator[tuple[KeyPath, re.Match[str]]]:
    """A value and all that it holds, each with its path and its first token.

    Paths are cut off below `depth`: a hostile file could make them take gigabytes.
    """
    # For each open bracket, the index or the key in it; empty while a key is being read.
    trail: list[tuple[Any, ...]] = []
    key_start = 0
    for token in _TOKEN.finditer(value):
        sign = token[0][0]
        if sign in "]}":
            trail.pop()
        elif sign == ",":
            trail[-1] = (trail[-1][0] + 1,) if isinstance(trail[-1][0], int) else ()
        elif sign == "=":
            trail[-1] = _keys(value[key_start : token.start()])
        elif sign not in "#\n" and (not trail or trail[-1]):
            yield tuple(islice(chain.from_iterable(trail), depth + 1)), token
            if sign in "[{":
                trail.append((0,) if sign == "[" else ())
        if sign in "{,":
            key_start = token.end()


def comments(text: str) -> list[str]:
    return [token for token in _TOKEN.findall(text) if token.startswith("#")]


def _logical_lines(text: str) -> Iterator[list[re.Match[str]]]:
    """The tokens of each statement, without comments and line ends."""
    tokens, depth = list[re.Match[str]](), 0
    for token in _TOKEN.finditer(text):
        sign = token[0][0]
        if sign not in "#\n":
            tokens.append(token)
            depth += (sign in "[{") - (sign in "]}")
        elif tokens and depth == 0:
            yield tokens
            tokens = []


def _keys(dotted: str) -> tuple[str, ...]:
    keys, nested = [], tomllib.loads(f"{dotted} = 0")
    while nested:
        ((key, nested),) = nested.items()
        keys.append(key)
    return tuple(keys)


def _table_path(header: str, array_lengths: Counter[KeyPath]) -> KeyPath:
    """A header that leads through an [[array]] means its last table so far."""
    keys = _keys(header.strip().strip("[]"))
    path: KeyPath = ()
    for depth, key in enumerate(keys, start=1):
        path = (*path, key)
        if depth == len(keys) and header.endswith("]]"):
            array_lengths[path] += 1
        if path in array_lengths:
            path = (*path, array_lengths[path] - 1)
    return path
