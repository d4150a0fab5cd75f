"""An outside program that is spoken to in lines, and that never outlives this process."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from subprocess import DEVNULL, PIPE

_LONGEST_LINE = 1 << 16


class Program:
    def __init__(self, command: Sequence[str]) -> None:
        """Raises OSError if it cannot be started."""
        self._guard = _start_guard()
        self._lines = SimpleQueue[str | None]()
        try:
            self._process = subprocess.Popen(
                command,
                stdin=PIPE,
                stdout=PIPE,
                stderr=DEVNULL,
                process_group=self._guard.pid if self._guard else None,
            )
        except OSError:
            self._end_group()
            raise
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, *lines: str) -> None:
        """If the program has gone, `receive` says so."""
        assert self._process.stdin is not None
        with suppress(OSError, ValueError):
            self._process.stdin.write("".join(f"{line}\n" for line in lines).encode())
            self._process.stdin.flush()

    def receive(self, until: float) -> str:
        """Raises TimeoutError after that moment of `time.monotonic`, and EOFError at the end."""
        seconds = until - time.monotonic()
        if seconds < 0:
            raise TimeoutError
        try:
            line = self._lines.get(timeout=seconds)
        except Empty:
            raise TimeoutError from None
        if line is None:
            self._lines.put(None)
            raise EOFError
        return line

    def end(self, grace: float = 0.0) -> None:
        """Kills it, with its children, unless it leaves within `grace` seconds."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(grace)
        self._end_group()
        self._process.kill()
        self._process.wait()
        assert self._process.stdin is not None
        with suppress(OSError):
            self._process.stdin.close()

    def _end_group(self) -> None:
        guard, self._guard = self._guard, None
        if guard and sys.platform != "win32":
            with suppress(OSError):
                os.killpg(guard.pid, signal.SIGKILL)
            guard.communicate()

    def _listen(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as output:
            while line := output.readline(_LONGEST_LINE):
                self._lines.put(line.decode(errors="replace").strip())
        self._lines.put(None)


def _start_guard() -> "subprocess.Popen[bytes] | None":
    """Leads a new process group, and kills it when our end of its input closes.

    GNU Chess stays after the end of its own input, so a killed worker would leave it behind.
    The group also keeps Ctrl-C from the program, where it would look like a crash.
    """
    if sys.platform == "win32":
        return None
    command = ["/bin/sh", "-c", "read line; kill -s KILL 0"]
    return subprocess.Popen(command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0)
