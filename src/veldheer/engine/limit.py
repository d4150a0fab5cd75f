"""When a search ends."""

import math
from dataclasses import dataclass, fields

from veldheer.errors import LimitError, wrong_type
from veldheer.i18n import Message


@dataclass(frozen=True, kw_only=True)
class Limit:
    """The search ends at the first limit that it meets. Times are in seconds."""

    time: float | None = None
    # In moves, rotations and put-backs, so a turn with a rotation counts twice.
    depth: int | None = None
    nodes: int | None = None
    # Stop at a win within this many turns of the side to move.
    mate: int | None = None
    white_clock: float | None = None
    black_clock: float | None = None
    white_inc: float = 0.0
    black_inc: float = 0.0
    # The turns to play before the clock is filled again.
    remaining_moves: int | None = None

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if value is not None and not 0 <= value < math.inf:
                raise LimitError(Message("{name} must be a number from 0 up", name=field.name))


def check_limit(limit: object) -> None:
    """A bare number and python-chess's limit are easy mistakes."""
    if not isinstance(limit, Limit | None):
        raise wrong_type(limit, "a veldheer.Limit, such as Limit(time=0.1)")
