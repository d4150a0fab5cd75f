"""The HTTP status and the words of each kind of refusal, which the socket uses too."""

import logging

from veldheer.errors import VeldheerError
from veldheer.i18n import Message, Phrase
from veldheer.play.designs import NotMakerError
from veldheer.play.fair_play import FairPlayError
from veldheer.play.live import StaleError
from veldheer.play.logs import note
from veldheer.play.seats import SeatError
from veldheer.play.service import NoSuchGameError, TooManyError
from veldheer.play.storage.backend import DamageError, DiskError, StorageError
from veldheer.play.storage.browsers import LinkError
from veldheer.play.storage.room import NoRoomError
from veldheer.play.storage.stored_game import DamagedGameError
from veldheer.play.workers.crews import BusyError
from veldheer.web.guards.rates import Bucket

# A socket is closed with this plus the status.
CLOSE_CODES = 4000
_FAILURES_TO_LOG = Bucket(1, 0.1)


class NoTokenError(VeldheerError):
    """The request has no bearer token."""


class SilenceError(VeldheerError):
    """The other end of a socket does not read, or does not answer."""


_STATUS: dict[type[Exception], int] = {
    NoTokenError: 401,
    SeatError: 403,
    LinkError: 403,
    NotMakerError: 403,
    FairPlayError: 403,
    NoSuchGameError: 404,
    SilenceError: 408,
    StaleError: 409,
    DamagedGameError: 410,
    BusyError: 429,
    TooManyError: 429,
    NoRoomError: 429,
    StorageError: 503,
    DamageError: 503,
    DiskError: 503,
}


def status_of(error: VeldheerError) -> int:
    return _STATUS.get(type(error), 422)


def cause_of(error: VeldheerError) -> Phrase:
    """A database's own words may name its host, its user or a file, so those go to the log."""
    if isinstance(error, StorageError) and not isinstance(error, DamageError):
        if _FAILURES_TO_LOG.take():
            note("database_refused", logging.WARNING, cause=error.describe())
        if not isinstance(error, DiskError):
            return Message("the database cannot be used at the moment; try again later")
    return error.message


def detail_of(cause: Phrase, language: str) -> str:
    """It may quote input that is no valid text."""
    return cause.render(language).encode(errors="replace").decode()
