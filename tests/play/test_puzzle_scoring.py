"""The solver's rating, and the order of the puzzles."""

from dataclasses import replace
from random import Random

import pytest

from support.solving import BACK_RANK, CORNER
from veldheer.board.move import Move
from veldheer.play.puzzles.choosing import in_order
from veldheer.play.puzzles.glicko import Rating, expected_score, rated
from veldheer.play.puzzles.scoring import NEWCOMER, memory_after, rating_after, rating_of

DAY = 24 * 3600
# Twenty of each difficulty. Only their ids matter, which come from the FEN.
GRADED = [replace(CORNER, fen=f"{n} w 0 1", difficulty=1 + n % 10) for n in range(200)]


def test_the_example_in_glickmans_paper():
    results = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    value, deviation, volatility = rated(Rating(1500, 200, 0.06), results)
    assert (value, deviation) == pytest.approx((1464.06, 151.52), abs=0.01)
    assert volatility == pytest.approx(0.05999, abs=1e-5)


def test_a_hint_costs_half_a_miss_and_a_long_rest_loosens_the_rating():
    own = Rating(900, 80)

    def change(outcome, days=0):
        return rating_after(own, days * DAY, BACK_RANK, outcome).value - own.value

    assert change("solved") > 0 > change("helped") == pytest.approx(change("missed") / 2, rel=0.01)
    assert change("solved") < change("solved", 100) < change("solved", 10**4)
    assert change("solved", 10**4) == change("solved", 10**5)


def test_a_puzzle_is_rated_no_lower_than_the_steps_that_must_be_found():
    long_turn = replace(CORNER, moves=(Move("e5e6,S@a5=1,e6=1"),))
    with_a_short_way = replace(long_turn, alternatives=((Move("e5e6"),),))
    two_turns = [replace(BACK_RANK, difficulty=difficulty) for difficulty in (1, 5)]
    puzzles = [CORNER, long_turn, with_a_short_way, *two_turns]
    assert [rating_of(puzzle).value for puzzle in puzzles] == [600, 900, 600, 750, 1200]


@pytest.mark.parametrize("strength", [700, 1200, 1700])
def test_the_puzzles_follow_the_solvers_strength(strength):
    chance, rating, memories, solved = Random(strength), NEWCOMER, {}, []
    for now in range(60):
        puzzle = in_order(GRADED, memories, rating.value, now=now, chance=chance)[0]
        assert puzzle.id not in memories
        assert now or puzzle.difficulty <= 2
        solved.append(chance.random() < expected_score(Rating(strength, 0), rating_of(puzzle)))
        outcome = "solved" if solved[-1] else "missed"
        rating = rating_after(rating, 0, puzzle, outcome)
        memories[puzzle.id] = memory_after(None, outcome, now)
    assert rating.value == pytest.approx(strength, abs=150)
    assert 0.4 < sum(solved[20:]) / 40 < 0.85


def test_a_missed_puzzle_comes_back_until_it_is_solved_twice():
    missed, other = GRADED[9], GRADED[8]
    memories = {missed.id: memory_after(None, "missed", 0)}

    def comes_at(now, **wish):
        return in_order(GRADED, memories, 700, now=now, **wish)[0] is missed

    assert (comes_at(599), comes_at(600)) == (False, True)
    assert not comes_at(600, skipped=[missed.id])
    memories[other.id] = memory_after(None, "helped", 500)
    assert not comes_at(600, after=other.id)
    del memories[other.id]
    for now in (600, 700):
        memories[missed.id] = memory_after(memories[missed.id], "solved", now)
    assert (comes_at(3 * DAY), comes_at(4 * DAY)) == (False, True)
    memories[missed.id] = memory_after(memories[missed.id], "solved", 4 * DAY)
    assert not comes_at(1000 * DAY)


def test_when_all_are_seen_the_oldest_comes_and_a_skipped_one_last():
    three = GRADED[:3]
    memories = {p.id: memory_after(None, "solved", -p.difficulty) for p in three}
    assert in_order(three, memories, 700, now=0) == three[::-1]
    wish = {"skipped": [three[2].id], "after": three[1].id}
    assert in_order(three, memories, 700, now=0, **wish) == [three[0], three[2], three[1]]
