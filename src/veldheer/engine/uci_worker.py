"""The thread that owns the UCI engine. It does what was asked in the order of asking."""

import os
import sys
import threading
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import TypeVar

from veldheer.board.board import Board
from veldheer.board.games import Rules
from veldheer.board.move import Move
from veldheer.engine.engine import Engine
from veldheer.engine.levels import LEVELS
from veldheer.engine.limit import Limit
from veldheer.engine.uci_options import Resources, Settings
from veldheer.engine.uci_output import Output
from veldheer.engine.uci_search import Search
from veldheer.errors import VeldheerError
from veldheer.i18n import Message

_Answer = TypeVar("_Answer")


class Worker:
    """Each search gets exactly one `bestmove`. Only `wait` blocks."""

    def __init__(self, output: Output) -> None:
        self._output = output
        self._tasks: SimpleQueue[Callable[[], None]] = SimpleQueue()
        # The one under way, and those that wait for it. Both threads change the list.
        self._searches: list[Search] = []
        self._engine: Engine | None = None
        self._resources: Resources | None = None
        self._prepared: tuple[Resources, Rules] | None = None
        self._game_seed = _random_seed()
        threading.Thread(target=self._work, name="uci", daemon=True).start()

    @property
    def is_searching(self) -> bool:
        return any(not search.is_stopped for search in self._searches.copy())

    def search(self, search: Search, settings: Settings) -> None:
        self._searches.append(search)
        self._tasks.put(partial(self._answer, search, settings))

    def stop(self) -> None:
        for search in self._searches.copy():
            search.stop()

    def stop_endless(self) -> None:
        for search in self._searches.copy():
            if search.is_endless:
                search.stop()

    def ponderhit(self) -> None:
        for search in self._searches.copy():
            search.ponderhit()

    def forget(self) -> None:
        self._tasks.put(self._forget)

    def confirm_ready(self, settings: Settings, rules: Rules) -> None:
        """At once during a search; otherwise when all is set up for the next."""
        if self.is_searching:
            self._output.send("readyok")
        else:
            self._tasks.put(partial(self._prepare, settings, rules))
            self._tasks.put(partial(self._output.send, "readyok"))

    def wait(self) -> None:
        done = threading.Event()
        self._tasks.put(done.set)
        done.wait()

    def _work(self) -> None:
        while True:
            task = self._tasks.get()
            try:
                task()
            except Exception as error:
                # A fault of our own. The GUI can still go on with its next command.
                self._output.note(Message("the engine failed ({reason})", reason=repr(error)))
                sys.excepthook(type(error), error, error.__traceback__)

    def _answer(self, search: Search, settings: Settings) -> None:
        expected: tuple[Move, ...] = ()
        try:
            expected = self._with_engine(settings, search.run)
        finally:
            search.wait_for_release()
            # First, because the next `go` may follow the answer at once.
            self._searches.remove(search)
            self._output.best(expected)

    def _forget(self) -> None:
        self._game_seed = _random_seed()
        if self._engine:
            self._engine.new_game()

    def _prepare(self, settings: Settings, rules: Rules) -> None:
        """Loads the weights and allocates the table now, while no clock runs."""
        if self._prepared == (settings.resources, rules):
            return

        def warm_up(engine: Engine) -> None:
            engine.analyse(Board(game=rules), Limit(nodes=1))
            engine.new_game()

        self._with_engine(settings, warm_up)
        self._prepared = settings.resources, rules

    def _with_engine(self, settings: Settings, work: Callable[[Engine], _Answer]) -> _Answer:
        """If the options cannot be met it goes on without them, rather than forfeit a game."""
        resources = settings.resources
        try:
            if resources != self._resources:
                self._build(resources)
                self._resources = resources
            return work(self._tuned(settings))
        except VeldheerError as error:
            cause = error.message
            modest = resources._replace(weights=Resources().weights)
        except (MemoryError, RuntimeError):
            cause = Message("there is not enough memory for this Hash and these Threads")
            modest = resources._replace(hash_mb=Resources().hash_mb, threads=Resources().threads)
        self._output.note(Message("{cause}; the default is used instead", cause=cause))
        self._build(modest)
        self._resources = resources
        return work(self._tuned(settings))

    def _build(self, resources: Resources) -> None:
        # The old table is freed before the new one is allocated.
        self._engine = self._resources = self._prepared = None
        self._engine = Engine(**resources._asdict())

    def _tuned(self, settings: Settings) -> Engine:
        assert self._engine
        # Without a seed, a weak level would make the same oversights in every game.
        varied = self._game_seed if settings.level < max(LEVELS) else 0
        self._engine.level, self._engine.seed = settings.level, settings.seed or varied
        return self._engine


def _random_seed() -> int:
    return int.from_bytes(os.urandom(4)) + 1
