"""Playtests of games whose answers are known, and their reports."""

import json
import os
import pickle
import re
import signal
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from typer.testing import CliRunner

import veldheer
from support.matching import finish
from veldheer.board.games import loaded_game, rules_for, rules_from_text
from veldheer.cli.commands.balance.summary import print_summary
from veldheer.cli.main import app
from veldheer.lab.playtest.figures import Figures
from veldheer.lab.playtest.plan import Playtest
from veldheer.lab.playtest.preparing import Order, prepared
from veldheer.lab.playtest.report.data import report_data
from veldheer.lab.playtest.report.page import report_page
from veldheer.lab.playtest.report.tables import names_of
from veldheer.lab.playtest.running import run_playtests
from veldheer.lab.playtest.tally import Tally
from veldheer.lab.playtest.verdict import verdict_of
from veldheer.lab.worker_cache import end_run
from veldheer.lab.workers import Workers

pytestmark = pytest.mark.usefixtures("data_folder")

PACIFISTS = Path(__file__).with_name("pacifists.toml")
NO_WHITE_QUEEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1"
MATE_IN_ONE = "r1bqkbnr/1ppp1ppp/p1n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 0 4"


def played(*playtests):
    """Without learning, which test_playtest_learning.py is about."""
    quick, run = [replace(playtest, is_quick=True) for playtest in playtests], object()
    with ThreadPoolExecutor(1) as executor:
        pool = Workers(executor, run, lambda: 1)
        tallies = [
            Tally(replace(ready, is_quick=asked.is_quick))
            for ready, asked in zip(prepared(pool, Order(quick), print), playtests, strict=True)
        ]
        *_, (games, due) = run_playtests(pool, tallies)
    end_run(run)
    assert games == due
    return [Figures(tally) for tally in tallies]


def data_of(rules, fen=None, games=20, nodes=100, **settings):
    return report_data(played(Playtest(rules_for(rules), fen, games, nodes, **settings)), "en")


