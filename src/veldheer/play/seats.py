"""Who may act for a side. The database holds only hashes of the secrets."""

import hashlib
import hmac
import secrets
from typing import Self

from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.play.storage.stored_game import Key, Seat, StoredGame

MOST_DEVICES = 8
# Of one visitor, in one seat. A browser whose key has made room gets a new one when it returns.
_MOST_KEYS = 16


class SeatError(VeldheerError):
    """The token does not give the seat that this needs."""


class LinkedCookie(str):
    """The cookie of a browser that shares its things with others, all under one hash."""

    visitor_hash: str

    def __new__(cls, cookie: str, visitor_hash: str) -> Self:
        linked = super().__new__(cls, cookie)
        linked.visitor_hash = visitor_hash
        return linked


def digest(secret: str) -> str:
    """What the database knows a token or a visitor by."""
    return secret.visitor_hash if isinstance(secret, LinkedCookie) else hash_of(secret)


def hash_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def derived(cookie: str, salt: str) -> str:
    """A secret that can be handed to its browser again, although only its hash is stored."""
    return hmac.new(cookie.encode(), salt.encode(), "sha256").hexdigest()


def key_of(visitor: str, seat: Seat) -> Key:
    return Key(digest(visitor), digest(derived(visitor, seat.salt)))


def is_held_by(seat: Seat, visitor: str) -> bool:
    visitor_hash = digest(visitor)
    return any(key.visitor_hash == visitor_hash for key in seat.keys)


def _fits(seat: Seat, token: str) -> bool:
    given = digest(token)
    return any(hmac.compare_digest(key.token_hash, given) for key in seat.keys)


def empty_seat(level: int | None = None) -> Seat:
    return Seat(level, secrets.token_hex(8))


def with_key(seat: Seat, visitor: str) -> Seat:
    key = key_of(visitor, seat)
    if key in seat.keys:
        return seat
    own = [old for old in seat.keys if old.visitor_hash == key.visitor_hash]
    others = [old for old in seat.keys if old not in own]
    if len({old.visitor_hash for old in others}) >= MOST_DEVICES:
        raise SeatError(Message("a seat can be on at most {most} devices", most=MOST_DEVICES))
    return seat._replace(keys=(*others, *[*own, key][-_MOST_KEYS:]))


def tokens_of(game: StoredGame, visitor: str) -> dict[bool, str]:
    """For a seat that another of the visitor's browsers took, see `Browsers.hand_out_keys`."""
    held = [color for color in (True, False) if is_held_by(game.seat(color), visitor)]
    return {color: derived(visitor, game.seat(color).salt) for color in held}


def seat_of(game: StoredGame, token: str) -> bool:
    for color in (True, False):
        if _fits(game.seat(color), token):
            return color
    raise SeatError(Message("this token is not for a seat in this game"))
