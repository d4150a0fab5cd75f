"""The time that the clocks run on: it stands still while no server can store a turn."""

import asyncio
import logging
import math
from collections.abc import Callable
from contextlib import suppress

from veldheer.play.logs import note
from veldheer.play.storage.backend import StorageError
from veldheer.play.storage.games import GameStorage, Heartbeat

BEAT_SECONDS = 0.5
# So long without a beat of any server, and all of it was downtime.
_LONGEST_GAP = 4 * BEAT_SECONDS
# A full disk may take a beat and refuse a turn. A page that was refused tries again within this.
_REFUSAL_SECONDS = 3.0


class Timekeeper:
    """While a clock runs, each server beats. The database sums the gaps between the beats."""

    def __init__(self, storage: GameStorage, wall_time: Callable[[], float]) -> None:
        self._storage, self.wall_time = storage, wall_time
        self._last: Heartbeat | None = None
        # Why nothing could be stored, and until when that is taken to last although beats succeed.
        self._failure: StorageError | None = None
        self._failing_until = -math.inf
        self._beating: asyncio.Task[None] | None = None
        # Hears that the clocks run again after an outage.
        self.on_resume: Callable[[], None] = lambda: None

    async def now(self) -> float:
        with suppress(StorageError):
            await self.beat(unless_within=2 * BEAT_SECONDS)
        last = self._last if self._last and not self._failure else await self._storage.heartbeat()
        # A beat that was long on its way began a gap that only the next one will forgive.
        is_running = not self._failure and self.wall_time() - last.at <= _LONGEST_GAP
        return (self.wall_time() if is_running else last.at) - last.downtime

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
        if self._failure and longest_gap == 0 and self.wall_time() >= self._failing_until:
            self._failure = None
            note("database_back", logging.WARNING)
            self.on_resume()

    def halt(self, error: StorageError) -> None:
        """However short this outage is, the next beat forgives it."""
        if not self._failure:
            note("database_failed", logging.ERROR, reason=str(error))
        self._failure = error

    def saving_failed(self, error: StorageError) -> None:
        self.halt(error)
        self._failing_until = self.wall_time() + _REFUSAL_SECONDS

    def saving_worked(self) -> None:
        self._failing_until = -math.inf
