"""A short training before a playtest. It all stays in memory, so a stopped one leaves nothing."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from veldheer.board.games import Rules
from veldheer.engine.weights import Weights
from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.lab.playtest.cost import Cost, too_big
from veldheer.lab.playtest.exams import exam_score
from veldheer.lab.playtest.learned_weights import command_for
from veldheer.lab.playtest.plan import Playtest
from veldheer.lab.playtest.wording import Number
from veldheer.lab.training.model import USUAL_WIDTH, Model
from veldheer.lab.training.rounds import Plan, fit_round
from veldheer.lab.training.samples import Samples, sample_length
from veldheer.lab.training.selfplay import MOST_TURNS, USUAL_NODES, Batch, play_batch
from veldheer.lab.workers import Workers, in_order

# Self-play has at most so many games and nodes. From fewer than the fewest, little is learned.
_MOST_GAMES, _FEWEST_GAMES, _MOST_NODES = 1700, 300, 100_000_000
# A search in self-play finishes its last depth, which takes about this many nodes more.
_EXTRA_NODES = 200
# The early rounds are shorter, because their games are soon outdated.
_ROUND_SHARES = (0.15, 0.2, 0.27, 0.38)
_BATCH_GAMES = 20
# Not the playtest's own, so that a report is the same whichever playtest did the learning.
_SEED = 1
# The network must score more than this against the derived values.
_EXAM_GAMES, _PASS_MARK = 100, 0.5


def learning_games(playtest: Playtest, cost: Cost) -> int:
    """As many as the work allows. Refuses a game for which that is too few."""
    nodes = min(cost.turns, MOST_TURNS) * (cost.nodes + _EXTRA_NODES) * cost.node_weight
    if _MOST_NODES / nodes < _FEWEST_GAMES:
        cause = Message(
            "learning it would take too long, at {nodes} nodes to look one turn ahead; "
            "train it first, or choose a quick playtest",
            nodes=Number(cost.nodes),
        )
        raise too_big(playtest, cause)
    return min(int(_MOST_NODES / nodes), _MOST_GAMES)


def learn(
    pool: Workers,
    rules: Rules,
    games: int,
    start: Weights | None,
    on_progress: Callable[[float], None],
) -> Weights | None:
    """A network that beats the derived values, if self-play gives one. Progress is 0 to 1."""
    exam_games = min(_EXAM_GAMES, games + games % 2)
    done, due = games, games + exam_games

    def report(finished_games: int) -> None:
        nonlocal done
        done += finished_games
        on_progress(done / due)

    weights = practise(pool, rules, games, start, lambda share: on_progress(share * games / due))
    if weights is None:
        return None
    score = exam_score(pool, rules, weights, None, exam_games, report)
    return weights if score.value > _PASS_MARK else None


def practise(
    pool: Workers,
    rules: Rules,
    games: int,
    start: Weights | None,
    on_progress: Callable[[float], None],
    seed: int = _SEED,
) -> Weights | None:
    """The network after these games of self-play, untested. None if they gave no samples."""
    start = start if start and _can_go_on_from(rules, start) else None
    width = start.width if start else USUAL_WIDTH
    plan = Plan(rules, len(_ROUND_SHARES), games, USUAL_NODES, width, seed, start)
    sizes = [max(round(share * games), 1) for share in _ROUND_SHARES]
    done, due = 0, sum(sizes)

    def report(finished_games: int) -> None:
        nonlocal done
        done += finished_games
        on_progress(done / due)

    samples: dict[int, Samples] = {}
    weights = start
    for number, size in enumerate(sizes, start=1):
        batches = plan.batches(number, size, _BATCH_GAMES, weights)
        samples[number] = _self_play(pool, batches, report)
        fitted = fit_round(plan, number, samples.__getitem__, weights, lambda _: report(0))
        if fitted is None:
            return None
        weights = fitted.weights._replace(commands=[command_for(rules)])
    return weights


def _can_go_on_from(rules: Rules, weights: Weights) -> bool:
    with suppress(VeldheerError):
        Model(rules, weights.width, _SEED).load(weights)
        return True
    return False


def _self_play(pool: Workers, batches: list[Batch], report: Callable[[int], None]) -> Samples:
    parts = []
    for batch, numbers in zip(batches, in_order(pool, play_batch, batches), strict=True):
        parts.append(np.array(numbers, np.uint16))
        report(batch.games)
    return np.concatenate(parts).reshape(-1, sample_length(batches[0].rules))