def started(*arguments):
    return subprocess.Popen(
        [sys.executable, "-m", "veldheer", "balance", *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | {"LANGUAGE": "en"},
        process_group=0,
    )


@pytest.mark.slow
def test_a_side_without_its_queen_is_losing():
    data = data_of("chess", NO_WHITE_QUEEN, nodes=400)
    assert data["black_wins"] >= 17
    assert data["verdict"]["headline"] == "One-sided: White is losing"
    assert data["verdict"]["favours"] == "black"
    assert data["first_player_score"]["high"] < 0.4
    assert data["different_games"] == {"count": 20, "among": 20}
    assert data["forced_win"] is None


def test_a_first_turn_win_is_broken_and_every_game_takes_it():
    data = data_of("chess", MATE_IN_ONE, nodes=1)
    assert (data["white_wins"], data["lengths"]) == (20, {1: 20})
    assert data["verdict"]["code"] == "broken"
    assert data["verdict"]["reason"] == "White wins on the first turn: 4.\u00a0Qxf7#"
    assert (data["forced_win"]["proved"], data["forced_win"]["moves"]) == (True, ["h5f7"])


def test_a_game_without_captures_is_drawn_and_never_called_balanced(capsys):
    columns = played(Playtest(veldheer.load_rules(PACIFISTS), None, 20, 20))
    data = report_data(columns, "en")
    assert (data["draws"], data["unfinished"], data["verdict"]["code"]) == (20, 0, "drawn")
    assert data["rules"]["capture"]["per_game"]["value"] == 0
    print_summary(columns, "en")
    page = report_page(columns, "en").partition("</style>")[2]
    assert "balanced" not in f"{capsys.readouterr().out}{page}{data}".lower()


def test_a_game_with_drops_gets_their_count_and_map():
    fen = "4k4/9/9/9/9/9/9/9/4K4[RGSPrgsp] w - - 0 1"
    columns = played(Playtest(rules_for("shogi"), fen, 2, 50, max_turns=30))
    data = report_data(columns, "en")
    assert " ".join(data["rules"]) == "capture check promotion declined_promotion drop declaration"
    assert (
        sum(data["cells"]["drops"].values()) == 2 * data["rules"]["drop"]["per_game"]["value"] > 0
    )
    assert "+P" in data["piece_values"]
    assert "Waar stukken worden ingezet" in report_page(columns, "nl")


def test_unequal_sides_get_their_own_number_of_choices():
    fen = "4k3/8/8/8/8/8/8/K7 b - - 0 1"
    columns = played(Playtest(rules_for("one-against-all"), fen, 1, 1, max_turns=1))
    assert list(map(columns[0].choices_of, (True, False))) == [None, 25]
    tally = Tally(columns[0].playtest)
    for choices in ([25, 3, 21], [26, 5]):
        tally.add(columns[0].sample_games()[0]._replace(choices=choices))
    assert "4.0 for White and 24.0 for Black" in report_page([Figures(tally)], "en")


def test_unfinished_games_are_counted_apart():
    data = data_of("lines", games=10, nodes=20, max_turns=4)
    assert (data["draws"], data["unfinished"], data["verdict"]["code"]) == (0, 10, "endless")
    assert data["choices_by_turn"][0] == len(veldheer.Board(game="lines").legal_moves)
    assert {value["value"] for value in data["piece_values"].values()} == {None}


@pytest.mark.parametrize(
    ("first_wins", "draws", "second_wins", "code"),
    [
        (160, 90, 150, "balanced"),
        (8, 4, 8, "unclear"),
        (0, 2, 0, "unclear"),
        (190, 90, 120, "advantage"),
        (60, 40, 300, "one_sided"),
        (40, 320, 40, "drawish"),
        (2, 396, 2, "drawn"),
    ],
)
def test_verdicts(first_wins, draws, second_wins, code):
    assert verdict_for((first_wins, draws, second_wins), (32, 16, 32)).code == code


@pytest.mark.parametrize(
    ("stronger", "code"),
    [
        ((36, 12, 32), "balanced"),
        ((52, 8, 20), "unclear"),
        ((26, 10, 44), "unclear"),
        # Within 40% to 60%, but so many draws that the lead is no chance.
        ((14, 65, 1), "unclear"),
        # Stopped before the check was done.
        ((20, 10, 20), "unclear"),
        ((0, 0, 0), "unclear"),
    ],
)
def test_balanced_needs_stronger_play_to_agree(stronger, code):
    assert verdict_for((160, 90, 150), stronger).code == code


@pytest.mark.parametrize(
    ("results", "code"),
    [((160, 90, 150), "unclear"), ((300, 40, 60), "unclear"), ((40, 320, 40), "drawish")],
)
def test_a_quick_playtest_gives_no_verdict_of_fairness(results, code):
    verdict = verdict_for(results, (0, 0, 0), is_quick=True)
    assert (verdict.code, verdict.favours) == (code, None)


def verdict_for(even, stronger, **settings):
    """Each is the first player's wins, the draws and the second player's wins."""

    def counted(counts):
        return +Counter(dict(zip(("1-0", "1/2-1/2", "0-1"), counts, strict=True)))

    tally = Tally(Playtest(rules_for("chess"), None, 400, 1, **settings))
    game = played_once()[0].sample_games()[0]
    for number, result in enumerate(counted(even).elements()):
        tally.add(game._replace(number=number, result=result))
    tally.strong_results = counted(stronger)
    return verdict_of(Figures(tally))


@cache
def played_once():
    return played(Playtest(rules_for("chess"), MATE_IN_ONE, 1, 1))


def test_the_tally_stops_growing(monkeypatch):
    monkeypatch.setattr("veldheer.lab.playtest.tally.KEPT_GAMES", 100)
    [figures] = played_once()
    tally, game, sizes = Tally(figures.playtest), figures.sample_games()[0], []
    for number in range(3000):
        tally.add(game._replace(number=number, record=game.record._replace(fen=str(number))))
        if number in (300, 2999):
            sizes.append(len(pickle.dumps(tally)))
    assert sizes[1] < sizes[0] + 50


@pytest.mark.slow
def test_a_comparison_is_fair_and_keeps_names_as_text(capsys):
    name = "<script>alert(1)</script> [red]{x}"
    text = loaded_game(rules_for("smess8")).source.text.replace("bare_king = true", "")
    text = re.sub('(en|nl) = "(Smess.variant|star|de ster|Green|Groen)"', rf'\1 = "{name}"', text)
    own = Playtest(rules_from_text("own.toml", text), None, 4, 20, max_turns=30)
    builtin = replace(own, rules=rules_for("lines"))
    assert played(builtin)[0].playtest.evaluation == "trained"
    columns = played(own, builtin)
    data = report_data(columns, "en")
    assert data["evaluation"] == data["against"]["evaluation"] == "derived"
    gain = data["against"]["choices"]["value"] - data["choices"]["value"]
    assert data["differences"]["choices"]["value"] == pytest.approx(gain, abs=0.001)
    page = report_page(columns, "nl")
    assert "<script" not in page
    assert "&lt;script&gt;alert(1)&lt;/script&gt; [red]{x} en Lijnenschaak" in page
    assert not re.search(r'(src|href)="(?!#|data:)', page)
    print_summary(columns, "en")
    assert "[red]{x}" in capsys.readouterr().out


def test_an_unchanged_copy_plays_as_its_original():
    original = Playtest(rules_for("smess8"), None, 2, 20, max_turns=20)
    copy = rules_from_text("copy.toml", loaded_game(original.rules).source.text)
    data = report_data(played(replace(original, rules=copy), original), "en")
    assert {change["value"] for change in data.pop("differences").values()} == {0}
    assert data.pop("against") == data


def test_a_comparison_says_which_of_two_namesakes_is_which():
    [builtin] = played_once()
    text = loaded_game(builtin.playtest.rules).source.text.replace('"Chess"', '"Mine"')
    [own] = played(replace(builtin.playtest, rules=rules_from_text("own.toml", text)))

    def names(*columns):
        return [name.render("nl") for name in names_of(columns)]

    assert names(own, builtin) == ["Schaken (eigen regels)", "Schaken (ingebouwd)"]
    assert names(builtin, own) == ["Schaken (ingebouwd)", "Schaken (eigen regels)"]
    assert names(own, own) == ["Schaken (A)", "Schaken (B)"]


@pytest.mark.slow
def test_one_worker_or_two_give_the_same_report(tmp_path):
    def report(count, seed=5):
        page = tmp_path / "report.html"
        options = ["--games", 12, "--nodes", 100, "--max-turns", 60, "--seed", seed]
        with started("diamonds", *options, "--workers", count, "--json", "--html", page) as run:
            return json.loads(finish(run)[0]), page.read_text(encoding="utf-8")

    data, page = report(1)
    assert (data, page) == report(2)
    assert sum(data[key] for key in ("white_wins", "black_wins", "draws", "unfinished")) == 12
    assert data["complete"]
    other = data_of("diamonds", games=1, max_turns=60, seed=6)
    assert other["sample_games"][0]["moves"] not in [game["moves"] for game in data["sample_games"]]


@pytest.mark.slow
def test_ctrl_c_ends_it_and_leaves_no_draft(tmp_path):
    with started("smess8", "--games", 10**6, "--workers", 1, "--html", tmp_path / "x.html") as run:
        assert run.stderr.readline() == "0/1000400\n"
        os.killpg(run.pid, signal.SIGINT)
        finish(run, 130)
    assert not list(tmp_path.glob(".*"))


@pytest.mark.parametrize(
    ("arguments", "status", "complaint"),
    [
        (["chess", "--fen", "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"], 1, "over before it starts"),
        (["chess", "--against", "absent"], 1, "there is no game"),
        (["chess", "--html", "/absent/report.html"], 1, "cannot be written"),
        (["chess", "--games", "0"], 2, "--games"),
    ],
)
def test_refusals(arguments, status, complaint):
    result = CliRunner().invoke(app, ["--language", "en", "balance", *arguments])
    assert (result.exit_code, result.stdout) == (status, "")
    assert complaint in result.stderr
