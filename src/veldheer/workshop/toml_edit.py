"""Changes a TOML text until it holds a given table, and leaves all else as its writer had it.

No comment is lost: one whose entry goes stays behind on a line of its own.
"""

import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import takewhile
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array

from veldheer.rules.fault import KeyPath
from veldheer.rules.reading.toml_statements import Statement, comments, statements
from veldheer.workshop import toml_style
from veldheer.workshop.draft import Table
from veldheer.workshop.toml_style import Path


def rewritten(text: str, table: Table) -> str:
    """`text` is valid TOML, and may be empty."""
    old = tomllib.loads(text)
    if old == table:
        return text
    *written, end = statements(text)
    kept, left_behind = list[Statement](), ""
    for statement in written:
        if edited := _edited(statement, old, table):
            kept.append(edited._replace(above=left_behind + edited.above))
            left_behind = ""
        else:
            left_behind += statement.above if "#" in statement.above else ""
            left_behind += _lines(comments(statement.value + statement.tail))
    # Where the writer lists pieces or zones one to a line, a new one gets no header either.
    listed = {statement.table for statement in written if statement.key} & toml_style.GROUPS
    for path, value in list(_missing(table, (), kept)):
        _add(kept, path, value, listed)
    return "".join(statement.text for statement in kept) + left_behind + end.text


def _edited(statement: Statement, old: Table, new: Table) -> Statement | None:
    """None if it has to go. The tables of an [[array]] stay only if nothing in it changes."""
    path = tuple(takewhile(lambda key: isinstance(key, str), statement.path))
    held, wanted = _at(old, path), _at(new, path)
    if held == wanted:
        return statement
    if wanted is None or path != statement.path:
        return None
    if not statement.key:
        return statement if isinstance(wanted, dict) else None
    key = statement.key[-1]
    item = tomlkit.value(statement.value) if isinstance(held, list) else None
    value = toml_style.value_text(key, wanted)
    if isinstance(item, Array) and isinstance(wanted, list) and _keeps_rows(key, item):
        _update_rows(item, held, wanted)
        # After a last row with a comment below it, tomlkit forgets the comma.
        with suppress(TOMLKitError):
            value = tomlkit.value(item.as_string()).as_string()
    displaced = Counter(comments(statement.value)) - Counter(comments(value))
    return statement._replace(above=statement.above + _lines(displaced.elements()), value=value)


def _at(table: Any, path: KeyPath) -> Any:
    for key in path:
        table = table.get(key) if isinstance(table, dict) else None
    return table


def _lines(texts: Iterable[str]) -> str:
    return "".join(f"{text}\n" for text in texts)


def _missing(table: Table, path: Path, kept: list[Statement]) -> Iterator[tuple[Path, Any]]:
    """`kept` are the statements at or below `path`."""
    by_key = defaultdict[Any, list[Statement]](list)
    for statement in kept:
        by_key[statement.path[len(path) : len(path) + 1]].append(statement)
    for key, value in table.items():
        here, own = (*path, key), by_key[key,]
        if not own:
            yield here, value
        elif isinstance(value, dict) and not (own[0].key and own[0].path == here):
            yield from _missing(value, here, own)


def _add(kept: list[Statement], path: Path, value: Any, listed: set[Any]) -> None:
    """After the last of its table's entries, whether those have a header or dotted keys."""
    parent = path[:-1]
    siblings = [
        index
        for index, other in enumerate(kept)
        if len(other.table) <= len(parent) and other.path[: len(parent)] == parent
    ]
    is_inline = siblings and (kept[siblings[-1]].table != parent or parent in listed)
    if isinstance(value, dict) and toml_style.has_header(path, value) and not is_inline:
        if path not in toml_style.GROUPS or not value:
            _open(kept, path)
        for key, item in value.items():
            _add(kept, (*path, key), item, listed)
    else:
        last = siblings[-1] if siblings else _open(kept, parent)
        table = kept[last].table
        keys = path[len(table) :]
        kept.insert(last + 1, Statement(table, keys, head=toml_style.entry(keys, value)))


def _open(kept: list[Statement], path: Path) -> int:
    """Puts a header after its kin, or else after what the built-in files put before it."""
    earlier = toml_style.ORDER[: toml_style.ORDER.index(path[0])]
    kin = [index for index, other in enumerate(kept) if other.table[:1] == path[:1]]
    before = [i for i, other in enumerate(kept) if not other.table or other.table[0] in earlier]
    index = (kin or before)[-1] + 1
    kept.insert(index, Statement(path, above="\n", head=toml_style.header(path)))
    return index


def _keeps_rows(key: str, array: Array) -> bool:
    """A zone's cells are laid out anew, unless that would lose a comment."""
    return ("#" if toml_style.holds_cells(key, array) else "\n") in array.as_string()


def _update_rows(array: Array, held: list[Any], wanted: list[Any]) -> None:
    """Row by row, for the sake of the comments between them."""
    rows = list(held)
    for index, value in enumerate(wanted):
        while len(rows) > len(wanted) and rows[index] != value:
            del rows[index], array[index]
        if index == len(rows):
            rows.append(value)
            array.append(tomlkit.value(toml_style.inline(value)))
        elif rows[index] != value:
            array[index] = tomlkit.value(toml_style.inline(value))
    for index in reversed(range(len(wanted), len(rows))):
        del array[index]
