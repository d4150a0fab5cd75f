"""Files with one FEN, EPD or SFEN on each line."""

import pytest

import veldheer
from support.records import fault, one, read, sound

MATE = "6k1/5ppp/8/8/8/8/8/R3K3 w - -"
SHOGI = veldheer.Board(game="shogi")


def fens(games):
    return [game.board().fen() for game in games]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_each_line_is_a_game_without_moves(encoding, end):
    lines = ["# Mates", MATE, "", f"  {MATE} 3 9 ", f"{MATE} hmvc 4; fmvn 7;", f"{MATE} ;D1 20"]
    games = sound(end.join(lines).encode(encoding))
    assert fens(games) == [f"{MATE} {counters}" for counters in ("0 1", "3 9", "4 7", "0 1")]
    assert all(game.is_end() for game in games)


@pytest.mark.parametrize("is_from_spreadsheet", [False, True])
def test_operations_become_the_event_and_the_comment(is_from_spreadsheet):
    line = f'{MATE} bm Ra8#; id "Back rank; 1"; c0 "Easy";'
    line = '"' + line.replace('"', '""') + '"' if is_from_spreadsheet else line
    game = one(str(one(line)))
    assert (game.headers["Event"], game.comment) == ("Back rank; 1", "bm Ra8#; Easy")


def test_a_faulty_line_is_placed_and_the_rest_is_read():
    games, errors, _ = read(f"Mates\n\n{MATE}\n8/8/8 w - -\n{MATE}")
    assert (len(games), [(error.game, error.line) for error in errors]) == (2, [(1, 1), (3, 4)])


def test_another_game_must_be_named_and_is_offered():
    assert "it does fit the game Shogi" in str(fault(SHOGI.sfen()))
    assert fens(sound(f"sfen {SHOGI.sfen()}\n{SHOGI.fen()}", games=["shogi"])) == [SHOGI.fen()] * 2


def test_a_date_above_a_game_is_no_position():
    (game,), errors, _ = read("2024/01/02\n\n1. e4 e5")
    assert (len(game.mainline()), errors) == (2, [])
