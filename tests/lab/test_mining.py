"""Batches, their order, and `veldheer puzzles`."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from typer.testing import CliRunner

import veldheer
from support.paths import TESTS
from veldheer.board.games import rules_for
from veldheer.cli.main import app
from veldheer.lab.mining.batches import mine_batch
from veldheer.lab.mining.running import Source, mine
from veldheer.lab.workers import Workers
from veldheer.tactics.files import PuzzleFile
from veldheer.tactics.text import puzzle_line, read_puzzle

CHESS = rules_for("chess")
EMPTY = PuzzleFile(CHESS, [], "", 0)
SCHOLARS_MATE = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n"


@pytest.fixture
def pool():
    with ThreadPoolExecutor(3) as executor:
        yield Workers(executor, object(), lambda: 3)


def source(*batches, is_endless=False):
    return Source("seed 1", [batch.copy for batch in batches], is_endless)


def test_a_run_keeps_the_order_of_the_batches_and_leaves_duplicates_out(pool):
    one, two, three, four = veldheer.puzzles("chess")[:4]
    *_, last = mine(pool, EMPTY, source([one, two], [two, three], [four]), 10)
    assert last == PuzzleFile(CHESS, [one, two, three, four], "seed 1", 3)


def test_a_later_run_takes_up_the_batch_that_was_not_used_up(pool):
    one, two, three, four = veldheer.puzzles("chess")[:4]
    *_, stopped = mine(pool, EMPTY, source([one], [two, three], [four]), 2)
    assert (stopped.puzzles, stopped.batches_done) == ([one, two], 1)
    *_, last = mine(pool, stopped, source([four], [two, three], []), 4)
    assert last.puzzles == [one, two, three]


def test_self_play_gives_up_in_a_game_without_puzzles(pool):
    assert len(list(mine(pool, EMPTY, source(*[[]] * 50, is_endless=True), 5))) == 10


@pytest.mark.slow
def test_a_seeded_batch_of_a_design_is_the_same_each_time():
    rules = veldheer.load_rules(TESTS / "games" / "hexagon.toml")
    first, again, other = (mine_batch(rules, seed, 500_000) for seed in (1, 1, 2))
    assert first
    assert first == again != other
    assert [read_puzzle(puzzle_line(puzzle), rules) for puzzle in first] == first


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", "en")
    return lambda *arguments: CliRunner().invoke(app, ["puzzles", *arguments, "--workers", "1"])


@pytest.mark.slow
def test_the_command_mines_recorded_games_and_reports_those_that_it_cannot_use(run):
    Path("club.pgn").write_text(f'{SCHOLARS_MATE}1. e5 *\n\n[Variant "Atomic"]\n\n1. e4 *\n')
    result = run("chess", "--games", "club.pgn")
    assert result.exit_code == 1
    assert "game 2" in result.stderr
    assert "it is not a game of chess" in result.stderr
    assert "1  Win in one" in result.stdout
    (mate,) = (one for one in veldheer.read_puzzles("chess.puzzles") if one.wins_in)
    assert (str(mate.last_turn), str(mate.moves[0])) == ("g8f6", "h5f7")

    rated = Path("chess.puzzles").read_text()
    Path("chess.puzzles").write_text(rated.replace(f"{mate.difficulty}; win_in_1", "10; fork"))
    assert run("chess", "--rate-again").exit_code == 0
    assert Path("chess.puzzles").read_text() == rated


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("my notes\n", "not a file of puzzles"),
        ("# veldheer puzzles 1; game lines@1; rules 0; seed 1; batches 1\n", "other rules"),
    ],
)
def test_the_command_leaves_a_file_alone_that_it_cannot_add_to(run, text, cause):
    Path("chess.puzzles").write_text(text)
    result = run("chess")
    assert (result.exit_code, Path("chess.puzzles").read_text()) == (1, text)
    assert cause in result.stderr
