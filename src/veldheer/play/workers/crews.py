"""Places and threads for work that takes seconds, shared fairly between all who ask."""

import asyncio
import os
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from veldheer.errors import VeldheerError
from veldheer.i18n import Phrase
from veldheer.play.workers.fair_queue import Asker, FairQueue, Ticket

_Answer = TypeVar("_Answer")


class BusyError(VeldheerError):
    """Too much work is waiting, or the server is stopping."""


class Turnstile:
    """Lets so many in at once. With more than `most_jobs`, whoever asks most hears `busy`."""

    def __init__(self, places: int, most_jobs: int, busy: Phrase) -> None:
        self._places, self._most_jobs, self._busy = places, most_jobs, busy
        self._queue = FairQueue()
        # Each gets True when its turn has come, or False when it is refused.
        self._calls: dict[Ticket, asyncio.Future[bool]] = {}
        self._inside: set[Ticket] = set()
        self._is_closed = False

    async def enter(self, asker: Asker, seconds: float) -> Ticket:
        """Waits for a place, which is the caller's until `leave`. `seconds` is what it expects."""
        ticket = Ticket(asker, seconds)
        call = self._calls[ticket] = asyncio.get_running_loop().create_future()
        self._queue.add(ticket)
        self._call_next()
        try:
            if not await asyncio.shield(call) or self._is_closed:
                raise BusyError(self._busy)
        except BaseException:
            self.leave(ticket)
            raise
        return ticket

    def leave(self, ticket: Ticket) -> None:
        """Leaving twice does no harm."""
        if ticket in self._queue:
            self._queue.remove(ticket)
        self._inside.discard(ticket)
        self._calls.pop(ticket, None)
        self._call_next()

    def crowd_for(self, asker: Asker) -> float:
        """How many jobs there are to a place. Those of greedier askers count as its own number."""
        jobs = Counter(ticket.asker for ticket in self._calls)
        addresses = Counter(each.address for each in jobs)
        if_all_alike = len(addresses) * addresses[asker.address] * jobs[asker]
        return min(jobs.total(), if_all_alike) / self._places

    def _call_next(self) -> None:
        while self._queue and (self._is_closed or len(self._calls) > self._most_jobs):
            self._calls.pop(self._queue.shed()).set_result(False)
        while self._queue and len(self._inside) < self._places:
            self._inside.add(ticket := self._queue.take())
            self._calls[ticket].set_result(True)

    def close(self) -> None:
        """What still waits is refused."""
        self._is_closed = True
        self._call_next()


class Crew:
    """Threads behind a turnstile."""

    def __init__(
        self, name: str, threads: int, most_jobs: int, busy: Phrase, niceness: int = 0
    ) -> None:
        self._pool = ThreadPoolExecutor(threads, name, _be_nice, (niceness,))
        self._turnstile = Turnstile(threads, most_jobs, busy)

    async def run(self, asker: Asker, seconds: float, work: Callable[[float], _Answer]) -> _Answer:
        """The work is told the crowd for its asker, so that it can hurry."""
        ticket = await self._turnstile.enter(asker, seconds)
        crowd = self._turnstile.crowd_for(asker)
        job = asyncio.get_running_loop().run_in_executor(self._pool, work, crowd)
        # Work that has begun keeps its place, also if nobody waits for it any more.
        job.add_done_callback(lambda _: self._turnstile.leave(ticket))
        # Then nobody reads its error either, which asyncio would log.
        job.add_done_callback(lambda _: job.cancelled() or job.exception())
        return await asyncio.shield(job)

    def close(self) -> None:
        self._turnstile.close()
        self._pool.shutdown(wait=False)


def _be_nice(niceness: int) -> None:
    # Only on Linux is that for the calling thread alone, and for those that it starts.
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(niceness)
