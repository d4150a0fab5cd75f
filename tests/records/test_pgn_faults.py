"""Faults and warnings say where and why, and cost no other game."""

import pickle
import random

import pytest

import veldheer
from support.records import fault, one, read, record, sans

GOOD = record("1. d4 {solide} d5 (1... f5) *")


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        *[(f"2. {word} Nc6", word) for word in ("Ke3", "Nf9", "Nz3", "Nff3", "Nf", "Xf3", "Nf33")],
        *[(f"2. {word} Nc6", word) for word in ("e5", "O-O", "Bg1-f3", "Nb1-f3", "hello", "@")],
        *[(f"2. Nf3 {word} Nc6", word) for word in ("$256", "$", "]", "<b>", "[%clk", "%", '"')],
        ("2. Nc3 a6 3. Ne2", "ambiguous"),
        ("2. Nf3 (2. Ke3) Nc6", "Ke3"),
        ("2. Nf3 {open Nc6", "comment"),
        ("2. Nf3 {open Nc6 3. Bb5 {shut} a6 4. Ba4", "comment"),
        ("2. Nf3 {open) Nc6", "comment"),
        ("2. Nf3 shut} Nc6", "shut"),
        ("2. Nf3 } Nc6", "brace"),
        ("2. Nf3 (2. f4 exf4", "variation"),
        ("2. Nf3 (2. f4 (2. d4) exf4", "variation"),
        ("2. Nf3 ) Nc6", "variation"),
        ("2. Nf3 (goede zet) Nc6", "goede"),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_fault_gives_file_game_line_and_cause_and_costs_no_other_game(
    moves, cause, end, tmp_path
):
    path = tmp_path / "club.pgn"
    path.write_bytes((GOOD + record(f"1. e4 e5\n{moves} 1-0") + GOOD).replace("\n", end).encode())
    games, (error,), _ = read(path)
    assert list(map(sans, games)) == ["d4 d5"] * 2
    assert (error.file, error.game, error.line) == (str(path), 2, 10)
    place, reason = str(error).split(": ", 1)
    assert place.endswith("club.pgn, game 2, line 10")
    assert cause in reason


@pytest.mark.parametrize("faulty", ["1. e4 {open e5 1-0", "1. e4 (1. d4 e5 1-0", "1. e4 Ke3 1-0"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_faulty_game_without_tags_costs_no_other(faulty, gap):
    games, errors, _ = read(gap.join([faulty, "1. d4 d5 *", "1. c4 {x} c5 *"]))
    assert (list(map(sans, games)), len(errors)) == (["d4 d5", "c4 c5"], 1)


@pytest.mark.parametrize("line", ['[White "Jan]', '[White "Jan"', 'White "Jan"]', "[Wit Jan]", "["])
def test_a_broken_tag_is_reported_and_its_game_is_not_split_in_two(line):
    games, errors, notes = read(f'{GOOD}[Event "E"]\n{line}\n[Black "B"]\n\n1. e4 *\n\n{GOOD}')
    assert [note.line for note in errors + notes] == [7]
    assert len(games) + len(errors) == 3


@pytest.mark.parametrize("first", ["1. e9 e5", "1. Pf 3 e5", "1. ee e5 2. Pf3", "1. Pion e4 e5"])
def test_a_mistyped_first_move_without_tags_is_a_fault(first):
    assert fault(f"{first}\n2. Pc3 Pc6").line == 1


@pytest.mark.parametrize("word", ["0-1", "*", "remise", "½"])
def test_moves_after_a_result_do_not_become_a_sound_game_of_their_own(word):
    games, errors, notes = read(record(f"1. e4 e5 {word} Nf3 Nc6"))
    assert errors or notes or len(games) == 1


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("8/8/8/8/8/8/8/4K3 w - - 0 1", "king"),
        ("4k3/8/8/8/8/8/8/3KK3 w - - 0 1", "king"),
        ("4k3/8/8/8/8/8/8/P3K3 w - - 0 1", "pawn"),
        ("4k3/4R3/8/8/8/8/8/4K3 w - - 0 1", "check"),
        ("4k3/8/8/8/8/8/4K3 w - - 0 1", "rank"),
        ("4k4/8/8/8/8/8/8/4K3 w - - 0 1", "rank"),
        ("4k3/8/8/8/8/8/8/4K3 x - - 0 1", "FEN"),
        ("onbekend", "FEN"),
    ],
)
def test_an_impossible_fen_tag_is_a_fault_on_its_own_line(fen, cause):
    games, (error,), _ = read(GOOD + record("*", FEN=fen) + GOOD)
    assert (len(games), error.game, error.line) == (2, 2, 8)
    assert cause in str(error)


