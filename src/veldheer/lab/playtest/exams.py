"""A short match that shows whether new weights play better than others."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from veldheer.board.games import Rules
from veldheer.engine.weights import Weights
from veldheer.lab.match.elo import Sample
from veldheer.lab.playtest.intervals import Interval, score_interval
from veldheer.lab.playtest.plan import Playtest
from veldheer.lab.playtest.tasks import points_against
from veldheer.lab.training.selfplay import MOST_TURNS
from veldheer.lab.workers import Workers, as_finished

_NODES, _GAMES_A_TASK = 300, 10
# The same in every exam, so that the same weights always get the same score.
_SEED = 1


def exam_score(
    pool: Workers,
    rules: Rules,
    weights: Weights,
    rival: Weights | None,
    games: int,
    on_played: Callable[[int], None],
) -> Interval:
    """Of an even number of games. Without a rival, the derived values play the other side."""
    playtest = Playtest(rules, None, games, _NODES, _SEED, MOST_TURNS, weights=weights)
    numbers, pairs = range(games), Counter[Sample]()
    tasks = (numbers[first:][:_GAMES_A_TASK] for first in numbers[::_GAMES_A_TASK])
    for points in as_finished(pool, partial(points_against, rival, playtest), tasks):
        halves = (round(2 * sum(points[n : n + 2])) for n in range(0, len(points), 2))
        pairs.update(Sample(2, half_points) for half_points in halves)
        on_played(len(points))
    return score_interval(pairs)
