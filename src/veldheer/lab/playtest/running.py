"""Hands a playtest's work out to the workers, and counts it as it comes back."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from veldheer.lab.playtest.tally import Tally
from veldheer.lab.playtest.tasks import (
    labelled,
    play_depth_games,
    play_even_games,
    play_strong_games,
    prove_start,
)
from veldheer.lab.workers import Workers, as_finished

# Very short games go several to a task, because each task costs about a millisecond.
_NODES_A_TASK, _MOST_GAMES_A_TASK = 4000, 8


class _Task(NamedTuple):
    # How far into its series it comes, from 0 to 1.
    place: float
    tally: int
    work: Callable[..., Any]
    argument: object


def run_playtests(pool: Workers, tallies: Sequence[Tally]) -> Iterator[tuple[int, int]]:
    """Fills the tallies. Now and then it yields the games played, and those due in all."""
    series = [tasks for index, tally in enumerate(tallies) for tasks in _series(index, tally)]
    # All series advance together, so that an interrupted playtest has some of each.
    tasks = (
        ((task.tally, task.work), partial(task.work, tallies[task.tally].playtest, task.argument))
        for task in heapq.merge(*series, key=lambda task: task.place)
    )
    due = sum(tally.playtest.games_due for tally in tallies)
    yield 0, due
    for (index, work), found in as_finished(pool, labelled, tasks):
        tally = tallies[index]
        if work is prove_start:
            tally.proofs.append(found)
        elif work is play_even_games:
            for game in found:
                tally.add(game)
        elif work is play_strong_games:
            tally.strong_results.update(found)
        else:
            for result in found:
                tally.depth.add(result)
        yield sum(tally.games_played for tally in tallies), due


def _series(index: int, tally: Tally) -> list[Iterator[_Task]]:
    playtest = tally.playtest
    size = min(max(_NODES_A_TASK // playtest.nodes, 1), _MOST_GAMES_A_TASK)

    def games(work: Callable[..., Any], count: int) -> Iterator[_Task]:
        for first in range(0, count, size):
            yield _Task(first / count, index, work, range(first, min(first + size, count)))

    return [
        (_Task(0, index, prove_start, fen) for fen in playtest.proof_starts()),
        games(play_even_games, playtest.games),
        games(play_depth_games, playtest.depth_games),
        games(play_strong_games, playtest.strong_games),
    ]
