"""How much of its time the engine spends on a turn."""

import math
from typing import NamedTuple

from veldheer.engine.limit import Limit

_TURNS_TO_PLAN_FOR = 20
_INCREMENT_SHARE = 0.7
_OVERHEADS_IN_RESERVE = 25
# A turn in trouble may take this many times its share, but never this much of the clock.
_STRETCH = 4.5
_MOST_OF_CLOCK = 0.5
# By the number of depths for which the best step has stood.
_BY_STABILITY = (1.6, 1.25, 1.0, 0.9, 0.8, 0.75)
_ALARMING_DROP = 100


class Allowance(NamedTuple):
    """In seconds. No depth is started after `usual`, and the search is cut off at `most`."""

    usual: float
    most: float

    def is_spent(self, seconds: float, stable_depths: int, effort: float, drop: int) -> bool:
        """`effort` is the best step's share of the nodes, and `drop` the fall of its score."""
        scale = _BY_STABILITY[min(stable_depths, len(_BY_STABILITY) - 1)]
        scale *= 1.5 - effort
        scale *= 1 + max(0, min(drop, _ALARMING_DROP)) / _ALARMING_DROP
        return seconds >= self.usual * scale


def allowance_for(limit: Limit, is_white: bool, overhead: float) -> Allowance:
    usual = most = math.inf
    clock = limit.white_clock if is_white else limit.black_clock
    if clock is not None:
        increment = limit.white_inc if is_white else limit.black_inc
        turns = min(limit.remaining_moves or _TURNS_TO_PLAN_FOR, _TURNS_TO_PLAN_FOR)
        # Every later turn pays the overhead too, and a busy machine may stall for longer.
        usual = (
            (clock - _OVERHEADS_IN_RESERVE * overhead) / turns
            + _INCREMENT_SHARE * increment
            - overhead / 2
        )
        usual = max(usual, clock / (4 * _TURNS_TO_PLAN_FOR))
        most = min(_STRETCH * usual, _MOST_OF_CLOCK * max(0, clock - overhead))
    if limit.time is not None:
        most = min(most, limit.time - min(overhead, limit.time / 2))
    return Allowance(usual, most)
