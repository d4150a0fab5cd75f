"""`veldheer review`, as a user runs it."""

import json
import os
import random
import re
import subprocess
import sys
from unittest.mock import patch

import pytest
from typer.testing import CliRunner

import veldheer
from support.positions import push_random_turn
from veldheer import Move
from veldheer.cli.commands.review.graph import graph
from veldheer.cli.main import app
from veldheer.cli.terminal.screen import Screen
from veldheer.cli.terminal.second_tries import SecondTries
from veldheer.engine.analysis import Line
from veldheer.engine.review.judging import TurnReview
from veldheer.records.game import Game

# Black allows mate in one, and White misses it.
SCHOLAR = """[White "Zoë [b]"] [Black "Sam"]
[FEN "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3"]
3... Nf6 {oops} 4. Qf3 *

"""
FAULTY = '[White "Faulty"]\n1. e4 e5 2. Ke3 *\n\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", "en")
    (tmp_path / "one.pgn").write_text(SCHOLAR, encoding="utf-8")
    (tmp_path / "mixed.pgn").write_text(SCHOLAR + FAULTY + SCHOLAR, encoding="utf-8")
    return tmp_path


def run(line, typed="", language="en"):
    arguments = ["--language", language, "review", "--nodes", "4000", *line.split()]
    done = CliRunner().invoke(app, arguments, input=typed, catch_exceptions=False)
    return done.exit_code, done.stdout, done.stderr


def test_the_report_has_a_graph_the_marked_turns_and_a_tally():
    status, out, err = run("one.pgn", language="nl")
    assert (status, err) == (0, "Partij 1 wordt nagekeken\n")
    assert "█" in out
    assert "3... Pf6??  Een blunder: nu kan de tegenstander de winst afdwingen." in out
    assert "Beter: 4. Dxf7#" in out
    assert [line.split()[-3:] for line in out.splitlines() if line.startswith("Zoë [b]")] == [
        ["0", "0", "1"]
    ]
    assert re.search(r"Nauwkeurigheid.*\nZoë \[b] +\d\d?% ", out, re.S)
    assert "Nf6" not in run("one.pgn --side white")[1].split("Better")[0]


def test_a_missed_drop_is_marked_and_found_at_a_second_try(folder):
    board = veldheer.Board("4k4/9/4P4/9/9/9/9/9/K8[Grrbb] w - - 0 1", game="shogi")
    board.push_uci("G@i1")
    (folder / "drop.pgn").write_text(str(Game.from_board(board)), encoding="utf-8")
    assert "Better: 1. G@e8#" in run("drop.pgn")[1]
    assert "Well done! G@e8# is the best move." in run("drop.pgn --try-again", typed="g*e8\n")[1]


@pytest.mark.slow
def test_json_from_standard_input_goes_past_a_faulty_game():
    done = subprocess.run(
        [sys.executable, "-m", "veldheer", "review", "--json", "--nodes", "4000"],
        input=(FAULTY + SCHOLAR).encode(),
        capture_output=True,
        env=os.environ,
    )
    report = json.loads(done.stdout)
    assert done.returncode == 1
    assert [(error["game"], error["line"]) for error in report["errors"]] == [(1, 2)]
    [game] = report["games"]
    assert (game["number"], game["tally"]["black"]["blunder"]) == (2, 1)
    loss = game["turns"][0]["loss"]
    assert game["accuracy"]["black"] == pytest.approx(100 * (1 - loss) ** 4, abs=0.3)
    wanted = {"number": 4, "side": "white", "san": "Qf3", "mark": "blunder", "better": ["h5f7"]}
    assert game["turns"][1].items() >= wanted.items()


def test_a_game_is_chosen_by_the_number_that_faults_use():
    status, out, err = run("mixed.pgn --game 3")
    assert (status, out.count("against"), "Ke3" in err) == (0, 1, False)
    assert out.startswith("Game 3: Zoë [b] against Sam")
    status, out, err = run("mixed.pgn --game 2")
    assert (status, out, "game 2, line 6: 2. Ke3" in err) == (1, "", True)
    status, out, err = run("mixed.pgn --game 4")
    assert (status, "there is no game 4; the number of games is 3" in err) == (1, True)


