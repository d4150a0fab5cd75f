"""An SQLite file. One thread writes, and all that waits for it shares one commit."""

import asyncio
import json
import logging
import math
import queue
import re
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from veldheer.play.logs import note
from veldheer.play.storage.backend import (
    Answer,
    DamageError,
    Database,
    DiskError,
    StorageError,
    Work,
    damaged,
    unusable,
)

_LOOKING_SECONDS = 0.25
_EXAMINING_SECONDS = 1.0
# An examination reads the whole file, so the next one waits this many times as long as it took.
_REST_AFTER_EXAMINING = 100

_FAILURES = (sqlite3.Error, OSError)
# One value with damaged bytes must not fail a query for many rows.
_lenient_text = partial(str, encoding="utf-8", errors="replace")

_Job = tuple[Work[Any], Future[Any]]
_Transaction = Callable[[], AbstractContextManager[sa.Connection]]


class Sqlite(Database):
    def __init__(self, path: Path) -> None:
        self.place, self._path = str(path), path
        with suppress(OSError):  # Opening the file then fails, and says why.
            path.parent.mkdir(parents=True, exist_ok=True)
        url = sa.URL.create("sqlite", database=str(path))
        self._engine = sa.create_engine(
            url, max_overflow=-1, json_deserializer=_json_or_text, hide_parameters=True
        )
        sa.event.listen(self._engine, "connect", _configure)
        self._waiting: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        # The writer's connection, and what it last saw of others' commits.
        self._own: sa.Connection | None = None
        self._on_notice: Callable[[str | None], None] | None = None
        self._data_version, self._next_look = list[object](), 0.0
        self._next_examination, self._is_damaged = 0.0, False
        self._writer = threading.Thread(target=self._keep_writing, name="database", daemon=True)
        self._writer.start()

    def read(self, work: Work[Answer], *, is_long: bool = False) -> Future[Answer]:
        """At once, on the caller's thread: with a write-ahead log, a reader never waits."""
        future = run_at_once(self._reading, work)
        self._heed_damage(future)
        return future

    def write(self, work: Work[Answer], *, is_long: bool = False) -> Future[Answer]:
        future = Future[Answer]()
        future.set_running_or_notify_cancel()
        future.add_done_callback(self._heed_damage)
        self._waiting.put((work, future))
        return future

    @contextmanager
    def _reading(self) -> Iterator[sa.Connection]:
        with self._engine.begin() as connection:
            # Python's driver would leave reads and migrations outside any transaction.
            _plainly(connection, "BEGIN")
            yield connection

    @contextmanager
    def _writing(self) -> Iterator[sa.Connection]:
        connection = self._own = self._own or self._engine.connect()
        with connection.begin():
            _plainly(connection, "BEGIN IMMEDIATE")
            yield connection

    def _keep_writing(self) -> None:
        jobs: list[_Job | None] = []
        while None not in jobs:
            jobs = []
            with suppress(queue.Empty):
                jobs.append(self._waiting.get(timeout=_LOOKING_SECONDS))
            jobs += [self._waiting.get() for _ in range(self._waiting.qsize())]
            if wanted := [job for job in jobs if job]:
                _run(self._writing, wanted)
            self._look_for_other_writers()
        if self._own:
            self._own.close()

    def _look_for_other_writers(self) -> None:
        """Somebody may well start Veldheer twice."""
        if self._own and self._on_notice and time.monotonic() >= self._next_look:
            self._next_look = time.monotonic() + _LOOKING_SECONDS
            with suppress(sqlite3.Error, sa.exc.SQLAlchemyError):
                version = _plainly(self._own, "PRAGMA data_version")
                if version != self._data_version:
                    self._data_version = version
                    self._on_notice(None)

    def lock(self, connection: sa.Connection, name: str) -> None:
        """Every write has the whole file."""

    def notify(self, connection: sa.Connection, notice: str) -> None:
        """SQLite has no such thing."""

    def listen(self, on_notice: Callable[[str | None], None]) -> bool:
        self._on_notice = on_notice
        return False

    async def is_damaged(self) -> bool:
        if not self._is_damaged and time.monotonic() >= self._next_examination:
            self._next_examination = math.inf
            examiner = threading.Thread(target=self._check_pages, name="examiner", daemon=True)
            examiner.start()
            # What is found in a large file counts from the next time.
            await asyncio.to_thread(examiner.join, _EXAMINING_SECONDS)
        return self._is_damaged

    def _check_pages(self) -> None:
        def check(connection: sa.Connection) -> None:
            if _plainly(connection, "PRAGMA quick_check(1)") != [("ok",)]:
                raise damaged()

        began = time.monotonic()
        # On a new connection, because the others remember pages as they once were.
        self._heed_damage(run_at_once(lambda: plain_transaction(self._path), check))
        now = time.monotonic()
        self._next_examination = now + _REST_AFTER_EXAMINING * (now - began)

    def _heed_damage(self, finished: Future[Any]) -> None:
        if isinstance(finished.exception(), DamageError) and not self._is_damaged:
            self._is_damaged = True
            note("database_damaged", logging.ERROR)

    def close(self) -> None:
        self._waiting.put(None)
        self._writer.join()
        self._engine.dispose()


