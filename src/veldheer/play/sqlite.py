"""An SQLite file. One thread writes, and all that waits for it shares one commit."""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from veldheer.play.database import Answer, Database, Work, unusable

_Job = tuple[Work[Any], Future[Any]]


class Sqlite(Database):
    def __init__(self, path: Path) -> None:
        self.place = str(path)
        with suppress(OSError):  # Opening the file then fails, and says why.
            path.parent.mkdir(parents=True, exist_ok=True)
        url = sa.URL.create("sqlite", database=str(path))
        self._engine = sa.create_engine(url, max_overflow=-1)
        sa.event.listen(self._engine, "connect", _configure)
        self._waiting: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._writer = threading.Thread(target=self._keep_writing, name="database", daemon=True)
        self._writer.start()

    def read(self, work: Work[Answer], *, is_long: bool = False) -> Future[Answer]:
        """At once, on the caller's thread: with a write-ahead log, a reader never waits."""
        future = Future[Answer]()
        self._run("BEGIN", [(work, future)])
        return future

    def write(self, work: Work[Answer], *, is_long: bool = False) -> Future[Answer]:
        future = Future[Answer]()
        future.set_running_or_notify_cancel()
        self._waiting.put((work, future))
        return future

    def _keep_writing(self) -> None:
        while True:
            jobs = [self._waiting.get()]
            jobs += [self._waiting.get() for _ in range(self._waiting.qsize())]
            self._run("BEGIN IMMEDIATE", [job for job in jobs if job])
            if None in jobs:
                return

    def _run(self, begin: str, jobs: list[_Job]) -> None:
        if not jobs:
            return
        try:
            with self._engine.begin() as connection:
                # Python's driver would leave reads and migrations outside any transaction.
                connection.exec_driver_sql(begin)
                answers = [work(connection) for work, _ in jobs]
        except Exception as error:
            if len(jobs) > 1 and not isinstance(error, sa.exc.OperationalError):
                # One job's own fault must not fail the others.
                for job in jobs:
                    self._run(begin, [job])
                return
            for _, future in jobs:
                is_databases = isinstance(error, sa.exc.DBAPIError)
                future.set_exception(unusable(error) if is_databases else error)
            return
        for (_, future), answer in zip(jobs, answers, strict=True):
            future.set_result(answer)

    def lock_tables(self, connection: sa.Connection) -> None:
        """Every write has the whole file."""

    def notify(self, connection: sa.Connection, notice: str) -> None:
        """There is one server."""

    def listen(self, on_notice: Callable[[str | None], None]) -> bool:
        return False

    def close(self) -> None:
        self._waiting.put(None)
        self._writer.join()
        self._engine.dispose()


def _configure(connection: Any, _: object) -> None:
    connection.isolation_level = None
    # Without fullfsync, macOS leaves a commit in the drive's cache.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
