"""A lesson's weights play only if they beat both the untaught engine and the best so far."""

import pytest

from support.paths import TESTS
from support.teaching import MISJUDGED, SENSIBLE, rules_of, thread_pool, weights_like
from veldheer import load_rules
from veldheer.errors import VeldheerError
from veldheer.lab import lessons
from veldheer.lab.lessons import Exam, Lesson, give_lesson

pytestmark = pytest.mark.usefixtures("data_folder")


def outcome_of(text, progress=None, **settings):
    heard = [] if progress is None else progress
    with thread_pool() as pool:
        lesson = Lesson(rules_of(text), settings.pop("number", 1), 20, **settings)
        return give_lesson(pool, lesson, lambda *news: heard.append(news))


def test_weights_that_beat_the_untaught_engine_are_taken_and_others_are_not():
    good = outcome_of(MISJUDGED, offered=weights_like(SENSIBLE))
    assert (good.is_better, good.games, good.exam.games) == (True, 0, 20)
    assert 0.5 < good.exam.low < good.exam.score <= good.exam.high
    bad = outcome_of(SENSIBLE, offered=weights_like(MISJUDGED))
    assert not bad.is_better
    assert bad.exam.high < 0.5


def test_a_score_that_may_be_luck_is_no_pass():
    assert not Exam(200, 0.55, 0.49, 0.61, False).is_passed


def test_the_best_weights_stay_until_they_are_beaten():
    good, bad = weights_like(SENSIBLE), weights_like(MISJUDGED)
    assert outcome_of(MISJUDGED, best=good, offered=bad)[2:] == (False, None)
    assert outcome_of(MISJUDGED, best=bad, offered=good).is_better
    # From another start they must prove themselves again, and here they fail.
    again = outcome_of(SENSIBLE, best=bad, offered=bad, is_best_tested=False)
    assert (again.is_better, again.exam.is_passed) == (False, False)


def test_a_lesson_goes_on_from_the_newest_weights_with_games_of_its_own(data_folder):
    progress, good = [], weights_like(SENSIBLE)
    first = outcome_of(MISJUDGED, progress, newest=good)
    assert (first.games, first.is_better) == (20, True)
    assert progress == sorted(progress)
    assert (progress[0][0], progress[-1]) == ("practising", ("testing", 1))
    assert good.arrays != first.weights.arrays
    assert outcome_of(MISJUDGED, newest=good, number=2).weights.arrays != first.weights.arrays
    assert not data_folder.exists()


def test_a_game_that_is_too_big_is_refused_before_any_practice(monkeypatch):
    monkeypatch.setattr(lessons, "_practised", None)
    rules = load_rules(TESTS / "cases" / "definitions" / "queens128.toml")
    with pytest.raises(VeldheerError, match="too big to be taught"):
        give_lesson(None, Lesson(rules, 1), print)


def test_a_game_that_is_too_big_to_be_taught_may_still_import_weights(monkeypatch):
    monkeypatch.setattr(lessons, "_affordable_games", lambda _: 20)
    assert outcome_of(MISJUDGED, offered=weights_like(SENSIBLE)).is_better
    monkeypatch.setattr(lessons, "_affordable_games", lambda _: 19)
    with pytest.raises(VeldheerError, match="too big to test weights"):
        outcome_of(MISJUDGED, offered=weights_like(SENSIBLE))
