import re
from itertools import pairwise

import pytest

from support.exercises import topics_of
from support.generated_games import (
    HEXAGON_SEEDS,
    SHOGI_SEEDS,
    generated_definition,
    rules_from_text,
)
from support.path_checks import after, check_path, praised, steps_of
from support.paths import BUILTIN
from support.shipped import COLLECTION, FEATURED
from veldheer.board.games import loaded_game, rules_for
from veldheer.guide.examples import collecting
from veldheer.guide.path import LEVEL_STEPS, path_for
from veldheer.guide.practice import practice_rules

ENGLISH = re.compile(r"\b(the|you|your|and|with|piece)\b|[{}]", re.IGNORECASE)
# Nothing is captured, pieces are to be lost, or a captor never survives to take a second piece.
WITHOUT = {
    "paradise": {"capturing", "fleeing", "free"},
    "antichess": {"fleeing", "free"},
    "atomic": {"capturing", "free"},
    "one-against-all": {"free"},
}


@pytest.mark.slow
@pytest.mark.parametrize("game", FEATURED)
def test_a_featured_games_path_replays_and_leaves_nothing_out(game):
    rules = rules_for(game)
    steps = check_path(rules)
    for key, topic in topics_of(rules).items():
        on_path = [
            one for name in (key, "out-of-check") if name in steps for one in steps[name].examples
        ]
        assert all(example in on_path for example in topic.examples), key
        if topic.piece and not topic.piece.kind.imitates:
            assert steps[key].examples[0].targets, key
    assert {"capturing", "fleeing", "free", "win-in-one"} - steps.keys() == WITHOUT.get(game, set())
    assert len(steps["win-in-one"].examples) >= 3
    for key, step in steps.items():
        assert bool(step.examples) != (key in LEVEL_STEPS)
        said = [phrase for one in step.examples for phrase in (one.task, one.result, one.miss)]
        for phrase in filter(None, (step.title, *step.text, *said)):
            assert not ENGLISH.search(phrase.render("nl")), phrase


@pytest.mark.parametrize("game", ["glinski", "grasshopper", "clobber", "torishogi"])
def test_a_game_of_the_collection_has_a_path_with_all_its_rules(game):
    steps = check_path(rules_for(game))
    assert "win-in-one" in steps
    for key in steps.keys() & {"castling", "promotion", "en-passant", "check"}:
        assert steps[key].examples, key


@pytest.mark.parametrize("seed", [1, 2, SHOGI_SEEDS[6], HEXAGON_SEEDS[0]])
def test_a_generated_game_has_a_sound_path(seed):
    steps = check_path(rules_from_text(generated_definition(seed)))
    assert any(example.targets for step in steps.values() for example in step.examples)


@pytest.mark.slow
def test_a_designers_game_wins_in_one_although_random_games_never_mate_in_it():
    rules = rules_from_text((BUILTIN / "world.toml").read_text(encoding="utf-8"))
    assert len(check_path(rules)["win-in-one"].examples) >= 2
    assert path_for(rules, is_builtin=False) is path_for(rules, is_builtin=False)


def test_every_shipped_games_pieces_can_be_practised():
    for game in (*FEATURED, *COLLECTION):
        real, alone = rules_for(game), practice_rules(rules_for(game))
        # The page draws the practice with the real game's pictures.
        assert loaded_game(alone).fen.pieces == loaded_game(real).fen.pieces


def test_chess_teaches_the_three_ways_out_of_check():
    rules, ways = rules_for("chess"), []
    for example in steps_of(rules)["out-of-check"].examples[:3]:
        board = example.board(rules)
        ways.append(
            {
                "capture"
                if board.is_capture(turn)
                else "step"
                if turn[:2] == board.king(True)
                else "block"
                for turn in praised(example, board)[0]
            }
        )
    assert ways == [{"step"}, {"capture"}, {"block"}]


@pytest.mark.parametrize("game", ["chess", "chess960", "capablanca"])
def test_each_condition_of_castling_has_an_exercise_in_which_it_is_what_fails(game):
    rules = rules_for(game)
    examples = steps_of(rules)["castling-conditions"].examples
    reasons = ["in the way", "has moved", "has moved", "is in check", "would cross", "end in check"]
    for example, reason in zip(examples, reasons, strict=True):
        board = example.board(rules)
        assert reason in board.explain(example.refused)
        assert board.is_castling(example.turn) == ("other side" in str(example.task))


def test_chess_covers_the_rest_of_the_knsbs_sheet_in_an_order_that_builds_up():
    order = "piece-K piece-P capturing check out-of-check mate castling promotion en-passant "
    order += "stalemate material repetition fifty-moves win-in-one level-1"
    keys = list(steps_of(rules_for("chess")))
    assert all(keys.index(one) < keys.index(other) for one, other in pairwise(order.split()))


def fewest_moves(board, targets):
    """By trying every series of turns, the short ones first."""
    reached, count = {(board.fen(), frozenset(targets)): board}, 0
    while all(left for _, left in reached):
        reached, last, count = {}, reached, count + 1
        for (_, left), before in last.items():
            for turn in before.legal_moves:
                moved = after(before, turn)
                moved.turn = board.turn
                reached[moved.board_fen(), left - {turn.to_cell}] = moved
    return count


@pytest.mark.parametrize(("game", "key"), [("chess", "piece-N"), ("diamonds", "piece-S")])
def test_the_apples_cannot_be_had_in_fewer_moves_than_the_task_says(game, key):
    rules = rules_for(game)
    easy, hard, *_ = steps_of(rules)[key].examples
    assert len(easy.later) + 1 == len(easy.targets)
    fewest = fewest_moves(hard.board(rules), hard.targets)
    assert len(hard.targets) < fewest == len(hard.later) + 1
    assert f"in {fewest} moves" in str(hard.task)


def test_a_search_for_apples_gives_up_when_its_work_is_spent(monkeypatch):
    rules = rules_for("chess")
    queen = steps_of(rules)["piece-Q"].piece
    assert collecting.Collecting(rules).with_detours(queen)
    monkeypatch.setattr(collecting, "_MOST_WORK", 100)
    assert collecting.Collecting(rules).with_detours(queen) is None
