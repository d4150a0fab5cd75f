import subprocess
import sys
from itertools import islice

import numpy as np
import pytest

from support.teaching import SENSIBLE, rules_of, thread_pool, weights_like
from veldheer import Board, load_rules
from veldheer.board.games import loaded_game, rules_for
from veldheer.core.evaluation.network import BY_ADVANCE, BY_PIECES
from veldheer.engine import knowledge
from veldheer.engine.weights import read_weights
from veldheer.errors import VeldheerError
from veldheer.lab.training import fitting, rounds, selfplay
from veldheer.lab.training.borrowing import borrow_lanes
from veldheer.lab.training.checks import differs_only_in_start, starting_weights
from veldheer.lab.training.folder import claim_folder
from veldheer.lab.training.model import Model
from veldheer.lab.training.rounds import Plan, Training, fit_round
from veldheer.lab.training.samples import (
    COLOR,
    OUTLOOK,
    PIECE_COUNT,
    RESULT,
    SEARCHED,
    WHOLE_POINT,
    Store,
    mapped_samples,
    sample_length,
)
from veldheer.lab.training.selfplay import Batch, play_batch
from veldheer.lab.training.stages import course_by_pieces, course_of
from veldheer.lab.training.symmetry import views_of

pytestmark = pytest.mark.usefixtures("data_folder")

SMALL = ["--games", "16", "--nodes", "20"]


