"""Shogi records as servers, problem collections and Cute Chess write them."""

import random

import pytest

import veldheer
from support.records import one, read, record, sans, tree
from support.shogi_records import CSA_MOVES, KIF_MOVES, csa, diagram, kif, usis, verdict
from veldheer import Board

PROBLEM = "8k/9/7S1/9/9/9/9/9/9 b G2r2b3g3s4n4l18p 1"


@pytest.mark.parametrize(
    ("closing", "summary", "expected"),
    [
        ([], "time up:Anna lose:Bram win", ("0-1", "time forfeit", "time")),
        (["%TORYO"], "abnormal:Anna win:Bram lose", ("1-0", "abandoned", "default")),
        (["%TORYO"], "toryo:Anna win:Bram lose", ("1-0", "normal", "resignation")),
        (["%KACHI"], "illegal kachi:Anna lose:Bram win", ("0-1", "rules infraction", "illegal")),
        ([], "oute_sennichite:Bram lose:Anna win", ("1-0", "rules infraction", "illegal")),
        ([], "max_moves:Anna draw:Bram draw", ("1/2-1/2", "adjudication", "move_limit")),
        ([], "something new:Anna win:Bram lose", ("1-0", None, None)),
    ],
)
def test_a_servers_summary_settles_the_result(closing, summary, expected):
    assert verdict(one(csa(*CSA_MOVES[:2], *closing, f"'summary:{summary}"))) == expected


def test_a_summary_explains_an_illegal_last_move():
    text = csa(*CSA_MOVES[:2], "+0055FU", "'summary:uchifuzume:Anna lose:Bram win")
    (game,), _, (warning,) = read(text)
    assert (usis(game), game.headers["Result"]) == ("7g7f 3c3d", "0-1")
    assert "it lost the game" in str(warning)


@pytest.mark.parametrize("header", ["封じ手時刻:18:00", "中断:12:00", "詰手数:3", "千日手局:あり"])
def test_a_header_may_start_like_an_ending(header):
    game = one(kif(*KIF_MOVES[:2], "投了", head=f"先手:Anna\n{header}\n後手:Bram\n"))
    assert (game.headers["White"], game.headers["Black"]) == ("Anna", "Bram")
    assert (usis(game), game.headers["Result"]) == ("7g7f 3c3d", "0-1")


@pytest.mark.parametrize(("ending", "tail"), [(["トライ"], ""), ([], "まで1手でトライ\n")])
def test_a_try_wins_for_the_king_that_made_it(ending, tail):
    game = one(kif("5一玉(52)", *ending, head=diagram("52玉 11v玉"), tail=tail))
    assert verdict(game) == ("1-0", "normal", "try")


@pytest.mark.parametrize(
    "text",
    [
        kif("2二金打", head=diagram("11v玉 23銀", sente="金", gote="残り全部")),
        csa("+0022KI", "%TSUMI", head="V2.2\nP-11OU\nP+23GI00KI\nP-00AL\n+\n"),
        record("1. G@h8#", Variant="shogi", FEN=PROBLEM),
    ],
)
def test_a_mating_problem_needs_no_king_for_the_attacker(text):
    game = one(text)
    assert (game.board().sfen(), sans(game), game.headers["Result"]) == (PROBLEM, "G@h8#", "1-0")
    again = one(str(game))
    assert (again.board(), tree(again)) == (game.board(), tree(game))


def test_a_side_without_a_king_has_the_moves_that_it_would_have_with_a_safe_one():
    with_king = Board(PROBLEM.replace("/9 b", "/K8 b"), game="shogi")
    moves = {move.uci() for move in with_king.legal_moves if "a1" not in move.uci()}
    board = Board(PROBLEM, game="shogi")
    assert {move.uci() for move in board.legal_moves} == moves | {"G@a1"}
    assert (board.is_check(), board.is_game_over()) == (False, False)


def test_a_mating_problem_can_be_played_on_at_random():
    dice, board = random.Random(1), Board(PROBLEM, game="shogi")
    while board.ply() < 150 and not board.is_game_over():
        board.push_san(board.san(dice.choice(list(board.legal_moves))))
    assert one(str(veldheer.Game.from_board(board))).end().board() == board


def test_a_position_needs_one_king():
    with pytest.raises(veldheer.InvalidFenError, match="has no king"):
        Board(PROBLEM.replace("8k", "9"), game="shogi")


def shogi(moves, **tags):
    return record(moves, Variant="shogi", **tags)


@pytest.mark.parametrize(
    ("moves", "tags", "played"),
    [
        ("1. Pc4 Pg6 2. Bxh8+ {+0.3/9} Sxh8", {}, "Pc4 Pg6 Bxh8=+B Sxh8"),
        ("1. Pc4 Pg6 2. Bg7+ Nxg7 3. Pa4 Nf5 4. Pa5 Bb2+", {}, "Bg7=+B+ Nxg7 Pa4 Nf5 Pa5 Bb2=+B"),
        ("1. Pc4 Pg6 2. Bg7+ Nxg7 3. Pa4 Nf5 4. Pa5 Bb2=+B", {}, "Bg7+ Nxg7 Pa4 Nf5 Pa5 Bb2=+B"),
        ("1. Pc4 Pg6 2. Bg7+", {"VariantRevision": "1"}, "Pg6 Bg7+"),
        ("1. Pc4 Pg6 2. Bg7+ Kd8 3. Bf6", {}, "Bg7+ Kd8 Bf6"),
    ],
)
def test_a_plus_promotes_unless_the_record_shows_that_it_checks(moves, tags, played):
    assert sans(one(shogi(moves, **tags))).endswith(played)


def test_a_plus_that_may_be_either_promotes_with_a_warning():
    (game,), _, (warning,) = read(shogi("1. Pc4 Pg6 2. Bg7+"))
    assert game.end().move.uci() == "b2g7+"
    assert "is read as promoting" in str(warning)


@pytest.mark.parametrize("weights", ["trained", "derived"])
def test_the_engine_solves_a_mating_problem(weights):
    board = Board(PROBLEM, game="shogi")
    board.push(veldheer.Engine(weights=weights).play(board, veldheer.Limit(depth=3)))
    assert board.is_checkmate()
