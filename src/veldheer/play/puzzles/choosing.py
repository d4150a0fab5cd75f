"""The order in which a solver gets puzzles."""

import random
from collections.abc import Iterable, Mapping, Sequence

from veldheer.play.puzzles.scoring import Memory, rating_of
from veldheer.tactics.puzzle import Puzzle

# A puzzle this far below the solver's rating is solved about two times in three.
_COMFORT = 100
# Without it, all the puzzles of one difficulty would come before any of the next.
_SCATTER = 250


def in_order(
    puzzles: Iterable[Puzzle],
    memories: Mapping[str, Memory],
    rating: float,
    *,
    now: float,
    after: str | None = None,
    skipped: Sequence[str] = (),
    chance: random.Random | None = None,
) -> list[Puzzle]:
    """Missed ones that are due, new ones near the rating, and then those seen longest ago.

    A new one goes first after one that was missed, so that a pile of old misses is no wall.
    """
    chance = chance or random.Random()
    last = memories.get(after or "")
    due_rank = 2 if last and last.due is not None else 0
    put_off = {name: place for place, name in enumerate([*skipped, after])}

    def rank(puzzle: Puzzle) -> tuple[int, float]:
        name = puzzle.id
        if name in put_off:
            return 4, put_off[name]
        if (memory := memories.get(name)) is None:
            return 1, abs(rating_of(puzzle).value + _COMFORT - rating) + chance.uniform(0, _SCATTER)
        if memory.due is not None and memory.due <= now:
            return due_rank, memory.due
        return 3, memory.updated

    return sorted(puzzles, key=rank)
