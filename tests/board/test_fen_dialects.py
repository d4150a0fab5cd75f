"""Positions as other programs write them: EPD lines, and shogi's short FENs."""

import pytest

import veldheer
from veldheer import Board
from veldheer.board.fen.epd import split_epd
from veldheer.board.games import rules_for
from veldheer.engine.uci.position import GamePosition

ROOK = "6k1/5ppp/8/8/8/8/8/R3K3 w - -"
PAWN = "4k4/9/9/9/9/9/2P6/9/4K4"


@pytest.mark.parametrize(
    ("rest", "counters"),
    [
        (" bm Ra8#;", "0 1"),
        (" bm Ra8#", "0 1"),
        (";", "0 1"),
        (' bm Ra8# Ra7; id "a; hmvc 9";', "0 1"),
        (" hmvc 7; fmvn 31;", "7 31"),
        (" fmvn 31;", "0 31"),
        (' 3 12 id "with counters";', "3 12"),
        (" 3 12;", "3 12"),
        (" ;D1 14 ;D2 191", "0 1"),
        (' c0 "\N{CYRILLIC SMALL LETTER A}";', "0 1"),
        ("\tnoop;\r\n", "0 1"),
    ],
)
def test_operations_may_follow_a_fen(rest, counters):
    assert Board(ROOK + rest).fen() == f"{ROOK} {counters}"


def test_an_epd_line_is_split_into_its_position_and_operations():
    line = f'{ROOK} bm Ra8# Ra7; id "one; two"; hmvc 4; noop;'
    operations = {"bm": "Ra8# Ra7", "id": "one; two", "hmvc": "4", "noop": ""}
    assert split_epd(line) == (f"{ROOK} 4 1", operations)
    assert split_epd(ROOK) == (ROOK, {})


@pytest.mark.parametrize("sfen", [f"{PAWN} w 2P 8 ;D1 5", f"sfen {PAWN} w 2P 8 id x;"])
def test_operations_may_follow_an_sfen(sfen):
    assert Board(sfen, game="shogi").sfen() == f"{PAWN} w 2P 8"


def test_the_word_moves_in_an_operation_does_not_start_the_moves_in_uci():
    position = GamePosition(rules_for("chess"), pytest.fail)
    position.read(f'fen {ROOK} c0 "White moves and wins"; moves a1a8'.split())
    assert position.board().is_checkmate()


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("[-] w - 1", "[] w - - 0 1"),
        ("[Pb] b - 14", "[Pb] b - - 0 14"),
        ("[-] w 0 1", "[] w - - 0 1"),
        (" [P] b 3 9", "[P] b - - 3 9"),
        ("[-] w - 3 9", "[] w - - 3 9"),
        ("[-] b - - 3 9", "[] b - - 3 9"),
    ],
)
def test_a_shogi_fen_may_leave_out_what_shogi_does_not_need(rest, expected):
    assert Board(PAWN + rest, game="shogi").fen() == PAWN + expected


@pytest.mark.parametrize("text", ["\N{CYRILLIC SMALL LETTER IE}4", "g1f\N{FULLWIDTH DIGIT THREE}"])
def test_a_typed_move_names_its_look_alike(text):
    for parse in (Board().parse_san, Board().parse_uci):
        with pytest.raises(veldheer.InvalidMoveError, match=r"Cyrillic|full-width"):
            parse(text)
