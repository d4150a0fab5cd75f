"""The HTTP status of each kind of refusal, which the socket uses too."""

from veldheer.errors import VeldheerError
from veldheer.i18n import Phrase
from veldheer.play.database import StorageError
from veldheer.play.designs import NotMakerError
from veldheer.play.fair_play import FairPlayError
from veldheer.play.live import StaleError
from veldheer.play.seats import SeatError
from veldheer.play.service import NoSuchGameError, TooManyError
from veldheer.web.thinking import BusyError

# A socket is closed with this plus the status.
CLOSE_CODES = 4000


class NoTokenError(VeldheerError):
    """The request has no bearer token."""


class SilenceError(VeldheerError):
    """The other end of a socket does not read, or does not answer."""


_STATUS: dict[type[Exception], int] = {
    NoTokenError: 401,
    SeatError: 403,
    NotMakerError: 403,
    FairPlayError: 403,
    NoSuchGameError: 404,
    SilenceError: 408,
    StaleError: 409,
    BusyError: 429,
    TooManyError: 429,
    StorageError: 503,
}


def status_of(error: VeldheerError) -> int:
    return _STATUS.get(type(error), 422)


def detail_of(cause: Phrase, language: str) -> str:
    """It may quote input that is no valid text."""
    return cause.render(language).encode(errors="replace").decode()
