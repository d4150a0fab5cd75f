"""Which weights a definition gets: those of what it means, however it is written."""

import asyncio
import shutil
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

from support.paths import TESTS
from support.shipped import OLD_REVISIONS, TRAINED
from veldheer import Board, Engine, Limit, VeldheerError, WeightsWarning
from veldheer.board.board import position_of
from veldheer.board.games import loaded_game, rules_for, rules_from_text
from veldheer.core.evaluation.evaluate import Evaluator
from veldheer.engine import knowledge
from veldheer.engine.weights import read_weights
from veldheer.lab.match.players.own import EnginePlayer
from veldheer.lab.match.players.spec import parse_player
from veldheer.lab.training.model import Model
from veldheer.play.workers.engine_threads import EngineThreads
from veldheer.rules import pieces
from veldheer.rules.registry import PARTS

STORED = TESTS / "stored"
HEXAGON = (STORED / "first" / "hexagon.toml").read_text(encoding="utf-8")
FIRST_WEIGHTS = STORED / "first" / "own.weights"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(knowledge, "data_folder", lambda: tmp_path / "veldheer")
    (tmp_path / "veldheer" / "weights").mkdir(parents=True)
    return tmp_path / "veldheer" / "weights"


def text_of(game):
    return loaded_game(rules_for(game)).source.text


def own(text, old="", new=""):
    assert old in text
    return rules_from_text("own.toml", text.replace(old, new, 1))


def with_pieces_reversed(text):
    head, *tables = text.split("\n[")
    kinds = [table for table in tables if table.startswith("pieces.")]
    return "\n[".join([head, *(table for table in tables if table not in kinds), *kinds[::-1]])


def scores(rules, weights):
    """At each step of a random game, which is the same however the rules are written."""
    evaluator = Evaluator(*knowledge.knowledge_of(rules, weights))
    board, dice, found = Board(game=rules), Random(1), []
    while len(found) < 200 and (steps := sorted(board.legal_steps)):
        found.append(evaluator.score(position_of(board)))
        board.push_step(dice.choice(steps))
    return found


@pytest.mark.slow
@pytest.mark.parametrize("game", TRAINED)
@pytest.mark.parametrize(
    "respell",
    [
        lambda text: textwrap.indent(text, "    "),
        lambda text: f"# Mine.\n{text}".replace("\n", "\r\n").replace('id = "', 'id = "my-'),
        with_pieces_reversed,
    ],
)
def test_a_game_that_is_written_otherwise_is_judged_the_same(game, respell):
    assert scores(own(respell(text_of(game))), "trained") == scores(rules_for(game), "trained")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[ending]", '[ending]\nfifty_moves = true\nbare_king = false\nno_moves = "draw"'),
        ('{ directions = "all" }', '{ directions = ["diagonal", "orthogonal"], distance = 1 }'),
        ("leap = [2, 1]", "leap = [1, 2]"),
        ('to = ["Q", "R"', 'to = ["R", "Q"'),
        ("[ending]", '[zones.idle]\nwhite = ["a1"]\nblack = []\n[ending]'),
        ("RNBQKBNR w KQkq", "RNB1KBNR b KQ"),
    ],
)
def test_defaults_synonyms_and_the_start_keep_the_weights(old, new):
    path = knowledge.weights_path(own(text_of("chess"), old, new), "trained")
    assert path.name == "chess.weights"


@pytest.mark.parametrize(
    ("game", "old", "new"),
    [
        ("chess", "leap = [2, 1]", "leap = [3, 1]"),
        ("chess", "en_passant = true", ""),
        ("chess", "resets_clock = true", ""),
        ("chess", 'to = ["Q", ', "to = ["),
        ("chess", 'king = "c"', 'king = "b"'),
        ("chess", "[ending]", '[ending]\nno_moves = "loss"'),
        ("chess", "[ending]", "[ending]\nfifty_moves = false"),
        ("chess", "at_most = 1", "at_most = 2"),
        ("chess", '["P", "N"] }', '["P"] }'),
        ("shogi", 'one_per_file = ["P"]', 'one_per_file = ["L"]'),
        ("shogi", "repetition = 4", "repetition = 3"),
        ("counters", "[reserve.return]", "[reserve.return]\nonce = true"),
    ],
)
def test_any_change_of_a_rule_detaches_them(game, old, new):
    changed = own(text_of(game), old, new)
    assert knowledge.weights_path(changed, "auto") is None
    with pytest.raises(VeldheerError, match=f"trained when {game} had other rules"):
        knowledge.knowledge_of(changed, knowledge.shipped_weights_path(rules_for(game)))


