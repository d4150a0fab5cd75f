"""The core's prover beside the plainest search that can be written."""

from random import Random

import pytest

import veldheer
from veldheer.tactics.forced_wins import ForcedWins, UnprovedError


def is_forced(board, winner, turns):
    if outcome := board.outcome(claim_draw=True):
        return outcome.winner == winner
    if turns == 0:
        return False
    is_attacking = board.turn == winner
    for move in list(board.legal_moves):
        board.push(move)
        is_won = is_forced(board, winner, turns - 1)
        board.pop()
        if is_won == is_attacking:
            return is_won
    return not is_attacking


def prover(rules, nodes=10**7):
    wins = ForcedWins(rules)
    wins.nodes_left = nodes
    return wins


@pytest.mark.slow
@pytest.mark.parametrize("game", ["3check", "antichess", "counters", "diamonds", "racingkings"])
def test_it_agrees_over_the_last_turns_of_random_games(game):
    random, answers = Random(game), []
    wins = prover(veldheer.Board(game=game).rules)
    while answers.count(True) < 4:
        played = veldheer.Board(game=game)
        while not played.is_game_over():
            played.push_step(random.choice(played.legal_steps))
        for turns in (1, 2, 3):
            played.pop()
            board = played.copy(stack=False)
            for winner in (True, False):
                answers.append(wins.is_forced(board, winner, turns))
                assert answers[-1] == is_forced(board, winner, turns), board.fen()
    assert False in answers


def test_a_proof_that_runs_out_of_nodes_gives_no_answer():
    board = veldheer.Board()
    with pytest.raises(UnprovedError):
        prover(board.rules, nodes=1000).is_forced(board, veldheer.WHITE, 7)


def test_the_best_defence_holds_out_longest():
    # Kf8 is mated at once, and Kh8 only after Kg6 has taken h7 away.
    board = veldheer.Board("6k1/R7/5K2/8/8/8/8/8 b - - 0 1")
    wins = prover(board.rules)
    assert str(wins.best_defence(board, 4)) == "g8h8"
    board.push_uci("g8h8")
    assert wins.quickest(board, 5) == 3
