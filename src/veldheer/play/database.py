"""What the storage needs of a database. sqlite.py and postgres.py provide it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

import sqlalchemy as sa

from veldheer.errors import VeldheerError
from veldheer.i18n import Message

Answer = TypeVar("Answer")
Work = Callable[[sa.Connection], Answer]


class StorageError(VeldheerError):
    """The database cannot be read or written. What was asked is not confirmed."""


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


class Database(ABC):
    """Work is one transaction. It may run twice, and on another thread."""

    # Names it in a message, without a password.
    place: str

    @abstractmethod
    def read(self, work: Work[Answer], *, is_long: bool = False) -> Future[Answer]:
        """All that the work reads is of one moment. Only long work has no time limit."""

    @abstractmethod
    def write(self, work: Work[Answer], *, is_long: bool = False) -> Future[Answer]:
        """The future is done when the change has reached the disk."""

    @abstractmethod
    def lock(self, connection: sa.Connection, name: str) -> None:
        """Until this write ends, any other that locks the same name waits, on every server."""

    @abstractmethod
    def notify(self, connection: sa.Connection, notice: str) -> None:
        """Tell the other servers, if and when this write is stored."""

    @abstractmethod
    def listen(self, on_notice: Callable[[str | None], None]) -> bool:
        """False if servers cannot tell each other things. None: anything may have changed."""

    @abstractmethod
    def close(self) -> None:
        """Finishes the writes under way."""
