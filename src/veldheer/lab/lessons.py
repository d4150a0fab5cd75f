"""One lesson of a teaching: self-play that goes on from the lesson before, and then its exams."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from veldheer.board.games import Rules
from veldheer.engine.weights import Weights
from veldheer.errors import LimitError, VeldheerError
from veldheer.i18n import Message
from veldheer.lab.playtest.cost import cost_of
from veldheer.lab.playtest.exams import exam_score
from veldheer.lab.playtest.plan import Playtest
from veldheer.lab.playtest.preparing import known_weights
from veldheer.lab.training.selfplay import MOST_TURNS, USUAL_NODES
from veldheer.lab.workers import Workers

# A lesson has as many games of self-play as this many nodes allow, within these bounds.
_LESSON_NODES, _FEWEST_GAMES, MOST_GAMES = 50_000_000, 100, 1500
# Choosing and making a turn takes about as long as this many nodes more.
_NODES_A_TURN = 200
_EXAM_GAMES, FEWEST_EXAM_GAMES = 200, 20
# Of a lesson's time, roughly.
_PRACTICE_SHARE = 0.75

Activity = Literal["practising", "testing"]


class Lesson(NamedTuple):
    rules: Rules
    # Counted from 1. Each has games of its own.
    number: int
    most_games: int = MOST_GAMES
    # The weights that play now, and whether they passed their exam from this game's start.
    best: Weights | None = None
    is_best_tested: bool = True
    # What to go on from, if not from the best.
    newest: Weights | None = None
    # With these, there is no self-play. They only take the exams.
    offered: Weights | None = None


class Exam(NamedTuple):
    """Against the engine as it plays without the teaching. The interval is of 95%."""

    games: int
    score: float
    low: float
    high: float
    # Whether that engine has a network too: a shipped one, or one from a playtest.
    has_trained_rival: bool

    @property
    def is_passed(self) -> bool:
        return self.low > 0.5


class Outcome(NamedTuple):
    # Of self-play.
    games: int
    # What was learned or offered, and whether it now takes the place of the best.
    weights: Weights
    is_better: bool
    # Of the weights that should play from now on, if it is passed. None: the last exam stands.
    exam: Exam | None


def give_lesson(
    pool: Workers, lesson: Lesson, on_progress: Callable[[Activity, float], None]
) -> Outcome:
    """Progress is from 0 to 1, for the whole lesson."""
    rules, best, untaught = lesson.rules, lesson.best, known_weights(lesson.rules)
    games = _affordable_games(rules)
    _refuse_if_too_few(lesson, games)
    games = min(games, lesson.most_games)
    exam_games = min(_EXAM_GAMES, games + games % 2)
    practice_share = 0 if lesson.offered else _PRACTICE_SHARE
    played, due = 0, exam_games * (1 + bool(best) + bool(best and not lesson.is_best_tested))

    def report(finished_games: int) -> None:
        nonlocal played
        played += finished_games
        on_progress("testing", practice_share + (1 - practice_share) * played / due)

    def match(weights: Weights, rival: Weights | None) -> Exam:
        score = exam_score(pool, rules, weights, rival, exam_games, report)
        return Exam(exam_games, *score, has_trained_rival=rival is not None)

    weights = lesson.offered or _practised(
        pool,
        lesson._replace(most_games=games, newest=lesson.newest or best or untaught),
        lambda share: on_progress("practising", practice_share * share),
    )
    games, exam = 0 if lesson.offered else games, None
    if best is None or match(weights, best).score > 0.5:
        exam = match(weights, untaught)
        if exam.is_passed or best is None:
            return Outcome(games, weights, exam.is_passed, exam)
    assert best
    return Outcome(games, weights, False, None if lesson.is_best_tested else match(best, untaught))


def _affordable_games(rules: Rules) -> int:
    cost = cost_of(Playtest(rules, None, 1, 1, 0, MOST_TURNS), USUAL_NODES)
    return int(_LESSON_NODES / (cost.turns * (cost.nodes + _NODES_A_TURN) * cost.node_weight))


def _refuse_if_too_few(lesson: Lesson, games: int) -> None:
    if lesson.offered and games < FEWEST_EXAM_GAMES:
        raise LimitError(Message("this game is too big to test weights in the workshop"))
    if not lesson.offered and games < _FEWEST_GAMES:
        raise LimitError(
            Message(
                "this game is too big to be taught in the workshop; "
                "export it, and use veldheer train on your own computer"
            )
        )


def _practised(pool: Workers, lesson: Lesson, on_progress: Callable[[float], None]) -> Weights:
    # Only now is NumPy needed.
    from veldheer.lab.playtest.learning import practise

    # A playtest learns with seed 1, and its network may be the one that this goes on from.
    seed = lesson.number + 1
    weights = practise(pool, lesson.rules, lesson.most_games, lesson.newest, on_progress, seed)
    if weights is None:
        raise VeldheerError(
            Message("the computer's games were too short or too one-sided to learn from")
        )
    return weights._replace(commands=["veldheer serve"])
