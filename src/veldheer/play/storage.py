"""Games in the database. What is `async` serves the event loop; the rest blocks its thread."""

import asyncio
import secrets
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Future
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from veldheer.play.database import Answer, Database, Work
from veldheer.play.stored import StoredGame, game_from_row
from veldheer.play.tables import DEFINITIONS, GAMES, HEARTBEAT, LISTINGS

_PAGE_GAMES = 200
_SEATS = ("white", "black", "open_seat")
_CHANGING = (
    *("turns", "version", "clock", "declaration", "offer", "rematch"),
    *("updated", "is_open", "deadline", "position", "ending"),
)
# Every turn runs these two, and building a statement takes longer than running it.
_READ_GAME = GAMES.select().where(GAMES.c.id == sa.bindparam("game"))
_WRITE_GAME = GAMES.update().where(
    GAMES.c.id == sa.bindparam("game"), GAMES.c.event == sa.bindparam("event_read")
)


# A game as the database gives it. `game_from_row` may still fail on it.
GameRow = dict[str, Any]


class StoredDefinition(NamedTuple):
    key: str
    text: str
    builtin_id: str | None
    revision: int | None


class Heartbeat(NamedTuple):
    at: float
    downtime: float


class Notice(NamedTuple):
    """From another server. It holds no secret."""

    server: str
    subject: str
    words: list[str]


CHANGED = "changed"


class Quota(NamedTuple):
    """A write gives these visitors one more unfinished game, and each may have `most`."""

    visitor_hashes: set[str]
    most: int


class QuotaError(Exception):
    """Nothing was written."""


async def _done(future: Future[Answer]) -> Answer:
    return future.result() if future.done() else await asyncio.wrap_future(future)


def _listed_for(visitor_hash: str) -> sa.ColumnElement[bool]:
    return GAMES.c.id.in_(sa.select(LISTINGS.c.game).where(LISTINGS.c.visitor == visitor_hash))


