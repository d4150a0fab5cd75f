"""A chess clock. It is handed the time, in seconds, so that tests never sleep."""

from typing import NamedTuple


class Clock(NamedTuple):
    # Seconds left when the side to move began to think.
    white: float
    black: float
    increment: float
    # When that was; None while the clock stands still, before the first turn and after the game.
    since: float | None = None

    def left(self, color: bool, to_move: bool, now: float) -> float:
        seconds = self.white if color else self.black
        if color != to_move or self.since is None:
            return seconds
        return max(0.0, seconds - max(0.0, now - self.since))

    def stopped(self, to_move: bool, now: float) -> "Clock":
        return Clock(self.left(True, to_move, now), self.left(False, to_move, now), self.increment)

    def pressed(self, mover: bool, now: float) -> "Clock":
        """The first turn of a game costs no time, and so earns none."""
        clock, bonus = self.stopped(mover, now), 0.0 if self.since is None else self.increment
        if mover:
            return clock._replace(white=clock.white + bonus, since=now)
        return clock._replace(black=clock.black + bonus, since=now)