def test_annotated_pgn_goes_to_a_file_or_alone_to_standard_output(folder):
    assert run("mixed.pgn -o out.pgn")[0] == 1
    first, second = veldheer.read_games(folder / "out.pgn")
    assert first.next().comment == "[%eval #1] A blunder: now the opponent can force a win. oops"
    assert second.end().nags == {4}
    assert run("one.pgn -o -")[1] == f"{first}\n"


def test_no_file_is_lost(folder):
    (folder / "faulty.pgn").write_text(FAULTY)
    for line in ("./one.pgn -o one.pgn", "absent.pgn -o one.pgn", "faulty.pgn -o one.pgn"):
        assert run(line)[0] == 1
        assert (folder / "one.pgn").read_text(encoding="utf-8") == SCHOLAR


@pytest.mark.parametrize(
    "line",
    [
        "one.pgn --time 1",
        "one.pgn --game 0",
        "one.pgn --json -o -",
        "one.pgn --json --try-again",
        "one.pgn -o out.pgn.gz",
        "- --try-again",
    ],
)
def test_wrong_usage(line):
    assert run(line)[:2] == (2, "")


def test_trying_again_hides_the_answer_and_judges_each_try():
    defence = json.loads(run("one.pgn --json")[1])["games"][0]["turns"][0]["better_san"][0]
    status, out, _ = run("one.pgn --try-again", f"Nf6\nKe6\na6\n{defence}\nanswer\n")
    assert status == 0
    said = [
        "That was played",
        "is illegal",
        "better move than a6",
        f"Well done! {defence} is the best",
        "Better: 4. Qxf7#",
    ]
    places = [out.index(words) for words in [*said, "You found 1 of 2."]]
    assert places == sorted(places)
    assert out.count("Better:") == 1


def test_a_try_that_is_as_good_as_the_best_counts(folder):
    (folder / "two.pgn").write_text('[FEN "6k1/5ppp/8/7q/8/8/5PPP/RR4K1 w - - 0 1"]\n1. Kh1 *')
    said = [run("two.pgn --try-again", f"{mate}\n")[1] for mate in ("Ra8", "Rb8")]
    assert all("You found 1 of 1." in out for out in said)
    assert sorted("is good too" in out for out in said) == [False, True]


def test_trying_again_shows_a_piece_that_waits(capsys):
    board, dice = veldheer.Board(game="lines"), random.Random(1)
    while not (letter := board.waiting_piece(True) or board.waiting_piece(False)):
        board = veldheer.Board(game="lines") if board.is_game_over() else board
        push_random_turn(board, dice)
    ply, move = board.ply(), push_random_turn(board, dice)
    review = TurnReview(ply, Line(0, None, (move,), ()), Line(-900, None, (move,), ()))
    with patch("builtins.input", side_effect=EOFError):
        SecondTries(Screen("en"), None, None).run(veldheer.Game.from_board(board), [review])
    assert re.search(f"Waiting for .+: {letter}\n", capsys.readouterr().out)


def test_trying_again_ends_when_the_player_quits():
    status, out, _ = run("mixed.pgn --try-again --side white", "quit\n")
    assert (status, out.count("Mistake 1 of 1"), "Qxf7" in out) == (0, 1, False)


@pytest.mark.slow
def test_a_turn_of_several_steps_is_tried_step_by_step(folder):
    board, dice = veldheer.Board(game="diamonds"), random.Random(3)
    while board.ply() < 24 and not board.is_game_over():
        push_random_turn(board, dice)
    (folder / "diamonds.pgn").write_text(str(veldheer.Game.from_board(board)))
    turns = json.loads(run("diamonds.pgn --json")[1])["games"][0]["turns"]
    steps = next(turn["better"][0] for turn in turns if turn["mark"]).split(",")
    assert "Well done!" in run("diamonds.pgn --try-again", "\n".join([*steps, "end", "quit"]))[1]


@pytest.mark.parametrize("turns", [1, 30, 500])
def test_the_graph_fits_the_window_and_keeps_its_marks(turns):
    level, lost = (Line(score, None, (Move("e2e4"),), ()) for score in (0, -2000))
    reviews = [TurnReview(ply, level, lost if ply == 0 else level) for ply in range(turns)]
    rows = graph(reviews, "White", "Black", 60).plain.split("\n")
    assert max(map(len, rows)) <= 60
    assert rows[4].count("?") == 1
    assert (rows[0].strip(), rows[8].startswith("Black █")) == ("White", True)
