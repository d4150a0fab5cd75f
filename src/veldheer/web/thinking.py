"""The engine on threads of its own, so that it holds up no request."""

import asyncio
import os
import sys
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from veldheer.board.board import Board
from veldheer.board.games import loaded_game
from veldheer.engine.analysis import Analysis
from veldheer.engine.engine import Engine
from veldheer.engine.levels import FULL_STRENGTH
from veldheer.engine.limit import Limit
from veldheer.engine.thinking import Thinking
from veldheer.errors import VeldheerError
from veldheer.i18n import Message

MAX_SECONDS = 5.0
MOST_ADVICE, MOST_TURNS = 40, 200
# With more than this many to a thread, each search gets less time, so that none waits much longer.
_UNHURRIED = 3
# Niceness. The system serves sockets first, then the computer's turns, and advice last.
_TURNS_NICENESS, _ADVICE_NICENESS = 5, 15
# The computer's clock runs on until its turn is stored.
_SECONDS_TO_STORE = 0.1

_Answer = TypeVar("_Answer")


class BusyError(VeldheerError):
    """Too much engine work is waiting, or the server is stopping."""


def _busy() -> BusyError:
    return BusyError(Message("the computer is busy; try again in a moment"))


class _Job:
    """Any number of searches in a row. Cancelling it stops the present one and refuses the rest."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._thinking: Thinking | None = None
        self.is_cancelled = False

    def watch(self, thinking: Thinking) -> Thinking:
        with self._lock:
            self._thinking = thinking
            if self.is_cancelled:
                thinking.stop()
        return thinking

    def cancel(self) -> None:
        with self._lock:
            self.is_cancelled = True
            if self._thinking:
                self._thinking.stop()


class _ThreadEngine(Engine):
    """The engine of one thread. Its searches belong to that thread's present job."""

    job: _Job
    # What its hash table is about.
    subject: Hashable = None

    def change_subject(self) -> None:
        # A designer may have trained the game since its weights were read.
        if self._rules and not loaded_game(self._rules).is_builtin:
            self._rules = None
        self.new_game()

    def start(self, *arguments: Any, **options: Any) -> Thinking:
        if self.job.is_cancelled:
            raise _busy()
        return self.job.watch(super().start(*arguments, **options))


class _Crew(ThreadPoolExecutor):
    def __init__(self, threads: int, name: str, niceness: int, most_jobs: int) -> None:
        super().__init__(threads, name, _be_nice, (niceness,))
        self.job_count, self.most_jobs, self._unhurried = 0, most_jobs, _UNHURRIED * threads

    def hurried(self, limit: Limit) -> Limit:
        if limit.time is None or self.job_count <= self._unhurried:
            return limit
        return replace(limit, time=limit.time * self._unhurried / self.job_count)


def _be_nice(niceness: int) -> None:
    # Only on Linux is that for the calling thread alone, and for those that it starts.
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(niceness)


class EngineThreads:
    """Hints and analysis share one thread, and the computer's own turns have two others."""

    def __init__(self) -> None:
        self._advice = _Crew(1, "advice", _ADVICE_NICENESS, MOST_ADVICE)
        self._turns = _Crew(2, "turns", _TURNS_NICENESS, MOST_TURNS)
        self._own = threading.local()
        self._jobs: set[_Job] = set()
        self._is_closed = False

    async def advise(self, work: Callable[[Engine], _Answer]) -> _Answer:
        """Runs `work` on the advice thread, with an engine at full strength that knows nothing.

        When the caller is cancelled or the server stops, the engine's next search raises BusyError.
        """
        return await self._run(self._advice, work, subject=object())

    async def choose(self, board: Board, *, seconds: float) -> Analysis:
        board, limit = board.copy(), Limit(time=min(seconds, MAX_SECONDS))

        def work(engine: Engine) -> Analysis:
            return engine.analyse(board, self._advice.hurried(limit))

        return await self._run(self._advice, work, subject=board.rules)

    async def play(self, board: Board, limit: Limit, *, level: int, seed: int) -> Analysis:
        """The computer's own turn. The seed is its game's, and so tells games apart."""
        board, asked = board.copy(), time.monotonic()

        def work(engine: Engine) -> Analysis:
            engine.level, engine.seed = level, seed
            lost = time.monotonic() - asked + _SECONDS_TO_STORE
            left = _with_less_on_clock(self._turns.hurried(limit), board.turn, lost)
            return engine.analyse(board, left)

        return await self._run(self._turns, work, subject=(board.rules, seed))

    async def _run(
        self, threads: _Crew, work: Callable[[Engine], _Answer], subject: Hashable
    ) -> _Answer:
        if self._is_closed or threads.job_count >= threads.most_jobs:
            raise _busy()
        job = _Job()
        threads.job_count += 1
        self._jobs.add(job)
        try:
            return await asyncio.wrap_future(
                threads.submit(lambda: work(self._engine_for(job, subject)))
            )
        finally:
            # If the caller was cancelled, the search still runs.
            job.cancel()
            self._jobs.remove(job)
            threads.job_count -= 1

    def _engine_for(self, job: _Job, subject: Hashable) -> Engine:
        if not hasattr(self._own, "engine"):
            self._own.engine = _ThreadEngine()
        engine: _ThreadEngine = self._own.engine
        if engine.subject != subject:
            engine.change_subject()
        engine.job, engine.subject, engine.level, engine.seed = job, subject, FULL_STRENGTH, 0
        return engine

    def close(self) -> None:
        """Stops every search. Work that is still waiting ends with BusyError."""
        self._is_closed = True
        for job in self._jobs:
            job.cancel()
        for threads in (self._advice, self._turns):
            threads.shutdown(wait=False)


def _with_less_on_clock(limit: Limit, color: bool, seconds: float) -> Limit:
    if color and limit.white_clock is not None:
        return replace(limit, white_clock=max(0.0, limit.white_clock - seconds))
    if not color and limit.black_clock is not None:
        return replace(limit, black_clock=max(0.0, limit.black_clock - seconds))
    return limit
