import pytest

import veldheer
from support.paths import BUILTIN
from support.positions import board_with, ending, legal, pieces_on, play, targets, words
from veldheer import BLACK, WHITE

CORNERS = {"Ca1", "Cf1", "ca8", "cf8"}


def counters(pieces, **fields):
    return board_with("counters", pieces, **fields)


def reach(cell, others=""):
    """Of a white counter, with both kings out of its way."""
    return targets(counters(f"C{cell} Kf1 kf7 {others}"), cell)


def capture_on_c5(reserve, others=""):
    return play(counters(f"Kd1 kd8 Cc4 cc5 {others}", reserve=reserve), "c4c5")


def test_each_side_starts_with_a_king_and_eleven_counters():
    fen = "ccckcc/cccccc/6/6/6/6/CCCCCC/CCKCCC[] w - - 0 1"
    assert veldheer.Board(game="counters@1").fen() == fen
    fen = "2cc2/ckcccc/1cccc1/6/6/1CCCC1/CKCCCC/2CC2[] w - - 0 1"
    assert veldheer.Board(game="counters").fen() == fen


def test_no_first_move_loses_at_once():
    board = veldheer.Board(game="counters")
    for first in list(board.legal_moves):
        board.push(first)
        for reply in list(board.legal_moves):
            board.push(reply)
            assert not board.is_game_over(), (first, reply)
            board.pop()
        board.pop()


def test_the_pawn_figure_goes_one_or_two_squares_forward():
    assert reach("b2") == {"b3", "b4"}
    assert targets(counters("Kf1 kf7 cb7", turn="b"), "b7") == {"b6", "b5"}


def test_the_pawn_figure_captures_only_one_square_diagonally_forward():
    assert reach("b2", "ca3 cb3 cc3 ca1 cc2") == {"a3", "c3"}


def test_the_double_step_needs_both_squares_empty():
    assert (reach("b2", "Cb3"), reach("b2", "cb4")) == (set(), {"b3"})


def test_the_king_figure_goes_one_square_in_any_direction():
    assert reach("c1", "cb2") == words("b1 d1 b2 c2 d2")


def test_the_rocket_moves_as_the_pawn_but_one_square_only():
    assert reach("a5") == {"a6"}
    assert reach("a5", "ca6 cb6 cb4") == {"b6"}
    assert targets(counters("Kf1 kf7 ca5", turn="b"), "a5") == {"a4"}


def test_a_counter_on_a_rocket_cannot_be_captured_and_is_in_the_way():
    assert reach("a3", "ca4") & words("a4 a5 a6") == set()


def test_the_rocket_does_not_shelter_the_king():
    assert ending(play(counters("Kf1 Ca3 ka4"), "a3a4")) == ("KING_CAPTURED", WHITE)


def test_the_arrow_slides_where_it_points():
    assert reach("c3") == words("c4 c5 c6 c7 c8")
    assert reach("c6", "cc3") == words("c5 c4 c3")


def test_an_arrow_points_the_same_way_for_both_players():
    board = counters("Kf1 kf7 cc3 cd6", turn="b")
    assert targets(board, "c3") == words("c4 c5 c6 c7 c8")
    assert targets(board, "d6") == words("d5 d4 d3 d2 d1")


def test_the_rook_figure_slides_orthogonally():
    assert reach("c4", "cc6 Ce4") == words("c5 c6 d4 b4 a4 c3 c2 c1")


def test_the_bishop_figure_slides_diagonally():
    assert reach("b1", "ce4") == words("a2 c2 d3 e4")


def test_the_queen_figure_moves_as_rook_and_bishop():
    assert reach("a3", "Ca6 cd3 cd6") == words("a1 a2 a4 a5 b3 c3 d3 b4 c5 d6 b2 c1")


def test_the_knight_figure_leaps_two_and_one():
    assert reach("a1", "Ca2 cb2 Cb1 cc2") == {"b3", "c2"}


