"""A puzzle's turns, its line of text and its file."""

import pickle

import pytest

import veldheer
from support.paths import TESTS
from veldheer.board.games import rules_for
from veldheer.tactics.files import PuzzleFile, read_puzzle_file, write_puzzle_file
from veldheer.tactics.sameness import position_keys
from veldheer.tactics.text import puzzle_line, read_puzzle

CHESS, DIAMONDS = rules_for("chess"), rules_for("diamonds")

TWO_TURNS = "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1; a2a7 h8g8 b1b8; win; 3; win_in_2; g8h8"
TWO_MATES = "6k1/5ppp/8/8/8/8/8/RR4K1 w - - 0 1; a1a8; win; 1; win_in_1; -"
ROTATING = (
    "6/1S(2)4/4d(2)1/6/6/X(6)5[DLLRSTTXllrssttxx] b - - 0 31;"
    " e4e5,e5=0|e4e5,e5=4 b5c5 e5c5; win; 3; win_in_2 rotation; -"
)


def test_only_the_solution_is_accepted_at_each_of_the_solvers_turns():
    puzzle = read_puzzle(TWO_TURNS, CHESS)
    for played in (0, 2):
        accepted = [m for m in puzzle.board(played).legal_moves if puzzle.accepts(played, m)]
        assert accepted == [puzzle.moves[played]]
    assert (puzzle.color, puzzle.wins_in, str(puzzle.last_turn)) == (True, 2, "g8h8")


def test_any_turn_that_wins_at_once_is_accepted():
    assert read_puzzle(TWO_MATES, CHESS).accepts(0, "b1b8")


@pytest.mark.parametrize("turn", ["a1h8", "nonsense", "", "0000"])
def test_an_illegal_turn_is_only_wrong(turn):
    assert not read_puzzle(TWO_MATES, CHESS).accepts(0, turn)


@pytest.mark.parametrize("played", [-2, 1, 4])
def test_a_turn_that_is_not_the_solvers_cannot_be_asked_about(played):
    with pytest.raises(IndexError):
        read_puzzle(TWO_TURNS, CHESS).accepts(played, "a2a7")


def test_the_equally_good_endings_of_a_turn_are_accepted_and_no_other():
    puzzle = read_puzzle(ROTATING, DIAMONDS)
    assert [puzzle.accepts(0, turn) for turn in ("e4e5,e5=0", "e4e5,e5=4", "e4e5")] == [1, 1, 0]


@pytest.mark.parametrize(("line", "rules"), [(TWO_TURNS, CHESS), (ROTATING, DIAMONDS)])
def test_a_line_is_written_as_it_was_read(line, rules):
    puzzle = read_puzzle(line, rules)
    assert puzzle_line(puzzle) == line
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle


def test_the_id_depends_only_on_the_position():
    other = TWO_MATES.replace("0 1; a1a8; win; 1", "3 40; b1b8; win; 2")
    assert read_puzzle(TWO_MATES, CHESS).id == read_puzzle(other, CHESS).id == "xgkzkttr"


@pytest.mark.parametrize(
    ("line", "is_same"),
    [
        ("1k6/ppp5/8/8/8/8/8/1K4RR w - - 0 9; h1h8; win; 1; ; -", True),
        ("rr4k1/8/8/8/8/8/5PPP/6K1 b - - 0 1; a8a1; win; 1; ; -", True),
        ("1k4rr/8/8/8/8/8/PPP5/1K6 b - - 0 1; h8h1; win; 1; ; -", True),
        ("6k1/5ppp/8/8/8/8/8/R1R3K1 w - - 0 1; a1a8; win; 1; ; -", False),
    ],
)
def test_a_mirrored_puzzle_is_a_duplicate(line, is_same):
    first, second = (position_keys(read_puzzle(text, CHESS)) for text in (TWO_MATES, line))
    assert first.isdisjoint(second) != is_same


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "mine.puzzles"
    puzzles = [read_puzzle(line, CHESS) for line in (TWO_TURNS, TWO_MATES)]
    write_puzzle_file(path, PuzzleFile(CHESS, puzzles, "seed 4", 7))
    return path


def test_a_file_has_the_easiest_first_and_survives_windows(path):
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n\r\n# note\r\n"))
    assert list(map(puzzle_line, veldheer.read_puzzles(path))) == [TWO_MATES, TWO_TURNS]
    assert read_puzzle_file(path, CHESS)[2:] == ("seed 4", 7)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("puzzles 1", "puzzles 2", 1, "later version"),
        ("rules ", "rules 0", 1, "other rules"),
        ("chess@1", "mine@1", 1, "need the definition of mine@1"),
        ("a1a8;", "a1b8;", 2, "a1b8"),
        ("a1a8;", "a1a8|a1h8;", 2, "a1h8"),
        (" h8g8 b1b8", " h8g8", 3, "end on the solver's turn"),
        (" h8g8 b1b8", " 0000 b1b8", 3, "cannot be skipped"),
        ("; win; 3", "; mate; 3", 3, "win, material or defend"),
        ("; win; 3", "; win; 11", 3, "1 to 10"),
        ("; g8h8", "", 3, "6 fields"),
        ("; g8h8", "; " + "x" * 70_000, 3, "at most"),
        ("7k/8/", "8k/8/", 3, "rank 8"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_faulty_file_is_refused_with_its_line(path, old, new, line, cause):
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(veldheer.RecordError, match=cause) as caught:
        veldheer.read_puzzles(path)
    assert caught.value.line == line


def test_a_designs_puzzles_are_read_with_its_rules_also_after_its_start_has_changed(tmp_path):
    text = (TESTS / "games" / "hexagon.toml").read_text()
    (tmp_path / "old.toml").write_text(text)
    (tmp_path / "new.toml").write_text(text.replace("rkr/1pp1", "krr/1pp1"))
    old, new = (veldheer.load_rules(tmp_path / name) for name in ("old.toml", "new.toml"))
    puzzle = read_puzzle("1k1/4/2R2/4/1K1 w - - 0 1; e3d4; material; 1; material; -", old)
    write_puzzle_file(tmp_path / "file", PuzzleFile(old, [puzzle], "seed 1", 1))
    assert [one.id for one in veldheer.read_puzzles(tmp_path / "file", new)] == [puzzle.id]
    assert veldheer.puzzles(new) == []
