"""How hard the computer tries. docs/performance.md has each level's score against the one below."""

from typing import NamedTuple


class Level(NamedTuple):
    # It starts no further depth after this many nodes, so a level is the same on any machine.
    nodes: int | None
    # The most by which it misjudges a position; about 100 is a chess pawn.
    noise: int
    # The share of moves, its own and its opponent's, that it does not see.
    oversight: float
    # The most that it takes for a turn, where the caller sets no limit.
    seconds: float


LEVELS = {
    1: Level(1, 700, 0.86, 0.3),
    2: Level(1, 250, 0.4, 0.3),
    3: Level(60, 180, 0.25, 0.3),
    4: Level(180, 100, 0.1, 0.4),
    5: Level(360, 60, 0.03, 0.5),
    6: Level(600, 40, 0.01, 0.6),
    7: Level(1100, 25, 0, 0.8),
    8: Level(2500, 15, 0, 1.0),
    9: Level(8000, 10, 0, 1.5),
    10: Level(None, 6, 0, 2.0),
}
FULL_STRENGTH = max(LEVELS)
