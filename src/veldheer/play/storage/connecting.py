"""Opens the database that a user names: to use it, with its tables up to date, or only to read."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from veldheer.i18n import Message
from veldheer.play.storage.backend import Database, Readable, StorageError
from veldheer.play.storage.sqlite.backend import Sqlite
from veldheer.play.storage.sqlite.reading import UntouchedFile
from veldheer.play.storage.versions import NOT_OURS, known_versions, migrate, stored_version


def open_database(location: str) -> Database:
    """`location` is an SQLite file, by path or URL, or a PostgreSQL URL. A new one is set up."""
    if sqlite_path(location):
        # Opening a file for use changes it, so what is to be refused is refused first.
        version_at(location)
    database = _database_at(location)
    with _closed_if_refused(database):
        if database.read(stored_version).result() != known_versions()[0]:
            migrate(database, "head")
    return database


def open_existing(location: str) -> tuple[Readable, str]:
    """The database as it is and will stay, and the version of its tables."""
    if (path := sqlite_path(location)) and not os.path.exists(path):  # noqa: PTH110
        raise StorageError(Message("{file} does not exist", file=path))
    database = _readable_at(location)
    with _closed_if_refused(database):
        if (version := database.read(stored_version).result()) is None:
            raise StorageError(NOT_OURS)
    return database, version


def version_at(location: str) -> str | None:
    """None for a database that is yet to be set up."""
    if (path := sqlite_path(location)) and not os.path.exists(path):  # noqa: PTH110
        return None
    with closing(_readable_at(location)) as database, refusals_naming(database):
        return database.read(stored_version).result()


def sqlite_path(location: str) -> Path | None:
    location = location.removeprefix("sqlite:///")
    return None if "://" in location else Path(location).expanduser().absolute()


@contextmanager
def refusals_naming(database: Readable) -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        cause = Message("{place}: {cause}", place=database.place, cause=error.message)
        raise type(error)(cause) from None


@contextmanager
def _closed_if_refused(database: Readable) -> Iterator[None]:
    try:
        with refusals_naming(database):
            yield
    except StorageError:
        database.close()
        raise


def _readable_at(location: str) -> Readable:
    path = sqlite_path(location)
    return UntouchedFile(path) if path else _database_at(location)


def _database_at(location: str) -> Database:
    if path := sqlite_path(location):
        return Sqlite(path)
    if not location.startswith(("postgresql://", "postgres://")):
        raise StorageError(
            Message("the database must be an SQLite file, or a URL that starts with postgresql://")
        )
    try:
        from veldheer.play.storage.postgres.backend import Postgres

        return Postgres(location)
    except StorageError:
        raise
    except ImportError:
        cause = Message("PostgreSQL needs asyncpg: install veldheer[postgres]")
    except ValueError:
        cause = Message("the database's URL cannot be read")
    raise StorageError(cause)
