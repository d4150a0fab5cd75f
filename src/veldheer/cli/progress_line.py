"""How far a long run is: one line that changes in a terminal, and a line now and then in a log."""

import math
import sys
import time


class ProgressLine:
    def __init__(self) -> None:
        self.is_watched = sys.stderr.isatty()
        self._shown, self._shown_at = "", -math.inf

    @property
    def is_due(self) -> bool:
        return time.monotonic() - self._shown_at >= (0.1 if self.is_watched else 10.0)

    def show(self, line: str) -> None:
        self.wipe()
        self._shown, self._shown_at = line, time.monotonic()
        print(line, end="" if self.is_watched else "\n", file=sys.stderr, flush=True)

    def wipe(self) -> None:
        if self.is_watched:
            # Two more for the ^C of an interruption.
            print("\r", " " * (len(self._shown) + 2), "\r", sep="", end="", file=sys.stderr)
