import pytest

import veldheer
from support.positions import GAMES, ending, fen_with, legal, play
from veldheer import BLACK, WHITE, Board, InvalidFenError

KINGS = "4k3/8/8/8/8/8/8/4K3"
SMESS = "4k2p/8/8/8/8/8/8/P3K3"
COUNTERS = "3k2/6/6/6/6/6/6/3K2"
LINES = "4k4/9/9/9/9/9/4K4"

every_game = pytest.mark.parametrize("game", GAMES)


def cause(fen, game):
    """The refusal without the quoted FEN, so that a match cannot come from the input."""
    with pytest.raises(InvalidFenError) as caught:
        Board(fen, game=game)
    return str(caught.value).partition("is refused: ")[2]


@pytest.mark.parametrize("game", ["chess", "chess960"])
@pytest.mark.parametrize(
    ("fen", "words"),
    [
        ("", "six fields"),
        (f"{KINGS} w -", "six fields"),
        (f"{KINGS} w - - 0 1 extra", "six fields"),
        ("4k3/8/8/8/8/8/4K3 w - -", "8 ranks, not 7"),
        (f"{KINGS}/8 w - -", "8 ranks, not 9"),
        ("4k2/8/8/8/8/8/8/4K3 w - -", "rank 8 has 8 cells, not 7"),
        ("4k3/8/9/8/8/8/8/4K3 w - -", "rank 6 has 8 cells, not 9"),
        ("4k3/8/44/8/8/8/8/4K3 w - -", "rank 6"),
        ("4k3/8/08/8/8/8/8/4K3 w - -", "rank 6"),
        ("4k3/8/8/8/8/8/8/4K2? w - -", 'stray "?"'),
        ("4k3/8/8/8/8/8/8/4K2\N{WHITE CHESS ROOK} w - -", "stray"),
        ("4k3/8/8/8/8/8/8/4K2Z w - -", 'no piece "Z"'),
        ("4k3/8/8/8/8/8/8/4K2R(0) w - -", "do not rotate"),
        (f"{KINGS}[] w - -", "no captured pieces"),
        (f"{KINGS} x - -", "side to move"),
        (f"{KINGS} w KZ -", "castling rights"),
        (f"{KINGS} w KK -", "castling rights"),
        (f"{KINGS} w K- -", "castling rights"),
        (f"{KINGS} w - z9", "en passant"),
        (f"{KINGS} w - 0 1", "a field is missing"),
        (f"{KINGS} w 0 1", "a field is missing"),
        (f"{KINGS} w KQkq 0 1", "field for en passant is missing"),
        (f"{KINGS} b e3 0 1", "field for castling is missing"),
        (f"{KINGS} KQkq - 0 1", "field for the side to move is missing"),
        (f"{KINGS} w - - 0 1 e2e4 e7e5", "six fields"),
        (f"{KINGS} w - - hmvc many;", "counter"),
        ("4k111/8/8/8/8/8/8/4K3 w - -", 'rank 8 has the digits "111" in a row'),
        ("4k3/8/8/8/8/8/8/4\N{CYRILLIC CAPITAL LETTER KA}3 w - -", "Cyrillic"),
        (f"{KINGS} w \N{GREEK CAPITAL LETTER KAPPA} -", "Greek"),
        (f"{KINGS} w - - -1 1", "counter"),
        (f"{KINGS} w - - 0 one", "counter"),
        (f"{KINGS} w - - 1.5 1", "counter"),
        (f"{KINGS} w - - {10**30} 1", "counter"),
        ("8/8/8/8/8/8/8/4K3 w - -", "Black has no king"),
        ("4k3/8/8/8/8/8/8/8 w - -", "White has no king"),
        ("4k3/8/8/8/8/8/8/K3K3 w - -", "White has more than one king"),
        ("k3k3/8/8/8/8/8/8/4K3 w - -", "Black has more than one king"),
        ("4k3/8/8/8/8/8/8/P3K3 w - -", "pawn on a1"),
        ("P3k3/8/8/8/8/8/8/4K3 w - -", "pawn on a8"),
        ("4k3/8/8/8/8/8/8/p3K3 w - -", "pawn on a1"),
        ("p3k3/8/8/8/8/8/8/4K3 w - -", "pawn on a8"),
        ("4k3/8/8/8/8/8/4R3/4K3 w - -", "Black is in check"),
        ("8/8/8/8/8/8/4k3/4K3 b - -", "White is in check"),
        ("4k3/8/8/4P3/8/8/8/4K3 w - d6", "en passant"),
        ("4k3/8/8/3PP3/8/8/8/4K3 w - d6", "en passant"),
        ("4k3/8/8/3nP3/8/8/8/4K3 w - d6", "en passant"),
        ("4k3/8/3n4/3pP3/8/8/8/4K3 w - d6", "en passant"),
        ("4k3/3n4/8/3pP3/8/8/8/4K3 w - d6", "en passant"),
        ("4k3/8/8/3pP3/8/8/8/4K3 b - d6", "en passant"),
        ("4k3/8/8/8/3pP3/8/8/4K3 w - d5", "en passant"),
    ],
)
def test_a_faulty_chess_fen_is_refused_with_its_cause(game, fen, words):
    assert words in cause(fen, game)