def test_a_fen_tag_does_not_reach_the_next_game():
    games = read(record("1. Kd2 *", FEN="4k3/8/8/8/8/8/7P/4K3 w - -") + GOOD).games
    assert list(map(sans, games)) == ["Kd2", "d4 d5"]


def test_the_first_fault_raises_after_the_games_before_it():
    games = veldheer.parse_games(GOOD + record("1. e5 *") + GOOD)
    assert sans(next(games)) == "d4 d5"
    with pytest.raises(veldheer.RecordError, match="game 2, line 9"):
        next(games)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_lines_are_counted_through_a_long_file(encoding):
    text = (GOOD * 2500 + record("1. e5 *")) * 2
    errors = read(text.replace("\n", "\r\n").encode(encoding)).errors
    assert [(error.game, error.line) for error in errors] == [(2501, 12504), (5002, 25009)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (record("1. f3 e5 2. g4 Qh4# 1-0"), "mate"),
        (record("1. f3 e5 2. g4 Dh4 remise"), "mate"),
        (record("1. f3 e5 2. g4 Qh4", Result="1-0"), "mate"),
        (record("1. e4 0-1", Result="1-0"), "0-1"),
        (record("1. e4 *", Result="2-0"), "2-0"),
        (record("1. e4 e5 mat"), "mat"),
        (record("1. e4 d5 2. exd5 e.p."), "passant"),
        (record("1. e4 e5 2. Nxf3"), "capture"),
        (record("1. e4 e5 2. P:f3"), "capture"),
        (record("1. e4 e5 3. Nf3"), "missing"),
        (record("1. e4 2. e5 Nf3"), "missing"),
        (record("1. e4 {a e5 {b} *"), "brace"),
        (record(Black='A"]\n[Black "B'), "twice"),
        (record("*", FEN="4k3/8/8/8/8/8/8/4K3 w KQ - 0 1"), "castl"),
    ],
)
def test_something_doubtful_is_a_warning_that_the_game_keeps(text, cause):
    with pytest.warns(veldheer.RecordWarning, match=cause) as caught:
        (game,) = veldheer.parse_games(text)
    assert game.warnings == [warning.message for warning in caught]
    assert game.warnings[0].game == 1


def test_a_black_move_given_to_white_is_not_silent():
    games, errors, notes = read("1. e4 e5 2... Nf3")
    assert errors or notes, sans(games[0])


def test_a_result_that_fits_the_mate_needs_no_warning():
    assert one(record("1. f3 e5 2. g4 Qh4# 0-1", Result="0-1")).warnings == []


def test_a_fault_can_be_pickled_and_told_in_dutch():
    error = fault("1. e4 e5 2. Ke3")
    assert str(pickle.loads(pickle.dumps(error))) == str(error)
    assert "regel 1" in error.describe("nl")


def test_text_without_a_game_and_a_folder_are_faults(tmp_path):
    assert "no game" in str(fault("Beste Jan,\ntot dinsdag."))
    with pytest.raises(veldheer.RecordError, match="cannot be read"):
        list(veldheer.read_games(tmp_path))


@pytest.mark.slow
def test_a_damaged_game_never_crashes_and_never_costs_its_neighbours():
    rng = random.Random(1)
    moves = "1. e4 {a} d5 2. e:d5 $1 (2. e5 f5 3. exf6 e.p.) Dxd5 3. ♘c3 De5+ 4. Le2 -- ½-½"
    for _ in range(1000):
        signs = list(moves)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(signs))
            signs[at : at + rng.randint(0, 2)] = rng.choice('{}()[];$.-=,@x:"%\n 019KPSaeh♛ß²İ')
        text = GOOD + record("".join(signs)) + GOOD
        games = read(text).games
        assert [sans(games[0]), sans(games[-1]), len(games) > 1] == ["d4 d5", "d4 d5", True], text
        assert games[-1].headers["Event"] == "Club", text
        assert all(read(str(game)).errors == [] for game in games), text
