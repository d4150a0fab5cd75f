"""`Board.explain` in English."""

from random import Random

import pytest

from support.positions import GAMES, board_with, legal, play, push_random_turn
from veldheer import Board, IllegalMoveError, Move, VeldheerError
from veldheer.board.move import unchecked_move


def chess(pieces, **fields):
    return board_with("chess", pieces, **fields)


def ready_to_castle(others="", **fields):
    return chess(f"Ke1 Ra1 Rh1 ke8 {others}", rights="KQ", **fields)


def assert_names(reason, words):
    """`words` has the parts that the reason must hold, between bars."""
    assert all(part in reason for part in words.split("|")), reason


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("e4e5", "no piece on e4"),
        ("e7e5", "pawn on e7|opponent's"),
        ("e2e2", "must leave"),
        ("g1g3", "knight on g1|does not move that way"),
        ("e2e5", "pawn on e2|only go to e3 or e4"),
        ("g1e2", "pawn on e2|your own"),
        ("a1a3", "pawn on a2|in the way"),
        ("e2d3", "pawn on e2|only to capture"),
        ("e2e4q", "does not promote on e4"),
        ("Qh5", "pawn on e2|in the way"),
        ("Ne4", "no knight|e4"),
        ("Nbf3", "knight on b1"),
        ("Ncf3", "no knight|from there"),
        ("0000", "cannot be skipped"),
        ("e2e4,d2d4", "only one move"),
        ("e2e4,give:P", "turn is over"),
        ("Q@e4", "no piece to place"),
        ("give:Q", "no piece has to be given back"),
        ("e2=1", "do not rotate"),
        ("e2e9", "no cell e9"),
        ("Zf3", "no piece has the letter Z|K, Q, R, B and N"),
        ("hello", "a1 to h8"),
    ],
)
def test_a_refused_first_move_of_chess_is_explained(move, words):
    assert_names(Board().explain(move), words)


@pytest.mark.parametrize(
    ("pieces", "move", "words"),
    [
        ("Ke1 ke8 Pe4 pe5", "e4e5", "pawn on e4|cannot capture"),
        ("Ke1 ke8 Pe2 ne3", "e2e4", "knight on e3|in the way"),
        ("Ke1 ke8 Pe5 pd5", "e5d6", "pawn on d5|en passant only straight after"),
        ("Ke1 ke8 Pa7", "a7a8", "must promote|queen, rook, bishop or knight"),
        ("Ke1 ke8 Pa7", "a7a8k", "must promote"),
        ("Ke1 ke8 rd8", "e1d1", "d1, which the rook on d8 attacks"),
        ("Ke2 ka8 re8", "e2e1", "e1, which the rook on e8 attacks"),
        ("Ke1 ke8 re2 bb5", "e1e2", "e2, which the bishop on b5 attacks"),
        ("Ke1 ke8 Ne2 re5", "e2c3", "put your king in check from the rook on e5"),
        ("Ke1 ke8 Pa2 re5", "a2a3", "still be in check from the rook on e5"),
        ("Ke1 ke8 Nb1 Nf3", "Nd2", "knight on b1|knight on f3"),
        ("Kh1 Pg2 Ph2 ke8 ra1", "h2h3", "game is over"),
    ],
)
def test_a_refused_chess_move_is_explained(pieces, move, words):
    assert_names(chess(pieces).explain(move), words)


def test_an_en_passant_capture_that_exposes_the_king_says_so():
    board = play(chess("Ka5 Pb5 kh8 pc7 rg5", turn="b"), "c7c5")
    assert "king" in board.explain("b5c6")


def test_en_passant_is_not_brought_up_where_no_double_step_could_end():
    assert "only to capture" in chess("Ke1 ke8 Pe3 pd3").explain("e3d4")


@pytest.mark.parametrize("move", ["e1g1", "O-O"])
@pytest.mark.parametrize(
    ("others", "turns", "words"),
    [
        ("", "e1e2 e8e7 e2e1 e7e8", "the king has moved"),
        ("", "h1h2 e8e7 h2h1 e7e8", "the rook on that side has moved"),
        ("bd5", "a1a2 d5h1", "the rook on that side has been captured"),
        ("Ng1", "", "knight on g1|in the way"),
        ("re5", "", "in check from the rook on e5"),
        ("rf8", "", "the king would cross f1, which the rook on f8 attacks"),
        ("rg8", "", "end in check on g1|rook on g8"),
    ],
)
def test_refused_castling_names_the_condition_that_fails(others, turns, move, words):
    assert_names(play(ready_to_castle(others), turns).explain(move), words)


