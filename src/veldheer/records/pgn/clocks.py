"""What a clock of two fields means: some programs leave out the hours, and some the seconds."""

import re

# The first period of a TimeControl tag, in seconds, and its increment.
_FIRST_PERIOD = re.compile(r"(?:\d+/)?(\d{1,9})(?:\+(\d{1,9}))?(?::.*)?", re.ASCII)
# No clock shows more hours in two fields; and few games start with more.
_MOST_HOURS, _USUAL_HOURS = 9, 2
# A clock without seconds is of no use in a shorter game.
_SHORTEST_SLOW_GAME = 600


def seconds_shown(clock: str, first_clock: str, time_control: str) -> float | None:
    """`first_clock` is the game's first. None if the record does not show which is meant."""
    seconds = _as_seconds(clock)
    if not (_may_lack_seconds(clock) and _may_lack_seconds(first_clock)):
        return seconds
    allowed, first_if_hours = _seconds_allowed(time_control), 60 * _as_seconds(first_clock)
    if allowed is None:
        return seconds if first_if_hours >= 3600 * (_USUAL_HOURS + 1) else None
    has_hours = allowed >= _SHORTEST_SLOW_GAME and first_if_hours <= 2 * allowed
    return 60 * seconds if has_hours else seconds


def _as_seconds(clock: str) -> float:
    *larger, seconds = clock.split(":")
    minutes = sum(int(field) * 60**power for power, field in enumerate(reversed(larger)))
    return float(60 * minutes + float(seconds))


def _may_lack_seconds(clock: str) -> bool:
    fields = clock.split(":")
    return len(fields) == 2 and "." not in clock and int(fields[0]) <= _MOST_HOURS


def _seconds_allowed(time_control: str) -> int | None:
    period = _FIRST_PERIOD.fullmatch(time_control.strip())
    if period is None:
        return None
    base, increment = int(period[1]), int(period[2] or 0)
    # People type 90+30 for ninety minutes, so such a tag settles nothing.
    return None if base <= 4 * increment else base