def test_a_new_rule_is_not_forgotten_in_the_digest():
    """When this fails, state the new field in the digest's facts, unless it is only a look."""
    assert len(pieces.Kind._fields) == 29
    own_facts = {part.name(): len(part.keys) for part in PARTS if "facts" in vars(part)}
    assert own_facts == {
        **{"king": 2, "bare_king": 2, "no_moves": 1, "insufficient_material": 1, "repetition": 2},
        **{"fifty_moves": 1, "perpetual_check": 1, "declaration": 4, "shuffle": 2, "castling": 8},
        **{"rotation": 4, "return": 4, "put_back": 3, "give_back": 2, "drop": 10},
        **{"giving_check": 1, "mate": 1, "kingless": 1, "checks": 1, "kings_may_face": 1},
        **{"goal": 5, "move_limit": 1, "draws_go_to": 1, "compulsory": 1},
    }


def test_training_can_go_on_from_weights_with_the_pieces_in_another_order():
    for game in ("diamonds", "lines"):
        rules = own(with_pieces_reversed(text_of(game)))
        weights = knowledge.weights_for(rules, knowledge.weights_path(rules, "trained"))
        model = Model(rules, weights.width, 1)
        model.load(weights)
        kept = {name: numbers for name, numbers in weights.arrays.items() if numbers}
        assert model.arrays().items() >= kept.items()


@pytest.mark.parametrize("path", [FIRST_WEIGHTS, *sorted(STORED.glob("*-weights/hexagon.weights"))])
def test_stored_weights_attach_also_after_indenting(path):
    indented = own(textwrap.indent(HEXAGON, "  "))
    assert scores(indented, path) == scores(own(HEXAGON), path) != scores(indented, "derived")


def test_old_weights_for_a_built_in_game_fit_any_copy_of_it(tmp_path):
    rules, path = rules_for("smess8"), tmp_path / "old.weights"
    weights = read_weights(knowledge.shipped_weights_path(rules))
    path.write_bytes(weights._replace(games={"f28f3cdbf9b51445ab5db83c": "smess8"}).encode())
    assert scores(own(with_pieces_reversed(text_of("smess8"))), path) == scores(rules, "trained")


@pytest.mark.parametrize("name", OLD_REVISIONS)
def test_the_shipped_weights_serve_an_old_revision(name):
    rules = rules_for(name)
    assert knowledge.weights_path(rules, "auto").name == f"{rules.id}.weights"
    assert scores(rules, "auto") == scores(rules, "trained") != scores(rules, "derived")


@pytest.mark.parametrize("key", ["f28f3cdbf9b51445ab5db83c", None])
def test_own_weights_for_an_old_revision_serve_it_and_the_newest(key, tmp_path):
    old, path = rules_for("smess8@1"), tmp_path / "mine.weights"
    weights = read_weights(knowledge.shipped_weights_path(old))
    path.write_bytes(weights._replace(games={key or knowledge.digest_of(old): "smess8"}).encode())
    for rules in (old, rules_for("smess8")):
        assert scores(rules, path) == scores(rules, "trained")


@pytest.mark.parametrize(
    ("change", "file"),
    [("", "chess.weights"), ('pieces.Q = { stock = "amazon" }', None)],
)
def test_a_short_definition_gets_its_bases_weights_unless_a_rule_differs(change, file):
    rules = own(f'format = 1\nid = "mine"\nname.en = "Mine"\nbased_on = "chess"\n{change}\n')
    path = knowledge.weights_path(rules, "auto")
    assert (path and path.name) == file


