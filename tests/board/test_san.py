import pytest

from support.positions import GAMES, board_with, fen_with, play
from veldheer import (
    AmbiguousMoveError,
    Board,
    IllegalMoveError,
    InvalidMoveError,
    Move,
    VeldheerError,
)

FIFTH_CAPTURE = {"reserve": "aabc", "rights": "Gg"}
WAITING = {"reserve": "AAAA", "rights": "Bg"}


@pytest.mark.parametrize(
    ("game", "pieces", "fields", "turn", "san"),
    [
        ("chess", "Ke1 ke8 Pe2", {}, "e2e4", "e4"),
        ("chess", "Ke1 ke8 Pe4 pd5", {}, "e4d5", "exd5"),
        ("chess", "Ke1 ke8 Pe5 pd5", {"passed": "d6"}, "e5d6", "exd6"),
        ("chess", "Ke1 ke8 Pa7", {}, "a7a8n", "a8=N"),
        ("chess", "Ke1 ke8 Pa7 nb8", {}, "a7b8q", "axb8=Q+"),
        ("chess", "Ke1 ke8 Nb1 Nf3", {}, "b1d2", "Nbd2"),
        ("chess", "Ke1 ke8 Nb1 Nb3", {}, "b1d2", "N1d2"),
        ("chess", "Ke1 ke8 Nb1 Nb3 Nf1", {}, "b1d2", "Nb1d2"),
        ("chess", "Ke1 ke8 Nc3 Ng1 ba5", {}, "g1e2", "Ne2"),
        ("chess", "Ke1 kf8 Rh1", {"rights": "K"}, "e1g1", "O-O+"),
        ("chess", "Ke1 ke8 Ra1", {"rights": "Q"}, "e1c1", "O-O-O"),
        ("chess", "Kg6 kh8 Rb1", {}, "b1b8", "Rb8#"),
        ("chess", "Ka1 kh8 Qg5", {}, "g5g6", "Qg6"),
        ("chess960", "Kb1 ke8 Ra1", {"rights": "Q"}, "b1a1", "O-O-O"),
        ("chess960", "Kg1 ke8 Rh1", {"rights": "K"}, "g1h1", "O-O"),
        ("chess960", "Kf1 ke8 Rh1", {"rights": "K"}, "f1g1", "Kg1"),
        ("smess8", "Kh1 kh8 ph7 Pa2", {}, "a2a3", "Pa3"),
        ("smess8", "Kh1 kh8 ph7 Pa2 Pb2", {}, "b2a3", "Pba3"),
        ("smess8", "Kh1 kh8 ph7 Pa2 Pa4 ja3", {}, "a4a3", "P4xa3"),
        ("smess8", "Kh1 kh8 ph7 Pa2 Pa4 Pb2", {}, "a2a3", "Pa2a3"),
        ("smess8", "Kh1 kh8 ph7 Pa7", {}, "a7a8s", "Pa8=S"),
        ("smess8", "Kh1 kh8 ph7 Sa8", {}, "a8h8", "Sxh8#"),
        ("smess8", "Kh1 kh8 pa7 Sa1", {}, "a1a7", "Sxa7#"),
        ("counters", "Kd1 kf7 Cc4 Cd5", {}, "c4c5", "Ccc5"),
        ("counters", "Kd1 kc8 Cd4", {}, "d4c4", "Cc4+"),
        ("counters", "Kd1 kc8 Cc4", {}, "c4c8", "Cxc8#"),
        ("counters", "Kf2 Cc4 Cf6 ka8", {}, "f6a6", "Ca6#"),
        ("counters", "Kd1 kd8 Cc4 cc5", {"reserve": "CCCcc"}, "c4c5", "Cxc5"),
        ("diamonds", "S(0)a1 t(0)f6", {}, "a1a2", "Sa2"),
        ("diamonds", "S(0)a1 S(6)b2 t(0)f6", {}, "b2a2,a2=7", "Sba2,a2=7"),
        ("diamonds", "T(0)d2 S(0)e1 t(0)f6", {}, "d2e2", "Te2"),
        ("diamonds", "S(0)a1 S(7)b2 t(0)f6", {}, "a1a2,b2=6", "Sa2,b2=6"),
        ("diamonds", "D(0)c1 s(1)c2 t(0)c3", {}, "c1c3,c2=2,c3=6", "Dxc3,c2=2,c3=6"),
        ("diamonds", "S(0)a5 t(0)f6", {"reserve": "L"}, "a5a6,L@a4=2,a6=4", "Sa6,L@a4=2,a6=4"),
        ("diamonds", "S(0)f5 t(0)f6", {}, "f5f6,f6=4", "Sxf6,f6=4#"),
        ("diamonds", "S(0)a1 s(4)a3", {}, "a1a2,a2=1", "Sa2,a2=1#"),
        ("lines", "Ke1 ke7 Ad4 ed5", FIFTH_CAPTURE, "d4d5,give:E", "Axd5,give:E"),
        ("lines", "Ke1 ke7 Bc1", WAITING, "B@a1,c1b1", "B@a1,Bcb1"),
        ("lines", "Ke1 ke7 Bc1", WAITING, "B@i1,c1b1", "B@i1,Bb1"),
        ("lines", "Ke1 ke7 Ed2", {}, "d2e3", "Ee3"),
        ("lines", "Ke1 ke7 Ee2", {}, "e2e7", "Exe7#"),
    ],
)
def test_san_is_written_and_read_back(game, pieces, fields, turn, san):
    board = board_with(game, pieces, **fields)
    assert board.san(Move.from_uci(turn)) == san
    assert board.parse_san(san).uci() == turn
    assert (board.fen(), board.move_stack) == (fen_with(game, pieces, **fields), [])
    assert board.push_san(san).uci() == turn
    assert board == play(board_with(game, pieces, **fields), turn)


