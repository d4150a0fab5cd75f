"""Games in the database. What is `async` serves the event loop; the rest blocks its thread."""

import asyncio
import math
import secrets
from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple

import sqlalchemy as sa

from veldheer.play.storage import room
from veldheer.play.storage.backend import Answer, Database, Work, when_done
from veldheer.play.storage.stored_game import StoredGame, game_from_row
from veldheer.play.storage.tables import GAMES, HEARTBEAT, LISTINGS

MOST_LISTED = 500
_PAGE_GAMES = 200
_TURNS_A_CHARGE = 50
_SEATS = ("white", "black", "names")
_CHANGING = (
    *("turns", "version", "clock", "declaration", "offer", "rematch", "open_seat"),
    *("updated", "is_open", "deadline", "position", "ending", "turn_count", "expires"),
)
_WITHOUT_TURNS = sa.select(*(column for column in GAMES.c if column.name != "turns"))
# Every turn runs these two, and building a statement takes longer than running it.
_READ_GAME = GAMES.select().where(GAMES.c.id == sa.bindparam("game"))
_WRITE_GAME = GAMES.update().where(
    GAMES.c.id == sa.bindparam("game"), GAMES.c.event == sa.bindparam("event_read")
)


# A game as the database gives it. `game_from_row` may still fail on it.
GameRow = dict[str, Any]


class Page(NamedTuple):
    """A part of a visitor's list of games."""

    # None for both kinds.
    is_open: bool | None = None
    offset: int = 0
    limit: int = MOST_LISTED


class GameInPlay(NamedTuple):
    id: str
    definition: str
    position: str
    turn_count: int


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


def listed_for(visitor_hash: str) -> sa.ColumnElement[bool]:
    return GAMES.c.id.in_(sa.select(LISTINGS.c.game).where(LISTINGS.c.visitor == visitor_hash))


