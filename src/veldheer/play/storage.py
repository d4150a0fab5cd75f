"""Games on disk. A write has reached the disk when it returns."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.play.clock import Clock
from veldheer.play.game import Declaration
from veldheer.play.stored import Seat, StoredGame, Turn
from veldheer.play.tables import DEFINITIONS, GAMES, HEARTBEAT

_SQLITE_PREFIX = "sqlite:///"


class StorageError(VeldheerError):
    """The database cannot be read or written. Nothing was changed."""


class StoredDefinition(NamedTuple):
    key: str
    text: str
    builtin_id: str | None
    revision: int | None


class Storage:
    def __init__(self, location: str) -> None:
        """`location` is an SQLite file, by path or URL. Its tables are brought up to date."""
        if "://" in location and not location.startswith(_SQLITE_PREFIX):
            raise StorageError(Message("the database must be the path of an SQLite file"))
        path = Path(location.removeprefix(_SQLITE_PREFIX)).expanduser().absolute()
        with suppress(OSError):  # Opening the file then fails, and says why.
            path.parent.mkdir(parents=True, exist_ok=True)
        self._engine = sa.create_engine(sa.URL.create("sqlite", database=str(path)))
        sa.event.listen(self._engine, "connect", _configure_sqlite)
        # Python's driver would leave the migrations outside any transaction.
        sa.event.listen(
            self._engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN")
        )
        try:
            self._migrate()
        except StorageError as error:
            self.close()
            raise StorageError(
                Message("{place}: {cause}", place=path, cause=error.message)
            ) from None

    def _migrate(self) -> None:
        config = Config()
        folder = str(Path(__file__).parent / "migrations")
        config.set_main_option("script_location", folder.replace("%", "%%"))
        with self._transaction() as connection:
            config.attributes["connection"] = connection
            try:
                command.upgrade(config, "head")
            except CommandError:
                cause = Message("this database was made by a newer version of Veldheer")
                raise StorageError(cause) from None

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _transaction(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.begin() as connection:
                yield connection
        except sa.exc.IntegrityError:
            raise
        except sa.exc.DBAPIError as error:
            cause = Message("the database cannot be used ({reason})", reason=error.orig)
            raise StorageError(cause) from None

    def beat(self, now: float) -> None:
        with self._transaction() as connection:
            connection.execute(HEARTBEAT.update().values(at=now))

    def last_beat(self) -> float:
        with self._transaction() as connection:
            return float(connection.execute(sa.select(HEARTBEAT.c.at)).scalar_one())

    def add_definition(self, definition: StoredDefinition) -> None:
        # Its key is a hash of its text, so one that is there already is the same.
        with suppress(sa.exc.IntegrityError), self._transaction() as connection:
            connection.execute(DEFINITIONS.insert().values(definition._asdict()))

    def definition(self, key: str) -> StoredDefinition | None:
        with self._transaction() as connection:
            row = connection.execute(DEFINITIONS.select().where(DEFINITIONS.c.key == key)).first()
        return StoredDefinition(*row) if row else None

    def add(self, game: StoredGame) -> None:
        with self._transaction() as connection:
            connection.execute(GAMES.insert().values(vars(game)))

    def save(self, game: StoredGame) -> bool:
        """False, and nothing is written, if somebody else wrote since the game was read."""
        unchanged = sa.and_(GAMES.c.id == game.id, GAMES.c.writes == game.writes)
        values = vars(game) | {"writes": game.writes + 1}
        with self._transaction() as connection:
            count = connection.execute(GAMES.update().where(unchanged).values(values)).rowcount
        game.writes += count
        return count == 1

    def delete(self, game_id: str) -> None:
        with self._transaction() as connection:
            connection.execute(GAMES.delete().where(GAMES.c.id == game_id))

    def game(self, game_id: str) -> StoredGame | None:
        return next(iter(self._games(GAMES.c.id == game_id)), None)

    def games_of(self, owner: str) -> list[StoredGame]:
        """The one played last comes first."""
        return self._games(GAMES.c.owner == owner)

    def timed_games(self) -> list[StoredGame]:
        return self._games(GAMES.c.clock.is_not(None))

    def _games(self, condition: sa.ColumnElement[bool]) -> list[StoredGame]:
        query = GAMES.select().where(condition).order_by(GAMES.c.updated.desc())
        with self._transaction() as connection:
            return [_game_from(dict(row)) for row in connection.execute(query).mappings()]


def _configure_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _game_from(row: dict[str, Any]) -> StoredGame:
    row["white"], row["black"] = Seat(*row["white"]), Seat(*row["black"])
    row["turns"] = [
        Turn(text, version, before and tuple(before)) for text, version, before in row["turns"]
    ]
    row["time_control"] = row["time_control"] and tuple(row["time_control"])
    row["clock"] = row["clock"] and Clock(*row["clock"])
    row["declaration"] = row["declaration"] and Declaration(*row["declaration"])
    return StoredGame(**row)
