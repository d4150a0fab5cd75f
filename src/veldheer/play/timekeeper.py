"""The time that the clocks run on: it stands still while no server can store a turn."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from veldheer.play.database import StorageError
from veldheer.play.logs import note
from veldheer.play.storage import Heartbeat, Storage

BEAT_SECONDS = 0.5
# So long without a beat of any server, and all of it was downtime.
_LONGEST_GAP = 4 * BEAT_SECONDS


class Timekeeper:
    """While a clock runs, each server beats. The database sums the gaps between the beats."""

    def __init__(self, storage: Storage, wall_time: Callable[[], float]) -> None:
        self._storage, self.wall_time = storage, wall_time
        self._last: Heartbeat | None = None
        self._failure: StorageError | None = None
        self._beating: asyncio.Task[None] | None = None

    async def now(self) -> float:
        with suppress(StorageError):
            await self.beat(unless_within=2 * BEAT_SECONDS)
        if self._last and not self._failure:
            return self.wall_time() - self._last.downtime
        last = await self._storage.heartbeat()
        return last.at - last.downtime

    async def beat(self, unless_within: float = 0.0) -> None:
        """Raises StorageError if nothing can be stored."""
        last = None if self._failure else self._last
        if last and abs(self.wall_time() - last.at) < unless_within:
            return
        if self._beating is None or self._beating.done():
            self._beating = asyncio.create_task(self._beat(_LONGEST_GAP if last else 0.0))
        await asyncio.shield(self._beating)
        if self._failure:
            raise StorageError(self._failure.message)

    async def _beat(self, longest_gap: float) -> None:
        try:
            self._last = await self._storage.beat(self.wall_time(), longest_gap)
        except StorageError as error:
            self.halt(error)
            return
        if self._failure:
            note("database_back", logging.WARNING)
        self._failure = None

    def halt(self, error: StorageError) -> None:
        """However short this outage is, the next beat forgives it."""
        if not self._failure:
            note("database_failed", logging.ERROR, reason=str(error))
        self._failure = error
