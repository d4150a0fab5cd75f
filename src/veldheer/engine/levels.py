"""How hard the computer tries."""

from typing import NamedTuple


class Level(NamedTuple):
    # In whole turns.
    depth: int
    # The most by which it misjudges a position; about 100 is a chess pawn.
    noise: int
    seconds: float


LEVELS = {
    1: Level(1, 900, 0.3),
    2: Level(1, 400, 0.3),
    3: Level(2, 300, 0.3),
    4: Level(2, 150, 0.4),
    5: Level(3, 100, 0.5),
    6: Level(4, 60, 0.6),
    7: Level(5, 40, 0.8),
    8: Level(7, 24, 1.0),
    9: Level(10, 16, 1.5),
    10: Level(64, 12, 2.5),
}
