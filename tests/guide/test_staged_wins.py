"""A part that ends the game by a count of pieces gets its exercise without code of its own."""

import re
from itertools import count

import pytest

from support.exercises import check_examples, topics_of
from support.generated_games import rules_from_text
from support.paths import BUILTIN
from veldheer.guide.page import guide_for
from veldheer.i18n import Message
from veldheer.rules import definition
from veldheer.rules.geometry import cell_set
from veldheer.rules.part import Part, RuleText
from veldheer.rules.primitives import EndCondition, PieceCount, Result
from veldheer.rules.registry import END_REASONS

# A reason must be registered, so this borrows one that the games below do not have.
[REASON] = [reason for reason in END_REASONS if reason.name == "DECLARATION"]
serial_numbers = count()


@pytest.fixture
def exercise_in(monkeypatch):
    """Of a built-in game with one more part, which has a condition and a text."""

    def make(game, count_for, result):
        class Counted(Part):
            path, order, end_reasons = ("ending", "counted"), 25, (REASON,)

            @classmethod
            def is_in(cls, table):
                return True

            def primitives(self):
                yield EndCondition(REASON, count_for(self.definition), result, 0)

            def texts(self, page):
                yield RuleText("counted", Message("How to win"), [], section="winning")

        monkeypatch.setattr(definition, "PARTS", (*definition.PARTS, Counted))
        text = (BUILTIN / f"{game}.toml").read_text(encoding="utf-8")
        # Games are cached by their text.
        rules = rules_from_text(f"{text}\n# {next(serial_numbers)}\n")
        guide_for.cache_clear()
        check_examples(rules)
        [example] = topics_of(rules)["counted"].examples
        return example, example.board(rules)

    return make


def assert_just_the_wins_are_praised(example, board):
    assert board.turn
    assert re.search(example.accept, example.turn)
    for step in board.legal_steps:
        board.push_step(step)
        outcome = board.outcome()
        is_won = bool(outcome and outcome.winner and outcome.termination.name == REASON.name)
        assert bool(re.search(example.accept, step)) == is_won, (example, step)
        board.pop_step()


def on_far_rank(letter, at_least=1):
    def count_for(game):
        geometry = game.geometry
        zone = tuple(cell_set(geometry.own_rank(side, geometry.height - 1)) for side in (0, 1))
        kind = game.kind_lettered[letter] if letter else game.kinds[0]
        return PieceCount((kind.number,), zone, at_least)

    return count_for


@pytest.mark.parametrize(
    ("game", "letter", "at_least"),
    [
        *(("chess", letter, 1) for letter in "KQN"),
        ("chess", "R", 2),
        *((game, None, 1) for game in ("smess8", "counters", "diamonds", "lines")),
    ],
)
def test_a_goal_is_staged_one_move_from_the_win(exercise_in, game, letter, at_least):
    example, board = exercise_in(game, on_far_rank(letter, at_least), Result.WIN)
    assert_just_the_wins_are_praised(example, board)
    assert len(board.piece_map()) <= 5


@pytest.mark.parametrize("letter", ["Q", "P"])
def test_losing_the_last_of_a_kind_is_staged_one_capture_from_the_win(exercise_in, letter):
    def count_for(game):
        return PieceCount((game.kind_lettered[letter].number,), at_most=0)

    assert_just_the_wins_are_praised(*exercise_in("chess", count_for, Result.LOSS))
