"""Playtests, lessons and searches for puzzles: one runs, at low priority, and a few wait.

docs/hosting.md states the limits.
"""

import asyncio
import json
import pickle
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from veldheer.errors import VeldheerError
from veldheer.i18n import Message, Phrase
from veldheer.lab.workers import core_count
from veldheer.play.logs import LOGGER
from veldheer.play.workers.crews import BusyError
from veldheer.processes import Child, start_helper
from veldheer.web.playtests.process import Job, Work
from veldheer.web.playtests.work import TOO_LONG
from veldheer.web.statuses import cause_of

MOST_GAMES, MOST_NODES, MOST_GAMES_TIMES_NODES = 2000, 20_000, 4_000_000
MOST_WAITING, MOST_AN_ADDRESS = 8, 4
_MOST_WORKERS = 4
_SECONDS, _SECONDS_TO_FINISH = 600, 60
_COMMAND = "from veldheer.web.playtests.process import main; main()"


class Run:
    """One visitor's playtest. Its news is lines of JSON, and then None."""

    STOPPED = Message("the playtest was stopped")
    TOO_LONG = TOO_LONG
    # Why the visitor's earlier run is stopped.
    TAKES_OVER = Message("you started another playtest")

    def __init__(self, visitor: str, address: str, language: str) -> None:
        self.visitor, self.address, self.language = visitor, address, language
        self.news = asyncio.Queue[bytes | None]()
        self.has_turn = asyncio.Event()
        self.task: asyncio.Task[None] | None = None
        self.why_stopped: Phrase = self.STOPPED

    def tell(self, **news: object) -> None:
        self.news.put_nowait(json.dumps(news).encode())

    def fail(self, cause: Phrase) -> None:
        self.tell(event="error", detail=cause.render(self.language))

    async def conclude(self, line: bytes) -> None:
        """With the last line of its process."""
        self.news.put_nowait(line)


class PlaytestQueue:
    def __init__(self) -> None:
        # In the order of their turns.
        self._runs: list[Run] = []
        self._is_closed = False

    def start(self, run: Run, work: Work) -> None:
        """It takes the place of the same visitor's earlier one. End it with `stop`."""
        others = [other for other in self._runs if other.visitor != run.visitor]
        neighbours = sum(other.address == run.address for other in others)
        if self._is_closed or len(others) > MOST_WAITING or neighbours >= MOST_AN_ADDRESS:
            raise BusyError(Message("too many playtests are waiting; try again in a few minutes"))
        for earlier in set(self._runs).difference(others):
            words = {"stopped": earlier.STOPPED, "cause": run.TAKES_OVER}
            self.stop(earlier, Message("{stopped}, because {cause}", **words))
        self._runs.insert(self._place_for(run), run)
        self._runs[0].has_turn.set()
        job = Job(work, run.language, min(core_count(), _MOST_WORKERS), _SECONDS)
        run.task = asyncio.create_task(self._carry_out(run, job))
        run.task.add_done_callback(lambda task: self._finished(run, task))

    def _place_for(self, run: Run) -> int:
        """Addresses take turns: the first of one goes before the second of another."""
        own = sum(other.address == run.address for other in self._runs)
        passed = Counter[str]()
        for place, other in enumerate(self._runs):
            if passed[other.address] > own:
                return place
            passed[other.address] += 1
        return len(self._runs)

    def ahead_of(self, run: Run) -> int:
        return self._runs.index(run) if run in self._runs else 0

    def stop(self, run: Run, why: Phrase | None = None) -> None:
        if run in self._runs and run.task:
            self._runs.remove(run)
            run.why_stopped = why or run.STOPPED
            run.task.cancel()

    def close(self) -> None:
        self._is_closed = True
        for run in list(self._runs):
            self.stop(run)

    async def _carry_out(self, run: Run, job: Job) -> None:
        loop, lines = asyncio.get_running_loop(), asyncio.Queue[bytes | None]()

        def hear(line: bytes | None) -> None:
            # The server may have stopped meanwhile.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(lines.put_nowait, line)

        await run.has_turn.wait()
        async with asyncio.timeout(job.seconds + _SECONDS_TO_FINISH):
            process = start_helper("-c", _COMMAND)
            try:
                threading.Thread(target=_converse, args=(process, job, hear), daemon=True).start()
                while (line := await lines.get()) and json.loads(line)["event"] == "progress":
                    run.news.put_nowait(line)
                if line is None or json.loads(line)["event"] == "crash":
                    raise ChildProcessError(line and json.loads(line)["detail"])
            finally:
                process.kill()
        await run.conclude(line)

    def _finished(self, run: Run, task: asyncio.Task[None]) -> None:
        if run in self._runs:
            self._runs.remove(run)
        if self._runs:
            self._runs[0].has_turn.set()
        if task.cancelled():
            run.fail(run.why_stopped)
        elif isinstance(error := task.exception(), TimeoutError):
            run.fail(run.TOO_LONG)
        elif isinstance(error, VeldheerError):
            run.fail(cause_of(error))
        elif error:
            LOGGER.error("playtest_failed", exc_info=error)
            run.fail(Message("a worker process died"))
        run.news.put_nowait(None)


def _converse(process: Child, job: Job, hear: Callable[[bytes | None], None]) -> None:
    assert process.stdin
    assert process.stdout
    try:
        with suppress(OSError), process:
            pickle.dump(job, process.stdin)
            process.stdin.flush()
            for line in process.stdout:
                hear(line.strip())
    finally:
        hear(None)
