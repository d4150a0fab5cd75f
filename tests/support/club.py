"""A service on a real database, called from plain tests, with a time source that they move."""

import asyncio
import threading
from contextlib import suppress

import veldheer
from veldheer.play.seats import tokens_of
from veldheer.play.service import GameService
from veldheer.play.starts import Settings
from veldheer.play.storage.backend import StorageError
from veldheer.play.storage.connecting import open_database
from veldheer.play.storage.games import GameStorage

VISITOR, FRIEND = "a visitor's secret", "a friend's secret"


class Club:
    def __init__(self, location):
        self.location, self.time, self.services = str(location), 1000.0, []
        # Playwright may have an event loop running on the tests' thread.
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._thread.start()

    def __enter__(self):
        self.restart()
        return self

    def __exit__(self, *_):
        self._stop_servers()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def run(self, *coroutines):
        async def together():
            return await asyncio.gather(*coroutines)

        answers = asyncio.run_coroutine_threadsafe(together(), self._loop).result(60)
        return answers[0] if len(answers) == 1 else answers

    def _stop_servers(self):
        while self.services:
            self.services.pop().storage.database.close()

    def add_server(self):
        service = GameService(GameStorage(open_database(self.location)), lambda: self.time)
        self.services.append(service)
        self.run(service.timekeeper.beat())
        return service

    def restart(self):
        self._stop_servers()
        self.service = self.add_server()

    def wait(self, seconds):
        """With the server up, and watching the clocks."""
        end = self.time + seconds
        while self.time < end:
            self.time = min(end, self.time + 2)
            with suppress(StorageError):
                self.run(self.service.watch_clocks())

    def start(self, board=None, **settings):
        live = self.run(
            self.service.create(VISITOR, board or veldheer.Board(), Settings(**settings))
        )
        self.id, self.tokens = live.stored.id, tokens_of(live.stored, VISITOR)
        if live.stored.is_online:
            live = self.run(self.service.change(self.id, lambda live: live.join(FRIEND)))
            self.tokens |= tokens_of(live.stored, FRIEND)

    def start_clocks(self, **settings):
        """A game of chess in which both sides have moved a knight."""
        self.start(**settings)
        self.play("g1h3", "g8h6")

    @property
    def live(self):
        return self.run(self.service.game(self.id))

    @property
    def row(self):
        """As stored: looking at it lets no flag fall."""
        return self.run(self.service.storage.game(self.id))

    def act(self, color, action):
        return self.run(self.service.act(self.id, self.tokens[color], action))

    def play(self, *moves, after=0, lag=0):
        for move in moves:
            self.wait(after)
            row = self.row
            color = ("w" in row.start_fen.split()) == (len(row.turns) % 2 == 0)
            self.act(color, lambda live, me: live.play(me, row.version, move, lag))  # noqa: B023

    def seconds(self):
        live = self.live
        return tuple(round(live.seconds_left(color), 3) for color in (True, False))
