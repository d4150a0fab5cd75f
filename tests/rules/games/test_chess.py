import pytest

import veldheer
from support.positions import board_with, ending, legal, pieces_on, play, targets, words
from veldheer import BLACK, WHITE

KNIGHTS_OUT_AND_BACK = "g1f3 g8f6 f3g1 f6g8 "


def chess(pieces, **fields):
    return board_with("chess", pieces, **fields)


def ready_to_castle(others="", **fields):
    return chess(f"Ke1 Ra1 Rh1 ke8 {others}", rights="KQ", **fields)


def castlings(board):
    return legal(board) & {"e1g1", "e1c1"}


def test_the_game_starts_from_the_usual_set_up():
    assert veldheer.Board().fen() == "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"


def test_the_king_moves_one_square_in_any_direction():
    assert targets(chess("Kd4 kh8"), "d4") == words("c3 c4 c5 d3 d5 e3 e4 e5")


def test_the_rook_slides_orthogonally_up_to_a_piece():
    assert targets(chess("Kh1 kh7 Rd4 Pd6 pf4"), "d4") == words("d1 d2 d3 d5 a4 b4 c4 e4 f4")


def test_the_bishop_slides_diagonally_up_to_a_piece():
    assert targets(chess("Kh1 kh7 Bd4 Pb2 pf6"), "d4") == words("c3 e5 f6 c5 b6 a7 e3 f2 g1")


def test_the_queen_moves_as_rook_and_bishop():
    queen, rook, bishop = (targets(chess(f"Kh1 kh7 {kind}d4 Pd6 pf6"), "d4") for kind in "QRB")
    assert queen == rook | bishop


def test_the_knight_leaps_over_anything():
    board = chess("Kh1 kh7 Nd4 Pc4 Pd5 pe4 pd3 pc5 Pe5")
    assert targets(board, "d4") == words("b3 b5 c2 c6 e2 e6 f3 f5")


def test_a_pawn_has_the_double_step_only_from_its_second_rank():
    board = chess("Kh1 kh8 Pa2 Pb3 pc7 pd6")
    assert (targets(board, "a2"), targets(board, "b3")) == ({"a3", "a4"}, {"b4"})
    play(board, "h1g1")
    assert (targets(board, "c7"), targets(board, "d6")) == ({"c6", "c5"}, {"d5"})


def test_the_double_step_needs_both_squares_empty():
    board = chess("Kh1 kh8 Pa2 na3 Pd2 nd4")
    assert (targets(board, "a2"), targets(board, "d2")) == (set(), {"d3"})


def test_a_pawn_captures_only_diagonally_forward():
    assert targets(chess("Kh1 kh8 Pd4 pc5 pd5 pe5 pc3 pe4"), "d4") == {"c5", "e5"}


def test_a_pawn_must_promote_to_queen_rook_bishop_or_knight():
    turns = {turn for turn in legal(chess("Kh1 kh6 Pa7 nb8")) if turn.startswith("a7")}
    assert turns == {f"a7{cell}{kind}" for cell in ("a8", "b8") for kind in "qrbn"}


@pytest.mark.parametrize("kind", "qrbn")
def test_promotion_replaces_the_pawn(kind):
    board = play(chess("Kh3 kh6 pa2", turn="b"), f"a2a1{kind}")
    assert pieces_on(board) == words(f"Kh3 kh6 {kind}a1")


def test_en_passant_removes_the_pawn_that_passed():
    board = play(chess("Kh1 kh8 Pe5 pd7", turn="b"), "d7d5 e5d6")
    assert pieces_on(board) == words("Kh1 kh8 Pd6")


def test_en_passant_is_possible_only_on_the_next_move():
    assert "e5d6" not in legal(play(chess("Kh1 kh8 Pe5 pd7", turn="b"), "d7d5 h1g1 h8g8"))


def test_en_passant_needs_a_double_step():
    assert "e5d6" not in legal(play(chess("Kh1 kh8 Pe5 pd6", turn="b"), "d6d5"))


def test_only_a_pawn_captures_en_passant():
    board = play(chess("Kh2 kh8 Pe5 Bb4 pd7", turn="b"), "d7d5 b4d6")
    assert "pd5" in pieces_on(board)


def test_the_king_may_not_move_into_check():
    assert targets(chess("Ke1 ke3 rf8"), "e1") == {"d1"}


