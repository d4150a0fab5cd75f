"""Every field of every line in tests/cases."""

import json

import pytest

import veldheer
from support.paths import TESTS
from support.positions import legal, play

CASES = TESTS / "cases"
CHESS = [json.loads(line) for line in (CASES / "chess.jsonl").read_text("utf-8").splitlines()]
VARIANTS = [json.loads(line) for line in (CASES / "variants.jsonl").read_text("utf-8").splitlines()]


def chess_cases(field):
    return pytest.mark.parametrize(
        "case", [pytest.param(case, id=case["id"]) for case in CHESS if field in case]
    )


def variant_cases(field):
    return pytest.mark.parametrize(
        "case",
        [
            pytest.param(case, id=f"{case['game']} line {number}")
            for number, case in enumerate(VARIANTS, 1)
            if field in case
        ],
    )


def board_after(case):
    game = "chess960" if case.get("chess960") else "chess"
    return play(veldheer.Board(case["fen"], game=game), " ".join(case["moves"]))


def termination(board):
    outcome = board.outcome()
    return outcome and outcome.termination.name.lower()


def test_the_cases_have_no_field_that_these_tests_ignore():
    inputs = {"id", "why", "game", "chess960", "fen", "moves"}
    assert {field for case in CHESS for field in case} - inputs == {
        *("legal", "termination", "threefold", "fifty", "normal_fen", "flag", "invalid")
    }
    assert {field for case in VARIANTS for field in case} - inputs == {
        *("perft", "count", "turn", "after", "termination")
    }


@chess_cases("legal")
def test_chess_legal_moves(case):
    assert sorted(move.uci() for move in board_after(case).legal_moves) == sorted(case["legal"])


@chess_cases("termination")
def test_chess_termination(case):
    board = board_after(case)
    assert termination(board) == case["termination"]
    assert board.is_game_over() == (case["termination"] is not None)


@chess_cases("threefold")
def test_chess_threefold_repetition(case):
    assert board_after(case).is_repetition(3) == case["threefold"]


@chess_cases("fifty")
def test_chess_fifty_moves(case):
    assert board_after(case).is_fifty_moves() == case["fifty"]


@chess_cases("normal_fen")
def test_chess_fen_is_normalised_and_warns_only_of_dropped_rights(case, recwarn):
    assert board_after(case).fen() == case["normal_fen"]
    drops_a_right = case["fen"].split()[2] != case["normal_fen"].split()[2]
    assert [warning.category for warning in recwarn] == [veldheer.FenWarning] * drops_a_right


@chess_cases("flag")
def test_chess_result_when_time_runs_out(case):
    board, flag = board_after(case), case["flag"]
    opponent = flag["side"] == "black"
    win = "1-0" if opponent == veldheer.WHITE else "0-1"
    assert ("1/2-1/2" if board.has_insufficient_material(opponent) else win) == flag["result"]
    if "mate_line" in flag:
        assert play(board, " ".join(flag["mate_line"])).is_checkmate()
        assert board.result() == flag["result"]


@chess_cases("invalid")
def test_chess_fen_is_refused_with_its_cause(case):
    with pytest.raises(veldheer.InvalidFenError, match=case["invalid"]):
        board_after(case)


@variant_cases("perft")
def test_variant_perft(case):
    board = veldheer.Board(case["fen"], game=case["game"])
    assert [board.perft(depth + 1) for depth in range(len(case["perft"]))] == case["perft"]
    assert board.fen() == case["fen"]


@variant_cases("count")
def test_variant_turn_is_among_the_counted_turns(case):
    board = veldheer.Board(case["fen"], game=case["game"])
    assert len(board.legal_moves) == len(legal(board)) == case["count"]
    assert case["turn"] in legal(board)


@variant_cases("after")
def test_variant_position_and_termination_after_the_turn(case):
    played = play(veldheer.Board(case["fen"], game=case["game"]), case["turn"])
    for board in (played, veldheer.Board(case["after"], game=case["game"])):
        assert board.fen() == case["after"]
        assert termination(board) == case.get("termination")
