"""Who may act for a side. The database holds only hashes of the secrets."""

import hashlib
import hmac
import secrets

from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.play.stored import Key, Seat, StoredGame

MOST_DEVICES = 8


class SeatError(VeldheerError):
    """The token does not give the seat that this needs."""


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _token(visitor: str, seat: Seat) -> str:
    """Derived from the browser's cookie, so that it can be handed out again after a reload."""
    return hmac.new(visitor.encode(), seat.salt.encode(), "sha256").hexdigest()


def _fits(seat: Seat, token: str) -> bool:
    given = digest(token)
    return any(hmac.compare_digest(key.token_hash, given) for key in seat.keys)


def empty_seat(level: int | None = None) -> Seat:
    return Seat(level, secrets.token_hex(8))


def with_key(seat: Seat, visitor: str) -> Seat:
    key = Key(digest(visitor), digest(_token(visitor, seat)))
    if key in seat.keys:
        return seat
    if len(seat.keys) >= MOST_DEVICES:
        raise SeatError(Message("a seat can be on at most {most} devices", most=MOST_DEVICES))
    return seat._replace(keys=(*seat.keys, key))


def tokens_of(game: StoredGame, visitor: str) -> dict[bool, str]:
    tokens = {color: _token(visitor, game.seat(color)) for color in (True, False)}
    return {color: token for color, token in tokens.items() if _fits(game.seat(color), token)}


def seat_of(game: StoredGame, token: str) -> bool:
    for color in (True, False):
        if _fits(game.seat(color), token):
            return color
    raise SeatError(Message("this token is not for a seat in this game"))
