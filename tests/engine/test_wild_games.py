"""Games whose captures or turns are too many to try still get a searched move."""

from random import Random

import pytest

from support.paths import TESTS
from veldheer import Board, Engine, Limit, load_rules
from veldheer.lab.match.players.own import push_random_turn

FOLDER = TESTS / "cases" / "definitions"
GAMES = ["clobber", "queens128", "release_explodes"]


def start(game):
    return Board(game=load_rules(FOLDER / f"{game}.toml"))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("level", [1, 5, 10])
def test_the_first_depth_ends_soon(game, level):
    board = start(game)
    found = Engine(level=level).analyse(board, Limit(depth=1, nodes=20_000))
    assert found.depth == 1
    board.push(found.move)


@pytest.mark.parametrize("game", GAMES)
def test_a_limit_within_the_first_depth_gives_the_best_so_far(game):
    board = start(game)
    found = Engine().analyse(board, Limit(nodes=40))
    assert (found.depth, found.nodes) == (0, 40)
    # The answer that is kept ready has no score.
    assert found.score != 0
    board.push(found.move)


@pytest.mark.parametrize("game", GAMES)
def test_time_that_is_up_at_once_still_gives_a_searched_move(game):
    board = start(game)
    found = Engine().analyse(board, Limit(time=1e-9))
    assert found.nodes <= 128
    assert found.score != 0
    board.push(found.move)


def test_it_beats_chance_where_every_move_captures():
    engine, dice, wins = Engine(), Random(1), 0
    for color in (True, False) * 5:
        board = start("clobber")
        while not board.is_game_over():
            if board.turn == color:
                board.push(engine.play(board, Limit(nodes=3000)))
            else:
                push_random_turn(board, dice)
        wins += board.outcome().winner == color
    assert wins >= 9