@pytest.mark.parametrize(
    ("game", "fen", "words"),
    [
        ("smess8", "4k2q/8/8/8/8/8/8/P3K3 w - -", 'no piece "q"'),
        ("smess8", f"{SMESS} w KQ -", "no castling"),
        ("smess8", f"{SMESS} w - a3", "en passant"),
        ("smess8", f"{SMESS}[] w - -", "no captured pieces"),
        ("smess8", "P3k2p/8/8/8/8/8/8/4K3 w - -", "pawn on a8"),
        ("smess8", "4k2p/8/8/8/8/8/8/K3K3 w - -", "Green has more than one king"),
        ("smess8", "7p/8/8/8/8/8/8/P7 w - -", "no king"),
        ("counters", f"{KINGS}[] w - -", "6 cells, not 8"),
        ("counters", f"{COUNTERS} w - -", "brackets"),
        ("counters", f"{COUNTERS}[C w - -", "brackets"),
        ("counters", f"{COUNTERS}[K] w - -", "king is never listed"),
        ("counters", f"{COUNTERS}[P] w - -", 'no piece "P"'),
        ("counters", f"{COUNTERS}[] w Gg -", "field three"),
        ("diamonds", "t(0)5/6/6/6/6/S5[] w - -", "needs a facing"),
        ("diamonds", "t(0)5/6/6/6/6/X(1)5[] w - -", "0, 2, 4, 6"),
        ("diamonds", "t(0)5/6/6/6/6/S(8)5[] w - -", "facing"),
        ("diamonds", "t(0)5/6/6/6/6/K(0)5[] w - -", 'no piece "K"'),
        ("diamonds", "t(0)5/6/6/6/6/S(0)5[S(0)] w - -", "no piece"),
        ("lines", f"{KINGS}[] w Gg -", "7 ranks, not 8"),
        ("lines", f"{LINES}[] w gG -", "field three"),
        ("lines", f"{LINES}[] w GG -", "field three"),
        ("lines", f"{LINES}[] w Kg -", "field three"),
        ("lines", f"{LINES}[] w Zg -", "field three"),
        ("lines", f"{LINES}[AAAAB] w Gg -", "given back already"),
    ],
)
def test_a_fen_that_cannot_belong_to_a_variant_is_refused_with_its_cause(game, fen, words):
    assert words in cause(fen, game)


@every_game
def test_the_start_of_another_game_is_refused(game):
    with_the_pieces_of_chess = {"chess", "chess960", "one-against-all"}
    alike = with_the_pieces_of_chess if game in with_the_pieces_of_chess else {game}
    others = {Board(game=other).fen() for other in set(GAMES) - alike}
    assert all(cause(fen, game) for fen in others)


@every_game
def test_a_refused_fen_leaves_the_board_and_its_history_unchanged(game):
    board = Board(game=game)
    fen = play(board, min(legal(board))).fen()
    with pytest.raises(InvalidFenError):
        board.set_fen(fen.replace(" b ", " x "))
    assert (board.fen(), len(board.move_stack)) == (fen, 1)


