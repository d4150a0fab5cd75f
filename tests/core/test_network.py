import json
import random
import zlib
from array import array

import numpy as np
import pytest

import veldheer
from support.generated_games import SHOGI_SEEDS, generated_definition
from support.rulings import ruled
from support.shipped import FEATURED, TRAINED
from veldheer import Board, Engine, Limit
from veldheer.board.board import position_of
from veldheer.board.games import loaded_game, rules_from_text
from veldheer.core.evaluation.evaluate import Evaluator
from veldheer.core.evaluation.features import feature_count
from veldheer.core.evaluation.network import (
    BY_ADVANCE,
    BY_PIECES,
    MEASURE_VALUES,
    SCORE_UNIT,
    use_vectors,
)
from veldheer.engine import knowledge
from veldheer.engine.weights import Weights, games_in, read_weights
from veldheer.lab.training.model import Model
from veldheer.lab.training.samples import sample_length, unlabelled_sample
from veldheer.lab.training.stages import Stages
from veldheer.rules.primitives import NoProgress

GAMES = FEATURED


def random_model(rules, width=64, measure=BY_PIECES):
    model, dice = Model(rules, width, 1), np.random.default_rng(2)
    model.stages = Stages(measure, dice.integers(0, 4, MEASURE_VALUES))
    model.parameters["terms"] *= dice.uniform(0.5, 1, model.parameters["terms"].shape)
    model.parameters["weights"] *= 3
    model.parameters["outputs"][:] = dice.normal(0, 0.2, model.parameters["outputs"].shape)
    model.parameters["biases"][:] = dice.normal(0, 0.2, 4)
    weights = Weights({knowledge.digest_of(rules): rules.id}, [], width, model.arrays())
    model.load(weights)
    return model, weights


def evaluator_for(rules, weights):
    return Evaluator(*knowledge.knowledge_from(rules, weights))


def random_positions(rules, steps=150):
    """Also in mid-turn."""
    board, dice = Board(game=rules), random.Random(3)
    for _ in range(steps):
        if board.is_game_over() or len(board.piece_map()) < 4:
            board.reset()
        yield board
        board.push_step(dice.choice(board.legal_steps))


def has_lone_king(board):
    colors = [piece.color for piece in board.piece_map().values()]
    return min(colors.count(True), colors.count(False)) < 2


@pytest.fixture(scope="module", params=[*GAMES, "once", *range(12), *SHOGI_SEEDS[:3]])
def rules(request):
    if request.param == "once":
        return ruled("counters", once=True, when_both_have=1)
    if request.param in GAMES:
        return Board(game=request.param).rules
    return rules_from_text("own.toml", generated_definition(request.param))


@pytest.mark.slow
def test_the_integer_network_agrees_with_the_model_that_was_trained(rules):
    model, weights = random_model(rules, measure=(BY_PIECES, BY_ADVANCE)[len(rules.id) % 2])
    worths = knowledge.knowledge_from(rules, weights).worths
    evaluator, padding = evaluator_for(rules, weights), feature_count(loaded_game(rules).tables)
    tests = [condition.test for condition in loaded_game(rules).definition.end_conditions]
    clock_limits = [test.half_moves for test in tests if isinstance(test, NoProgress)]
    for board in random_positions(rules):
        if has_lone_king(board):
            continue
        sample = [0, 0, 0, *unlabelled_sample(worths, board)]
        sample += [padding] * (sample_length(rules) - len(sample))
        expected = SCORE_UNIT * model.forward(np.array([sample], np.uint16)).logits[0]
        if clock_limits:
            expected *= (156 + min(max(min(clock_limits) - board.halfmove_clock, 0), 100)) / 256
        assert evaluator.score(position_of(board)) == pytest.approx(expected, abs=3)


def test_updating_from_any_other_position_gives_what_a_fresh_sum_does(rules):
    _, weights = random_model(rules)
    fresh, updated = evaluator_for(rules, weights), evaluator_for(rules, weights)
    positions = [position_of(board.copy()) for board in random_positions(rules)]
    for line in (positions[:120], random.Random(1).sample(positions, 120)):
        assert updated.scores_along(line) == [fresh.score(position) for position in line]


