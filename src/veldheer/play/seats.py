"""Who may act for a side. The database holds only hashes of the secrets."""

import hashlib
import hmac

from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.play.stored import StoredGame


class SeatError(VeldheerError):
    """The token does not give the seat that this needs."""


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def seat_token(visitor: str, game_id: str, color: bool) -> str:
    """Derived from the browser's cookie, so that it can be handed out again after a reload."""
    return hmac.new(visitor.encode(), f"{game_id}/{color}".encode(), "sha256").hexdigest()


def _fits(game: StoredGame, color: bool, token: str) -> bool:
    return hmac.compare_digest(game.seat(color).token_hash or "", digest(token))


def tokens_of(game: StoredGame, visitor: str) -> dict[bool, str]:
    tokens = {color: seat_token(visitor, game.id, color) for color in (True, False)}
    return {color: token for color, token in tokens.items() if _fits(game, color, token)}


def seat_of(game: StoredGame, token: str) -> bool:
    for color in (True, False):
        if _fits(game, color, token):
            return color
    raise SeatError(Message("this token is not for a seat in this game"))