def test_the_camel_leaps_three_and_one():
    assert reach("b3", "Cb4 cc3 cc4 cc6") == words("a6 c6 e4 e2")


def test_the_elephant_goes_one_or_two_squares_diagonally_and_jumps():
    assert reach("c2", "Cd3 cb3") == words("e4 b3 a4 b1 d1")


def test_the_dorje_goes_one_or_two_squares_orthogonally_and_jumps():
    assert reach("a2", "Ca3 cb2") == words("a4 b2 c2 a1")


def test_the_cannon_cannot_move_without_a_piece_to_jump():
    assert reach("b4") == set()


@pytest.mark.parametrize("screen", ["Cb6", "cb6"])
def test_the_cannon_jumps_a_piece_of_either_colour_to_any_empty_square_beyond(screen):
    assert reach("b4", screen) == {"b7", "b8"}


def test_the_cannon_may_capture_the_next_piece_but_not_pass_it():
    assert reach("b4", "cb5 cb7") == {"b6", "b7"}


def test_a_sheltered_counter_is_safe_from_the_cannon():
    assert reach("b4", "Cc4 cf4") == {"d4", "e4"}


def test_the_king_too_moves_as_the_figure_under_it():
    assert targets(counters("Ka1 kf7"), "a1") == {"b3", "c2"}


def test_a_piece_moves_as_its_new_figure_after_a_move():
    board = play(counters("Kf1 kf7 Ca1"), "a1b3 f7f8")
    assert targets(board, "b3") == words("a6 c6 e4 e2")


@pytest.fixture
def redrawn(tmp_path):
    """Counters with its fifth rank redrawn, for the figures that our board lacks there."""
    source = BUILTIN / "counters.toml"
    text = source.read_text("utf-8").replace("5  T X R R X T", "5  T P < > X T")
    path = tmp_path / "redrawn.toml"
    path.write_text(text, "utf-8")
    return veldheer.load_rules(path)


def test_sideways_arrows_slide_west_and_east(redrawn):
    board = veldheer.Board("3k2/6/6/2CC2/6/6/6/3K2[] w - - 0 1", game=redrawn)
    assert (targets(board, "c5"), targets(board, "d5")) == ({"a5", "b5"}, {"e5", "f5"})


def test_the_pawn_figure_allows_the_double_step_wherever_it_is_printed(redrawn):
    board = veldheer.Board("3k2/6/6/1C4/6/6/6/3K2[] w - - 0 1", game=redrawn)
    assert targets(board, "b5") == {"b6", "b7"}


def test_there_is_no_promotion():
    assert "Cb8" in pieces_on(play(counters("Kf1 kf7 Cb7"), "b7b8"))


def test_there_is_no_en_passant():
    board = play(counters("Kf1 kf7 Cb2 ca4"), "b2b4")
    assert (board.fen().split()[3], targets(board, "a4")) == ("-", {"a3"})


def test_a_king_may_stay_on_or_move_to_an_attacked_square():
    board = counters("Kc1 Ca2 cc5 cd5 kf7")
    assert board.is_check()
    assert legal(board) >= words("a2a3 c1c2 c1d1")


def test_capturing_the_king_wins_and_the_king_is_not_listed():
    board = play(counters("Kc1 cc5 kf7", turn="b"), "c5c1")
    assert ending(board) == ("KING_CAPTURED", BLACK)
    assert board.fen() == "6/5k/6/6/6/6/6/2c3[] w - - 0 2"


def test_mate_ends_the_game_at_once():
    # The king on the knight figure can go to b3 and c2, which the queen on a3 and the rook guard.
    board = play(counters("Ka1 kf7 cc5 cb5 cb4 cf3", turn="b"), "f3a3")
    assert ending(board) == ("CHECKMATE", BLACK)
    assert board.is_checkmate()
    assert legal(board) == set()


def test_it_is_not_mate_if_a_turn_captures_the_enemy_king():
    board = counters("Ka1 ca3 cc5 Cf2 kf4")
    assert ending(board) is None
    assert ending(play(board, "f2f4")) == ("KING_CAPTURED", WHITE)