def test_long_castling_names_a_piece_that_only_the_rook_would_pass():
    assert_names(ready_to_castle("Nb1").explain("O-O-O"), "knight on b1|in the way")


def test_castling_without_the_right_or_a_history_names_king_and_rook():
    assert_names(chess("Ke1 Rh1 ke8").explain("O-O"), "the king or the rook has moved")


@pytest.mark.parametrize("move", ["e1h1", "Kg1", "Kxh1"])
def test_castling_in_another_spelling_is_not_blamed_on_a_check(move):
    assert "check" not in (ready_to_castle().explain(move) or "")


def test_a_king_far_from_home_is_not_thought_to_castle():
    assert "castl" not in chess("Ka1 ke8").explain("a1g1")


def test_chess960_castling_names_a_check_from_behind_the_rook():
    board = board_with("chess960", "Kc1 Rb1 ra1 ke8", rights="Q")
    assert_names(board.explain("c1b1"), "end in check on c1|rook on a1")


def test_chess960_castling_with_the_wrong_rook_is_not_blamed_on_a_check():
    board = board_with("chess960", "Kb1 Rd1 Rh1 ke8", rights="D")
    assert "check" not in board.explain("b1h1")


def test_a_lower_case_piece_letter_is_not_taken_for_a_pawn_on_a_file_that_does_not_exist():
    assert "pawn" not in Board().explain("nf3")


def test_a_game_without_castling_says_so():
    assert "no castling" in Board(game="smess8").explain("O-O")


@pytest.mark.parametrize(
    ("game", "pieces", "move", "words"),
    [
        ("smess8", "Pc3", "c3d4", "no arrow on c3 points towards d4"),
        ("smess8", "Jb2", "b2e5", "jumper on b2|only go to c3 or d4"),
        ("smess8", "Sa1 pa4", "a1a6", "pawn on a4|in the way"),
        ("smess8", "Pa7", "a7a8", "must promote|star"),
        ("smess8", "Ja7", "a7a8s", "jumper does not promote"),
        ("counters", "Cb3", "b3b4", "b3 moves as the camel"),
        ("counters", "Cc3", "c3c2", "c3 moves as the arrow"),
        ("counters", "Cb2", "b2c3", "only to capture"),
        ("counters", "Cb2 cb3", "b2b3", "cannot capture"),
        ("counters", "Ca3 ca4", "a3a4", "counter on a4|rocket|cannot be captured"),
        ("counters", "Cb4", "b4b6", "exactly one piece|there is none"),
        ("counters", "Cb4 cb5 cb6", "b4b7", "exactly one piece|jump 2"),
        ("lines", "Ae4", "e4f5", "no straight line runs from e4 to f5"),
        ("lines", "Ca1", "a1a3", "only go to a2 or a4"),
        ("lines", "Ba1 aa2", "a1a3", "on a2|in the way"),
    ],
)
def test_a_refused_move_in_a_variant_with_kings_is_explained(game, pieces, move, words):
    spare = "Pf2 pf6" if game == "smess8" else ""
    assert_names(board_with(game, f"Kf1 kf7 {spare} {pieces}").explain(move), words)


