"""Keeps games going between requests: the computer's turns, and pages that wait for news."""

import asyncio
import logging
import time
from contextlib import suppress
from weakref import WeakValueDictionary

from veldheer.engine.levels import LEVELS
from veldheer.play.live import LiveGame, StaleError
from veldheer.play.service import GameService, NoSuchGameError
from veldheer.play.storage import StorageError
from veldheer.web.thinking import Engine

LONGEST_WAIT = 20.0
# An answer that comes at once cannot be followed by eye.
_LEAST_THINKING = 0.35
_TURNS_TO_BUDGET_FOR = 30


class Table:
    def __init__(self, service: GameService, engine: Engine) -> None:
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
        level, stored, board = LEVELS[live.computer_level or 1], live.stored, live.board
        color, seconds, started = board.turn, level.seconds, time.monotonic()
        if stored.clock and (left := live.seconds_left(color)):
            seconds = min(
                seconds, left / _TURNS_TO_BUDGET_FOR + stored.clock.increment / 2, left / 2
            )
        choice = await self._engine.play(
            board, seconds=seconds, depth=level.depth, noise=level.noise, seed=stored.seed
        )
        await asyncio.sleep(min(_LEAST_THINKING, seconds) - (time.monotonic() - started))

        def act(now: LiveGame) -> None:
            if (
                now.stored.version == stored.version
                and now.game.can_claim_draw
                and choice.score <= 0
            ):
                now.seek_draw(color)
            else:
                now.play(color, stored.version, ",".join(choice.steps))

        await asyncio.to_thread(self._service.change, stored.id, act)

    def close(self) -> None:
        """Lets the waiting pages go, so that the server can stop at once."""
        self._is_closed = True
        for task in self._thinking.values():
            task.cancel()
        for game_id in list(self._news):
            self.announce(game_id)
