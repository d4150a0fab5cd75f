"""A chess clock. It is handed the time, in seconds, so that tests never sleep."""

from typing import NamedTuple

# A client can fake its lag. So one turn is forgiven at most this much, out of a reserve that
# each turn fills a little.
_MOST_LAG, _LAG_RESERVE, _LAG_REFILL = 0.5, 2.0, 0.1


class Clock(NamedTuple):
    # Seconds left when the side to move began to think.
    white: float
    black: float
    increment: float
    # When that was; None while the clock stands still: until both have moved, and after the game.
    since: float | None = None
    white_lag: float = _LAG_RESERVE
    black_lag: float = _LAG_RESERVE

    def left(self, color: bool, to_move: bool, now: float) -> float:
        seconds = self.white if color else self.black
        if color != to_move or self.since is None:
            return seconds
        return max(0.0, seconds - max(0.0, now - self.since))

    def forgiven(self, color: bool, lag: float) -> float:
        return min(lag, _MOST_LAG, self.white_lag if color else self.black_lag)

    def deadline(self, to_move: bool, lag: float) -> float | None:
        """From then on, a turn that has taken this long to arrive is too late."""
        if self.since is None:
            return None
        return self.since + (self.white if to_move else self.black) + self.forgiven(to_move, lag)

    def stopped(self, to_move: bool, now: float) -> "Clock":
        white, black = self.left(True, to_move, now), self.left(False, to_move, now)
        return self._replace(white=white, black=black, since=None)

    def pressed(self, mover: bool, now: float, lag: float) -> "Clock":
        """A turn that is made while the clock stands still costs no time, and so earns none."""
        if self.since is None:
            return self
        lag = self.forgiven(mover, lag)
        seconds = self.left(mover, mover, now - lag) + self.increment
        reserve = (self.white_lag if mover else self.black_lag) - lag + _LAG_REFILL
        if mover:
            return self._replace(white=seconds, white_lag=min(reserve, _LAG_RESERVE), since=now)
        return self._replace(black=seconds, black_lag=min(reserve, _LAG_RESERVE), since=now)