class GameStorage:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._server = secrets.token_hex(6)

    async def _rows(self, query: sa.Select[Any], **values: object) -> list[sa.Row[Any]]:
        return await when_done(self.database.read(lambda c: list(c.execute(query, values))))

    def _games(self, query: sa.Select[Any]) -> list[GameRow]:
        return [row._asdict() for row in self.database.rows(query, is_long=True)]

    async def game(self, game_id: str) -> StoredGame | None:
        rows = await self._rows(_READ_GAME, game=game_id)
        return game_from_row(rows[0]._asdict()) if rows else None

    async def game_without_turns(self, game_id: str) -> StoredGame | None:
        rows = await self._rows(_WITHOUT_TURNS.where(GAMES.c.id == game_id))
        return game_from_row(rows[0]._asdict()) if rows else None

    def games_of(self, visitor_hash: str, page: Page) -> list[GameRow]:
        """Without their turns. The one played last comes first."""
        order = (GAMES.c.updated.desc(), GAMES.c.id)
        ids = sa.select(GAMES.c.id).where(listed_for(visitor_hash))
        if page.is_open is not None:
            ids = ids.where(GAMES.c.is_open if page.is_open else GAMES.c.is_open.is_not(True))
        ids = ids.order_by(*order).offset(page.offset).limit(page.limit).correlate(None)
        return self._games(_WITHOUT_TURNS.where(GAMES.c.id.in_(ids)).order_by(*order))

    async def games_before(self, rematch_id: str) -> list[str]:
        """Those of which this is the rematch."""
        rows = await self._rows(sa.select(GAMES.c.id).where(GAMES.c.rematch == rematch_id))
        return [row.id for row in rows]

    def all_games(self) -> Iterator[GameRow]:
        """The oldest first, a page at a time."""
        order = (GAMES.c.created, GAMES.c.id)
        query = GAMES.select().order_by(*order).limit(_PAGE_GAMES)
        page = self._games(query)
        while page:
            last = page[-1]["created"], page[-1]["id"]
            yield from page
            page = self._games(query.where(sa.tuple_(*order) > last))

    async def deadlines(self, most: int) -> list[tuple[str, float]]:
        """The games in which a person's clock runs, by id, and the first to lose on time first."""
        # In SQLite this also leaves out a damaged value that is no number.
        query = sa.select(GAMES.c.id, GAMES.c.deadline).where(GAMES.c.deadline < math.inf)
        rows = await self._rows(query.order_by(GAMES.c.deadline).limit(most))
        return [(row.id, row.deadline) for row in rows]

    async def games_awaiting_computer(self) -> list[str]:
        """Those with a clock that has no deadline, so also a few that have yet to start."""
        is_timed = sa.and_(GAMES.c.clock.is_not(None), GAMES.c.deadline.is_(None))
        is_under_way = sa.and_(GAMES.c.is_open, GAMES.c.turn_count > 0)
        query = sa.select(GAMES.c.id).where(~GAMES.c.is_online, is_under_way, is_timed)
        return [row.id for row in await self._rows(query)]

    async def expired_games(self, now: float, most: int) -> list[str]:
        rows = await self._rows(sa.select(GAMES.c.id).where(GAMES.c.expires <= now).limit(most))
        return [row.id for row in rows]

    async def own_games_in_play(self, visitor_hash: str, at: Collection[str]) -> list[GameInPlay]:
        """The visitor's online games at one of these positions, and then those on the clock."""
        is_there = GAMES.c.position.in_(list(at))
        is_timed = sa.and_(GAMES.c.position.is_not(None), GAMES.c.deadline < math.inf)
        is_own = sa.exists().where(
            LISTINGS.c.visitor == visitor_hash, LISTINGS.c.game == GAMES.c.id
        )
        query = sa.select(*(GAMES.c[name] for name in GameInPlay._fields))
        query = query.where(sa.or_(is_there, is_timed), is_own).order_by(is_there.desc())
        return [GameInPlay._make(row) for row in await self._rows(query)]

    async def is_in_play(self, at: Collection[str], since: float) -> bool:
        """Whether an online game stands at one of these positions, and has changed since then."""
        exists = sa.exists().where(GAMES.c.position.in_(list(at)), GAMES.c.updated >= since)
        return bool((await self._rows(sa.select(exists)))[0][0])

    async def _write_within(self, quota: Quota, work: Work[Answer]) -> Answer:
        def write(connection: sa.Connection) -> Answer | QuotaError:
            # In one order, so that two writes cannot wait for each other.
            for visitor in sorted(quota.visitor_hashes):
                self.database.lock(connection, visitor)
                count = sa.select(sa.func.count()).where(listed_for(visitor), GAMES.c.is_open)
                if connection.scalars(count).one() >= quota.most:
                    # Raising it here would break up a commit that other writes share.
                    return QuotaError()
            return work(connection)

        answer = await when_done(self.database.write(write))
        if isinstance(answer, QuotaError):
            raise answer
        return answer

    async def add(self, game: StoredGame, quota: Quota, payer: room.Payer | None) -> None:
        await self._write_within(quota, lambda connection: _insert(connection, game, payer))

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
            if not game.visitor_hashes:
                self._delete(connection, game.id)
            elif sequel:
                _insert(connection, sequel, room.payer_of(connection, "game", game.id))
            elif game.turn_count and game.turn_count % _TURNS_A_CHARGE == 0:
                room.resize(connection, "game", game.id, _size_of(game))
            self._notify(connection, CHANGED, game.id)
            return True

        is_saved = await self._write_within(quota, write)
        game.event += is_saved
        return is_saved

    def _delete(self, connection: sa.Connection, game_id: str) -> None:
        """The game before it loses its link, and can have another rematch."""
        is_before = GAMES.c.rematch == game_id
        for earlier in connection.scalars(sa.select(GAMES.c.id).where(is_before)).all():
            self._notify(connection, CHANGED, earlier)
        unlink = GAMES.update().where(is_before).values(rematch=None, event=GAMES.c.event + 1)
        connection.execute(unlink)
        connection.execute(GAMES.delete().where(GAMES.c.id == game_id))
        room.release(connection, "game", game_id)

    async def set_aside(self, game_id: str) -> None:
        """Nothing waits for this damaged game any more. All that could mend it stays."""
        update = GAMES.update().where(GAMES.c.id == game_id)
        update = update.values(deadline=None, expires=None, position=None)
        await when_done(self.database.write(lambda connection: connection.execute(update).rowcount))

    async def unlist(self, game_id: str, visitor_hashes: set[str]) -> bool:
        """Without reading it. It is deleted once nobody lists it. False if none of these did."""
        of_game = LISTINGS.c.game == game_id

        def write(connection: sa.Connection) -> bool:
            self.database.lock(connection, game_id)
            theirs = LISTINGS.delete().where(of_game, LISTINGS.c.visitor.in_(visitor_hashes))
            if not connection.execute(theirs).rowcount:
                return False
            if not connection.scalar(sa.select(sa.exists().where(of_game))):
                self._delete(connection, game_id)
                self._notify(connection, CHANGED, game_id)
            return True

        return await when_done(self.database.write(write))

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

        return await when_done(self.database.write(write))

    def _notify(self, connection: sa.Connection, subject: str, *words: str) -> None:
        self.database.notify(connection, " ".join([self._server, subject, *words]))

    async def tell(self, subject: str, *words: str) -> None:
        """The other servers."""
        await when_done(self.database.write(lambda c: self._notify(c, subject, *words)))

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


def _size_of(game: StoredGame) -> int:
    return room.size_of(game.start_fen, game.turns)


def _insert(
    connection: sa.Connection, game: StoredGame, payer: room.Payer | room.Account | None
) -> None:
    connection.execute(GAMES.insert(), vars(game))
    _list(connection, game)
    room.charge(connection, "game", game.id, _size_of(game), payer)


def _list(connection: sa.Connection, game: StoredGame) -> None:
    if rows := [{"visitor": visitor, "game": game.id} for visitor in game.visitor_hashes]:
        connection.execute(LISTINGS.insert(), rows)
