"""Keeps games going between requests, and passes each change on to all who wait for it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from veldheer.play.computer import Computer
from veldheer.play.live import LiveGame
from veldheer.play.logs import LOGGER
from veldheer.play.service import GameService, NoSuchGameError, no_such_game
from veldheer.play.storage.backend import StorageError
from veldheer.play.storage.stored_game import DamagedGameError
from veldheer.play.timekeeper import BEAT_SECONDS
from veldheer.play.workers.engine_threads import EngineThreads
from veldheer.web.live.neighbours import Neighbours
from veldheer.web.live.rooms import Rooms

LONGEST_WAIT = 20.0
_READS_AT_ONCE = 20
_LATE_COMMIT_SECONDS = 10.0


class LiveUpdates:
    def __init__(self, service: GameService, engine: EngineThreads) -> None:
        self._service, self._engine = service, engine
        self.rooms = Rooms()
        self._computer = Computer(service, engine)
        self._news: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()
        # Games that must be read again, because they may have changed unseen.
        self._doubtful: set[str] = set()
        self._has_doubts = asyncio.Event()
        self._chores: list[asyncio.Task[None]] = []
        self._is_closed = False
        service.on_change, service.on_doubt = self._changed, self._doubt_a_write
        service.on_unread_change = self.doubt
        service.timekeeper.on_resume = self._set_clocks_right

    async def open(self) -> None:
        storage = self._service.storage
        with suppress(StorageError):
            # A full disk refuses only the beat.
            self._doubtful.update(await storage.games_awaiting_computer())
            await self._service.timekeeper.beat()
        self._has_doubts.set()
        chores = [self._watch_clocks, self._expire_games, self._resolve_doubts]
        if (neighbours := Neighbours(storage, self.rooms, self.doubt)).can_talk:
            chores.append(neighbours.keep_in_touch)
        self._chores = [asyncio.create_task(self._for_ever(chore)) for chore in chores]

    async def _for_ever(self, chore: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                await chore()
                continue
            except StorageError as error:
                self._service.timekeeper.halt(error)
            except Exception:
                LOGGER.exception("chore_failed")
            await asyncio.sleep(BEAT_SECONDS)

    def notice(self, live: LiveGame) -> None:
        """Call after any look at a game. It also resumes the computer after a restart."""
        self.rooms.show(live)
        self._computer.notice(live)

    def _changed(self, live: LiveGame) -> None:
        self._wake(live.stored.id)
        if live.stored.visitor_hashes:
            self.notice(live)
        else:
            self.rooms.clear_out(live.stored.id, no_such_game())

    def _wake(self, game_id: str) -> None:
        if event := self._news.pop(game_id, None):
            event.set()

    def doubt(self, game_id: str | None) -> None:
        """It may have changed unseen. None stands for every game."""
        for game in [*self.rooms, *self._news] if game_id is None else [game_id]:
            if game in self.rooms or game in self._news:
                self._read_soon(game)

    def _read_soon(self, game_id: str) -> None:
        self._doubtful.add(game_id)
        self._has_doubts.set()

    def _doubt_a_write(self, game_id: str) -> None:
        """A commit without an answer may land, even later, and make it the computer's turn."""
        self._read_soon(game_id)
        asyncio.get_running_loop().call_later(_LATE_COMMIT_SECONDS, self._read_soon, game_id)

    def _set_clocks_right(self) -> None:
        for game_id, room in self.rooms.items():
            for guest in room.guests:
                guest.is_clock_off = True
            self._read_soon(game_id)

    async def _resolve_doubts(self) -> None:
        await self._has_doubts.wait()
        games = [self._doubtful.pop() for _ in range(min(len(self._doubtful), _READS_AT_ONCE))]
        if not all(await asyncio.gather(*map(self._read_again, games))):
            await asyncio.sleep(BEAT_SECONDS)
        if not self._doubtful:
            self._has_doubts.clear()

    async def _read_again(self, game_id: str) -> bool:
        try:
            self._changed(await self._service.game(game_id))
        except (NoSuchGameError, DamagedGameError) as error:
            self._wake(game_id)
            self.rooms.clear_out(game_id, error)
        except StorageError:
            self._doubtful.add(game_id)
            return False
        except Exception:
            LOGGER.exception("unreadable_game")
        return True

    async def _watch_clocks(self) -> None:
        await asyncio.sleep(await self._service.watch_clocks())

    async def _expire_games(self) -> None:
        await asyncio.sleep(await self._service.expire_games())

    async def after(self, game_id: str, version: int) -> LiveGame:
        """The game once it is past this version or has other news, or as it is after a while."""
        news = self._news.setdefault(game_id, asyncio.Event())
        first = live = await self._service.game(game_id)
        self.notice(live)
        if live.stored.version > version:
            return live
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_WAIT):
                while live.stored.event == first.stored.event and not self._is_closed:
                    await news.wait()
                    news = self._news.setdefault(game_id, asyncio.Event())
                    live = await self._service.game(game_id)
            return live
        return await self._service.game(game_id)

    def close(self) -> None:
        """Ends the searches and lets the waiting pages go, so that the server can stop at once."""
        self._is_closed = True
        for chore in self._chores:
            chore.cancel()
        self._computer.close()
        self._engine.close()
        for game_id in list(self._news):
            self._wake(game_id)
