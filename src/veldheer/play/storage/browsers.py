"""Which browsers belong to one visitor.

A browser keeps its own cookie for good, because servers on other ports of the same host get it too.
Following a link only changes the hash under which its things are kept. What is `async` serves the
event loop; the rest blocks its thread.
"""

import secrets
from typing import NamedTuple

import sqlalchemy as sa

from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.play.seats import LinkedCookie, derived, digest, hash_of, is_held_by, key_of, with_key
from veldheer.play.storage.backend import Answer, Database, Work, when_done
from veldheer.play.storage.games import listed_for
from veldheer.play.storage.merging import (
    change_seats,
    changed_seats,
    merge,
    move_things,
    thing_columns,
)
from veldheer.play.storage.stored_game import Seat
from veldheer.play.storage.strays import Stray, strays_beside
from veldheer.play.storage.tables import BROWSERS, GAMES, LISTINGS

# In place of a cookie's hash: the row that says which visitor starts the server.
_OWNER = "owner"
# Nearly every request runs this, and building a statement takes longer than running it.
_VISITOR_OF = sa.select(BROWSERS.c.visitor).where(BROWSERS.c.browser == sa.bindparam("browser"))


class LinkError(VeldheerError):
    """A private link gives nothing."""


class Standing(NamedTuple):
    has_things: bool
    # Other browsers with the same things, which may have lost their cookies since.
    others: int
    is_owner: bool
    misses_owners_things: bool
    # It came by the opening link, and some things are kept for other visitors.
    has_strays: bool


class LinkPreview(NamedTuple):
    """What following a private link would mean."""

    is_followed: bool
    games: int
    has_own_things: bool


class Browsers:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def visitor(self, cookie: str) -> str:
        """The cookie, such that `digest` gives the hash that its things are kept under."""
        values = {"browser": hash_of(cookie)}
        read = self._database.read(lambda connection: connection.scalar(_VISITOR_OF, values))
        shared = await when_done(read)
        return LinkedCookie(cookie, shared) if shared else cookie

    async def hand_out_keys(self, game_id: str, visitor: str) -> None:
        """Makes this browser's tokens valid for the seats that its visitor has in the game."""
        game = GAMES.c.id == game_id

        def completed(seat: Seat) -> Seat:
            return with_key(seat, visitor) if is_held_by(seat, visitor) else seat

        def write(connection: sa.Connection) -> None:
            # Unless this browser has been signed out meanwhile.
            self._database.lock(connection, digest(visitor))
            if _visitor_of(connection, hash_of(visitor)) == digest(visitor):
                change_seats(connection, game, completed)

        if not isinstance(visitor, LinkedCookie):
            return
        lacking = self._database.read(lambda connection: changed_seats(connection, game, completed))
        if await when_done(lacking):
            await when_done(self._database.write(write))

    def standing(self, visitor: str) -> Standing:
        def read(connection: sa.Connection) -> Standing:
            own, owner = digest(visitor), _visitor_of(connection, _OWNER)
            others = _others(own, hash_of(visitor)) & (BROWSERS.c.browser != _OWNER)
            return Standing(
                has_things=_has_things(connection, own),
                others=_count(connection, others),
                is_owner=own == owner,
                misses_owners_things=own != owner and _has_things(connection, owner),
                has_strays=_is_owners(connection, visitor) and _others_have_things(connection, own),
            )

        return self._database.read(read).result()

    def link(self, cookie: str) -> str | None:
        """The key of the private link that this browser has made, if it has."""
        query = sa.select(BROWSERS.c.link_salt).where(BROWSERS.c.browser == hash_of(cookie))
        salt = self._database.value(query)
        return derived(cookie, salt) if salt else None

    def make_link(self, cookie: str) -> str:
        def write(connection: sa.Connection) -> str:
            _enrol(connection, hash_of(cookie))
            return _link_of(connection, cookie)

        return self._write(write)

    def replace_link(self, cookie: str) -> str:
        """Withdraws all the visitor's links, and signs out every other browser but the owner's."""
        browser = hash_of(cookie)

        def write(connection: sa.Connection) -> str:
            own = _enrol(connection, browser)
            self._database.lock(connection, own)
            _update(connection, BROWSERS.c.visitor == own, link_salt=None, link=None)
            others = sa.select(BROWSERS.c.browser).where(
                _others(own, browser), ~BROWSERS.c.is_owners
            )
            for other in connection.scalars(others).all():
                _sign_out(connection, other)
            _withdraw_keys(connection, LinkedCookie(cookie, own), of_others=True)
            return _link_of(connection, cookie)

        return self._write(write)

    def preview(self, visitor: str, key: str) -> LinkPreview:
        def read(connection: sa.Connection) -> LinkPreview | None:
            if not (maker := _maker_of(connection, key)):
                return None
            games = _count(connection, LISTINGS.c.visitor == maker)
            own = digest(visitor)
            return LinkPreview(own == maker, games, _has_things(connection, own))

        if not (preview := self._database.read(read).result()):
            raise _unknown_link()
        return preview

    def follow(self, cookie: str, key: str) -> None:
        """This browser's visitor and the link's become one."""

        def write(connection: sa.Connection) -> bool:
            if maker := _maker_of(connection, key):
                self._unite(connection, _enrol(connection, hash_of(cookie)), maker)
            return bool(maker)

        if not self._write(write):
            raise _unknown_link()

    def admit_owner(self, cookie: str) -> None:
        """This browser's visitor and whoever starts the server become one."""

        def write(connection: sa.Connection) -> None:
            own = _enrol(connection, hash_of(cookie))
            self._unite(connection, own, _enrol(connection, _OWNER, under=own))
            _update(connection, BROWSERS.c.browser.in_([hash_of(cookie), _OWNER]), is_owners=True)

        self._write(write)

    def strays(self, visitor: str) -> list[Stray]:
        """There are none for a browser that did not come by the opening link."""

        def read(connection: sa.Connection) -> list[Stray]:
            is_owners = _is_owners(connection, visitor)
            return strays_beside(connection, digest(visitor)) if is_owners else []

        return self._database.read(read, is_long=True).result()

    def take_over(self, cookie: str, stray_hash: str) -> None:
        """The owner gets another visitor's things. That visitor's browsers are not let in."""

        def write(connection: sa.Connection) -> bool:
            if not _is_owners(connection, cookie):
                return False
            if (own := _visitor_of(connection, hash_of(cookie))) != stray_hash:
                self._lock(connection, own, stray_hash)
                move_things(connection, stray_hash, own)
            return True

        if not self._write(write):
            raise LinkError(Message("only whoever started this server can do that"))

    def sign_out(self, cookie: str) -> None:
        """This browser starts afresh, and the visitor's other browsers keep everything."""
        browser = hash_of(cookie)

        def write(connection: sa.Connection) -> bool:
            own = _visitor_of(connection, browser)
            if not _count(connection, _others(own, browser)):
                return False
            self._database.lock(connection, own)
            _withdraw_keys(connection, LinkedCookie(cookie, own), of_others=False)
            _sign_out(connection, browser)
            return True

        if not self._write(write):
            raise VeldheerError(Message("no other browser has your games, so they would be lost"))

    def _write(self, work: Work[Answer]) -> Answer:
        return self._database.write_locked("browsers", work, is_long=True)

    def _lock(self, connection: sa.Connection, *visitor_hashes: str) -> None:
        # In the order in which other writes lock them.
        for visitor_hash in sorted(visitor_hashes):
            self._database.lock(connection, visitor_hash)

    def _unite(self, connection: sa.Connection, first: str, second: str) -> None:
        if first == second:
            return
        self._lock(connection, first, second)
        # Either hash will do, and each game that moves is written anew.
        old, new = sorted(
            (first, second), key=lambda v: _count(connection, LISTINGS.c.visitor == v)
        )
        merge(connection, old, new)


