"""A PostgreSQL database, which several servers may share. asyncpg runs on a thread of its own."""

import asyncio
import logging
import math
import threading
import time
import zlib
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from typing import Any
from weakref import WeakSet

import asyncpg
import sqlalchemy as sa
from sqlalchemy.ext.asyncio import create_async_engine

from veldheer.play.logs import note
from veldheer.play.storage.backend import Answer, Database, StorageError, Work, damaged, unusable
from veldheer.play.storage.postgres.url import PostgresUrl

_CHANNEL = "veldheer"
# Other programs may take locks in the same database.
_OUR_LOCKS = 0x56454C44 << 32
_CONNECTIONS = 8
_PATIENCE_SECONDS = 5.0
_RETRY_SECONDS = 0.5
_FAILURES = (
    *(sa.exc.DBAPIError, OSError),
    *(asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError),
)
# PostgreSQL's codes for damaged data and a damaged index, and for how long one of them counts.
_DAMAGE_CODES, _DAMAGE_SECONDS = ("XX001", "XX002"), 300


class Postgres(Database):
    def __init__(self, url: str) -> None:
        self._url = PostgresUrl(url)
        self.place = self._url.place
        self._has_connected, self._damaged_until = False, -math.inf
        self._engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self._connect,
            pool_size=_CONNECTIONS,
            max_overflow=0,
            # After a restart of the database, the first turn need not be refused.
            pool_pre_ping=True,
            # A logged traceback must not quote what players wrote.
            hide_parameters=True,
        )
        self._snapshots = self._engine.execution_options(isolation_level="REPEATABLE READ")
        self._lines = WeakSet[Any]()
        self._listener: Future[None] | None = None
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="database", daemon=True)
        self._thread.start()

    async def _connect(self) -> Any:
        connection = await self._url.connect(self._url.connect_seconds or _PATIENCE_SECONDS)
        self._has_connected = True
        self._lines.add(connection)
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                # A server that vanishes in mid-write must not keep its rows locked.
                # PgBouncer would refuse this as a parameter of the connection.
                await connection.execute("SET idle_in_transaction_session_timeout = '60s'")
                # A confirmed turn must be on disk. Stricter settings are left alone.
                if await connection.fetchval("SHOW synchronous_commit") == "off":
                    await connection.execute("SET synchronous_commit = on")
        except BaseException:
            connection.terminate()
            raise
        return connection

    def _submit(self, job: Coroutine[Any, Any, Answer]) -> Future[Answer]:
        return asyncio.run_coroutine_threadsafe(job, self._loop)

    def read(self, work: Work[Answer], *, is_long: bool = False) -> Future[Answer]:
        return self._submit(self._in_time(self._snapshots, work, is_long))

    def write(self, work: Work[Answer], *, is_long: bool = False) -> Future[Answer]:
        return self._submit(self._in_time(self._engine, work, is_long))

    async def _in_time(self, engine: Any, work: Work[Answer], is_long: bool) -> Answer:
        # On a dead line a cancelled transaction waits for its rollback, so that is left behind.
        task = asyncio.create_task(self._transact(engine, work))
        # A database that sleeps until it is needed may be slow to take its first connection.
        waking = 0 if self._has_connected else self._url.connect_seconds or 0
        await asyncio.wait([task], timeout=None if is_long else waking + _PATIENCE_SECONDS)
        if not task.done():
            task.cancel()
            task.add_done_callback(lambda _: task.cancelled() or task.exception())
            raise unusable(TimeoutError())
        try:
            return task.result()
        except _FAILURES as error:
            if getattr(getattr(error, "orig", error), "sqlstate", None) in _DAMAGE_CODES:
                self._heed_damage()
                raise damaged() from None
            raise unusable(error) from None

    def _heed_damage(self) -> None:
        if time.monotonic() >= self._damaged_until:
            note("database_damaged", logging.ERROR)
        self._damaged_until = time.monotonic() + _DAMAGE_SECONDS

    async def _transact(self, engine: Any, work: Work[Answer]) -> Answer:
        async with engine.begin() as connection:
            answer: Answer = await connection.run_sync(work)
        return answer

    def lock(self, connection: sa.Connection, name: str) -> None:
        key = _OUR_LOCKS + zlib.crc32(name.encode())
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(key)))

    def notify(self, connection: sa.Connection, notice: str) -> None:
        connection.execute(sa.select(sa.func.pg_notify(_CHANNEL, notice)))

    def listen(self, on_notice: Callable[[str | None], None]) -> bool:
        self._listener = self._submit(self._keep_listening(on_notice))
        return True

    async def _keep_listening(self, on_notice: Callable[[str | None], None]) -> None:
        while True:
            with suppress(StorageError, *_FAILURES):
                connection = await self._connect()
                try:
                    async with asyncio.timeout(_PATIENCE_SECONDS):
                        await connection.add_listener(_CHANNEL, lambda *given: on_notice(given[-1]))
                    on_notice(None)
                    # A line that has died says nothing by itself.
                    while True:
                        await asyncio.sleep(_RETRY_SECONDS)
                        await connection.execute("SELECT 1", timeout=_PATIENCE_SECONDS)
                except TimeoutError:
                    # The others have likely died too, and work that waits on them fills the pool.
                    for line in list(self._lines):
                        line.terminate()
                finally:
                    connection.terminate()
            await asyncio.sleep(_RETRY_SECONDS)

    async def is_damaged(self) -> bool:
        """Only its administrator can search it for damage, and may mend it while we run."""
        return time.monotonic() < self._damaged_until

    def close(self) -> None:
        if self._listener:
            self._listener.cancel()
        self._submit(self._finish()).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _finish(self) -> None:
        if busy := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(busy, timeout=_PATIENCE_SECONDS)
        await asyncio.wait([asyncio.create_task(self._engine.dispose())], timeout=_PATIENCE_SECONDS)
