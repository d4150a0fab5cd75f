"""Keeps games going between requests: the computer's turns, and pages that wait for news."""

import asyncio
import logging
import time
from contextlib import suppress
from weakref import WeakValueDictionary

from veldheer.engine.levels import LEVELS
from veldheer.engine.limit import Limit
from veldheer.play.live import LiveGame, StaleError
from veldheer.play.service import GameService, NoSuchGameError
from veldheer.play.storage import StorageError
from veldheer.web.thinking import MAX_SECONDS, EngineThreads

LONGEST_WAIT = 20.0
# An answer that comes at once cannot be followed by eye.
_LEAST_THINKING = 0.35
# The most of its clock that the computer spends on that.
_PAUSE_SHARE = 0.01


def _limit_for(live: LiveGame, level: int) -> Limit:
    clock = live.stored.clock
    if clock is None:
        return Limit(time=LEVELS[level].seconds)
    return Limit(
        # However long the clock, other games wait for the same threads.
        time=MAX_SECONDS,
        white_clock=live.seconds_left(True),
        black_clock=live.seconds_left(False),
        white_inc=clock.increment,
        black_inc=clock.increment,
    )


class Table:
    def __init__(self, service: GameService, engine: EngineThreads) -> None:
        self._service, self._engine = service, engine
        self._thinking: dict[str, asyncio.Task[None]] = {}
        self._news: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()
        self._is_closed = False

    def notice(self, live: LiveGame) -> None:
        """Call after any look at a game. It also resumes the computer after a restart."""
        game_id = live.stored.id
        if live.is_changed:
            self.announce(game_id)
        if live.computer_level and game_id not in self._thinking and not self._is_closed:
            self._thinking[game_id] = asyncio.create_task(self._play_for_computer(game_id))

    def announce(self, game_id: str) -> None:
        if event := self._news.pop(game_id, None):
            event.set()

    async def after(self, game_id: str, version: int) -> LiveGame:
        """The game once it is past this version or has other news, or as it is after a while."""
        news = self._news.setdefault(game_id, asyncio.Event())
        live = await asyncio.to_thread(self._service.game, game_id)
        self.notice(live)
        if live.stored.version > version or self._is_closed:
            return live
        left = live.seconds_left(live.board.turn) if live.is_clock_running else None
        with suppress(TimeoutError):
            await asyncio.wait_for(news.wait(), min(LONGEST_WAIT, (left or LONGEST_WAIT) + 0.01))
        return await asyncio.to_thread(self._service.game, game_id)

    async def _play_for_computer(self, game_id: str) -> None:
        try:
            while (live := await asyncio.to_thread(self._service.game, game_id)).computer_level:
                # Stale after a takeback, which the next round sees.
                with suppress(StaleError):
                    await self._play_turn(live)
                self.announce(game_id)
        except NoSuchGameError:
            pass
        except StorageError as error:
            # The next request for this game tries again.
            logging.getLogger("veldheer").error("%s", error)
        finally:
            del self._thinking[game_id]

    async def _play_turn(self, live: LiveGame) -> None:
        level, stored, color = live.computer_level or 1, live.stored, live.board.turn
        left, started = live.seconds_left(color), time.monotonic()
        limit = _limit_for(live, level)
        analysis = await self._engine.play(live.board, limit, level=level, seed=stored.seed)
        pause = _LEAST_THINKING if left is None else min(_LEAST_THINKING, left * _PAUSE_SHARE)
        await asyncio.sleep(pause - (time.monotonic() - started))

        def act(now: LiveGame) -> None:
            if (
                now.stored.version == stored.version
                and now.game.can_claim_draw
                and analysis.score <= 0
            ):
                now.seek_draw(color)
            else:
                now.play(color, stored.version, ",".join(analysis.steps))

        await asyncio.to_thread(self._service.change, stored.id, act)

    def close(self) -> None:
        """Ends the searches and lets the waiting pages go, so that the server can stop at once."""
        self._is_closed = True
        for task in self._thinking.values():
            task.cancel()
        self._engine.close()
        for game_id in list(self._news):
            self.announce(game_id)