def test_it_is_not_mate_or_stalemate_if_the_king_can_only_move_into_attack():
    board = counters("Ka1 kf7 cc5 cf3")
    assert (ending(board), legal(board)) == (None, {"a1b3", "a1c2"})


@pytest.mark.parametrize(("reserve", "result"), [("CCCc", None), ("CCCcc", ("CHECKMATE", BLACK))])
def test_the_returns_of_a_turn_count_in_judging_mate(reserve, result):
    # The only defence is c3c7. A counter that then returns to a8 attacks the king on b6.
    assert ending(counters("Kb6 Ca3 Cc3 Ce5 Ce7 cc7 kf7", reserve=reserve)) == result


def test_a_counter_that_returns_can_give_mate():
    board = counters("Kb6 Ca3 Ca4 Cc3 Ce5 Ce7 Cd1 ce2 kf7", reserve="CCccc", turn="b")
    assert ending(play(board, "e2d1")) == ("CHECKMATE", BLACK)


def test_captured_counters_go_beside_the_board():
    board = capture_on_c5("")
    assert (board.reserve(WHITE), board.reserve(BLACK)) == ("", "C")


def test_two_counters_of_each_side_return_once_both_have_three_off():
    board = capture_on_c5("CCCcc")
    assert board.fen() == "c2k1c/6/6/2C3/6/6/6/C2K1C[Cc] b - - 0 1"


@pytest.mark.parametrize("reserve", ["CCcc", "CCCc", "CCccccc"])
def test_nothing_returns_while_a_side_has_fewer_than_three_off(reserve):
    assert pieces_on(capture_on_c5(reserve)) == words("Kd1 kd8 Cc5")


def test_a_counter_whose_corner_is_occupied_stays_off_the_board():
    board = capture_on_c5("CCCcc", "ca1 cf8")
    assert board.fen() == "c2k1c/6/6/2C3/6/6/6/c2K1C[CCcc] b - - 0 1"


def test_the_corner_that_the_capturer_leaves_receives_a_counter():
    board = play(counters("Kd1 kd8 Ca1 cb3", reserve="CCCcc"), "a1b3")
    assert pieces_on(board) == CORNERS | words("Kd1 kd8 Cb3")


def test_if_nobody_could_place_one_the_next_chance_is_the_next_capture():
    board = capture_on_c5("CCCcc", "Ca1 Cf1 ca8 cf8 cd5")
    assert "[CCCccc]" in board.fen()
    assert "[CCCccc]" in play(board, "a8b6 a1b3").fen()
    assert pieces_on(play(board, "d5c5")) >= CORNERS
    assert "[CCCcc]" in board.fen()


def test_the_return_can_happen_again():
    board = capture_on_c5("CCCCCcccc", "cd5")
    play(board, "a8b6 a1b3 d5c5")
    assert board.fen() == "c2k1c/6/1c4/2c3/6/1C4/6/C2K1C[CCCcc] w - - 0 3"


def test_capturing_the_king_brings_no_return():
    board = play(counters("Kd1 Cc4 kc5", reserve="CCCccc"), "c4c5")
    assert board.fen() == "6/6/6/2C3/6/6/6/3K2[CCCccc] b - - 0 1"


def test_the_return_has_no_step_in_the_turns_text():
    board = counters("Kd1 kd8 Cc4 cc5", reserve="CCCcc")
    board.push_step("c4c5")
    assert (board.pending_steps, board.peek().uci()) == ([], "c4c5")


def test_a_repetition_can_span_captures():
    board = counters("Kd1 kd8 Ca1 Cf1 ca8 cf8 Cd5 cd4", reserve="CCcc")
    cycle = "a1c2 a8c7 c2d3 c7d6 d5d6 d4d3 d6d5 d3d4"
    assert play(board, cycle).is_repetition(2)
    assert ending(play(board, cycle), claim_draw=True) == ("THREEFOLD_REPETITION", None)
