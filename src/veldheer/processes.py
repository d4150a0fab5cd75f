"""Child processes that never outlive this one, also if it is killed.

Only this process holds the writing end of a pipe, so the pipe closes however this process ends.
For a `Child`, a tiny guard process waits at the other end. A pool's workers wait there themselves.
"""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from subprocess import DEVNULL, PIPE
from typing import Any, TypeVar

_Result = TypeVar("_Result")
# Below the server's sockets, and below the computer's turns, which have 5.
_NICENESS = 10


class Child(subprocess.Popen[bytes]):
    """A program with pipes for its input and output. Leaving its `with` block ends it.

    Its guard leads a new process group, which holds the program's descendants too. The group also
    keeps Ctrl-C from the program, where it would look like a crash. Windows has no such groups, so
    there only the program itself is ended.
    """

    def __init__(self, command: Sequence[str], *, is_helper: bool = False) -> None:
        """Raises OSError if it cannot be started. `start_helper` says what a helper is."""
        self._killing, self._is_killed = threading.Lock(), False
        pipes: dict[str, Any] = {"stdin": PIPE, "stdout": PIPE, "stderr": DEVNULL}
        if sys.platform == "win32":
            priority = subprocess.IDLE_PRIORITY_CLASS if is_helper else 0
            super().__init__(command, creationflags=priority, **pipes)
            script = f"import os, sys; sys.stdin.read(); os.kill({self.pid}, {signal.SIGTERM:d})"
            deaf_to_ctrl_c = subprocess.CREATE_NEW_PROCESS_GROUP
            self._guard = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", script], creationflags=deaf_to_ctrl_c, **pipes
            )
            return
        # SIGKILL would also end the process that removes the semaphores of a helper's pool.
        self._signal = signal.SIGTERM if is_helper else signal.SIGKILL
        script = f"read line; kill -s {self._signal.name.removeprefix('SIG')} 0"
        self._guard = subprocess.Popen(["/bin/sh", "-c", script], process_group=0, **pipes)
        try:
            super().__init__(command, process_group=self._guard.pid, **pipes)
        except OSError:
            self._guard.communicate()
            raise
        if is_helper:
            with suppress(OSError):
                own = os.getpriority(os.PRIO_PROCESS, 0)
                os.setpriority(os.PRIO_PGRP, self._guard.pid, own + _NICENESS)

    def kill(self) -> None:
        """With its descendants, from any thread, and without waiting."""
        with self._killing:
            # Only once: after `end`, the group's number may be somebody else's.
            if sys.platform != "win32" and not self._is_killed:
                with suppress(OSError):
                    os.killpg(self._guard.pid, self._signal)
            self._is_killed = True
        super().kill()

    def end(self, grace: float = 0.0) -> None:
        """Gives it `grace` seconds to leave, and kills what is left. Its output stays open."""
        with suppress(subprocess.TimeoutExpired):
            self.wait(grace)
        self.kill()
        self.wait()
        assert self.stdin
        with self._guard, suppress(OSError):
            self.stdin.close()

    def __exit__(self, *error: Any) -> None:
        self.end()
        super().__exit__(*error)


def start_helper(*arguments: str) -> Child:
    """Python with these arguments, for slow work of our own. It has a low priority."""
    # -P keeps the present folder out of the import path.
    return Child([sys.executable, "-P", *arguments], is_helper=True)


@contextmanager
def process_pool(count: int, clean_up: Callable[[], None]) -> Iterator[Executor]:
    """Leaving the block abandons unfinished tasks. Each worker calls `clean_up` as it ends."""
    context = multiprocessing.get_context("spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    with lifeline, _Pool(count, context, _start_worker, (lifeline, clean_up)) as pool, held_end:
        # Before 3.11.5, Python would wait for ever to hand a task to a worker that has left.
        pool._call_queue.cancel_join_thread()  # type: ignore[attr-defined]
        yield pool


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[..., _Result], /, *args: Any, **kwargs: Any) -> Future[_Result]:
        """A worker is born here, and inherits deafness to Ctrl-C for the time that it loads."""
        with _ctrl_c_put_off():
            return super().submit(fn, *args, **kwargs)


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    # The mask is not enough: one of NumPy's threads would take the signal for this one.
    heard = []
    handler = signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        if heard:
            signal.raise_signal(signal.SIGINT)


def _start_worker(lifeline: Connection, clean_up: Callable[[], None]) -> None:
    def leave(*_: object) -> None:
        try:
            clean_up()
        finally:
            os._exit(0)

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        leave()

    # Ctrl-C reaches the whole process group, and is for the parent to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, leave)
    threading.Thread(target=watch, daemon=True).start()
