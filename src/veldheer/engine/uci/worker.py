"""The thread that owns the UCI engine. It does what was asked in the order of asking."""

import os
import sys
import threading
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue

from veldheer.board.games import Rules
from veldheer.board.move import Move
from veldheer.engine.engine import Engine
from veldheer.engine.levels import FULL_STRENGTH
from veldheer.engine.uci.options import Resources, Settings
from veldheer.engine.uci.output import Output
from veldheer.engine.uci.search import Search
from veldheer.errors import VeldheerError, WeightsWarning
from veldheer.i18n import Message


class Worker:
    """Each search gets exactly one `bestmove`. Only `wait` blocks."""

    def __init__(self, output: Output) -> None:
        self._output = output
        self._tasks: SimpleQueue[Callable[[], object]] = SimpleQueue()
        # The one under way, and those that wait for it. Both threads change the list.
        self._searches: list[Search] = []
        self._engine: Engine | None = None
        self._built_for: tuple[Resources, Rules] | None = None
        self._game_seed = _random_seed()
        threading.Thread(target=self._work, name="uci", daemon=True).start()

    @property
    def is_searching(self) -> bool:
        return any(not search.is_stopped for search in self._searches.copy())

    def search(self, search: Search, settings: Settings, rules: Rules) -> None:
        self._searches.append(search)
        self._tasks.put(partial(self._answer, search, settings, rules))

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
        """At once during a search; otherwise it first sets up the next, while no clock runs."""
        if self.is_searching:
            self._output.send("readyok")
        else:
            self._tasks.put(partial(self._engine_for, settings, rules))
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

    def _answer(self, search: Search, settings: Settings, rules: Rules) -> None:
        expected: tuple[Move, ...] = ()
        try:
            expected = search.run(self._engine_for(settings, rules))
        finally:
            search.wait_for_release()
            # First, because the next `go` may follow the answer at once.
            self._searches.remove(search)
            self._output.best(expected)

    def _forget(self) -> None:
        self._game_seed = _random_seed()
        if self._engine:
            self._engine.new_game()

    def _engine_for(self, settings: Settings, rules: Rules) -> Engine:
        if self._engine is None or self._built_for != (settings.resources, rules):
            # The old table is freed before the new one is allocated.
            self._engine = None
            self._engine = self._new_engine(settings.resources, rules)
            self._built_for = settings.resources, rules
        # Without a seed, a weak level would make the same oversights in every game.
        varied = self._game_seed if settings.level < FULL_STRENGTH else 0
        self._engine.level, self._engine.seed = settings.level, settings.seed or varied
        return self._engine

    def _new_engine(self, resources: Resources, rules: Rules) -> Engine:
        """If an option cannot be met it goes on without, rather than forfeit a game."""
        engine, usual = None, Resources()
        try:
            engine = Engine(**resources._asdict(), on_warning=self._warn)
            engine.new_game(rules)
        except (MemoryError, VeldheerError) as error:
            if engine is not None and isinstance(error, VeldheerError):
                cause, modest = error.message, resources._replace(weights=usual.weights)
            else:
                cause = Message("there is not enough memory for this Hash and these Threads")
                modest = resources._replace(hash_mb=usual.hash_mb, threads=usual.threads)
            if modest == resources:
                raise
        else:
            return engine
        del engine
        self._output.note(Message("{cause}; the default is used instead", cause=cause))
        return self._new_engine(modest, rules)

    def _warn(self, warning: WeightsWarning) -> None:
        self._output.note(warning.args[0])


def _random_seed() -> int:
    return int.from_bytes(os.urandom(4)) + 1