@pytest.mark.parametrize(
    ("pieces", "turn", "words"),
    [
        ("S(2)c3", "c3c4", "short arrow on c3 does not point towards c4"),
        ("S(0)c3", "c3c5", "only go to c4"),
        ("S(1)c3", "c3c4", "c3 is blocked, and cannot move"),
        ("S(0)c3 s(1)c4", "c3c4", "c4 is blocked, and cannot be captured"),
        ("L(0)c3 s(1)c4", "c3c5", "c4 is in the way"),
        ("X(0)c3", "c3c5", "exactly one piece"),
        ("S(0)c3", "c3=1", "a move must come first"),
        ("S(0)c3", "c3c4,a1a2", "only one move"),
        ("S(0)c3", "c3c4,c3=1", "no piece on c3"),
        ("S(0)c3", "c3c4,f6=2", "opponent's"),
        ("S(0)c3", "c3c4,a1=2", "looks the same"),
        ("S(0)c3", "c3c4,c4=0", "changes nothing"),
        ("R(0)c3", "c3c4,c4=4", "changes nothing"),
        ("R(0)c3", "c3c4,c4=6", "only get facing 2"),
        ("D(0)c3", "c3c4,c4=1", "only the short arrow or the long arrow can"),
        ("S(0)c3", "c3c4,c4=4", "just reached the last rank|half"),
        ("S(0)c3", "c3c4,c4=3", "only get facing 1, 2, 6 or 7"),
        ("S(0)c3", "c3c4,c4=1,c4=2", "turn is over"),
        ("D(0)c3 s(1)c4", "c3c5", "c4 was jumped|released"),
        ("D(0)c3 s(1)c4", "c3c5,c5=2", "c4 was jumped|released"),
        ("D(0)c3 s(1)c4", "c3c5,c4=4", "only get facing 0 or 2"),
        ("S(0)c3", "c3c4,X@d1=0", "just reached the last rank"),
        ("S(0)c5", "c5c6,X@d1=0,X@e1=0", "one piece may be put back"),
        ("S(0)c5", "c5c6,D@d1=0", "double arrow is not among your captured pieces"),
        ("S(0)c5", "c5c6,X@a1=0", "a1 is not empty"),
        ("S(0)c5", "c5c6,X@d1=1", "only get facing 0, 2, 4 or 6"),
        ("S(0)c5", "c5c6,X@d1", "add the facing"),
    ],
)
def test_a_refused_turn_in_diamonds_is_explained(pieces, turn, words):
    board = board_with("diamonds", f"T(0)a1 t(0)f6 {pieces}", reserve="XX")
    assert_names(board.explain(turn), words)


@pytest.mark.parametrize(
    ("others", "turn", "words"),
    [
        ("", "e1e2", "is waiting|a1 or i1"),
        ("", "B@a7,e1e2", "is waiting|a1 or i1"),
        ("", "A@a1,e1e2", "the two is waiting"),
        ("Aa1", "B@a1,e1e2", "placed on i1"),
        ("Aa1 Ai1", "B@a1,e1e2", "needs room on a1 or i1"),
        ("", "B@a1", "a move"),
        ("", "B@a1,e1e2,give:A", "turn is over"),
        ("ea3", "B@a1,a1a3", "must give a piece back|give:A, give:B, give:C or give:E"),
        ("ea3", "B@a1,a1a3,give:D", "give:A, give:B, give:C or give:E"),
    ],
)
def test_a_refused_placing_or_giving_back_is_explained(others, turn, words):
    board = board_with("lines", f"Ke1 ke7 {others}", reserve="AAAAaabc", rights="Bg")
    assert_names(board.explain(turn), words)


def test_in_mid_turn_the_next_step_is_explained():
    board = Board(game="diamonds")
    board.push_step("b2b3")
    assert (board.explain("b3=1"), board.explain("end")) == (None, None)
    assert "half" in board.explain("b3=4")
    assert board.pending_steps == ["b2b3"]


def test_the_error_of_an_illegal_move_carries_the_same_reason():
    board = ready_to_castle("rf8")
    with pytest.raises(IllegalMoveError, match="e1g1") as caught:
        board.push_uci("e1g1")
    assert caught.value.reason() == board.explain("e1g1")
    assert caught.value.reason() in str(caught.value)


def test_an_unknown_language_is_refused_even_for_a_legal_move():
    with pytest.raises(VeldheerError, match="en or nl"):
        Board().explain("e2e4", "fr")


def sample_positions(game):
    random = Random(game)
    board = Board.from_chess960_pos(77) if game == "chess960" else Board(game=game)
    for _ in range(4):
        yield board
        for _ in range(21):
            if not board.is_game_over():
                push_random_turn(board, random)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_illegal_pair_of_cells_gets_a_reason_and_every_legal_turn_none(game):
    for board in sample_positions(game):
        fen, turns, cells = board.fen(), legal(board), board.rules.cells
        for turn in turns:
            assert board.explain(turn) is board.explain(Move.from_uci(turn)) is None, (fen, turn)
        for text in sorted({origin + target for origin in cells for target in cells} - turns):
            reason = board.explain(unchecked_move(text))
            assert reason, (fen, text)
            # A check without its attacker means that no true cause was found.
            assert reason != "your king would be in check", (fen, text)
        assert board.fen() == fen
