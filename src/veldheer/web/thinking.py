"""The engine on threads of its own, so that it holds up no request."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from veldheer.board.board import Board
from veldheer.engine.opponent import Choice, choose_turn
from veldheer.errors import VeldheerError
from veldheer.i18n import Message

MAX_SECONDS = 5.0
_MOST_WAITING = 8


class BusyError(VeldheerError):
    """Too much engine work is waiting."""


class Engine:
    """Hints and analysis share one thread, and the computer's own turns have two others."""

    def __init__(self) -> None:
        self._advice = ThreadPoolExecutor(1, "advice")
        self._turns = ThreadPoolExecutor(2, "turns")
        self._waiting = 0

    async def choose(self, board: Board, *, seconds: float) -> Choice:
        if self._waiting >= _MOST_WAITING:
            raise BusyError(Message("the computer is busy; try again in a moment"))
        self._waiting += 1
        try:
            return await self._run(self._advice, board, seconds=min(seconds, MAX_SECONDS))
        finally:
            self._waiting -= 1

    async def play(self, board: Board, **limits: Any) -> Choice:
        return await self._run(self._turns, board, **limits)

    async def _run(self, threads: ThreadPoolExecutor, board: Board, **limits: Any) -> Choice:
        work = partial(choose_turn, board.copy(), **limits)
        return await asyncio.get_running_loop().run_in_executor(threads, work)

    def close(self) -> None:
        for threads in (self._advice, self._turns):
            threads.shutdown(wait=False, cancel_futures=True)
