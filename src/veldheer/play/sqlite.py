"""An SQLite file. One thread writes, and all that waits for it shares one commit."""

import json
import queue
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from veldheer.play.database import Answer, Database, Work, unusable

_LOOKING_SECONDS = 0.25

_Job = tuple[Work[Any], Future[Any]]


class Sqlite(Database):
    def __init__(self, path: Path) -> None:
        self.place = str(path)
        with suppress(OSError):  # Opening the file then fails, and says why.
            path.parent.mkdir(parents=True, exist_ok=True)
        url = sa.URL.create("sqlite", database=str(path))
        self._engine = sa.create_engine(url, max_overflow=-1, json_deserializer=_json_or_text)
        sa.event.listen(self._engine, "connect", _configure)
        self._waiting: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        # The writer's connection, and what it last saw of others' commits.
        self._own: sa.Connection | None = None
        self._on_notice: Callable[[str | None], None] | None = None
        self._data_version, self._next_look = list[object](), 0.0
        self._writer = threading.Thread(target=self._keep_writing, name="database", daemon=True)
        self._writer.start()

    def read(self, work: Work[Answer], *, is_long: bool = False) -> Future[Answer]:
        """At once, on the caller's thread: with a write-ahead log, a reader never waits."""
        future = Future[Answer]()
        _run(self._reading, [(work, future)])
        return future

    def write(self, work: Work[Answer], *, is_long: bool = False) -> Future[Answer]:
        future = Future[Answer]()
        future.set_running_or_notify_cancel()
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

    def close(self) -> None:
        self._waiting.put(None)
        self._writer.join()
        self._engine.dispose()


def _plainly(connection: sa.Connection, statement: str) -> list[object]:
    """Past SQLAlchemy, which would take many times as long."""
    driver: Any = connection.connection.driver_connection
    return list(driver.execute(statement))


def _run(
    transaction: Callable[[], AbstractContextManager[sa.Connection]], jobs: list[_Job]
) -> None:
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
            future.set_exception(unusable(error) if isinstance(cause, sqlite3.Error) else error)
        return
    for (_, future), answer in zip(jobs, answers, strict=True):
        future.set_result(answer)


def _configure(connection: Any, _: object) -> None:
    connection.isolation_level = None
    # Without fullfsync, macOS leaves a commit in the drive's cache.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _json_or_text(text: str) -> object:
    """SQLite stores any text as JSON, and one damaged value must not fail a query for many rows."""
    try:
        return json.loads(text)
    except ValueError:
        return text