@pytest.mark.parametrize("game", GAMES)
def test_the_portable_code_gives_the_same_search_as_the_vector_code(game):
    def search():
        return Engine().analyse(Board(game=game), Limit(nodes=20_000)).lines

    with_vectors = search()
    try:
        assert not use_vectors(False)
        assert search() == with_vectors
    finally:
        use_vectors(True)


def test_chess_looks_the_same_from_both_sides_and_in_the_mirror():
    rules = Board().rules
    evaluator = evaluator_for(rules, random_model(rules)[1])
    fens = [
        "4k3/pp3p2/2n5/8/3B4/8/P4PP1/6K1 w - - 0 1",
        "6k1/p4pp1/8/3b4/8/2N5/PP3P2/4K3 b - - 0 1",
        "3k4/2p3pp/5n2/8/4B3/8/1PP4P/1K6 w - - 0 1",
    ]
    assert len({evaluator.score(position_of(Board(fen))) for fen in fens}) == 1


@pytest.mark.parametrize("game", TRAINED)
def test_each_game_ships_small_weights_that_name_their_command(game):
    path = knowledge.shipped_weights_path(Board(game=game).rules)
    assert path.stat().st_size < 1_000_000
    weights = read_weights(path)
    assert game in weights.games.values()
    assert weights.commands[0].startswith("veldheer train ")


def changed_chess(old, new):
    text = loaded_game(Board().rules).source.text
    assert old in text
    return rules_from_text("own.toml", text.replace(old, new))


def lines_of(rules, weights):
    return Engine(weights=weights).analyse(Board(game=rules), Limit(nodes=3000)).lines


def test_a_changed_definition_plays_on_derived_values_and_a_renamed_one_keeps_its_weights():
    changed = changed_chess("leap = [2, 1]", "leap = [3, 1]")
    assert lines_of(changed, "auto") == lines_of(changed, "derived")
    renamed = changed_chess('en = "knight"', 'en = "horse"')
    assert lines_of(renamed, "trained") == lines_of(Board().rules, "trained")
    assert lines_of(renamed, "trained") != lines_of(renamed, "derived")


def test_a_value_in_the_definition_replaces_the_derived_one():
    fen = "k7/8/8/2n1r3/3P4/8/8/7K w - - 0 1"
    for value, capture in (("320", "d4e5"), ("2000", "d4c5")):
        board = Board(fen, game=changed_chess("value = 320", f"value = {value}"))
        assert str(Engine(weights="derived").play(board, Limit(depth=2))) == capture


def test_a_network_keeps_the_values_that_it_was_trained_with():
    weights, fen = random_model(Board().rules)[1], "k7/8/8/2n1r3/3P4/8/8/7K w - - 0 1"
    scores = {
        evaluator_for(rules, weights).score(position_of(Board(fen, game=rules)))
        for rules in (Board().rules, changed_chess("value = 320", "value = 2000"))
    }
    assert len(scores) == 1


def with_header(data, **changes):
    mark, header, packed = data.split(b"\n", 2)
    return b"\n".join([mark, json.dumps(json.loads(header) | changes).encode(), packed])


