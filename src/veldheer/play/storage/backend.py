"""What the storage needs of a database. The backends are in sqlite/ and postgres/."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

import sqlalchemy as sa

from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.play.storage.tables import METADATA

Answer = TypeVar("Answer")
Work = Callable[[sa.Connection], Answer]

_EACH_TABLE = sa.select(*(sa.exists().select_from(table) for table in METADATA.sorted_tables))


class StorageError(VeldheerError):
    """The database cannot be read or written. What was asked is not confirmed."""


class DamageError(StorageError):
    """Part of what is stored is destroyed, so trying again will not help."""


class DiskError(StorageError):
    """The disk is full, or fails. Its words name no file or host, so a visitor may read them."""


def damaged() -> DamageError:
    return DamageError(
        Message("the database is damaged; veldheer export saves the games that can be read")
    )


def unusable(error: BaseException) -> StorageError:
    """With the driver's own words only: SQLAlchemy's would quote the stored values."""
    cause = getattr(error, "orig", None) or error
    cause = cause.__cause__ or cause
    reason = getattr(cause, "strerror", None) or str(cause).partition("\n")[0]
    return StorageError(
        Message(
            "the database cannot be used ({reason})", reason=reason or Message("it does not answer")
        )
    )


async def when_done(future: Future[Answer]) -> Answer:
    return future.result() if future.done() else await asyncio.wrap_future(future)


class Readable(ABC):
    """Work is one transaction. It may run twice, and on another thread."""

    # Names it in a message, without a password.
    place: str

    @abstractmethod
    def read(self, work: Work[Answer], *, is_long: bool = False) -> Future[Answer]:
        """All that the work reads is of one moment. Only long work has no time limit."""

    def rows(self, query: sa.Executable, *, is_long: bool = False) -> list[sa.Row[Any]]:
        """It blocks."""
        return self.read(lambda c: list(c.execute(query)), is_long=is_long).result()

    def value(self, query: sa.Executable) -> Any:
        """The first of the first row, if there is one. It blocks."""
        return self.read(lambda c: c.scalar(query)).result()

    @abstractmethod
    def close(self) -> None:
        """Finishes the work under way."""


class Database(Readable):
    @abstractmethod
    def write(self, work: Work[Answer], *, is_long: bool = False) -> Future[Answer]:
        """The future is done when the change has reached the disk."""

    @abstractmethod
    def lock(self, connection: sa.Connection, name: str) -> None:
        """Until this write ends, any other that locks the same name waits, on every server."""

    def write_locked(self, name: str, work: Work[Answer], *, is_long: bool = False) -> Answer:
        """With that name locked. It blocks."""

        def write(connection: sa.Connection) -> Answer:
            self.lock(connection, name)
            return work(connection)

        return self.write(write, is_long=is_long).result()

    @abstractmethod
    def notify(self, connection: sa.Connection, notice: str) -> None:
        """Tell the other servers, if and when this write is stored."""

    @abstractmethod
    def listen(self, on_notice: Callable[[str | None], None]) -> bool:
        """False if servers cannot tell each other things. None: anything may have changed."""

    @abstractmethod
    async def is_damaged(self) -> bool:
        """As far as can be told quickly."""

    async def examine(self) -> None:
        """Raises StorageError if something stored cannot be read. It may be asked for often."""
        if await self.is_damaged():
            raise damaged()
        await asyncio.wrap_future(self.read(lambda connection: connection.scalar(_EACH_TABLE)))