@contextmanager
def plain_transaction(file: Path, options: str = "mode=rw") -> Iterator[sa.Connection]:
    """On a connection of its own, which sets nothing in the file and checks no foreign keys."""
    engine = sa.create_engine(
        "sqlite://",
        creator=lambda: plain_connection(file, options),
        poolclass=sa.NullPool,
        json_deserializer=_json_or_text,
    )
    with engine.begin() as connection:
        _plainly(connection, "BEGIN")
        yield connection


def plain_connection(file: Path, options: str = "mode=rw") -> sqlite3.Connection:
    """`options` are those of SQLite's URIs."""
    # SQLite takes no host there, so a Windows share must be written as a path.
    uri = re.sub("^file://(?!/)", "file:////", file.absolute().as_uri())
    connection = sqlite3.connect(f"{uri}?{options}", uri=True, isolation_level=None)
    connection.text_factory = _lenient_text
    return connection


def run_at_once(transaction: _Transaction, work: Work[Answer]) -> Future[Answer]:
    future = Future[Answer]()
    _run(transaction, [(work, future)])
    return future


def _plainly(connection: sa.Connection, statement: str) -> list[object]:
    """Past SQLAlchemy, which would take many times as long."""
    driver: Any = connection.connection.driver_connection
    return list(driver.execute(statement))


def _run(transaction: _Transaction, jobs: list[_Job]) -> None:
    try:
        with transaction() as connection:
            answers = [work(connection) for work, _ in jobs]
    except Exception as error:
        cause = getattr(error, "orig", error)
        if len(jobs) > 1 and not isinstance(cause, sqlite3.OperationalError):
            # One job's own fault must not fail the others.
            for job in jobs:
                _run(transaction, [job])
            return
        for _, future in jobs:
            future.set_exception(_refusal(cause) if isinstance(cause, _FAILURES) else error)
        return
    for (_, future), answer in zip(jobs, answers, strict=True):
        future.set_result(answer)


def _refusal(cause: Exception) -> StorageError:
    code = getattr(cause, "sqlite_errorname", "")
    if code == "SQLITE_NOTADB":
        # Another kind of file, or a database whose first page is destroyed.
        return DamageError(unusable(cause).message)
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return DiskError(unusable(cause).message)
    return damaged() if code.startswith("SQLITE_CORRUPT") else unusable(cause)


def _configure(connection: Any, _: object) -> None:
    connection.isolation_level, connection.text_factory = None, _lenient_text
    # Without fullfsync, macOS leaves a commit in the drive's cache.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _json_or_text(text: str) -> object:
    """SQLite stores any text as JSON, and one damaged value must not fail a query for many rows."""
    try:
        return json.loads(text)
    except ValueError:
        return text
