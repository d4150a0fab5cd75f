"""`veldheer check` and `veldheer convert`, as a user runs them."""

import gzip
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

import veldheer
from support.forking import run_command
from support.paths import TESTS
from support.records import CUSTOM_GAMES, one, record, sans, sound

pytestmark = pytest.mark.slow

COMMAND = [sys.executable, "-m", "veldheer"]
ENVIRONMENT = os.environ | {"LANGUAGE": "en", "TERM": "xterm"}
GOOD = record("1. e4 {één} e5 2. Pf3 remise", White="Zoë")
BAD = record("1. e4 e5 2. Ke3 *")
END = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq -"
posix = pytest.mark.skipif(os.name != "posix", reason="needs terminals, links and signals")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "good.pgn").write_bytes(GOOD.encode())
    (tmp_path / "mixed.pgn").write_bytes((GOOD + BAD + GOOD).encode())
    return tmp_path


def run(line, data=b""):
    done = run_command(line.split(), ENVIRONMENT, data)
    assert b"Traceback" not in done.stderr
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_check_counts_the_games_of_all_files_and_of_standard_input():
    status, out, err = run("check good.pgn -", gzip.compress(GOOD.encode("utf-16")))
    assert (status, err) == (0, "")
    assert "Games: 2" in out


def test_check_reports_each_fault_and_goes_on():
    status, out, err = run("check absent.pgn mixed.pgn good.pgn")
    assert status == 1
    assert "absent.pgn" in err
    assert "mixed.pgn, game 2, line 9: 2. Ke3" in err
    assert "Games: 4. Faulty: 1" in out


def test_a_warning_goes_to_standard_error_and_is_no_failure():
    status, _, err = run("check", b"1. f3 e5 2. g4 Dh4 mat 1-0")
    assert status == 0
    assert "warning" in err


def test_check_with_json_prints_only_json():
    status, out, err = run("check --json mixed.pgn -", b"1. e4 mat")
    report = json.loads(out)
    assert (status, err, report["games"], report["faulty"]) == (1, "", 4, 1)
    assert [(e["file"], e["game"], e["line"]) for e in report["errors"]] == [("mixed.pgn", 2, 9)]
    assert len(report["warnings"]) == 1


def test_the_language_option_settles_the_letters():
    assert "1. f3 f6" in run("convert --language en", b"1. Pf3 Pf6")[1]


@pytest.mark.parametrize(
    "line",
    ["check --language fr good.pgn", "convert --to doc good.pgn", "convert --letters nl good.pgn"],
)
def test_wrong_usage_has_status_2(line):
    assert run(line)[:2] == (2, "")


def test_convert_writes_clean_utf_8_and_leaves_faulty_games_out():
    status, out, err = run("convert mixed.pgn good.pgn")
    assert status == 1
    assert "Ke3" in err
    assert out.count('[White "Zoë"]') == len(sound(out)) == 3
    assert out.endswith("1. e4 {één} 1... e5 2. Nf3 1/2-1/2\n\n")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--to moves", "1. e4 e5 2. Nf3 1/2-1/2"),
        ("--to moves --letters nl", "1. e4 e5 2. Pf3 1/2-1/2"),
        ("--to fen", f"{END} 1 2"),
        ("--to epd", f"{END} hmvc 1; fmvn 2;"),
    ],
)
def test_convert_writes_other_formats(options, expected):
    status, out, err = run(f"convert {options} -", GOOD.encode())
    assert (status, out.strip(), err) == (0, expected, "")


def test_every_position_includes_the_start():
    assert len(run("convert good.pgn --to fen --every-position")[1].splitlines()) == 4


def test_a_dutch_move_list_reads_back():
    text = GOOD + record("7... Kd7 8. a8=N *", FEN="4k3/P7/8/8/8/8/7P/4K3 b - - 0 7") + GOOD
    out = run("convert --to moves --letters nl", text.encode())[1]
    assert list(map(sans, sound(out))) == ["e4 e5 Nf3", "Kd7 a8=N", "e4 e5 Nf3"]


def test_the_suffix_of_the_output_chooses_json_lines(folder):
    assert run("convert good.pgn good.pgn -o out.jsonl") == (0, "", "")
    first, second = map(json.loads, (folder / "out.jsonl").read_bytes().splitlines())
    assert first == second
    assert (first["headers"]["White"], first["moves"]) == ("Zoë", ["e2e4", "e7e5", "g1f3"])
    assert (first["fen"], first["result"]) == (f"{END} 1 2", "1/2-1/2")


@pytest.mark.parametrize(("own", "name"), [("chess", "chess (own rules)"), ("mine", "mine")])
def test_json_does_not_take_a_design_for_a_built_in_game(folder, own, name):
    text = (TESTS / "games" / "hexagon.toml").read_text()
    (folder / "own.toml").write_text(text.replace('"hexagon"', f'"{own}"'))
    board = veldheer.Board(game=veldheer.load_rules("own.toml"))
    board.push_uci("d2c3")
    pgn = str(veldheer.Game.from_board(board)).replace(f'"{name}"', '"chess"')
    lines = run("convert - good.pgn --to jsonl", pgn.encode())[1].splitlines()
    assert [json.loads(line)["game"] for line in lines] == [name, "chess"]
    assert json.loads(run("review --json --nodes 100", pgn.encode())[1])["games"][0]["game"] == name


