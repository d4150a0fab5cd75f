"""The goal zone, and all that a part gets without code of its own."""

import pytest

from support.generated_games import rules_from_text
from support.positions import legal
from veldheer import BLACK, WHITE, Board, DefinitionError, Engine, Limit, Outcome, Termination
from veldheer.guide.page import guide_for
from veldheer.rules.source import builtin_source

CHESS = builtin_source("chess", None).text
HILL = """
[zones]
hill = { white = ["d4", "e4", "d5", "e5"], black = ["d4", "e4", "d5", "e5"] }

[ending.goal]
pieces = ["K"]
zone = "hill"
"""
TEXT = CHESS.partition("[ending.insufficient_material]")[0] + HILL


@pytest.fixture(scope="module")
def rules():
    return rules_from_text(TEXT)


@pytest.mark.parametrize(
    ("fen", "move", "winner"),
    [
        ("7k/8/8/8/8/4K3/8/8 w - - 0 1", "e3e4", WHITE),
        ("8/8/3k4/8/8/8/8/K7 b - - 0 1", "d6e5", BLACK),
    ],
)
def test_the_piece_that_reaches_its_zone_wins(rules, fen, move, winner):
    board = Board(fen, game=rules)
    assert not board.is_game_over()
    assert board.can_still_win(winner)
    board.push_uci(move)
    assert board.outcome() == Outcome(Termination.GOAL, winner)
    assert Board(board.fen(), game=rules).outcome() == board.outcome()
    assert not legal(board)


def test_another_piece_in_the_zone_wins_nothing(rules):
    board = Board(game=rules)
    board.push_san("e4")
    assert board.outcome() is None


def test_a_king_may_not_step_into_check_to_win(rules):
    assert "e3e4" not in legal(Board("7k/8/8/8/r7/4K3/8/8 w - - 0 1", game=rules))


def test_the_engine_walks_to_the_goal(rules):
    board = Board("q6k/8/8/8/2p5/2P5/3K4/8 w - - 0 1", game=rules)
    assert Engine().play(board, Limit(nodes=5000)).uci() == "d2e3"


@pytest.mark.parametrize(
    ("language", "words"), [("en", "the goal is reached"), ("nl", "het doel is bereikt")]
)
def test_the_step_that_wins_says_so(rules, language, words):
    board = Board("7k/8/8/8/8/4K3/8/8 w - - 0 1", game=rules)
    fired = {rule.name: rule for rule in board.effects("e3e4", language).rules}
    assert words in fired["goal"].sentence


def test_the_rules_page_has_its_text_and_an_exercise(rules):
    sections = guide_for(rules, is_builtin=False).sections
    topic = next(topic for section in sections for topic in section.topics if topic.key == "goal")
    assert str(topic.text[0]) == "Reach d4, e4, d5 or e5 with the king, and you win at once."
    board = topic.examples[0].board(rules)
    board.push_uci(topic.examples[0].turn)
    assert board.outcome().termination == Termination.GOAL


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CHESS + HILL, "a single piece could still reach the goal"),
        (
            TEXT.replace('zone = "hill"', 'zone = "first rank"'),
            "starts: the goal is reached",
        ),
        (TEXT.replace('pieces = ["K"]', 'pieces = ["Z"]'), "there is no piece Z"),
        (TEXT.replace('pieces = ["K"]', "pieces = []"), "it needs at least 1"),
    ],
)
def test_a_goal_that_makes_no_game_is_refused(text, cause):
    with pytest.raises(DefinitionError, match=cause):
        rules_from_text(text)
