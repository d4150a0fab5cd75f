"""How much one address may ask of the server. docs/hosting.md states these limits."""

import ipaddress
import logging
import threading
import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache

from starlette.requests import HTTPConnection

from veldheer.i18n import Message
from veldheer.play.logs import note
from veldheer.play.service import TooManyError

MOST_SOCKETS = 10_000
MOST_SPECTATORS = 500
MOST_SOCKETS_A_SEAT = 20
MAX_MESSAGE_BYTES = 2048
# As what may come at once, and how many a second.
MESSAGES_A_SOCKET = (200, 20.0)
_REQUESTS_A_PERSON = (200, 10.0)
_NEW_THINGS_A_PERSON = (30, 1 / 60)
_SOCKETS_A_PERSON, _UPLOADS_A_PERSON = 10, 2
_MOST_ADDRESSES = 50_000
_TOO_MANY_REQUESTS = Message("too many requests from this address; wait a moment")


class Bucket:
    """Allows `burst` at once, and `rate` a second after that."""

    def __init__(
        self, burst: float, rate: float, now: Callable[[], float] = time.monotonic
    ) -> None:
        self._burst, self._rate, self._now = burst, rate, now
        self._level, self._since = burst, now()

    def take(self) -> bool:
        now = self._now()
        self._level = min(self._burst, self._level + (now - self._since) * self._rate)
        self._since, is_allowed = now, self._level >= 1
        self._level -= is_allowed
        return is_allowed


def address_of(connection: HTTPConnection) -> str:
    return _household(connection.client.host) if connection.client else ""


@lru_cache(maxsize=1024)
def _household(host: str) -> str:
    """One household has a whole range of IPv6 addresses."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


class Limits:
    def __init__(self, people: int, now: Callable[[], float] = time.monotonic) -> None:
        """For this many people behind one address."""
        self._people, self._now = people, now
        self._buckets = OrderedDict[tuple[str, str], Bucket]()
        self._lock = threading.Lock()
        self._warnings = Bucket(1, 0.1, now)
        self._held = Counter[tuple[str, str]]()
        self.socket_count = 0

    def count_request(self, address: str) -> None:
        if not self._take("requests", address, *_REQUESTS_A_PERSON):
            raise TooManyError(_TOO_MANY_REQUESTS)

    def count_new_thing(self, address: str) -> None:
        """A game, or anything else that takes room in the database."""
        if not self._take("new_things", address, *_NEW_THINGS_A_PERSON):
            raise TooManyError(Message("too many new games from this address; wait a minute"))

    def _take(self, limit: str, address: str, burst: int, rate: float) -> bool:
        with self._lock:
            # Put back last, so that the first is the one that has been quiet for longest.
            bucket = self._buckets.pop((limit, address), None)
            bucket = bucket or Bucket(self._people * burst, self._people * rate, self._now)
            self._buckets[limit, address] = bucket
            if len(self._buckets) > _MOST_ADDRESSES:
                self._buckets.popitem(last=False)
            is_allowed = bucket.take()
        if not is_allowed and self._warnings.take():
            note("limit_reached", logging.WARNING, limit=limit, address=address)
        return is_allowed

    @contextmanager
    def socket(self, address: str) -> Iterator[None]:
        if self.socket_count >= MOST_SOCKETS:
            raise TooManyError(Message("this server is full; try again later"))
        too_many = Message("too many games are open at this address; close a tab")
        with self._holding(("sockets", address), _SOCKETS_A_PERSON, too_many):
            self.socket_count += 1
            try:
                yield
            finally:
                self.socket_count -= 1

    def upload(self, address: str) -> AbstractContextManager[None]:
        """While a request's body comes in."""
        return self._holding(("uploads", address), _UPLOADS_A_PERSON, _TOO_MANY_REQUESTS)

    @contextmanager
    def _holding(self, what: tuple[str, str], most: int, too_many: Message) -> Iterator[None]:
        if self._held[what] >= self._people * most:
            raise TooManyError(too_many)
        self._held[what] += 1
        try:
            yield
        finally:
            self._held[what] -= 1
            if not self._held[what]:
                del self._held[what]
