import gzip
from itertools import islice

import pytest

from veldheer import Board, VeldheerError
from veldheer.board.games import rules_for
from veldheer.lab.match.opening_file import read_book
from veldheer.lab.match.openings import Opening, OpeningPlan, draw_openings

CHESS = rules_for("chess")
ENDING = "4k3/8/8/8/8/8/4P3/4K3 w - -"
MATED = "R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1"


def drawn(plan, count, rules=CHESS, seed=0):
    return list(islice(draw_openings(plan, rules, seed), count))


def book(tmp_path, data, rules=CHESS, most_turns=None):
    path = tmp_path / "book"
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return read_book(path, rules, most_turns)


def test_an_opening_returns_only_when_there_is_no_other():
    openings = drawn(OpeningPlan(random_turns=1), 40)
    assert len({opening for opening, _ in openings[:20]}) == 20
    assert [is_repeat for _, is_repeat in openings] == [False] * 20 + [True] * 20


def test_the_seed_picks_the_openings():
    plan, rules = OpeningPlan(random_turns=4), rules_for("diamonds")
    assert drawn(plan, 5, rules) == drawn(plan, 9, rules)[:5] != drawn(plan, 5, rules, seed=1)
    assert all(len(opening.turns) == 4 for opening, _ in drawn(plan, 5, rules))


def test_shuffled_starts_differ():
    assert len(set(drawn(OpeningPlan(shuffle=True), 100, rules_for("chess960")))) == 100


def test_no_game_is_over_before_it_starts():
    plan = OpeningPlan((Opening("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"),), random_turns=1)
    turns = {opening.turns for opening, _ in drawn(plan, 30)}
    assert len(turns) == 14
    assert ("a1a8",) not in turns
    with pytest.raises(VeldheerError, match="already over"):
        drawn(OpeningPlan((Opening(MATED),)), 1)


def test_a_pgn_book_is_cut_and_loses_its_transpositions(tmp_path):
    text = "1. e4 e5 2. Nf3 Nc6 *\n\n1. Nf3 Nc6 2. e4 e5 *\n\n1. f3 e5 2. g4 Qh4# 0-1\n"
    assert [" ".join(line.turns) for line in book(tmp_path, text)] == ["e2e4 e7e5 g1f3 b8c6"]
    cut = book(tmp_path, text, most_turns=1)
    assert [line.turns for line in cut] == [("e2e4",), ("g1f3",), ("f2f3",)]


@pytest.mark.parametrize(
    ("data", "counters"),
    [
        (ENDING, "0 1"),
        (f"{ENDING} 7 30\n{MATED}\n", "7 30"),
        (f'# endings\n\n{ENDING} bm e4; id "a; b";', "0 1"),
        (f"{ENDING} fmvn 30; hmvc 7;", "7 30"),
        (f"{ENDING} 7 30; a remark\r\n".encode("utf-16"), "7 30"),
        (gzip.compress(f"\ufeff{ENDING}".encode()), "0 1"),
        (f'[FEN "{ENDING} 7 30"]\n\n*', "7 30"),
    ],
)
def test_positions_are_read_as_people_save_them(tmp_path, data, counters):
    assert book(tmp_path, data) == (Opening(f"{ENDING} {counters}"),)


@pytest.mark.parametrize("game", ["diamonds", "counters", "lines"])
def test_a_variant_has_books_too(tmp_path, game):
    fen = Board(game=game).fen()
    assert book(tmp_path, fen, rules_for(game)) == (Opening(fen),)


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        ("", "book: it holds no opening"),
        (MATED, "book: it holds no opening"),
        (b"\0\1\2" * 9, "not a text file"),
        (f"{ENDING}\n\n8/8/8 w - -", "book, game 2, line 3: the FEN"),
        (ENDING.replace("w -", "w K"), "book, game 1, line 1: "),
        ("1. e4 *\n\n1. e5 *", "book, game 2, line 3"),
        ("1. e4 -- 2. d4 *", "cannot skip a turn"),
        ('[Variant "lines"]\n\n*', "a game of lines, but the match is of chess"),
    ],
)
def test_a_faulty_book_is_refused(tmp_path, data, complaint):
    with pytest.raises(VeldheerError, match=complaint):
        book(tmp_path, data)


@pytest.mark.parametrize("line", ["{}[Pp] b - - 0 1", "{} w Pp 2", "sfen {} w Pp 2", "{} w Pp"])
def test_a_book_may_have_turned_pieces_and_be_in_sfen(tmp_path, line):
    pieces = "4k4/9/9/9/9/9/9/9/+R3K4"
    (opening,) = book(tmp_path, line.format(pieces), rules_for("shogi"))
    assert opening == Opening(f"{pieces}[Pp] b - - 0 1")


def test_a_position_with_faulty_hands_is_refused_as_a_position(tmp_path):
    with pytest.raises(VeldheerError, match="line 1: the FEN"):
        book(tmp_path, "4k4/9/9/9/9/9/9/9/4K4[2?] w - - 0 1", rules_for("shogi"))
