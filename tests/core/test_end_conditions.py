"""The core plays an end condition that it has never heard of, built here from the primitives."""

import pickle
from itertools import count

import pytest

from support.generated_games import rules_from_text
from support.positions import board_with, legal, play
from veldheer import BLACK, WHITE, Board, Engine, Limit, Outcome, Termination
from veldheer.board import loaded
from veldheer.core.loading.load import load_tables
from veldheer.rules.geometry import cell_set
from veldheer.rules.primitives import (
    EndCondition,
    EndReason,
    NoSteps,
    PieceCount,
    Repetition,
    Result,
)
from veldheer.rules.source import builtin_source

# Any reason would do that the games below do not have.
ENDED = Termination.DECLARATION
CENTRE = "d4 e4 d5 e5"
serial_numbers = count()


@pytest.fixture
def game_with(monkeypatch):
    """A built-in game with one more condition, which outranks its own."""

    def make(game, test_for, result=Result.WIN):
        def load(definition, primitives):
            reason = EndReason(ENDED.name, ENDED.value, None)
            added = EndCondition(reason, test_for(definition), result, rank=0)
            return load_tables(definition, [*primitives, added])

        monkeypatch.setattr(loaded, "load_tables", load)
        # Games are cached by their text.
        return rules_from_text(f"{builtin_source(game, None).text}\n# {next(serial_numbers)}\n")

    return make


def pieces(letter, cells=None, **bounds):
    def test_for(definition):
        zone = cells and (cell_set(map(definition.geometry.cell_named.get, cells.split())),) * 2
        return PieceCount((definition.kind_lettered[letter].number,), zone, **bounds)

    return test_for


@pytest.fixture
def hill(game_with):
    return game_with("chess", pieces("K", CENTRE, at_least=1))


def test_reaching_a_goal_wins_at_once_and_can_be_taken_back(hill):
    board = Board("7k/8/8/8/8/4K3/8/8 w - - 0 1", game=hill)
    assert board.san(board.parse_uci("e3e4")) == "Ke4#"
    board.push_uci("e3e4")
    assert board.outcome() == Outcome(ENDED, WHITE)
    assert (legal(board), board.perft(1)) == (set(), 0)
    assert pickle.loads(pickle.dumps(board)).outcome() == board.outcome()
    board.pop()
    assert len(legal(board)) == 8


def test_other_pieces_pass_through_a_goal(hill):
    assert play(Board(game=hill), "e2e4 d7d5 e4d5").outcome() is None


@pytest.mark.parametrize(
    ("fen", "winner"),
    [
        ("7k/8/8/8/4K3/8/8/8 b", WHITE),
        ("7k/8/8/8/4K3/8/8/8 w", WHITE),
        ("8/8/8/3k4/8/8/8/K7 w", BLACK),
    ],
)
def test_a_position_that_is_set_up_in_a_goal_is_won(hill, fen, winner):
    board = Board(f"{fen} - - 0 1", game=hill)
    assert board.outcome() == Outcome(ENDED, winner)
    assert not legal(board)


@pytest.mark.parametrize(("side", "winner"), [("w", BLACK), ("b", WHITE)])
def test_a_condition_that_both_meet_favours_the_side_that_moved_last(game_with, side, winner):
    fen = f"7k/8/8/3n4/4N3/8/8/K7 {side} - - 0 1"
    goal = game_with("chess", pieces("N", CENTRE, at_least=1))
    assert Board(fen, game=goal).outcome().winner == winner
    extinction = game_with("chess", pieces("P", at_most=0), Result.LOSS)
    assert Board(fen, game=extinction).outcome().winner == winner


def test_castling_and_a_drop_can_reach_a_goal(game_with):
    rules = game_with("chess", pieces("R", "f1", at_least=1))
    board = play(Board("4k3/8/8/8/8/8/8/4K2R w K - 0 1", game=rules), "e1g1")
    assert board.outcome() == Outcome(ENDED, WHITE)
    rules = game_with("shogi", pieces("G", "e5", at_least=1))
    board = play(Board("4k4/9/9/9/9/9/9/9/4K4[G] w - - 0 1", game=rules), "G@e5")
    assert board.outcome() == Outcome(ENDED, WHITE)


def test_a_step_before_the_move_can_reach_a_goal_and_is_then_the_whole_turn(game_with):
    rules = game_with("lines", pieces("A", "a1", at_least=2))
    fen = board_with("lines", "Ke1 ke7 Ab2").fen().replace(" w - ", " w A ")
    assert "A@a1" not in legal(Board(fen, game=rules))
    rules = game_with("lines", pieces("A", "a1 b2", at_least=2))
    board = Board(fen, game=rules)
    assert {turn for turn in legal(board) if "A@a1" in turn} == {"A@a1"}
    assert board.perft(1) == len(legal(board))
    assert play(board, "A@a1").outcome() == Outcome(ENDED, WHITE)


@pytest.mark.parametrize(
    ("result", "winner"), [(Result.LOSS, BLACK), (Result.DRAW, None), (Result.WIN, WHITE)]
)
def test_a_promotion_can_take_the_last_of_a_kind(game_with, result, winner):
    rules = game_with("chess", pieces("P", at_most=0), result)
    board = play(Board("8/P6p/7k/8/8/8/8/K7 w - - 0 1", game=rules), "a7a8q")
    assert board.outcome() == Outcome(ENDED, winner)


def test_the_engine_sees_a_quiet_win_coming_and_stops_one(hill):
    racing = Board("7k/pp4pp/8/8/8/8/3K4/8 w - - 0 1", game=hill)
    analysis = Engine().analyse(racing, Limit(depth=4))
    assert analysis.wins_in == 2
    # The knight is there for the taking, but only a guard on d4 and e4 saves the game.
    defending = Board("r6k/8/8/8/8/4K3/N7/8 b - - 0 1", game=hill)
    assert Engine().analyse(defending, Limit(depth=1)).move.uci() == "a8a4"


def test_the_engine_does_not_make_the_move_that_loses_at_once(game_with):
    rules = game_with("chess", pieces("P", at_most=0), Result.LOSS)
    board = Board("8/P6p/7k/8/8/8/8/K7 w - - 0 1", game=rules)
    assert not Engine().analyse(board, Limit(depth=2)).move.uci().startswith("a7")


def test_no_proof_overlooks_a_way_to_win(game_with):
    walled = "4k3/8/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/4K3 b - - 0 1"
    assert not Board(walled).can_still_win(WHITE)
    corner = Board(walled, game=game_with("chess", pieces("K", "a1", at_least=1)))
    assert (corner.can_still_win(WHITE), corner.can_still_win(BLACK)) == (True, False)
    assert Board(walled, game=game_with("chess", lambda _: Repetition(3))).can_still_win(WHITE)


def test_a_condition_has_the_result_that_it_is_given(game_with):
    rules = game_with("chess", lambda _: NoSteps())
    assert Board("7k/5Q2/8/8/8/8/8/K7 b - - 0 1", game=rules).outcome() == Outcome(ENDED, BLACK)
    rules = game_with("chess", lambda _: Repetition(2), Result.LOSS)
    assert play(Board(game=rules), "g1f3 g8f6 f3g1 f6g8").outcome() == Outcome(ENDED, WHITE)
