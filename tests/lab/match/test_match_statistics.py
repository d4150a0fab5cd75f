import math
from collections import Counter
from random import Random

import pytest

from veldheer.lab.match.elo import Sample, elo_of, estimate, score_of
from veldheer.lab.match.pgn import GameResult
from veldheer.lab.match.sprt import Sprt
from veldheer.lab.match.standings import Standings


def of_pairs(counts):
    return estimate({Sample(2, half_points): n for half_points, n in enumerate(counts)})


def moments(counts):
    mean = sum(n * points / 4 for points, n in enumerate(counts)) / sum(counts)
    return mean, sum(n * (points / 4 - mean) ** 2 for points, n in enumerate(counts)) / sum(counts)


def test_elo_is_logistic():
    assert elo_of(10 / 11) == pytest.approx(400)
    assert score_of(elo_of(0.3)) == pytest.approx(0.3)
    assert (elo_of(0), elo_of(0.5), elo_of(1)) == (-math.inf, 0, math.inf)


def test_a_long_match_has_the_normal_interval_over_pairs():
    counts = [100, 800, 2000, 950, 150]
    mean, variance = moments(counts)
    radius = 1.96 * math.sqrt(variance / 4000)
    assert of_pairs(counts) == pytest.approx((8000, mean, mean - radius, mean + radius), abs=2e-5)


def test_an_interval_has_width_when_nothing_varies():
    # Clopper and Pearson's bound for 100 out of 100.
    assert of_pairs([0, 0, 0, 0, 100]) == pytest.approx((200, 1, 0.9638, 1), abs=1e-4)
    assert of_pairs([100, 0, 0, 0, 0]) == pytest.approx((200, 0, 0, 0.0362), abs=1e-4)
    assert of_pairs([0, 0, 100, 0, 0]) == pytest.approx((200, 0.5, 0.4819, 0.5181), abs=1e-4)
    assert of_pairs([0] * 5) is None


@pytest.mark.parametrize("chances", [[5, 20, 40, 25, 10], [0, 0, 2, 3, 95], [1, 3, 90, 5, 1]])
def test_the_interval_holds_the_truth(chances):
    dice, truth, hits = Random(1), moments(chances)[0], 0
    for _ in range(1000):
        drawn = Counter(dice.choices(range(5), chances, k=50))
        found = of_pairs([drawn[points] for points in range(5)])
        hits += found.low <= truth <= found.high
    assert hits >= 930


def test_the_likelihood_ratio_is_near_the_normal_one():
    counts = [100, 800, 2000, 950, 150]
    (mean, variance), low, high = moments(counts), score_of(0), score_of(5)
    normal = 4000 * (high - low) * (2 * mean - low - high) / (2 * variance)
    assert Sprt(0, 5).log_likelihood_ratio(counts) == pytest.approx(normal, rel=0.01)
    assert Sprt(0, 5).bounds == pytest.approx((-2.944, 2.944), abs=1e-3)


@pytest.mark.parametrize(
    ("pairs", "accepted"),
    [
        ([0, 0, 0, 0, 0], None),
        ([0, 0, 0, 0, 3], None),
        ([0, 0, 5, 0, 0], None),
        ([100, 800, 2000, 950, 150], "H1"),
        ([150, 950, 2000, 800, 100], "H0"),
        ([0, 0, 1000, 0, 0], "H0"),
    ],
)
def test_sprt_decides_only_on_enough_evidence(pairs, accepted):
    assert Sprt(0, 5).accepted(pairs) == accepted


def test_the_standings_follow_the_first_player_through_both_colours():
    standings = Standings()
    games = [("1-0", "checkmate"), ("0-1", "crash"), ("*", "unfinished"), ("1-0", "time")]
    for number, game in enumerate([*games, ("1/2-1/2", "stalemate")]):
        standings.add(GameResult(number, *game))
    assert (standings.wins, standings.draws, standings.losses, standings.unfinished) == (2, 1, 1, 1)
    assert standings.pairs == [0, 1, 0, 0, 1]
    assert standings.forfeits == ({"time": 1}, {"crash": 1})
    assert standings.score[:2] == (5, 0.6)
    assert standings.score_without_forfeits[:2] == (3, 2 / 3)


def test_sprt_stops_at_the_same_game_in_whatever_order_they_finish():
    dice = Random(2)
    results = (["1-0", "1-0", "1-0", "0-1"], ["0-1", "0-1", "0-1", "1-0"])
    games = [GameResult(n, dice.choice(results[n % 2]), "checkmate") for n in range(200)]
    stops = []
    for order in (games, dice.sample(games, len(games))):
        standings = Standings(Sprt(0, 100))
        for game in order:
            standings.add(game)
        stops.append((standings.accepted, standings.games, standings.pairs))
    assert stops[0] == stops[1]
    assert stops[0][0] == "H1"
    assert stops[0][1] < 200