@pytest.mark.parametrize(
    ("turn", "english", "dutch", "german"),
    [
        ("e1e2", "Ke2", "Ke2", "Ke2"),
        ("d1d2", "Qd2", "Dd2", "Dd2"),
        ("h1h2", "Rh2", "Th2", "Th2"),
        ("c1b2", "Bb2", "Lb2", "Lb2"),
        ("b1c3", "Nc3", "Pc3", "Sc3"),
        ("g2g4", "g4", "g4", "g4"),
        ("a7a8q", "a8=Q", "a8=D", "a8=D"),
        ("a7a8n", "a8=N", "a8=P", "a8=S"),
        ("e1g1", "O-O", "O-O", "O-O"),
    ],
)
def test_chess_has_english_dutch_and_german_letters(turn, english, dutch, german):
    board = board_with("chess", "Ke1 Qd1 Rh1 Bc1 Nb1 Pg2 Pa7 kg7", rights="K")
    for language, san in {"en": english, "nl": dutch, "de": german}.items():
        expected = f"{san}+" if turn == "c1b2" else san
        assert board.san(Move.from_uci(turn), language) == expected
        assert board.parse_san(san, language).uci() == turn


@pytest.mark.parametrize(
    ("san", "language"), [("Nf3", "nl"), ("Sf3", "nl"), ("Pf3", "de"), ("Sf3", "en")]
)
def test_the_letters_of_another_language_cannot_be_read(san, language):
    with pytest.raises(InvalidMoveError, match=f"no piece has the letter {san[0]}"):
        Board().parse_san(san, language)


@pytest.mark.parametrize("game", ["smess8", "counters", "diamonds", "lines"])
def test_a_variants_letters_are_the_same_in_every_language(game):
    board = Board(game=game)
    for move in board.legal_moves:
        assert board.san(move) == board.san(move, "nl") == board.san(move, "de")


def test_an_unknown_language_is_refused():
    with pytest.raises(VeldheerError, match="en, nl or de"):
        Board().push_san("e4", "fr")