@every_game
def test_extra_white_space_is_tolerated(game):
    fen = Board(game=game).fen()
    for text in (f"  {fen} \r\n", fen.replace(" ", " \t "), fen.replace("[", " ["), f"\ufeff{fen}"):
        assert Board(text, game=game).fen() == fen


@every_game
def test_missing_counters_are_zero_and_one(game):
    position = Board(game=game).fen().removesuffix(" 0 1")
    assert Board(position, game=game).fen() == f"{position} 0 1"
    assert Board(f"{position} 7", game=game).fen() == f"{position} 7 1"


def test_move_number_zero_is_read_as_one():
    assert Board(f"{KINGS} w - - 0 0").fen() == f"{KINGS} w - - 0 1"


def test_the_counters_go_on_from_those_in_the_fen():
    board = Board(f"{KINGS} b - - 12 34")
    assert (board.halfmove_clock, board.fullmove_number, board.ply()) == (12, 34, 67)
    assert play(board, "e8e7").fen().endswith(" w - - 13 35")


@pytest.mark.parametrize("rights", ["qkQK", "HAha"])
def test_castling_rights_may_come_in_any_order_or_as_files(rights):
    assert Board(Board().fen().replace("KQkq", rights)).fen() == Board().fen()


def test_an_en_passant_square_that_nobody_can_use_loads_but_is_not_shown():
    board = Board("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1")
    assert board.fen().split()[3] == "-"
    assert board == play(Board(), "e2e4")


def test_the_warning_about_a_dropped_right_points_at_the_caller():
    with pytest.warns(veldheer.FenWarning) as caught:
        Board(f"{KINGS} w K - 0 1")
    assert [warning.filename for warning in caught] == [__file__]


def test_a_facing_that_looks_like_a_lower_one_is_read_as_that_one():
    board = Board("t(6)5/6/6/6/6/R(4)R(6)4[] w - - 0 1", game="diamonds")
    assert board.fen() == "t(0)5/6/6/6/6/R(0)R(2)4[] w - - 0 1"


def test_captured_pieces_may_come_in_any_order():
    assert Board(f"{LINES}[bAaE] w Gg - 0 1", game="lines").fen() == f"{LINES}[AEab] w Gg - 0 1"


@pytest.mark.parametrize(
    ("game", "pieces"),
    [("smess8", "Ka1 Sa2 ka8 ph8"), ("counters", "Kd1 Cc4 kc8"), ("lines", "Ka1 ka2")],
)
def test_in_a_variant_the_side_not_to_move_may_have_its_king_attacked(game, pieces):
    board = Board(fen_with(game, pieces), game=game)
    assert board.is_king_attacked(BLACK)
    assert ending(board) is None


@pytest.mark.parametrize(
    ("game", "pieces", "result"),
    [
        ("chess", "Kg6 Rb8 kh8", ("CHECKMATE", WHITE)),
        ("chess", "Ka1 Qg6 kh8", ("STALEMATE", None)),
        ("smess8", "Ka1 Pa2 ph7 ph8", ("KING_CAPTURED", WHITE)),
        ("smess8", "Ka1 Pa2 kh8", ("BARE_KING", WHITE)),
        ("counters", "Kd1 cc5", ("KING_CAPTURED", WHITE)),
        ("counters", "Kd1", ("KING_CAPTURED", WHITE)),
        ("counters", "Kf2 Cc4 Ca6 ka8", ("CHECKMATE", WHITE)),
        ("diamonds", "T(0)a1", ("NO_MOVES", WHITE)),
        ("diamonds", "T(0)a1 s(1)c3", ("NO_MOVES", WHITE)),
        ("lines", "Ke1 aa7", ("KING_CAPTURED", WHITE)),
    ],
)
def test_a_finished_position_loads_as_finished(game, pieces, result):
    fen = fen_with(game, pieces, turn="b")
    board = Board(fen, game=game)
    assert (board.fen(), ending(board), legal(board)) == (fen, result, set())
