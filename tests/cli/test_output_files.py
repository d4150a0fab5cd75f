"""No command destroys a file: each writes through `cli/files/output.py`."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import veldheer
from support.paths import TESTS
from veldheer.cli.main import app
from veldheer.play.storage.connecting import open_database

GAME = '[White "Ann"]\n\n1. e4 e5 2. Nf3 *\n\n'
DEFINITION = TESTS / "games" / "hexagon.toml"
QUICK_PLAYTEST = ["balance", "--games", "2", "--nodes", "100", "--workers", "1", "--derived"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", "en")
    for name in ("g.toml", "other.toml", "game"):
        Path(name).write_bytes(DEFINITION.read_bytes())
    for name, text in {"club.pgn": GAME, "old.pgn": GAME * 2, "empty.pgn": ""}.items():
        Path(name).write_text(text)
    Path("notes.pgn").write_text("\n; nothing but a remark\n")
    Path("old.kif").write_text("old")
    os.link("game", "link")
    open_database("games.db").close()
    return tmp_path


def contents():
    return {file.name: file.read_bytes() for file in Path().iterdir() if "db-" not in file.name}


def refusal(*arguments):
    """What the command says, having failed and changed nothing."""
    before = contents()
    result = CliRunner().invoke(app, arguments)
    assert isinstance(result.exception, SystemExit)
    assert contents() == before
    return " ".join(result.stderr.replace("│", "").split())


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        ["convert", "club.pgn", "old.pgn", "-o", "./old.pgn"],
        ["review", "club.pgn", "-o", "club.pgn"],
        ["diagram", "g.toml", "--format", "svg", "-o", "g.toml"],
        ["diagram", "game", "-o", "link"],
        ["print", "game", "-o", "link"],
        ["export", "--db", "games.db", "-o", "games.db"],
        [*QUICK_PLAYTEST, "g.toml", "--html", "g.toml"],
        [*QUICK_PLAYTEST, "g.toml", "--against", "game", "--html", "link"],
        ["train", "game", "-o", "link"],
    ],
    ids=" ".join,
)
def test_no_command_writes_over_its_own_input(arguments):
    assert "the output is also an input" in refusal(*arguments)


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        ["convert", "club.pgn", "-o", "out.kif"],
        ["convert", "club.pgn", "-o", "OUT.CSA"],
        ["convert", "club.pgn", "--to", "pgn", "-o", "old.kif"],
        ["convert", "club.pgn", "--to", "fen", "-o", "old.pgn"],
        ["convert", "club.pgn", "-o", "g.toml"],
        ["convert", "club.pgn", "-o", "games.db"],
        ["review", "club.pgn", "-o", "out.html"],
        ["diagram", "g.toml", "--format", "svg", "-o", "other.toml"],
        ["diagram", "--format", "svg", "-o", "out.png"],
        ["export", "--db", "games.db", "-o", "out.jsonl"],
        ["train", "g.toml", "-o", "out.toml"],
        ["backup", "--db", "games.db", "out.pgn"],
        [*QUICK_PLAYTEST, "g.toml", "--html", "old.pgn"],
    ],
    ids=" ".join,
)
def test_no_command_writes_under_the_name_of_another_kind_of_file(arguments):
    assert "is the name of another kind of file" in refusal(*arguments)


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        ["convert", "empty.pgn"],
        ["convert", "notes.pgn"],
        ["review", "empty.pgn"],
        ["export", "--db", "games.db"],
    ],
    ids=" ".join,
)
def test_an_empty_result_does_not_replace_a_file(arguments):
    assert "nothing is written to old.pgn" in refusal(*arguments, "-o", "old.pgn")


def test_a_read_only_file_is_not_replaced():
    Path("old.pgn").chmod(0o444)
    assert "old.pgn cannot be written" in refusal("convert", "club.pgn", "-o", "old.pgn")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["old.pgn", "out.txt", "out", "out.2026"])
def test_a_name_that_fits_or_says_nothing_is_written(name):
    assert CliRunner().invoke(app, ["convert", "club.pgn", "-o", name]).exit_code == 0
    assert [game.headers["White"] for game in veldheer.read_games(name)] == ["Ann"]


def review_stopped_in_game(number, output, how):
    Path("many.pgn").write_text(GAME * 1000)
    command = [sys.executable, "-m", "veldheer", "review", "many.pgn", "--time", "0.05", "-o"]
    with subprocess.Popen(
        [*command, output], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as process:
        while f"Reviewing game {number}" not in process.stderr.readline():
            assert process.poll() is None
        process.send_signal(how)
        said = process.stderr.read()
    assert process.returncode == 128 + how
    return said


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM"])
def test_a_stopped_review_keeps_its_games(how):
    said = review_stopped_in_game(3, "new.pgn", signal.Signals[how])
    games = list(veldheer.read_games("new.pgn"))
    assert len(games) >= 2
    assert all("[%eval" in str(game) for game in games)
    assert said.endswith("What was finished is written to new.pgn.\n")


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_stopped_review_keeps_the_earlier_file_too():
    Path("old.earlier1.pgn").write_text("older still")
    said = review_stopped_in_game(2, "old.pgn", signal.SIGINT)
    assert "The earlier file is kept as old.earlier2.pgn." in said
    assert Path("old.earlier1.pgn").read_text() == "older still"
    assert Path("old.earlier2.pgn").read_text() == GAME * 2
    assert "[%eval" in Path("old.pgn").read_text()
