"""How much a visitor, an address and all of them together may store.

Each stored thing has a charge, which is written in the same transaction as the thing. So the
totals survive a restart and hold for all servers. Charge last in a write: the totals are one row,
and two writes that lock it before and after another row would wait for each other.
"""

import hmac
import json
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.play.storage.tables import CHARGES, ROOM

MB = 10**6
# For a thing's rows and indexes, whatever it holds.
THING_BYTES = 2000

Kind = Literal["definition", "design", "draft", "game", "progress", "puzzles", "study", "teaching"]


class NoRoomError(VeldheerError):
    """A ceiling is reached. Nothing was written."""


class Ceilings(NamedTuple):
    """In MB."""

    visitor: int = 100
    address: int = 1000
    server: int = 10_000


class Payer(NamedTuple):
    # The hash of a cookie.
    visitor: str
    address: str


class Account(NamedTuple):
    """A payer as the database knows it. None has no ceiling."""

    visitor: str | None = None
    address: str | None = None


def size_of(*values: object) -> int:
    """The bytes of texts, bytes and JSON values."""
    texts = (v if isinstance(v, str | bytes) else json.dumps(v) for v in values)
    return sum(len(t.encode(errors="replace") if isinstance(t, str) else t) for t in texts)


def charge(
    connection: sa.Connection,
    kind: Kind,
    thing_id: str,
    size: int,
    payer: Payer | Account | None,
    *,
    design: str | None = None,
) -> None:
    """For a new or changed thing, of `size` bytes in all. What does not grow is never refused.

    `design` is the one that a definition is a revision of.
    """
    room, thing = _locked(connection), f"{kind}:{thing_id}"
    account = _account(room, payer) if isinstance(payer, Payer) else payer or Account()
    size += THING_BYTES
    if (old := _charge_of(connection, thing)) and size <= old.size:
        _set_size(connection, old, size)
        return
    values = {"size": size, "part_of": design and f"design:{design}", **account._asdict()}
    statement = CHARGES.update().where(CHARGES.c.thing == thing) if old else CHARGES.insert()
    connection.execute(statement.values(thing=thing, **values))
    _add_to_total(connection, size - (old.size if old else 0))
    _require_room(connection, account)


def require_spare(connection: sa.Connection, payer: Payer, size: int) -> None:
    """Before long work whose result will be charged. Call it in a write."""
    _require_room(connection, _account(_locked(connection), payer), size)


def resize(connection: sa.Connection, kind: Kind, thing_id: str, size: int) -> None:
    """For growth that may not be refused, such as the turns of a running game."""
    _locked(connection)
    if old := _charge_of(connection, f"{kind}:{thing_id}"):
        _set_size(connection, old, size + THING_BYTES)


def release(connection: sa.Connection, kind: Kind, thing_id: str) -> None:
    """For a thing that is gone. A design's revisions stay, and count for all but its maker."""
    _locked(connection)
    thing = f"{kind}:{thing_id}"
    connection.execute(CHARGES.update().where(CHARGES.c.part_of == thing).values(visitor=None))
    if old := _charge_of(connection, thing):
        connection.execute(CHARGES.delete().where(CHARGES.c.thing == thing))
        _add_to_total(connection, -old.size)


def combine(connection: sa.Connection, kind: Kind, old_id: str, new_id: str) -> None:
    """For two things that have become one. The total stays, so its row need not be locked."""
    old, new = (_charge_of(connection, f"{kind}:{name}") for name in (old_id, new_id))
    if old:
        connection.execute(CHARGES.delete().where(CHARGES.c.thing == f"{kind}:{new_id}"))
        values = {"thing": f"{kind}:{new_id}", "size": old.size + (new.size if new else 0)}
        connection.execute(CHARGES.update().where(CHARGES.c.thing == old.thing).values(values))


def payer_of(connection: sa.Connection, kind: Kind, thing_id: str) -> Account:
    found = _charge_of(connection, f"{kind}:{thing_id}")
    return Account(found.visitor, found.address) if found else Account()


def ceilings_and_use(connection: sa.Connection) -> tuple[Ceilings, list[int]]:
    """With the bytes of the fullest visitor, of the fullest address, and of all."""
    room = connection.execute(ROOM.select()).one()
    total = sa.func.sum(CHARGES.c.size)
    fullest = [
        sa.select(total).where(column.is_not(None)).group_by(column).order_by(total.desc()).limit(1)
        for column in (CHARGES.c.visitor, CHARGES.c.address)
    ]
    return _ceilings(room), [*(int(connection.scalar(query) or 0) for query in fullest), room.used]


def set_ceilings(connection: sa.Connection, **megabytes: int) -> None:
    """By the names in `Ceilings`. Lowering one deletes nothing."""
    connection.execute(ROOM.update().values({f"{n}_mb": most for n, most in megabytes.items()}))


def _locked(connection: sa.Connection) -> sa.Row[Any]:
    return connection.execute(ROOM.select().with_for_update()).one()


def _ceilings(room: sa.Row[Any]) -> Ceilings:
    chosen = {name: getattr(room, f"{name}_mb") for name in Ceilings._fields}
    return Ceilings(**{name: most for name, most in chosen.items() if most is not None})


def _account(room: sa.Row[Any], payer: Payer) -> Account:
    """A whole hash would give an IPv4 address away, as one can try them all. 256 share this one."""
    mark = hmac.new(room.salt.encode(), payer.address.encode(errors="replace"), "sha256")
    return Account(payer.visitor, mark.hexdigest()[:6])


def _charge_of(connection: sa.Connection, thing: str) -> sa.Row[Any] | None:
    return connection.execute(CHARGES.select().where(CHARGES.c.thing == thing)).first()


def _add_to_total(connection: sa.Connection, growth: int) -> None:
    connection.execute(ROOM.update().values(used=ROOM.c.used + growth))


def _set_size(connection: sa.Connection, old: sa.Row[Any], size: int) -> None:
    connection.execute(CHARGES.update().where(CHARGES.c.thing == old.thing).values(size=size))
    _add_to_total(connection, size - old.size)


def _require_room(connection: sa.Connection, account: Account, spare: int = 0) -> None:
    """With the new charge counted. The error takes the whole write back."""
    room = _locked(connection)
    most = _ceilings(room)

    def is_over(column: sa.Column[str], holder: str | None, megabytes: int) -> bool:
        used = sa.select(sa.func.sum(CHARGES.c.size)).where(column == holder)
        return holder is not None and (connection.scalar(used) or 0) + spare > megabytes * MB

    if is_over(CHARGES.c.visitor, account.visitor, most.visitor):
        raise NoRoomError(
            Message(
                "there is no room for this: you may keep {most} MB on this server. Delete a study, "
                "a design or a game, or ask the host for more room",
                most=most.visitor,
            )
        )
    if is_over(CHARGES.c.address, account.address, most.address):
        raise NoRoomError(
            Message(
                "there is no room for this: the people at your address may keep {most} MB on this "
                "server. Delete a study or a game, or ask the host for more room",
                most=most.address,
            )
        )
    if room.used + spare > most.server * MB:
        raise NoRoomError(
            Message(
                "there is no room for this: the server is full. What it holds is safe, and games "
                "can be played to their end. Ask the host for more room"
            )
        )
