"""A definition file on the command line: `check`, its JSON Schema, and the other commands."""

import asyncio
import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from jsonschema_rs import Draft202012Validator, meta
from typer.testing import CliRunner

import veldheer
from support.paths import ROOT
from support.shipped import FEATURED
from veldheer.cli.main import app
from veldheer.engine.outside.options import read_offers
from veldheer.errors import VeldheerError
from veldheer.lab.match.players.spec import parse_player
from veldheer.lab.match.players.uci import option_commands
from veldheer.play.designs import uploaded_rules
from veldheer.play.workers.engine_threads import EngineThreads
from veldheer.rules.source import builtin_source

SCHEMA = (ROOT / "docs" / "definition.schema.json").read_text()
SMESS = builtin_source("smess8", None).text
TRAP = SMESS.replace("4  + x + *", "4  + x . *")
TWO_KINGS = SMESS.replace("kjjssjjs", "kkjssjjs")
# It has a built-in game's id, and other rules.
IMPOSTOR = (ROOT / "tests" / "games" / "hexagon.toml").read_text().replace('"hexagon"', '"chess"')


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch, data_folder):
    monkeypatch.chdir(tmp_path)


def command(*arguments, typed=None):
    return CliRunner().invoke(app, ["--language", "en", *arguments], input=typed)


def test_a_warning_is_shown_on_the_board_and_is_no_failure():
    Path("mine.toml").write_text(TRAP)
    done = command("check", "mine.toml", "chess")
    assert (done.exit_code, done.stdout) == (0, "Definitions: 2. Errors: 0. Warnings: 1.\n")
    sentence, remedy, *board = done.stderr.splitlines()
    assert remedy == "Draw an arrow there, or take the cell off the board."
    assert sentence.startswith("warning: mine.toml, line 22: there are no arrows on c4, so")
    assert [(row[:2], row.index("(·)")) for row in board if "(" in row] == [(" 4", 14)]
    assert board[-1][15] == "c"
    assert "geen pijlen" in command("check", "mine.toml", "--language", "nl").stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_definition_is_known_by_its_content_and_its_error_is_shown(encoding):
    Path("mine.txt").write_text(f"# Mine\n\n{TWO_KINGS}", encoding)
    done = command("check", "mine.txt")
    assert done.exit_code == 1
    assert done.stderr.startswith("mine.txt, line 11: the start is refused: Blue has more than one")
    assert "+(k) +(k)" in done.stderr


def test_definitions_and_records_share_one_json_report():
    Path("game").write_text("1. e4 e5 2. Ke3 *")
    arguments = [sys.executable, "-m", "veldheer", "check", "--json", "-", "game", "gone.toml"]
    done = subprocess.run(arguments, input=TRAP.encode(), capture_output=True, check=False)
    report = json.loads(done.stdout)
    assert (done.returncode, report["definitions"], report["games"]) == (1, 2, 1)
    assert [error["file"] for error in report["errors"]] == ["gone.toml", "game"]
    (trap,) = report["warnings"]
    assert (trap["line"], trap["path"], trap["cells"]) == (22, ["board", "grid"], ["c4"])
    assert trap["remedy"].startswith("Draw an arrow")


def test_the_published_schema_is_current():
    assert command("schema").stdout == SCHEMA, "veldheer schema > docs/definition.schema.json"
    whole = json.loads(SCHEMA)
    meta.validate(whole)
    for table in (whole, *whole["$defs"].values()):
        assert all(key["description"] for key in table["properties"].values())


@pytest.mark.parametrize("game", FEATURED)
def test_a_built_in_game_fits_the_schema(game):
    table = tomllib.loads(builtin_source(game, None).text)
    Draft202012Validator(json.loads(SCHEMA)).validate(table)


@pytest.mark.parametrize(
    "slip", [("pieces.K", "pieces.k"), ("nl =", "fr ="), ("bare_king", "bare"), ('"N"', '"up"')]
)
def test_a_slip_does_not_fit_the_schema(slip):
    table = tomllib.loads(SMESS.replace(*slip))
    assert not Draft202012Validator(json.loads(SCHEMA)).is_valid(table)


def test_a_file_is_played_matched_and_reviewed_under_its_own_rules():
    Path("mine.toml").write_text(IMPOSTOR)
    rules = veldheer.load_rules("mine.toml")
    match = ["veldheer", "random", "--game", "mine.toml", "--games", "2", "--nodes", "50"]
    assert command("match", *match, "--workers", "1", "--pgn", "match.pgn").exit_code == 0
    assert '[Variant "chess (own rules)"]' in Path("match.pgn").read_text()
    assert command("check", "match.pgn").stdout.startswith("Games: 2. Faulty: 0.")
    done = command("review", "match.pgn", "--game", "1", "--nodes", "100", "-o", "reviewed.pgn")
    assert done.exit_code == 0, done.output
    assert [game.rules for game in veldheer.read_games("reviewed.pgn")] == [rules]
    done = command("play", "mine.toml", "--black", "human", typed="d2c3\n")
    assert "R rider" in done.stdout
    assert "Black" in done.stdout.partition("d2c3")[2]


def test_an_outside_engine_is_not_left_to_play_the_built_in_game_instead():
    offers = read_offers(["option name UCI_Variant type combo default chess var chess"])
    with pytest.raises(VeldheerError, match="take your game for the built-in chess"):
        option_commands(parse_player("sh"), uploaded_rules(IMPOSTOR), offers)


@pytest.mark.slow
def test_a_running_server_takes_up_the_weights_trained_on_the_exported_file():
    board, threads = veldheer.Board(game=uploaded_rules(IMPOSTOR)), EngineThreads()

    def judge(engine):
        analysis = engine.analyse(board, veldheer.Limit(depth=4))
        return analysis.score, analysis.nodes

    untrained = asyncio.run(threads.advise(judge))
    assert untrained == judge(veldheer.Engine(weights="derived"))
    Path("mine.toml").write_text(IMPOSTOR, newline="\r\n")
    small = ["--games", "16", "--nodes", "20", "--rounds", "1", "--workers", "1"]
    weights = command("train", "mine.toml", *small).stdout.strip()
    assert (
        asyncio.run(threads.advise(judge)) == judge(veldheer.Engine(weights=weights)) != untrained
    )
    threads.close()