def train(*arguments):
    command = [sys.executable, "-m", "veldheer", "--language", "en", "train", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def samples_of(game, games):
    rules = Board(game=game).rules
    samples = play_batch(Batch(rules, None, 20, "seed", games))
    return rules, np.array(samples, np.uint16).reshape(-1, sample_length(rules))


@pytest.mark.slow
def test_the_same_seed_gives_the_same_weights_resumed_or_not_and_with_any_workers(tmp_path):
    def weights(folder, *options):
        output = tmp_path / f"{folder}.weights"
        done = train(
            "diamonds", *SMALL, "--folder", tmp_path / folder, "--output", output, *options
        )
        assert done.returncode == 0, done.stderr
        return output.read_bytes(), done.stderr

    at_once, _ = weights("a", "--rounds", 2, "--workers", 2)
    weights("b", "--rounds", 1, "--workers", 1)
    resumed, progress = weights("b", "--rounds", 2, "--workers", 1)
    assert resumed == at_once
    assert "Round 1: done before." in progress
    assert read_weights(tmp_path / "b.weights").commands == [
        "veldheer train diamonds --games 16 --nodes 20 --width 64 --seed 1 --rounds 2"
    ]
    refused = train("diamonds", *SMALL, "--folder", tmp_path / "b", "--seed", 2)
    assert (refused.returncode, "another --folder" in refused.stderr) == (1, True)


def test_a_round_that_was_interrupted_plays_only_its_missing_games(tmp_path, monkeypatch):
    """The last games finish first, as they may with several workers."""
    plan, played = Plan(rules_of(SENSIBLE), 1, 64, 20, 64, 1, None), []

    def weights(folder):
        with thread_pool() as pool:
            [finished] = Training(plan, tmp_path / folder, lambda *_: None).rounds(pool)
        return finished.weights

    def backwards(_pool, play, tasks):
        for task in reversed(tasks):
            played.append(task)
            yield play(task)
            if len(played) == 2:
                raise KeyboardInterrupt

    monkeypatch.setattr(rounds, "_BATCH_GAMES", 2)
    at_once = weights("a")
    monkeypatch.setattr(rounds, "as_finished", backwards)
    with pytest.raises(KeyboardInterrupt):
        weights("b")
    assert weights("b") == at_once
    assert len(played) == 4
    assert not list(tmp_path.glob("*/*.part"))


def test_a_folder_tells_apart_two_starting_networks_with_the_same_lanes(tmp_path):
    start = weights_like(SENSIBLE)
    other = start._replace(arrays=start.arrays | {"linear": start.arrays["linear"][::-1]})
    plan = Plan(rules_of(SENSIBLE), 1, 16, 20, 64, 1, start)
    claim_folder(tmp_path, plan)
    claim_folder(tmp_path, plan._replace(start=start._replace(commands=[])))
    with pytest.raises(VeldheerError, match="another --folder"):
        claim_folder(tmp_path, plan._replace(start=other))


@pytest.mark.slow
def test_the_engine_finds_the_weights_of_a_designers_game(request):
    path = request.config.rootpath / "tests" / "games" / "hexagon.toml"
    rules = load_rules(path)
    assert knowledge.knowledge_of(rules, "auto").network is None
    assert train(path, *SMALL, "--rounds", 1, "--workers", 1).returncode == 0
    assert knowledge.knowledge_of(rules, "trained").network is not None


@pytest.mark.slow
def test_repeating_a_finished_run_keeps_what_was_learned_since(request):
    path = request.config.rootpath / "tests" / "games" / "hexagon.toml"
    first = [path, *SMALL, "--rounds", 1, "--workers", 1]
    assert train(*first).returncode == train(*first, "--from", "trained").returncode == 0
    assert "stays as it is" in train(*first).stderr
    assert len(read_weights(knowledge.own_weights_path(load_rules(path))).commands) == 2


def test_a_file_that_holds_no_weights_is_never_overwritten(tmp_path):
    (tmp_path / "club").write_text("1. e4 *")
    refused = train("lines", "--output", tmp_path / "club")
    assert (refused.returncode, "holds no weights" in refused.stderr) == (1, True)
    assert (tmp_path / "club").read_text() == "1. e4 *"


@pytest.mark.slow
def test_weights_are_not_written_to_the_terminal():
    refused = train("lines", "--output", "-")
    assert (refused.returncode, "must be a file" in refused.stderr) == (2, True)


def test_starting_from_the_derived_values_is_starting_anew():
    assert starting_weights(rules_for("lines"), "derived", None) is None


@pytest.mark.slow
def test_only_a_game_with_the_same_board_and_pieces_may_share_weights():
    refused = train("chess", "--also", "smess8")
    assert (refused.returncode, "other pieces than chess" in refused.stderr) == (1, True)


@pytest.mark.slow
def test_a_game_whose_pieces_return_once_shares_no_weights_with_the_usual_one(tmp_path):
    text = loaded_game(Board(game="counters").rules).source.text
    path = tmp_path / "once.toml"
    path.write_text(text.replace("[reserve.return]", "[reserve.return]\nonce = true"), "utf-8")
    refused = train(path, "--also", "counters")
    assert (refused.returncode, "cannot share weights" in refused.stderr) == (1, True)


@pytest.mark.slow
def test_there_must_be_weights_to_start_from(request):
    refused = train(request.config.rootpath / "tests/games/hexagon.toml", "--from", "trained")
    assert (refused.returncode, "no weights yet" in refused.stderr) == (1, True)


@pytest.mark.slow
def test_training_goes_on_from_shipped_weights_and_shares_them(tmp_path):
    done = train("chess", *SMALL, "--rounds", 1, "--from", "trained", "--also", "chess960")
    assert done.returncode == 0, done.stderr
    weights = read_weights(knowledge.own_weights_path(Board(game="chess960").rules))
    assert sorted(weights.games.values()) == ["chess", "chess960"]
    assert "--from" in weights.commands[-1]
    assert "--from" not in weights.commands[0]


def shipped(game):
    rules = rules_for(game)
    return knowledge.weights_for(rules, knowledge.shipped_weights_path(rules))


@pytest.mark.parametrize("adds_terms", [False, True])
def test_a_network_that_gets_more_lanes_or_the_terms_judges_as_before(adds_terms, request):
    stored = request.config.rootpath / "tests/stored/first"
    rules, samples = samples_of(load_rules(stored / "hexagon.toml"), 3)
    weights = knowledge.weights_for(rules, stored / "own.weights")
    narrow, wide = Model(rules, weights.width, 1), Model(rules, weights.width + 64, 2)
    narrow.load(weights)
    wide.load(weights, adds_terms)
    samples = narrow.by_stage(samples)
    assert wide.forward(samples).logits == pytest.approx(narrow.forward(samples).logits, abs=1e-4)
    assert bool(wide.arrays()["terms"]) == adds_terms


@pytest.mark.parametrize("game", ["chess", "crazyhouse", "horde"])
def test_a_network_that_sheds_the_terms_still_knows_what_the_pieces_are_worth(game):
    rules, samples = samples_of(game, 12)
    model = Model(rules, 64, 1)
    before = model.forward(samples).logits
    model.shed_terms(samples)
    assert not model.arrays()["terms"]
    assert np.square(model.forward(samples).logits - before).mean() < before.var() / 2


@pytest.mark.parametrize(
    ("game", "spare", "keeps_terms", "has_terms"),
    [
        ("diamonds", 0, False, False),
        ("diamonds", 0, True, True),
        ("diamonds", -1, False, True),
        ("shogi", 0, False, True),
    ],
)
def test_enough_positions_make_a_network_shed_the_terms(
    game, spare, keeps_terms, has_terms, monkeypatch
):
    rules, samples = samples_of(game, 4)
    monkeypatch.setattr(rounds, "_HELD_OUT_SHARE", 0)
    monkeypatch.setattr(fitting, "_POSITIONS_TO_RELEARN", len(samples) - spare)
    plan = Plan(rules, 1, 4, 20, 64, 1, None, keeps_terms)
    weights = rounds.fit_round(plan, 1, lambda _: samples, None, lambda _: None).weights
    assert bool(weights.arrays["terms"]) == has_terms
    assert knowledge.knowledge_from(rules, weights).network is not None


def test_a_trained_network_that_sheds_the_terms_gets_its_stages_by_pieces(monkeypatch):
    rules, samples = samples_of("paradise", 2)
    plan = Plan(rules, 1, 2, 20, 64, 1, None)
    start = rounds.fit_round(plan, 1, lambda _: samples, None, lambda _: None).weights
    assert list(start.arrays["measure"]) == [BY_ADVANCE]
    monkeypatch.setattr(fitting, "_POSITIONS_TO_RELEARN", 1)
    shed = rounds.fit_round(plan._replace(start=start), 1, lambda _: samples, start, lambda _: None)
    assert list(shed.weights.arrays["stages"]) == course_by_pieces(samples).stages().table.tolist()


@pytest.mark.slow
def test_training_widens_a_network_and_never_narrows_it(tmp_path):
    width = shipped("counters").width
    going_on = ["counters", *SMALL, "--rounds", 2, "--from", "trained", "-o", tmp_path / "w"]
    assert train(*going_on, "--width", width + 64).returncode == 0
    assert read_weights(tmp_path / "w").width == width + 64
    refused = train("counters", "--from", tmp_path / "w", "--width", width)
    assert (refused.returncode, "cannot get narrower" in refused.stderr) == (1, True)


def test_another_start_of_the_same_rules_gets_its_share_of_the_games():
    new, old = rules_for("smess8"), rules_for("smess8@1")
    assert differs_only_in_start(new, old)
    assert not differs_only_in_start(rules_for("chess"), rules_for("kingofthehill"))
    plan = Plan(new, 1, 30, 20, 64, 1, None, other_starts=(old,))
    assert [batch.rules for batch in plan.batches(1, 30, 10, None)] == [new, old, new]


def test_labels_are_for_the_side_to_move():
    _, samples = samples_of("counters@1", 40)
    for color in (0, 1):
        own = samples[samples[:, COLOR] == color].astype(float)
        assert np.corrcoef(own[:, SEARCHED], own[:, RESULT])[0, 1] > 0.2
        assert np.corrcoef(own[:, OUTLOOK], own[:, RESULT])[0, 1] > 0.5


@pytest.mark.parametrize(
    ("score", "turns", "result"), [(1000, 6, 0xFFFF), (-1000, 6, 0), (12, 80, 0x8000)]
)
def test_self_play_ends_when_the_scores_agree(score, turns, result, monkeypatch):
    def play_best(game):
        game._scores.append(score)
        game._samples.append([[0]])

    monkeypatch.setattr(selfplay._Game, "_play_best", play_best)
    monkeypatch.setattr(selfplay, "_PLAYED_OUT_SHARE", 0)
    monkeypatch.setattr(selfplay, "_LATE_RANDOM_SHARE", 0)
    assert samples_of("chess", 1)[1][:, RESULT].tolist() == [result] * turns


def test_the_gradients_are_the_slopes_of_the_logits():
    rules, samples = samples_of("lines", 2)
    model = Model(rules, 64, 1)
    samples = model.by_stage(samples)
    errors = np.random.default_rng(1).normal(size=len(samples)).astype(np.float32)
    gradients = model.backward(model.forward(samples), errors)
    for name, values in model.parameters.items():
        place = np.unravel_index(np.abs(gradients[name]).argmax(), values.shape)
        totals = []
        for nudge in (1e-3, -2e-3):
            values[place] += nudge
            totals.append(float(model.forward(samples).logits.astype(float) @ errors))
        values[place] += 1e-3
        assert (totals[0] - totals[1]) / 2e-3 == pytest.approx(gradients[name][place], rel=0.02)


def test_the_result_counts_for_more_late_in_a_game():
    samples = np.zeros((100, sample_length(Board().rules)), np.uint16)
    samples[:, RESULT], samples[:, PIECE_COUNT] = WHOLE_POINT, range(100, 0, -1)
    shares = fitting.targets(samples, course_of(samples))
    assert shares[[0, 50, 99]] == pytest.approx([0.05, 0.13, 0.64], abs=0.01)


@pytest.mark.parametrize(
    ("game", "measure"), [("chess", BY_PIECES), ("shogi", BY_PIECES), ("paradise", BY_ADVANCE)]
)
def test_the_stages_share_the_samples_by_what_changes_in_the_game(game, measure):
    samples = samples_of(game, 12)[1]
    stages = course_of(samples).stages()
    assert stages.measure == measure
    assert np.bincount(stages.of(samples), minlength=4).min() > len(samples) / 12


def test_an_epoch_has_each_sample_of_every_file_once(tmp_path, monkeypatch):
    monkeypatch.setattr("veldheer.lab.training.samples._BLOCKS_A_POOL", 5)
    numbers = np.arange(1000, dtype="<u2")
    for name, part in zip("abc", np.split(numbers, [333, 333]), strict=True):
        (tmp_path / name).write_bytes(part.repeat(3).tobytes())
    store = Store([mapped_samples(tmp_path / name, 3) for name in "abcd"])
    seen = np.concatenate(list(islice(store.batches(50, np.random.default_rng(1)), 60)))[:, 0]
    assert seen[:1000].tolist() != sorted(seen[:1000]) == numbers.tolist()


def test_a_new_networks_lanes_say_next_to_nothing():
    rules, samples = samples_of("capablanca", 3)
    model = Model(rules, 64, 1)
    whole = model.forward(samples).logits
    model.parameters["outputs"][:] = 0
    assert np.corrcoef(whole, model.forward(samples).logits)[0, 1] > 0.99


@pytest.mark.parametrize(
    ("game", "borrows"),
    [("kingofthehill", True), ("almost", True), ("antichess", False), ("gardner", False)],
)
def test_a_network_borrows_its_bases_lanes_on_the_same_board_and_with_the_same_aim(game, borrows):
    model, untouched = Model(rules_for(game), 64, 1), Model(rules_for(game), 64, 1)
    assert borrow_lanes(model, rules_for(game)) == 64 * borrows
    assert (model.arrays() != untouched.arrays()) == borrows


@pytest.mark.slow
def test_fitting_learns_what_the_derived_values_do_not_know():
    """Here, that the side to move always wins."""
    rules, samples = samples_of("chess", 60)
    samples[:, [SEARCHED, OUTLOOK, RESULT]] = 0xFFFF
    model = Model(rules, 64, 1)
    before = fitting.mean_error(model, samples[:500])
    fitting.fit(
        model, Store([samples[500:]] * 4), model.parameters["weights"][:, :0], 1, lambda _: None
    )
    assert fitting.mean_error(model, samples[:500]) < before / 2


@pytest.mark.slow
def test_a_few_games_hardly_change_a_trained_network():
    rules, samples = samples_of("chess", 60)
    start, judged = shipped("chess"), {}
    plan = Plan(rules, 1, 60, 20, start.width, 1, start)
    fitted = fit_round(plan, 1, lambda _: samples, start, lambda _: None).weights
    for name, weights in (("before", start), ("after", fitted)):
        model = Model(rules, start.width, 1)
        model.load(weights)
        judged[name] = np.concatenate([model.forward(one[None]).logits for one in samples[::20]])
    assert 0 < np.mean(np.abs(judged["after"] - judged["before"])) < 0.1


@pytest.mark.parametrize("game", ["chess", "diamonds", "lines"])
def test_both_sides_and_wings_share_weights_where_the_game_is_symmetric(game):
    views = views_of(loaded_game(Board(game=game).rules).definition)
    assert set(views.rows[0]) == set(views.rows[2])
    assert views.rows[0] != views.rows[1]


def test_a_lopsided_game_shares_no_weights(tmp_path):
    text = loaded_game(Board(game="lines").rules).source.text
    (tmp_path / "hexagon.toml").write_text(text.replace('white = ["a1", "i1"]', 'white = ["b1"]'))
    views = views_of(loaded_game(load_rules(tmp_path / "hexagon.toml")).definition)
    assert views.rows[0] == views.rows[1]
    assert not set(views.rows[0]) & set(views.rows[2])
