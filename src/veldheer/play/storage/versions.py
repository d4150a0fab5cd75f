"""Which version a database's tables have, and the migrations that bring them to another."""

from pathlib import Path

import sqlalchemy as sa

from veldheer.i18n import Message
from veldheer.play.storage.backend import Database, StorageError

_MIGRATIONS = Path(__file__).parent / "migrations"
_ALEMBICS_TABLE = "alembic_version"
_IN_EVERY_VERSION = ("definitions", "heartbeat", "games")
NOT_OURS = Message("this is not a database of Veldheer")


def known_versions() -> list[str]:
    """The newest first. Each migration's file is named after its revision."""
    names = [path.name for path in _MIGRATIONS.glob("versions/v*_*.py")]
    return sorted((name[1:].partition("_")[0] for name in names), key=int, reverse=True)


def version_table(connection: sa.Connection) -> str:
    """A file is Veldheer's alone, but in PostgreSQL another program may use Alembic too."""
    return _ALEMBICS_TABLE if connection.dialect.name == "sqlite" else "veldheer_version"


def stored_version(connection: sa.Connection) -> str | None:
    """None if the tables are yet to be made. Refuses a newer database, and a stranger's file."""
    if not all(map(sa.inspect(connection).has_table, _IN_EVERY_VERSION)):
        version = None
    elif own := _versions_in(connection, version_table(connection)):
        version = own[0]
    else:
        version = _version_in_shared_table(connection)
    if version is None and _is_file_with_content(connection):
        raise StorageError(NOT_OURS)
    if version is not None and version not in known_versions():
        raise StorageError(Message("this database was made by a newer version of Veldheer"))
    return version


def migrate(database: Database, version: str) -> None:
    # Alembic takes a fifth of a server's start, and is seldom needed.
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))

    def upgrade(connection: sa.Connection) -> None:
        database.lock(connection, "tables")
        config.attributes["connection"] = connection
        has_own_table = sa.inspect(connection).has_table(version_table(connection))
        if not has_own_table and (present := stored_version(connection)):
            command.stamp(config, present)
            _leave_shared_table(connection, present)
        command.upgrade(config, version)

    database.write(upgrade, is_long=True).result()


def _is_file_with_content(connection: sa.Connection) -> bool:
    query = sa.text("SELECT count(*) FROM sqlite_master")
    return connection.dialect.name == "sqlite" and bool(connection.scalar(query))


def _versions_in(connection: sa.Connection, table: str) -> list[str]:
    if not sa.inspect(connection).has_table(table):
        return []
    return list(connection.scalars(sa.select(sa.table(table, sa.column("version_num")))))


def _version_in_shared_table(connection: sa.Connection) -> str | None:
    """Up to version 4, a PostgreSQL database has it there, perhaps beside another program's."""
    found = _versions_in(connection, _ALEMBICS_TABLE)
    return next((version for version in known_versions() if version in found), None)


def _leave_shared_table(connection: sa.Connection, version: str) -> None:
    table = sa.Table(_ALEMBICS_TABLE, sa.MetaData(), sa.Column("version_num", sa.String))
    connection.execute(table.delete().where(table.c.version_num == version))
    if not _versions_in(connection, table.name):
        table.drop(connection)
