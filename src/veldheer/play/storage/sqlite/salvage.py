"""Saves the games from a damaged SQLite file, whichever of its pages are lost.

A table is a tree of pages, and SQL cannot get past one that is destroyed. The rows lie in the
leaves, though, so each leaf is shown to SQLite as a small table of its own.
https://www.sqlite.org/fileformat.html describes the pages.
"""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, BinaryIO

import sqlalchemy as sa

from veldheer.play.storage.backend import StorageError
from veldheer.play.storage.sqlite.backend import Sqlite, plain_connection
from veldheer.play.storage.sqlite.reading import UntouchedFile
from veldheer.play.storage.versions import known_versions, migrate

_SIGNATURE = b"SQLite format 3\0"
_USUAL_PAGE_BYTES = 4096
# Places in the file's header.
_PAGE_BYTES_AT, _PAGE_COUNT_AT, _FREE_LIST_AT = 16, 28, 32
_LEAF_OF_A_TABLE = 13
# The first table that is made starts here. In our files, that is the one with the version.
_FIRST_TABLE_PAGE = 2
_MOST_COLUMNS = 64

_Row = tuple[Any, ...]


def salvage(file: Path, new_file: Path) -> set[str] | None:
    """Writes a database of the games and definitions that can be read.

    Returns the ids that the file's indexes know, or None if it was never a database of ours.
    """
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "damaged.db")
        _copy_pages(file, copy)
        with closing(plain_connection(copy, "immutable=1")) as damaged:
            known_ids = _indexed_ids(damaged)
            columns = _columns(damaged, "games")
        with closing(_Pages(copy)) as pages:
            if not _set_up(new_file, pages.rows_on(_FIRST_TABLE_PAGE), columns):
                return None
            with closing(plain_connection(new_file)) as new:
                _fill(new, pages.all_rows())
    return known_ids


def _copy_pages(file: Path, copy: Path) -> None:
    """With those that are still in the log, unless the header is too damaged for that."""

    def copy_all(connection: sa.Connection) -> None:
        source: Any = connection.connection.driver_connection
        with closing(sqlite3.connect(copy)) as target:
            source.backup(target)

    try:
        UntouchedFile(file).read(copy_all).result()
    except StorageError:
        shutil.copyfile(file, copy)


def _until_damage(connection: sqlite3.Connection, query: str) -> list[_Row]:
    rows: list[_Row] = []
    with suppress(sqlite3.DatabaseError):
        rows.extend(connection.execute(query))
    return rows


def _indexed_ids(damaged: sqlite3.Connection) -> set[str]:
    # With this, SQLite also reads a file that is shorter than its header says.
    damaged.execute("PRAGMA writable_schema=ON")
    queries = ("SELECT id FROM games ORDER BY id", "SELECT game FROM listings ORDER BY game")
    return {game for query in queries for (game,) in _until_damage(damaged, query)}


def _columns(connection: sqlite3.Connection, table: str) -> list[str]:
    return [name for _, name, *_ in _until_damage(connection, f"PRAGMA table_info({table})")]


def _set_up(new_file: Path, version_rows: list[_Row], game_columns: list[str]) -> bool:
    """Makes the tables that the damaged file had. If its version is lost, the columns tell."""
    stated = [row[0] for row in version_rows]
    for version in known_versions():
        if version in stated or (game_columns and not stated):
            new_file.unlink(missing_ok=True)
            with closing(Sqlite(new_file)) as empty:
                migrate(empty, version)
            with closing(plain_connection(new_file)) as new:
                if not game_columns or _columns(new, "games") == game_columns:
                    return True
    return False


def _fill(new: sqlite3.Connection, rows: Iterator[_Row]) -> None:
    """A page does not say which table it is of, so the rows are known by their looks."""
    columns = {table: _columns(new, table) for table in ("definitions", "games")}
    new.execute("BEGIN")
    for row in rows:
        game = dict(zip(columns["games"], row, strict=False))
        if str(row[0]).startswith("def_") and "\n" in str(row[1]):
            table = "definitions"
        elif str(game["definition"]).startswith("def_") and str(game["white"]).startswith("["):
            table = "games"
        else:
            continue
        # A row that is older than a column lacks it, and must get its default.
        values = {n: v for n, v in zip(columns[table], row, strict=False) if v is not None}
        names, marks = ", ".join(f'"{name}"' for name in values), ", ".join("?" * len(values))
        new.execute(f"INSERT OR IGNORE INTO {table} ({names}) VALUES ({marks})", [*values.values()])
    new.execute("COMMIT")


class _Pages:
    """Turns the file into a database of one wide table, whose page is each leaf in turn."""

    def __init__(self, file: Path) -> None:
        self._path = file
        self._file: BinaryIO = file.open("r+b", buffering=0)
        header = self._file.read(100)
        is_whole = header.startswith(_SIGNATURE)
        # 1 stands for 65,536.
        size = int.from_bytes(header[_PAGE_BYTES_AT : _PAGE_BYTES_AT + 2])
        self._size = {1: 1 << 16}.get(size, size) if is_whole and size else _USUAL_PAGE_BYTES
        self._count = file.stat().st_size // self._size
        self._free = self._free_pages(_number(header, _FREE_LIST_AT) if is_whole else 0)
        self._first_table_page = self._read(_FIRST_TABLE_PAGE)
        self._write(1, self._header_page())

    def close(self) -> None:
        self._file.close()

    def all_rows(self) -> Iterator[_Row]:
        for number in range(_FIRST_TABLE_PAGE, self._count + 1):
            # A free page may still hold a deleted game, or an earlier state of one.
            if number not in self._free:
                yield from self.rows_on(number)

    def rows_on(self, number: int) -> list[_Row]:
        page = self._first_table_page if number == _FIRST_TABLE_PAGE else self._read(number)
        if not page or page[0] != _LEAF_OF_A_TABLE:
            return []
        self._write(_FIRST_TABLE_PAGE, page)
        with closing(plain_connection(self._path, "immutable=1")) as leaf:
            # One by one, because a long row goes on in other pages, which may be the lost ones.
            return [
                row
                for (rowid,) in _until_damage(leaf, "SELECT rowid FROM leaf")
                for row in _until_damage(leaf, f"SELECT * FROM leaf WHERE rowid = {rowid}")
            ]

    def _header_page(self) -> bytes:
        with closing(sqlite3.connect(":memory:")) as model:
            model.execute(f"PRAGMA page_size = {self._size}")
            model.execute(f"CREATE TABLE leaf ({','.join(f'c{n}' for n in range(_MOST_COLUMNS))})")
            page = bytearray(model.serialize()[: self._size])
        page[_PAGE_COUNT_AT : _PAGE_COUNT_AT + 4] = self._count.to_bytes(4)
        return bytes(page)

    def _free_pages(self, trunk: int) -> set[int]:
        """Each trunk of the list holds the next trunk, a count, and that many free pages."""
        free: set[int] = set()
        while trunk and trunk not in free:
            page = self._read(trunk)
            count = min(_number(page, 4), self._size // 4)
            free |= {trunk, *(_number(page, 8 + 4 * index) for index in range(count))}
            trunk = _number(page, 0)
        return free

    def _read(self, number: int) -> bytes:
        self._file.seek((number - 1) * self._size)
        return self._file.read(self._size)

    def _write(self, number: int, page: bytes) -> None:
        self._file.seek((number - 1) * self._size)
        self._file.write(page)


def _number(data: bytes, at: int) -> int:
    return int.from_bytes(data[at : at + 4])