def _unknown_link() -> LinkError:
    return LinkError(
        Message("this link is incomplete or has been replaced; get it again on your other device")
    )


def _count(connection: sa.Connection, rows: sa.ColumnElement[bool]) -> int:
    return connection.scalars(sa.select(sa.func.count()).where(rows)).one()


def _update(connection: sa.Connection, rows: sa.ColumnElement[bool], **values: object) -> None:
    connection.execute(BROWSERS.update().where(rows).values(values))


def _others(visitor_hash: str, browser: str) -> sa.ColumnElement[bool]:
    return (BROWSERS.c.visitor == visitor_hash) & (BROWSERS.c.browser != browser)


def _visitor_of(connection: sa.Connection, browser: str) -> str:
    return connection.scalar(_VISITOR_OF, {"browser": browser}) or browser


def _maker_of(connection: sa.Connection, key: str) -> str | None:
    query = sa.select(BROWSERS.c.visitor).where(BROWSERS.c.link == hash_of(key))
    maker: str | None = connection.scalar(query)
    return maker


def _has_things(connection: sa.Connection, visitor_hash: str) -> bool:
    return _exists(connection, *(column == visitor_hash for column in thing_columns()))


def _others_have_things(connection: sa.Connection, visitor_hash: str) -> bool:
    return _exists(connection, *(column != visitor_hash for column in thing_columns()))


def _is_owners(connection: sa.Connection, cookie: str) -> bool:
    return _exists(connection, (BROWSERS.c.browser == hash_of(cookie)) & BROWSERS.c.is_owners)


def _exists(connection: sa.Connection, *choices: sa.ColumnElement[bool]) -> bool:
    any_row = sa.or_(*(sa.exists().where(rows) for rows in choices))
    return bool(connection.scalar(sa.select(any_row)))


def _enrol(connection: sa.Connection, browser: str, under: str | None = None) -> str:
    """Gives it a row if it has none. Returns its visitor's hash."""
    if not _count(connection, BROWSERS.c.browser == browser):
        row = {"browser": browser, "visitor": under or browser, "is_owners": False}
        connection.execute(BROWSERS.insert(), row)
    return _visitor_of(connection, browser)


def _link_of(connection: sa.Connection, cookie: str) -> str:
    """The one that it has, or a new one."""
    row = BROWSERS.c.browser == hash_of(cookie)
    salt = connection.scalar(sa.select(BROWSERS.c.link_salt).where(row)) or secrets.token_hex(8)
    key = derived(cookie, salt)
    _update(connection, row, link_salt=salt, link=hash_of(key))
    return key


def _sign_out(connection: sa.Connection, browser: str) -> None:
    """Its row stays, because the things that it leaves may be kept under its own hash."""
    afresh = {"visitor": secrets.token_hex(32), "is_owners": False, "link_salt": None, "link": None}
    _update(connection, BROWSERS.c.browser == browser, **afresh)


def _withdraw_keys(connection: sa.Connection, visitor: LinkedCookie, *, of_others: bool) -> None:
    """Those of this browser, or those of the visitor's others. The visitor keeps every seat."""

    def withdrawn(seat: Seat) -> Seat:
        own = key_of(visitor, seat)
        # No token has this hash.
        blank = own._replace(token_hash="")
        keys = (
            blank if key.visitor_hash == own.visitor_hash and (key != own) == of_others else key
            for key in seat.keys
        )
        return seat._replace(keys=tuple(dict.fromkeys(keys)))

    change_seats(connection, listed_for(visitor.visitor_hash), withdrawn)