def test_a_pinned_piece_stays_on_its_line():
    assert targets(chess("Ke1 Re2 re5 kh8"), "e2") == words("e3 e4 e5")


def test_a_check_is_answered_by_moving_capturing_or_interposing():
    assert legal(chess("Kh1 Pg2 Ba5 Ne6 Rb8 rh8 kd3 pf2")) == {"b8h8"}
    assert legal(chess("Kh1 Pg2 Ra4 rh8 kd3")) == {"h1g1", "a4h4"}


def test_only_the_king_can_answer_a_double_check():
    assert legal(chess("Ke1 Qa3 re8 nf3 kh8")) == words("e1d1 e1f1 e1f2")


def test_checkmate_wins():
    board = play(veldheer.Board(), "f2f3 e7e5 g2g4 d8h4")
    assert (ending(board), board.result()) == (("CHECKMATE", BLACK), "0-1")


def test_stalemate_is_a_draw():
    board = chess("Ka1 Qg6 kh8", turn="b")
    assert (ending(board), board.result()) == (("STALEMATE", None), "1/2-1/2")


@pytest.mark.parametrize(("turn", "after"), [("e1g1", "Kg1 Rf1 Ra1"), ("e1c1", "Kc1 Rd1 Rh1")])
def test_castling_moves_king_and_rook_and_ends_both_rights(turn, after):
    board = play(ready_to_castle(), turn)
    assert pieces_on(board) == words(f"ke8 {after}")
    assert board.fen().split()[2] == "-"


def test_castling_needs_a_king_that_has_not_moved():
    assert castlings(play(ready_to_castle(), "e1e2 e8e7 e2e1 e7e8")) == set()


def test_castling_needs_a_rook_that_has_not_moved():
    assert castlings(play(ready_to_castle(), "h1h2 e8e7 h2h1 e7e8")) == {"e1c1"}


def test_another_rook_does_not_inherit_the_right_of_a_captured_one():
    board = play(ready_to_castle("Rh2 bd5", turn="b"), "d5h1 h2h1 e8e7")
    assert castlings(board) == {"e1c1"}


@pytest.mark.parametrize("piece", ["Nb1", "nb1", "Bc1", "Qd1"])
def test_castling_needs_nothing_between_king_and_rook(piece):
    assert castlings(ready_to_castle(piece)) == {"e1g1"}


def test_the_king_may_not_castle_out_of_check():
    assert castlings(ready_to_castle("re5")) == set()


def test_the_king_may_not_castle_across_an_attacked_square():
    assert castlings(ready_to_castle("rf5")) == {"e1c1"}
    assert castlings(ready_to_castle("rd5")) == {"e1g1"}
    assert castlings(ready_to_castle("pe2")) == set()


def test_the_king_may_not_castle_into_check():
    assert castlings(ready_to_castle("rg5")) == {"e1c1"}
    assert castlings(ready_to_castle("rc5")) == {"e1g1"}


def test_the_rook_may_be_attacked_or_cross_an_attacked_square_in_castling():
    assert castlings(ready_to_castle("ra5 rb5 rh5")) == {"e1g1", "e1c1"}


def test_an_earlier_check_does_not_end_castling():
    board = play(ready_to_castle("Bd3 re5"), "d3e2 e5e6")
    assert castlings(board) == {"e1g1", "e1c1"}


def test_the_third_repetition_is_a_draw_only_on_a_claim():
    board = play(veldheer.Board(), KNIGHTS_OUT_AND_BACK * 2)
    assert (ending(board), ending(board, claim_draw=True)) == (None, ("THREEFOLD_REPETITION", None))


def test_a_repetition_can_be_claimed_only_once_it_is_on_the_board():
    board = play(veldheer.Board(), KNIGHTS_OUT_AND_BACK + "g1f3 g8f6 f3g1")
    assert ending(board, claim_draw=True) is None


def test_play_may_go_on_past_an_unclaimed_repetition():
    assert (
        ending(play(veldheer.Board(), KNIGHTS_OUT_AND_BACK * 3 + "e2e4"), claim_draw=True) is None
    )


def test_the_fifth_repetition_ends_the_game_by_itself():
    board = play(veldheer.Board(), KNIGHTS_OUT_AND_BACK * 3)
    assert ending(board) is None
    assert ending(play(board, KNIGHTS_OUT_AND_BACK)) == ("FIVEFOLD_REPETITION", None)


