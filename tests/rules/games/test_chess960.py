from random import Random

import pytest

import veldheer
from support.positions import board_with, legal, pieces_on, play, words

RULES = veldheer.Board(game="chess960").rules


def chess960(pieces, rights):
    return board_with("chess960", f"ke8 {pieces}", rights=rights)


def test_there_are_960_different_starts():
    assert RULES.start_count == 960
    assert len({RULES.start_fen(number) for number in range(960)}) == 960


def test_each_start_is_mirrored_with_unlike_bishops_and_the_king_between_the_rooks():
    for number in range(960):
        black, *_, white = RULES.start_fen(number).split()[0].split("/")
        assert black == white.lower()
        assert sorted(white) == sorted("RNBQKBNR")
        assert white.index("R") < white.index("K") < white.rindex("R")
        assert (white.index("B") + white.rindex("B")) % 2 == 1


def test_start_518_is_that_of_chess():
    assert veldheer.Board.from_chess960_pos(518).fen() == veldheer.Board().fen()


@pytest.mark.parametrize("number", [-1, 960])
def test_other_start_numbers_are_refused(number):
    with pytest.raises(veldheer.VeldheerError, match="0 to 959"):
        veldheer.Board.from_chess960_pos(number)


def test_a_random_start_is_one_of_the_960_and_follows_the_seed():
    starts = [RULES.random_start_fen(Random(seed)) for seed in range(20)]
    assert starts == [RULES.random_start_fen(Random(seed)) for seed in range(20)]
    assert len(set(starts)) > 10
    assert set(starts) <= {RULES.start_fen(number) for number in range(960)}


def test_castling_is_written_as_king_takes_rook():
    turns = legal(chess960("Ke1 Ra1 Rh1", "KQ"))
    assert turns & words("e1a1 e1h1 e1c1 e1g1") == words("e1a1 e1h1")


@pytest.mark.parametrize(
    ("before", "right", "turn", "after"),
    [
        pytest.param("Kb1 Rc1", "K", "b1c1", "Kg1 Rf1", id="short"),
        pytest.param("Kg1 Rf1", "Q", "g1f1", "Kc1 Rd1", id="long"),
        pytest.param("Kb1 Ra1", "Q", "b1a1", "Kc1 Rd1", id="long, towards the h-file"),
        pytest.param("Kg1 Rh1", "K", "g1h1", "Kg1 Rf1", id="the king stays"),
        pytest.param("Ke1 Rf1", "K", "e1f1", "Kg1 Rf1", id="the rook stays"),
        pytest.param("Kf1 Rg1", "K", "f1g1", "Kg1 Rf1", id="they swap"),
    ],
)
def test_castling_ends_on_the_same_squares_as_in_chess(before, right, turn, after):
    board = play(chess960(before, right), turn)
    assert pieces_on(board) == words(f"ke8 {after}")
    assert board.halfmove_clock == 1
    board.pop()
    assert pieces_on(board) == words(f"ke8 {before}")


@pytest.mark.parametrize("piece", ["Nc1", "Nd1"])
def test_castling_needs_both_end_squares_empty(piece):
    assert "b1a1" not in legal(chess960(f"Kb1 Ra1 {piece}", "Q"))


@pytest.mark.parametrize("file", "bcdefg")
def test_no_square_of_the_kings_path_may_be_attacked(file):
    assert "b1h1" not in legal(chess960(f"Kb1 Rh1 r{file}5", "K"))


def test_castling_may_not_uncover_a_check_from_behind_the_rook():
    assert "c1b1" not in legal(chess960("Kc1 Rb1 ra1", "Q"))


def test_a_plain_king_move_to_the_castling_square_is_not_castling():
    assert pieces_on(play(chess960("Kf1 Rh1", "K"), "f1g1")) == words("ke8 Kg1 Rh1")


def test_x_fen_and_shredder_fen_give_the_same_rights():
    for rights in ("KQ", "GB"):
        board = chess960("Rb1 Kd1 Rg1", rights)
        assert (board.fen().split()[2], board.shredder_fen().split()[2]) == ("KQ", "GB")


def test_in_x_fen_k_means_the_outermost_rook():
    assert legal(chess960("Kb1 Rg1 Rh1", "K")) & {"b1g1", "b1h1"} == set()
    assert chess960("Kb1 Rg1 Rh1", "K").shredder_fen().split()[2] == "H"


def test_x_fen_names_the_file_of_an_inner_rook():
    board = chess960("Kb1 Rd1 Rh1", "D")
    assert board.fen().split()[2] == "D"
    assert "b1d1" in legal(board)


def test_a_right_stays_with_its_rook_when_another_arrives_beyond_it():
    assert play(chess960("Kb1 Rd1 Rh2", "K"), "h2h1").fen().split()[2] == "D"
