"""Opens the database that a user names, and brings its tables up to date."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from veldheer.i18n import Message
from veldheer.play.database import Database, StorageError
from veldheer.play.sqlite import Sqlite

_MIGRATIONS = Path(__file__).parent / "migrations"


def open_database(location: str) -> Database:
    """`location` is an SQLite file, by path or URL, or a PostgreSQL URL. A new one is set up."""
    database = _database_at(location)
    with _refusals_of(database):
        if _version_of(database) != _versions()[0]:
            migrate(database, "head")
    return database


def open_existing(location: str) -> tuple[Database, str]:
    """The database as it is, and the version of its tables."""
    if (path := _sqlite_path(location)) and not path.is_file():
        raise StorageError(Message("{file} does not exist", file=path))
    database = _database_at(location)
    with _refusals_of(database):
        if (version := _version_of(database)) is None:
            raise StorageError(Message("this is not a database of Veldheer"))
    return database, version


def migrate(database: Database, version: str) -> None:
    # Alembic takes a fifth of a server's start, and is seldom needed.
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))

    def upgrade(connection: sa.Connection) -> None:
        database.lock(connection, "tables")
        config.attributes["connection"] = connection
        command.upgrade(config, version)

    database.write(upgrade, is_long=True).result()


def _sqlite_path(location: str) -> Path | None:
    location = location.removeprefix("sqlite:///")
    return None if "://" in location else Path(location).expanduser().absolute()


def _database_at(location: str) -> Database:
    if path := _sqlite_path(location):
        return Sqlite(path)
    if not location.startswith(("postgresql://", "postgres://")):
        raise StorageError(
            Message("the database must be an SQLite file, or a URL that starts with postgresql://")
        )
    try:
        from veldheer.play.postgres import Postgres

        return Postgres(location)
    except ImportError:
        cause = Message("PostgreSQL needs asyncpg: install veldheer[postgres]")
    except ValueError:
        cause = Message("the database's URL cannot be read")
    raise StorageError(cause)


@contextmanager
def _refusals_of(database: Database) -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        database.close()
        cause = Message("{place}: {cause}", place=database.place, cause=error.message)
        raise StorageError(cause) from None


def _versions() -> list[str]:
    """The newest first. Each migration's file is named after its revision."""
    names = [path.name for path in _MIGRATIONS.glob("versions/v*_*.py")]
    return sorted((name[1:].partition("_")[0] for name in names), key=int, reverse=True)


def _stored_version(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    version: str | None = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    return version


def _version_of(database: Database) -> str | None:
    version = database.read(_stored_version).result()
    if version is not None and version not in _versions():
        raise StorageError(Message("this database was made by a newer version of Veldheer"))
    return version