def test_castling_rights_count_for_repetition():
    board = play(ready_to_castle(), "h1h2 e8e7 h2h1 e7e8")
    assert not board.is_repetition(2)
    assert play(board, "h1h2 e8e7").is_repetition(2)


@pytest.mark.parametrize(
    ("others", "is_legal"), [("Pe5", True), ("Pa5", False), ("Pe5 re7", False)]
)
def test_an_en_passant_square_counts_and_shows_only_if_the_capture_is_legal(others, is_legal):
    board = play(chess(f"Ke1 kh8 pd7 {others}", turn="b"), "d7d5")
    assert board.fen().split()[3] == ("d6" if is_legal else "-")
    assert play(board, "e1f1 h8g8 f1e1 g8h8").is_repetition(2) != is_legal


def test_the_fiftieth_move_is_a_draw_only_on_a_claim():
    board = chess("Ka1 Rb1 kh8", clock=99)
    assert ending(board, claim_draw=True) is None
    play(board, "b1b2")
    assert (ending(board), ending(board, claim_draw=True)) == (None, ("FIFTY_MOVES", None))


def test_the_seventy_fifth_move_ends_the_game_by_itself():
    board = chess("Ka1 Rb1 kh8", clock=149)
    assert ending(board) is None
    assert ending(play(board, "b1b2")) == ("SEVENTYFIVE_MOVES", None)


@pytest.mark.parametrize(("turn", "clock"), [("b2b3", 0), ("a1a5", 0), ("a1a4", 8), ("e1g1", 8)])
def test_only_a_pawn_move_or_a_capture_restarts_the_clock(turn, clock):
    assert play(ready_to_castle("Pb2 na5", clock=7), turn).halfmove_clock == clock


@pytest.mark.parametrize("others", ["", "Nc3", "nc3", "Bc1", "Bc1 Be3 bf8", "Bf1 bc8 bd7"])
def test_kings_with_one_knight_or_with_bishops_of_one_colour_are_a_draw(others):
    assert ending(chess(f"Ke1 ke8 {others}")) == ("INSUFFICIENT_MATERIAL", None)


@pytest.mark.parametrize(
    "others", ["Pa2", "Ra1", "Qd1", "Nb1 Ng1", "Nb1 nb8", "Bc1 Bf1", "Bc1 bc8", "Bc1 nb8"]
)
def test_any_other_material_is_sufficient(others):
    assert ending(chess(f"Ke1 ke8 {others}")) is None


@pytest.mark.parametrize(
    ("others", "can_mate"),
    [
        ("qd8", False),
        ("Nb1 qd8", False),
        ("Nb1 pa7", True),
        ("Nb1 ra8", True),
        ("Bc1 ra8", False),
        ("Bc1 nb8", True),
        ("Bc1 bc8", True),
        ("Pa2", True),
    ],
)
def test_a_win_on_time_needs_mating_material(others, can_mate):
    assert chess(f"Ke1 ke8 {others}").has_insufficient_material(WHITE) != can_mate


@pytest.mark.parametrize(
    "fen",
    [
        "7k/8/8/8/PPPPPPPP/PPPPPPPP/8/K7 w - - 0 1",
        "4k3/8/3N1N2/8/B7/8/8/K3R3 b - - 0 1",
        "6nk/6pp/QQQQQQ2/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/KQQQQQQQ w - - 0 1",
    ],
)
def test_a_position_that_no_game_could_reach_still_loads(fen):
    assert veldheer.Board(fen).fen() == fen


@pytest.mark.parametrize(
    ("pieces", "kept"), [("Ke1 Ra1", "Q"), ("Kd1 Ra1 Rh1", "-"), ("Ke1 Ra1 Rg1", "Q")]
)
def test_castling_rights_without_their_king_and_rook_are_dropped_with_a_warning(pieces, kept):
    with pytest.warns(veldheer.FenWarning, match="castling right"):
        board = chess(f"ke8 {pieces}", rights="KQ")
    assert board.fen().split()[2] == kept


def test_in_dutch_p_is_the_knight_and_never_the_pawn():
    board = veldheer.Board()
    assert board.parse_san("Pf3", "nl").uci() == "g1f3"
    with pytest.raises(veldheer.IllegalMoveError):
        board.parse_san("Pe4", "nl")
