"""The other servers on the same database: their changes, and who is connected to them."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from veldheer.play.storage.backend import StorageError
from veldheer.play.storage.games import CHANGED, GameStorage, Notice
from veldheer.web.live.rooms import Crowd, Room, Rooms

_CROWDS, _ROLL_CALL = "crowds", "roll_call"
_SIGN_OF_LIFE_SECONDS = 2.0
_SILENCE_SECONDS = 3 * _SIGN_OF_LIFE_SECONDS
# A notice may have 8,000 bytes.
_CROWDS_A_NOTICE = 200


class Neighbours:
    def __init__(
        self, storage: GameStorage, rooms: Rooms, on_change: Callable[[str | None], None]
    ) -> None:
        """`on_change` gets the id of a game that has changed, or None if any may have."""
        self._storage, self._rooms, self._on_change = storage, rooms, on_change
        self._last_heard: dict[str, float] = {}
        self._untold: set[str] = set()
        self._needs_roll_call = False
        self._has_news = asyncio.Event()
        self.can_talk = storage.listen(self._hear)
        rooms.on_crowd = self._tell_of

    async def keep_in_touch(self) -> None:
        """Call again and again."""
        with suppress(TimeoutError):
            # In Python 3.11, `wait_for` swallows a cancellation that comes with the news.
            async with asyncio.timeout(_SIGN_OF_LIFE_SECONDS):
                await self._has_news.wait()
        self._has_news.clear()
        self._forget_the_silent()
        try:
            await self._tell()
        except StorageError:
            self._call_the_roll()
            raise

    def _tell_of(self, *games: str) -> None:
        if self.can_talk:
            self._untold.update(games)
            self._has_news.set()

    async def _tell(self) -> None:
        """Without news, the empty notice is a sign of life."""
        if self._needs_roll_call:
            self._needs_roll_call = False
            await self._storage.tell(_ROLL_CALL)
        games = [self._untold.pop() for _ in range(min(len(self._untold), _CROWDS_A_NOTICE))]
        await self._storage.tell(_CROWDS, *map(self._crowd_word, games))
        if self._untold:
            self._has_news.set()

    def _crowd_word(self, game: str) -> str:
        room = self._rooms.get(game) or Room()
        is_asking, room.is_asking = room.is_asking, False
        return ",".join(map(str, (game, int(is_asking), *room.crowd)))

    def _hear(self, notice: Notice | None) -> None:
        if notice is None:
            self._on_change(None)
            # Nobody tells again of a room that emptied while this server heard nothing.
            for server in self._last_heard:
                self._forget_crowds(server)
            self._call_the_roll()
            return
        if notice.server not in self._last_heard:
            self._call_the_roll()
        self._last_heard[notice.server] = time.monotonic()
        if notice.subject == CHANGED:
            self._on_change(notice.words[0])
        elif notice.subject == _ROLL_CALL:
            self._forget_crowds(notice.server)
            # Its crowds may have come before its roll call, so each room asks for them again.
            for room in self._rooms.values():
                room.is_asking = True
            self._tell_of(*self._rooms)
        elif notice.subject == _CROWDS:
            for game, is_asking, *counts in (word.split(",") for word in notice.words):
                self._hear_crowd(notice.server, game, Crowd(*map(int, counts)), is_asking == "1")

    def _call_the_roll(self) -> None:
        """The others forget who was connected here, and everybody tells it afresh."""
        self._needs_roll_call = True
        self._tell_of(*self._rooms)

    def _hear_crowd(self, server: str, game: str, crowd: Crowd, is_asking: bool) -> None:
        if room := self._rooms.get(game):
            if is_asking:
                self._tell_of(game)
            room.elsewhere[server] = crowd
            room.show_presence()

    def _forget_the_silent(self) -> None:
        for server, moment in list(self._last_heard.items()):
            if time.monotonic() - moment > _SILENCE_SECONDS:
                del self._last_heard[server]
                self._forget_crowds(server)

    def _forget_crowds(self, server: str) -> None:
        for room in self._rooms.values():
            if room.elsewhere.pop(server, None):
                room.show_presence()