def test_an_output_named_as_compressed_is_compressed_or_refused(folder):
    status = run("convert good.pgn -o out.pgn.gz")[0]
    assert status != 0 or one(gzip.decompress((folder / "out.pgn.gz").read_bytes()))


@posix
@pytest.mark.parametrize("output", ["./good.pgn", "soft.pgn", "hard.pgn"])
def test_an_input_is_never_overwritten(output, folder):
    (folder / "soft.pgn").symlink_to("good.pgn")
    (folder / "hard.pgn").hardlink_to("good.pgn")
    status, _, err = run(f"convert mixed.pgn good.pgn -o {output}")
    assert status != 0
    assert "input" in err
    assert (folder / output).read_bytes() == GOOD.encode()


@pytest.mark.parametrize(
    "data",
    [gzip.compress(GOOD.encode() * 99)[:-9], b"\0\1\2", BAD.encode()],
    ids=["cut", "binary", "bad"],
)
def test_a_failed_conversion_leaves_the_folder_as_it_was(data, folder):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert run("convert - -o good.pgn", data)[0] == 1
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_an_output_that_cannot_be_written_is_named():
    status, _, err = run("convert good.pgn -o absent/out.pgn")
    assert status == 1
    assert "absent/out.pgn" in err


def test_a_game_too_large_to_write_costs_no_other():
    large = record(f"1. e4 {{{'x' * 600_000}}} {{{'x' * 600_000}}} *")
    assert run("convert", (GOOD + large + GOOD).encode())[1].count("Zoë") == 2


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_an_interrupted_conversion_leaves_no_half_written_file(name, folder):
    before = set(folder.iterdir())
    with subprocess.Popen(
        [*COMMAND, "convert", "-", "-o", "out.pgn"],
        stdin=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # More than a pipe holds, so the command is at work when this returns.
        process.stdin.write(GOOD.encode() * 4000)
        process.stdin.flush()
        process.send_signal(getattr(signal, name))
        assert process.wait(60) != 0
    assert set(folder.iterdir()) == before


@posix
def test_a_reader_that_stops_early_causes_no_complaint(folder):
    (folder / "long.pgn").write_bytes(GOOD.encode() * 4000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "convert", "long.pgn"], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@posix
@pytest.mark.parametrize("command", ["check", "convert"])
def test_a_long_file_shows_a_progress_bar_on_a_terminal(command, folder):
    (folder / "long.pgn").write_text(record(f"1. e4 {{{'x' * 5000}}} *") * 400)
    ours, theirs = os.openpty()
    shown = b""
    with (folder / "out").open("wb") as out:
        arguments = [*COMMAND, command, "long.pgn"]
        with subprocess.Popen(arguments, stdout=out, stderr=theirs, env=ENVIRONMENT) as process:
            os.close(theirs)
            with suppress(OSError):
                while data := os.read(ours, 4096):
                    shown += data
    os.close(ours)
    assert process.returncode == 0
    assert b"long.pgn" in shown
    assert b"%" in shown
    assert b"\x1b" not in (folder / "out").read_bytes()


def test_an_assumed_encoding_is_told_once_for_each_file_and_another_can_be_named(folder):
    (folder / "ru.pgn").write_bytes(record(White="Соколова").encode("cp1251") * 3)
    status, out, err = run("check ru.pgn good.pgn ru.pgn")
    assert (status, out, err.count("--encoding")) == (0, "Games: 7. Faulty: 0. Warnings: 2.\n", 2)
    assert run("check ru.pgn --encoding cp1251") == (0, "Games: 3. Faulty: 0. Warnings: 0.\n", "")
    assert run("convert ru.pgn --encoding cp1251")[1].count("Соколова") == 3
    assert "Соколова" in run("review ru.pgn --encoding cp1251 --game 2 --nodes 100 -o -")[1]
    status, _, err = run("print ru.pgn --encoding cp125l -o ru.pdf")
    assert (status, "cp125l" in err) == (1, True)


def test_a_definition_in_windows_1252_gets_a_warning(folder):
    text = "# Zoë\n" + CUSTOM_GAMES[0].read_text(encoding="utf-8")
    (folder / "mine.toml").write_bytes(text.encode("cp1252"))
    assert 'Windows-1252 is assumed, as in "# Zoë"' in run("check mine.toml")[2]
    assert "assumed" not in run("check mine.toml --encoding cp1252")[2]


def test_game_takes_a_definition_and_in_review_a_number_too(folder):
    (folder / "mine.toml").write_bytes(CUSTOM_GAMES[0].read_bytes())
    board = veldheer.Board(game=veldheer.load_rules("mine.toml"))
    moves = f"1. {board.san(next(iter(board.legal_moves)))} *"
    (folder / "theirs.pgn").write_text(record(moves, Variant=board.rules.id) * 2)
    status, _, err = run("check theirs.pgn")
    assert (status, "--game" in err) == (1, True)
    assert run("check theirs.pgn --game mine.toml")[0] == 0
    assert run("convert theirs.pgn --game mine.toml")[1].count("[VariantDefinition") == 2
    out = run("review theirs.pgn --game 2 --game mine.toml --nodes 100 --json")[1]
    assert [game["number"] for game in json.loads(out)["games"]] == [2]
    assert run("review theirs.pgn --game 0")[0] == run("review theirs.pgn --game -1")[0] == 2
    assert "also an input" in run("convert theirs.pgn --game mine.toml -o mine.toml")[2]
