"""Copies of a whole database, which are safe to make while servers use it."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from veldheer.files import replacing
from veldheer.i18n import Message
from veldheer.play.catalogue import Catalogue
from veldheer.play.database import StorageError
from veldheer.play.listing import OnUnreadable, readable_games
from veldheer.play.live import LiveGame
from veldheer.play.opening import migrate, open_database, open_existing
from veldheer.play.sqlite import Sqlite
from veldheer.play.storage import Storage
from veldheer.play.tables import DESIGNS, GAMES

_PAGE_ROWS = 500


def back_up(location: str, file: Path) -> int:
    """Write one moment of the database as an SQLite file. Returns the number of games.

    An older database stays as it is, because a server of its own version may be using it.
    """
    source, version = open_existing(location)
    with closing(source):
        if file.exists():
            raise StorageError(Message("{file} exists already; choose a new name", file=file))
        with replacing(file) as draft:
            with closing(Sqlite(draft)) as empty:
                migrate(empty, version)

            def copy(reading: sa.Connection) -> int:
                with _transaction_in(draft) as writing:
                    return _copy(reading, writing)

            return source.read(copy, is_long=True).result()


def restore(file: Path, location: str) -> int:
    """Into a database without games or designs: all of it, or nothing. Returns the game count."""
    with _up_to_date(str(file)) as backup, closing(open_database(location)) as target:

        def copy(writing: sa.Connection) -> int:
            if _game_count(writing):
                raise StorageError(
                    Message("{place} already has games; restore into a new one", place=target.place)
                )
            if writing.execute(DESIGNS.select().limit(1)).first():
                raise StorageError(
                    Message(
                        "{place} already has designs; restore into a new one", place=target.place
                    )
                )
            with _transaction_in(Path(backup.database.place)) as reading:
                return _copy(reading, writing)

        return target.write(copy, is_long=True).result()


def every_game(location: str, on_unreadable: OnUnreadable) -> Iterator[LiveGame]:
    with _up_to_date(location) as storage:
        yield from readable_games(storage.all_games(), Catalogue(storage).at_rest, on_unreadable)


@contextmanager
def _up_to_date(location: str) -> Iterator[Storage]:
    """A copy, so that all is of one moment and an older database stays as it is."""
    with tempfile.TemporaryDirectory() as folder:
        back_up(location, Path(folder, "copy.db"))
        with closing(open_database(str(Path(folder, "copy.db")))) as database:
            yield Storage(database)


@contextmanager
def _transaction_in(file: Path) -> Iterator[sa.Connection]:
    engine = sa.create_engine(sa.URL.create("sqlite", database=str(file)), poolclass=sa.NullPool)
    with engine.begin() as connection:
        yield connection


def _game_count(connection: sa.Connection) -> int:
    return connection.scalars(sa.select(sa.func.count(GAMES.c.id))).one()


def _make_portable(_: object, __: object, column: dict[str, Any]) -> None:
    kind = column["type"]
    column["type"] = sa.JSON(none_as_null=True) if isinstance(kind, sa.JSON) else kind.as_generic()


def _copy(reading: sa.Connection, writing: sa.Connection) -> int:
    ours = sa.MetaData()
    sa.event.listen(ours, "column_reflect", _make_portable)
    # From the file, because a PostgreSQL database may hold other programs' tables too.
    ours.reflect(writing if writing.dialect.name == "sqlite" else reading)
    for table in reversed(ours.sorted_tables):
        writing.execute(table.delete())
    for table in ours.sorted_tables:
        rows = reading.execute(table.select().execution_options(yield_per=_PAGE_ROWS))
        for page in rows.mappings().partitions():
            writing.execute(table.insert(), [dict(row) for row in page])
    return _game_count(writing)