def test_a_file_under_its_old_name_is_found_and_then_outlasts_any_spelling(folder):
    old = Path(shutil.copy(FIRST_WEIGHTS, folder / "17981c455b2a9007e0cdac19.weights"))
    expected = scores(own(HEXAGON), FIRST_WEIGHTS)
    assert scores(own(textwrap.indent(HEXAGON, "\t")), "trained") == expected
    assert scores(own(with_pieces_reversed(HEXAGON)), "trained") == expected
    assert old.read_bytes() == FIRST_WEIGHTS.read_bytes()


def test_own_weights_for_a_start_go_before_those_for_another():
    odds, usual = own(text_of("chess"), "RNBQK", "RNB1K"), own(text_of("chess"))
    shipped = knowledge.shipped_weights_path(usual)
    assert not knowledge.is_trained_for(odds)
    for rules in (odds, usual):
        shutil.copy(shipped, knowledge.own_weights_path(rules))
    assert knowledge.is_trained_for(odds)
    assert knowledge.weights_path(odds, "auto") == knowledge.own_weights_path(odds)
    assert knowledge.weights_path(usual, "auto") == shipped


def test_own_weights_serve_another_start():
    path = knowledge.own_weights_path(own(HEXAGON))
    shutil.copy(STORED / "bound-weights" / "hexagon.weights", path)
    other = own(HEXAGON, "1PP1", "1P2")
    assert knowledge.weights_path(other, "trained") == path != knowledge.own_weights_path(other)
    assert knowledge.knowledge_of(other, "trained").network is not None


def test_asking_for_trained_weights_that_do_not_exist_is_an_error():
    rules = own(HEXAGON)
    assert scores(rules, "auto") == scores(rules, "derived")
    with pytest.raises(VeldheerError, match="hexagon has no trained weights"):
        Engine(weights="trained").play(Board(game=rules), Limit(nodes=10))
    with pytest.raises(VeldheerError, match="hexagon has no trained weights"):
        EnginePlayer(parse_player("veldheer:weights=trained")).new_game(rules, 1)


@pytest.fixture
def damaged():
    rules = own(HEXAGON)
    knowledge.own_weights_path(rules).write_bytes(FIRST_WEIGHTS.read_bytes()[:-9])
    return rules


def test_a_damaged_file_is_a_warning_unless_it_was_asked_for(damaged):
    with pytest.warns(WeightsWarning, match=r"\.weights: .*damaged.*derived values"):
        assert scores(damaged, "auto") == scores(damaged, "derived")
    with pytest.raises(VeldheerError, match="damaged"):
        scores(damaged, "trained")
    assert not knowledge.is_trained_for(damaged)


def test_the_web_app_logs_a_damaged_file_and_plays_on(damaged, caplog):
    board, threads = Board(game=damaged), EngineThreads()
    turn = threads.play(board, Limit(nodes=50), level=10, seed=1)
    # Playwright may have an event loop running on this thread.
    with ThreadPoolExecutor(1) as other_thread:
        assert other_thread.submit(asyncio.run, turn).result().move in board.legal_moves
    threads.close()
    assert [record.getMessage() for record in caplog.records] == ["unusable_weights"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="sets the data folder as Linux does")
@pytest.mark.parametrize(
    ("command", "typed", "answer"),
    [
        (["uci"], "isready\ngo nodes 50\n", "info string"),
        (["bench", "--depth", "1"], "", "veldheer: "),
        (["match", "veldheer", "veldheer", "--games=2", "--nodes=20", "--game"], "", "veldheer: "),
    ],
)
def test_a_command_reports_a_damaged_file_once(
    command, typed, answer, damaged, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    command = [sys.executable, "-m", "veldheer", *command, STORED / "first" / "hexagon.toml"]
    done = subprocess.run(command, input=typed, capture_output=True, text=True, check=True)
    (report,) = [line for line in (done.stdout + done.stderr).splitlines() if "damaged" in line]
    assert report.startswith(answer)