class Storage:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._server = secrets.token_hex(6)

    async def _rows(self, query: sa.Select[Any], **values: object) -> list[sa.Row[Any]]:
        return await _done(self.database.read(lambda c: list(c.execute(query, values))))

    def _games(self, query: sa.Select[Any]) -> list[GameRow]:
        rows = self.database.read(lambda c: list(c.execute(query)), is_long=True).result()
        return [row._asdict() for row in rows]

    async def game(self, game_id: str) -> StoredGame | None:
        rows = await self._rows(_READ_GAME, game=game_id)
        return game_from_row(rows[0]._asdict()) if rows else None

    def games_of(self, visitor_hash: str) -> list[GameRow]:
        """The one played last comes first."""
        query = GAMES.select().where(_listed_for(visitor_hash))
        return self._games(query.order_by(GAMES.c.updated.desc()))

    def all_games(self) -> Iterator[GameRow]:
        """The oldest first, a page at a time."""
        order = (GAMES.c.created, GAMES.c.id)
        query = GAMES.select().order_by(*order).limit(_PAGE_GAMES)
        page = self._games(query)
        while page:
            last = page[-1]["created"], page[-1]["id"]
            yield from page
            page = self._games(query.where(sa.tuple_(*order) > last))

    async def deadlines(self, most: int | None) -> list[tuple[str, float]]:
        """The games whose clock runs, by id, and the first to lose on time first."""
        query = sa.select(GAMES.c.id, GAMES.c.deadline).where(GAMES.c.deadline.is_not(None))
        rows = await self._rows(query.order_by(GAMES.c.deadline).limit(most))
        return [(row.id, row.deadline) for row in rows]

    async def is_in_play(
        self, visitor_hash: str, own_at: Collection[str], any_at: Collection[str], since: float
    ) -> bool:
        """Whether the visitor has an online game on the clock or at one of the first positions,
        or anybody has one at one of the second that has changed `since` then.
        """
        is_timed = sa.and_(GAMES.c.is_online, GAMES.c.deadline.is_not(None))
        is_there = GAMES.c.position.in_(list(own_at))
        own = sa.exists().where(_listed_for(visitor_hash), sa.or_(is_there, is_timed))
        others = sa.exists().where(GAMES.c.position.in_(list(any_at)), GAMES.c.updated >= since)
        return bool((await self._rows(sa.select(sa.or_(own, others))))[0][0])

    async def _write_within(self, quota: Quota, work: Work[Answer]) -> Answer:
        def write(connection: sa.Connection) -> Answer | QuotaError:
            # In one order, so that two writes cannot wait for each other.
            for visitor in sorted(quota.visitor_hashes):
                self.database.lock(connection, visitor)
                count = sa.select(sa.func.count()).where(_listed_for(visitor), GAMES.c.is_open)
                if connection.scalars(count).one() >= quota.most:
                    # Raising it here would break up a commit that other writes share.
                    return QuotaError()
            return work(connection)

        answer = await _done(self.database.write(write))
        if isinstance(answer, QuotaError):
            raise answer
        return answer

    async def add(self, game: StoredGame, quota: Quota) -> None:
        await self._write_within(quota, lambda connection: _insert(connection, game))

    async def save(
        self, game: StoredGame, quota: Quota, *, has_new_keys: bool, sequel: StoredGame | None
    ) -> bool:
        """False, and nothing is written, if somebody else wrote since the game was read.

        A game that nobody has a key to any more is deleted.
        """
        values = {name: getattr(game, name) for name in _CHANGING + _SEATS * has_new_keys}
        values |= {"event": game.event + 1, "game": game.id, "event_read": game.event}

        def write(connection: sa.Connection) -> bool:
            if not connection.execute(_WRITE_GAME, values).rowcount:
                return False
            if has_new_keys:
                connection.execute(LISTINGS.delete().where(LISTINGS.c.game == game.id))
                _list(connection, game)
            if sequel:
                _insert(connection, sequel)
            if not game.visitor_hashes:
                connection.execute(GAMES.delete().where(GAMES.c.id == game.id))
            self._notify(connection, CHANGED, game.id)
            return True

        is_saved = await self._write_within(quota, write)
        game.event += is_saved
        return is_saved

    async def heartbeat(self) -> Heartbeat:
        (row,) = await self._rows(HEARTBEAT.select())
        return Heartbeat(row.at, row.downtime)

    async def beat(self, now: float, longest_gap: float) -> Heartbeat:
        """A longer gap since any server's last beat is downtime. So is a clock set back."""
        gap = now - HEARTBEAT.c.at
        downtime = HEARTBEAT.c.downtime + sa.case((sa.func.abs(gap) > longest_gap, gap), else_=0.0)
        update = HEARTBEAT.update().values(at=now, downtime=downtime)

        def write(connection: sa.Connection) -> Heartbeat:
            connection.execute(update)
            return Heartbeat(now, connection.scalars(sa.select(HEARTBEAT.c.downtime)).one())

        return await _done(self.database.write(write))

    def add_definition(self, definition: StoredDefinition) -> None:
        """Its key is a hash of its text, so one that is there already is the same."""

        def write(connection: sa.Connection) -> None:
            insert = sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert
            connection.execute(insert(DEFINITIONS).on_conflict_do_nothing(), definition._asdict())

        self.database.write(write).result()

    def definition(self, key: str) -> StoredDefinition | None:
        query = DEFINITIONS.select().where(DEFINITIONS.c.key == key)
        row = self.database.read(lambda connection: connection.execute(query).first()).result()
        return StoredDefinition(*row) if row else None

    def _notify(self, connection: sa.Connection, subject: str, *words: str) -> None:
        self.database.notify(connection, " ".join([self._server, subject, *words]))

    async def tell(self, subject: str, *words: str) -> None:
        """The other servers."""
        await _done(self.database.write(lambda c: self._notify(c, subject, *words)))

    def listen(self, on_notice: Callable[[Notice | None], None]) -> bool:
        """As `Database.listen`, but `on_notice` runs on this event loop."""
        loop = asyncio.get_running_loop()

        def pass_on(text: str | None) -> None:
            server, _, rest = (text or "").partition(" ")
            subject, _, rest = rest.partition(" ")
            if server != self._server and not loop.is_closed():
                notice = None if text is None else Notice(server, subject, rest.split())
                loop.call_soon_threadsafe(on_notice, notice)

        return self.database.listen(pass_on)


def _insert(connection: sa.Connection, game: StoredGame) -> None:
    connection.execute(GAMES.insert(), vars(game))
    _list(connection, game)


def _list(connection: sa.Connection, game: StoredGame) -> None:
    if rows := [{"visitor": visitor, "game": game.id} for visitor in game.visitor_hashes]:
        connection.execute(LISTINGS.insert(), rows)