@pytest.mark.parametrize(
    ("turn", "spellings"),
    [
        ("g1f3", ["Ngf3", "N1f3", "Ng1f3", "Ng1-f3", "g1f3", "g1-f3", "Nf3!?", "Nf3+", " Nf3\n"]),
        ("e4d5", ["ed5", "e4xd5", "e:d5"]),
        ("e1c1", ["0-0-0", "O-O-O!", "e1c1"]),
        ("a7a8q", ["a8Q", "a7a8q", "a7-a8=Q"]),
    ],
)
def test_common_other_spellings_are_read(turn, spellings):
    board = board_with("chess", "Ke1 Ra1 Ng1 Pe4 Pa7 pd5 kh6", rights="Q")
    assert {board.parse_san(san).uci() for san in spellings} == {turn}


def test_a_lower_case_b_is_a_file_and_an_upper_case_b_the_bishop():
    board = board_with("chess", "Kh1 kh8 Pb3 Bd3 pc4")
    assert (board.parse_san("bxc4").uci(), board.parse_san("Bxc4").uci()) == ("b3c4", "d3c4")


def test_a_bare_cell_never_means_a_pawn_capture():
    with pytest.raises(IllegalMoveError):
        board_with("chess", "Ke1 ke8 Pe4 pd5").push_san("d5")


def test_spaces_around_the_commas_of_a_turn_are_tolerated():
    assert Board(game="diamonds").push_san("Sb3 , b3=1").uci() == "b2b3,b3=1"


@pytest.mark.parametrize(
    ("game", "pieces", "san", "cells"),
    [
        ("chess", "Ke1 ke8 Nb1 Nf3", "Nd2", "b1 f3"),
        ("chess", "Ke1 ke8 Nb1 Nb3 Nf1", "Nbd2", "b1 b3"),
        ("smess8", "Kh1 kh8 ph7 Pa2 Pb2", "Pa3", "a2 b2"),
        ("counters", "Kd1 kf7 Cc4 Cd5", "Cc5", "c4 d5"),
        ("diamonds", "S(0)a1 S(6)b2 t(0)f6", "Sa2,a2=1", "a1 b2"),
        ("lines", "Ke1 ke7 Aa1 Ac1", "Ab1", "a1 c1"),
    ],
)
def test_an_ambiguous_move_is_refused_naming_the_pieces(game, pieces, san, cells):
    board = board_with(game, pieces)
    with pytest.raises(AmbiguousMoveError) as caught:
        board.push_san(san)
    assert all(f"on {cell}" in caught.value.reason() for cell in cells.split())
    assert (board.fen(), board.move_stack) == (fen_with(game, pieces), [])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "san", ["", " ", "hello", "K", "Kz9", "Ka0", "Ka99", "Zb3", "O-O-O-O", ",", "b3=", "\0", "é4"]
)
def test_unreadable_san_is_refused(game, san):
    board = Board(game=game)
    with pytest.raises(InvalidMoveError):
        board.push_san(san)
    assert (board, board.move_stack) == (Board(game=game), [])


@pytest.mark.parametrize("san", ["e5", "Nd2", "Qh5", "O-O", "e4=Q", "exd3", "--", "e4,e5"])
def test_illegal_san_is_refused(san):
    board = Board()
    with pytest.raises(IllegalMoveError):
        board.push_san(san)
    assert (board, board.move_stack) == (Board(), [])


def test_a_promotion_without_its_piece_is_illegal():
    with pytest.raises(IllegalMoveError, match="must promote"):
        board_with("chess", "Ke1 ke8 Pa7").push_san("a8")


def test_an_illegal_move_has_no_san():
    with pytest.raises(IllegalMoveError):
        Board().san(Move.from_uci("e2e5"))


def test_the_null_turn_is_written_as_two_dashes():
    assert Board().san(Move.null()) == "--"
