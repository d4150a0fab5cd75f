"""Changes a TOML text until it holds a given table, and leaves all else as its writer had it.

The text is cut at its headers first. tomlkit is slow, and takes a comment above a header to belong
to the table before it; this way it reads only the sections that change, each with its own comments.
"""

import re
import tomllib
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array, InlineTable

from veldheer.workshop import toml_style
from veldheer.workshop.draft import Table
from veldheer.workshop.toml_style import Path

_TOKEN = re.compile(
    r"'''.*?'{3,5}|\"\"\"(?:\\.|[^\\])*?\"{3,5}|'[^'\n]*'|\"(?:\\.|[^\"\\])*\"|#[^\n]*|[\[\]{}=\n]",
    re.DOTALL,
)


@dataclass
class _Section:
    path: Path
    # The blank lines and comments above the header, and the header.
    head: str
    body: str
    # What the body holds, and what it should.
    held: Table
    wanted: Table


def rewritten(text: str, table: Table) -> str:
    """`text` is valid TOML, and may be empty."""
    old = tomllib.loads(text)
    if old == table:
        return text
    try:
        result = _edited(text, old, table)
        if tomllib.loads(result) == table:
            return result
    except (TOMLKitError, tomllib.TOMLDecodeError):
        pass
    # Dotted keys and headers can be mixed so that no edit in place gives valid TOML.
    return _edited("", {}, table)


def _edited(text: str, old: Table, new: Table) -> str:
    sections, covered = [], set[Path]()
    for section in _sections(text if text.endswith("\n") or not text else f"{text}\n"):
        array = _array_above(old, section.path)
        if array and _at(old, array) == _at(new, array):
            covered.add(array)
        elif array or not isinstance(wanted := _at(new, section.path), dict):
            continue
        else:
            section.wanted = _narrowed(wanted, section.held)
            covered.update(_paths(section.wanted, section.path))
        covered.update(section.path[:length] for length in range(len(section.path) + 1))
        sections.append(section)
    for path, value in list(_missing(new, (), covered)):
        _add(sections, path, value)
    return "".join(section.head + _body(section) for section in sections)


def _sections(text: str) -> Iterator[_Section]:
    # Each section has its start, its header's start and its body's start.
    marks, depth, line_start, statement_end = [[0, 0, 0]], 0, 0, 0
    is_value = is_header = False
    for token in _TOKEN.finditer(text):
        if token[0] == "\n" and depth == 0:
            line_start = token.end()
            statement_end = line_start if is_value or is_header else statement_end
            if is_header:
                marks[-1][2] = line_start
            is_value = is_header = False
        elif token[0] == "=":
            is_value = True
        elif token[0] in ("[", "{"):
            if not (is_value or is_header):
                is_header = True
                marks.append([statement_end, line_start, 0])
            depth += 1
        elif token[0] in ("]", "}"):
            depth -= 1
    ends = [start for start, _, _ in marks[1:]] + [len(text)]
    for (start, header, body), end in zip(marks, ends, strict=True):
        path, nest = list[str](), tomllib.loads(text[header:body])
        while nest and isinstance(nest, dict):
            key, nest = nest.popitem()
            path.append(key)
        held = tomllib.loads(text[body:end])
        yield _Section(tuple(path), text[start:body], text[body:end], held, held)


def _at(table: Any, path: Path) -> Any:
    for key in path:
        table = table.get(key) if isinstance(table, dict) else None
    return table


def _array_above(table: Table, path: Path) -> Path | None:
    starts = (path[:length] for length in range(1, len(path) + 1))
    return next((start for start in starts if isinstance(_at(table, start), list)), None)


def _narrowed(new: Table, held: Table) -> Table:
    """The new values of the keys that are held."""
    return {
        key: _narrowed(new[key], value)
        if isinstance(value, dict) and isinstance(new[key], dict)
        else new[key]
        for key, value in held.items()
        if key in new
    }


def _paths(table: Table, path: Path) -> Iterator[Path]:
    for key, value in table.items():
        yield (*path, key)
        if isinstance(value, dict):
            yield from _paths(value, (*path, key))


def _missing(table: Table, path: Path, covered: set[Path]) -> Iterator[tuple[Path, Any]]:
    for key, value in table.items():
        if (*path, key) not in covered:
            yield (*path, key), value
        elif isinstance(value, dict):
            yield from _missing(value, (*path, key), covered)


def _add(sections: list[_Section], path: Path, value: Any) -> None:
    parent = path[:-1]
    holders = (
        (section, _at(section.wanted, parent[len(section.path) :]))
        for section in sections
        if parent[: len(section.path)] == section.path
    )
    section, holder = next((pair for pair in holders if pair[1] is not None), (None, None))
    is_nested = section is not None and section.path != parent
    is_listed = section is not None and parent in toml_style.GROUPS and bool(section.held)
    has_header = isinstance(value, dict) and toml_style.has_header(path, value)
    if has_header and not (is_nested or is_listed):
        if path not in toml_style.GROUPS or not value:
            _open(sections, path)
        for key, item in value.items():
            _add(sections, (*path, key), item)
    else:
        (_open(sections, parent).wanted if holder is None else holder)[path[-1]] = deepcopy(value)


def _open(sections: list[_Section], path: Path) -> _Section:
    """After its kin, or else after what the built-in files put before it."""
    earlier = toml_style.ORDER[: toml_style.ORDER.index(path[0])]
    kin = [index for index, other in enumerate(sections) if other.path[:1] == path[:1]]
    before = [i for i, other in enumerate(sections) if not other.path or other.path[0] in earlier]
    section = _Section(path, "\n" + toml_style.header(path), "", {}, {})
    sections.insert((kin or before)[-1] + 1, section)
    return section


def _body(section: _Section) -> str:
    held, wanted = section.held, section.wanted
    kept = {key: value for key, value in wanted.items() if key in held}
    body = section.body
    if kept != held:
        document = tomlkit.parse(body)
        _update(document, held, kept)
        body = document.as_string()
    return body + "".join(toml_style.entry(key, wanted[key]) for key in wanted if key not in held)


def _update(container: Any, held: Table, wanted: Table) -> None:
    for key, value in wanted.items():
        if held.get(key) == value:
            continue
        item = container.get(key)
        if isinstance(value, dict) and isinstance(item, dict) and not isinstance(item, InlineTable):
            _update(item, held[key], value)
        elif isinstance(item, Array) and isinstance(value, list) and _keeps_rows(key, item):
            _update_rows(item, held[key], value)
        else:
            container[key] = tomlkit.value(toml_style.value_text(key, value))
    for key in held.keys() - wanted.keys():
        del container[key]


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
