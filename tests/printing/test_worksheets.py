"""Worksheets of puzzles: what is chosen, what the paper says, and the command."""

from dataclasses import replace
from random import Random

import pytest
from typer.testing import CliRunner

from support import pdfs
from support.generated_games import rules_from_text
from support.paths import BUILTIN
from veldheer import Board
from veldheer.board.tallies import reminders_of
from veldheer.cli.main import app
from veldheer.printing.paper import Paper
from veldheer.printing.worksheet.answers import answer
from veldheer.printing.worksheet.diagrams import small_diagram
from veldheer.printing.worksheet.selection import Selection, selected
from veldheer.printing.worksheet.sheets import worksheet_pdf
from veldheer.render.diagram import rasterized
from veldheer.tactics.files import PuzzleFile, write_puzzle_file
from veldheer.tactics.puzzle import Goal, Puzzle
from veldheer.tactics.text import read_puzzle

MATE = "r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1; e2e8 a8e8 e1e8; win; 3; win_in_2 sacrifice; -"
BLOCK = (
    "6/1D(4)l(2)3/2L(0)3/1d(0)4/1s(6)4/2L(7)3[RSSTTXXlrsttxx] b - - 0 43;"
    " b3b5,c5=1|b3b5,c5=3; win; 1; win_in_1; -"
)


def puzzle_of(game, line):
    return read_puzzle(line, Board(game=game).rules)


def made_up(game, count):
    """Positions of a random game, with difficulties from 1 to 5. Every third is a fork."""
    board, random, puzzles = Board(game=game), Random(2), []
    while len(puzzles) < count:
        fen = board.fen()
        while board.push_step(random.choice(sorted(board.legal_steps))) and board.pending_steps:
            pass
        themes = ("material", "pin" if len(puzzles) % 3 else "fork")
        level = 1 + len(puzzles) % 5
        puzzles.append(Puzzle(board.rules, fen, (board.peek(),), Goal.MATERIAL, themes, level))
    return puzzles


def chosen(puzzles, **choices):
    return selected(puzzles[0].rules, puzzles, Selection(**choices))


def test_puzzles_are_chosen_by_theme_and_difficulty_and_the_easiest_come_first():
    puzzles = made_up("chess", 40)
    forks = chosen(puzzles, themes=["fork"], easiest=2, hardest=4)
    fitting = [one for one in puzzles if "fork" in one.themes and 2 <= one.difficulty <= 4]
    assert set(forks) == set(fitting)
    assert [one.difficulty for one in forks] == sorted(one.difficulty for one in fitting)
    assert len(chosen(puzzles * 2, themes=["fork", "pin"], puzzle_count=99)) == 40


def test_the_next_worksheets_have_other_puzzles_until_they_run_out():
    puzzles = made_up("chess", 40)
    sheets = [set(chosen(puzzles, number=number)) for number in (1, 2, 3, 4)]
    assert [len(sheet) for sheet in sheets] == [12] * 4
    assert (len(set.union(*sheets[:3])), len(set.union(*sheets))) == (36, 40)
    assert set(chosen(puzzles[::-1], number=2)) == sheets[1]


def test_the_answers_are_on_a_page_apart():
    puzzles = [*chosen(made_up("chess", 12)), puzzle_of("chess", MATE)]
    pdf = worksheet_pdf(puzzles, Selection(["fork"], number=7), language="nl")
    first, second, *answers = pdfs.texts(pdf)
    assert (first.count(" is aan zet."), second.count(" is aan zet.")) == (12, 1)
    for page in (first, second):
        assert all(words in page for words in ("Naam:", "Werkblad 7", "Schaken: Een vork"))
        assert "Te8" not in page
    assert all(page.startswith("Antwoorden") for page in answers)
    assert "13 1. Te8+ Txe8 2. Txe8# Wit speelt de toren van e2 naar e8." in answers[-1]
    assert not pdfs.has_raster_images(pdf)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["3check", "diamonds", "lines", "shogi", "xiangqi", "glinski"])
def test_twelve_fit_on_the_shorter_paper(game):
    pdf = worksheet_pdf(made_up(game, 12), Selection(), language="nl", paper=Paper.LETTER)
    assert [page.count("aan zet") for page in pdfs.texts(pdf)] == [12, 0]
    assert min(pdfs.margins(pdf, 0)) >= 7