def with_array(weights, name, change):
    numbers = array(weights.arrays[name].typecode, change(list(weights.arrays[name])))
    return weights._replace(arrays=weights.arrays | {name: numbers}).encode()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda w: b"", "not a file of weights"),
        (lambda w: b"1. e4 e5", "not a file of weights"),
        (lambda w: w.encode()[:-9], "damaged"),
        (lambda w: w.encode()[:30], "damaged"),
        (lambda w: w.encode().replace(b"\n", b"\r\n"), "damaged"),
        (lambda w: with_header(w.encode(), format=3), "newer version"),
        (lambda w: with_header(w.encode(), format=float("nan")), "damaged"),
        (lambda w: with_header(w.encode(), format=0), "damaged"),
        (lambda w: w._replace(games={}).encode(), "damaged"),
        (lambda w: w._replace(games=dict.fromkeys(w.games)).encode(), "damaged"),
        (lambda w: w._replace(games={"0": "\x1b[32mlines"}).encode(), "damaged"),
        (lambda w: w._replace(commands="veldheer train").encode(), "damaged"),
        (lambda w: with_header(w.encode(), width=128), "damaged"),
        (lambda w: with_header(w.encode(), width=2**70), "damaged"),
        (lambda w: with_header(w.encode(), sizes=None), "damaged"),
        (lambda w: with_header(w.encode(), games={"0": "lines"}), r"another definition \(lines\)"),
        (lambda w: with_array(w, "rows", lambda rows: [60000, *rows[1:]]), "damaged"),
        (lambda w: with_array(w, "rows", lambda rows: rows[1:]), "damaged"),
        (lambda w: with_array(w, "terms", lambda terms: terms[1:]), "damaged"),
        (lambda w: with_array(w, "terms", lambda terms: []), "damaged"),
        (lambda w: with_array(w, "measure", lambda measure: [7]), "damaged"),
        (lambda w: with_array(w, "measure", lambda measure: [0, 1]), "damaged"),
        (lambda w: with_array(w, "values", lambda values: []), "damaged"),
        (lambda w: with_array(w, "values", lambda values: values[1:]), "damaged"),
        (lambda w: with_array(w, "values", lambda values: [-1, *values[1:]]), "damaged"),
        (lambda w: with_array(w, "stages", lambda stages: [4] * len(stages)), "damaged"),
        (lambda w: with_array(w, "outputs", lambda outputs: [128] * len(outputs)), "damaged"),
        (
            lambda w: b"\n".join([*w.encode().split(b"\n")[:2], zlib.compress(bytes(10**8), 1)]),
            "damaged",
        ),
    ],
)
def test_faulty_weights_are_refused_with_the_file_and_the_cause(spoil, cause, tmp_path):
    path = tmp_path / "own.weights"
    path.write_bytes(spoil(random_model(Board().rules)[1]))
    with pytest.raises(veldheer.VeldheerError, match=f"own.weights: .*{cause}"):
        Engine(weights=path).play(Board(), Limit(nodes=10))


def test_a_shipped_file_that_was_cut_short_is_refused_by_name(tmp_path):
    path = tmp_path / "chess.weights"
    path.write_bytes(knowledge.shipped_weights_path(Board().rules).read_bytes()[:40])
    with pytest.raises(veldheer.VeldheerError, match=r"chess\.weights: .*damaged"):
        games_in(path)


def test_shipped_weights_are_unpacked_once():
    first, second = (knowledge.knowledge_of(Board().rules, "trained") for _ in range(2))
    assert first.network is second.network is not None


@pytest.mark.parametrize("is_named", [False, True])
def test_a_new_engine_plays_with_weights_that_were_trained_again(is_named, tmp_path, monkeypatch):
    monkeypatch.setattr(knowledge, "data_folder", lambda: tmp_path)
    rules = changed_chess("leap = [2, 1]", "leap = [3, 1]")
    path, weights = knowledge.own_weights_path(rules), random_model(rules)[1]
    path.parent.mkdir()
    path.write_bytes(weights.encode())
    before = lines_of(rules, path if is_named else "trained")
    path.write_bytes(with_array(weights, "biases", lambda biases: [500] * len(biases)))
    assert lines_of(rules, path if is_named else "trained") != before


def test_a_new_network_without_its_lanes_judges_as_the_derived_evaluation_does():
    rules = Board(game="capablanca").rules
    model = Model(rules, 64, 1)
    model.parameters["outputs"][:] = 0
    new = Weights({knowledge.digest_of(rules): rules.id}, [], 64, model.arrays())
    evaluators = [evaluator_for(rules, weights) for weights in (None, new)]
    for board in random_positions(rules):
        derived, scored = (evaluator.score(position_of(board)) for evaluator in evaluators)
        assert scored == pytest.approx(derived, abs=1)