@pytest.mark.parametrize(
    ("game", "fen", "turns", "words"),
    [
        ("chess", "r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1", "", "allowed with h1 and a8."),
        ("chess", "4k3/3p4/8/4P3/8/8/8/4K3 b - - 0 1", "d7d5", "pawn on d5 has just gone past d6."),
        ("crazyhouse", "4k3/8/8/8/8/8/8/1Q~2K3[] w - - 0 1", "", "queen on b1 was a pawn."),
        ("3check", "4k3/8/8/8/8/8/8/R3K3 w - - 1+2 0 1", "", "by White: 2 of 3."),
        ("lines", None, "", "Black has not had a piece back yet."),
    ],
)
def test_the_paper_says_what_the_pieces_do_not_show(game, fen, turns, words):
    board = Board(fen, game=game)
    for turn in turns.split():
        board.push(turn)
    puzzle = Puzzle(board.rules, board.fen(), (next(iter(board.legal_moves)),), Goal.DEFEND)
    (page,) = pdfs.texts(worksheet_pdf([puzzle], Selection(), with_answers=False))
    assert words in page


def test_nothing_is_said_of_rights_that_are_gone_or_of_no_use():
    board = Board("r3k3/3p4/8/8/8/8/8/4K2R b - - 0 1")
    board.push("d7d5")
    assert reminders_of(board) == []


def test_a_swap_that_may_not_be_undone_is_named():
    board = Board("7k/8/8/q7/R7/8/8/7K w - - 0 1", game="paradise")
    board.push("a4a5")
    said = [phrase.render("en") for phrase in reminders_of(board)]
    assert said == ["The pieces on a4 and a5 have just changed places."]


def test_a_facing_is_answered_as_the_solver_sees_it():
    found = answer(puzzle_of("diamonds", BLOCK), "en", "symbols")
    assert found["turns"] == ["1...\xa0Dxb5,c5↙#"]
    assert "pointing down to the left" in found["words"][0]
    assert found["words"][1:] == ["Also right: Dxb5,c5↖#."]


def test_a_diagram_shows_each_hand_and_its_counts():
    hands = ("[]", "[N]", "[NN]", "[NNN]", "[n]", "[Nn]", "[NP]")
    boards = (Board(f"4k3/8/8/8/8/8/8/4K3{hand} w - - 0 1", game="crazyhouse") for hand in hands)
    pictures = {rasterized(small_diagram(board, "en", "symbols")["svg"]) for board in boards}
    assert len(pictures) == len(hands)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    design = (BUILTIN / "chess.toml").read_text("utf-8").replace('id = "chess"', 'id = "mine"')
    (tmp_path / "mine.toml").write_text(design, encoding="utf-8")
    for name, game in (("club.txt", "chess"), ("mine.puzzles", rules_from_text(design))):
        puzzles = made_up(game, 10)
        write_puzzle_file(tmp_path / name, PuzzleFile(puzzles[0].rules, puzzles, "seed 1", 1))
    (tmp_path / "old.pdf").write_text("old")
    return lambda words: CliRunner().invoke(app, ["--language", "en", "print", *words.split()])


@pytest.mark.slow
def test_the_command_prints_shipped_puzzles_and_those_of_a_file(run):
    sheet, answers = pdfs.texts(run("chess --puzzles").stdout_bytes)
    assert (sheet.count(" to move."), answers.count("Difficulty")) == (12, 12)
    result = run("mine.puzzles --game mine.toml --large --no-answers --difficulty 1-4")
    assert [page.count(" to move.") for page in pdfs.texts(result.stdout_bytes)] == [6, 2]
    assert (result.exit_code, "Puzzles that fit: 8." in result.stderr) == (0, True)


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("club.txt --theme frok", 1, 'theme "frok"; choose material, fork or pin'),
        ("club.txt --difficulty 9", 1, "choose 1, 2, 3, 4 or 5"),
        ("club.txt --game shogi", 1, "other rules"),
        ("club.txt --game 3", 2, "--game"),
        ("mine.puzzles", 1, "need the definition of mine"),
        ("mine.toml --puzzles", 1, "veldheer puzzles"),
        ("gone.puzzles", 1, "cannot be read"),
        ("games.pgn --puzzles", 2, "--games"),
        ("chess --puzzles --cell 30", 2, "worksheet"),
        *((f"chess --difficulty {text}", 2, "--difficulty") for text in ("0", "4-2", "3-11", "x")),
        ("chess --count 241", 2, "--count"),
    ],
)
def test_a_refusal_says_why_and_loses_nothing(run, tmp_path, words, status, cause):
    result = run(f"-o old.pdf {words}")
    assert (result.exit_code, cause in result.stderr) == (status, True), result.stderr
    assert (tmp_path / "old.pdf").read_text() == "old"


def test_a_designers_text_stays_text():
    name = " ".join(pdfs.MARKUP[:5])
    design = (BUILTIN / "chess.toml").read_text("utf-8").replace('"Chess"', f"'{name}'", 1)
    puzzle = replace(puzzle_of("chess", MATE), rules=rules_from_text(design))
    assert all(name in page for page in pdfs.texts(worksheet_pdf([puzzle], Selection())))
