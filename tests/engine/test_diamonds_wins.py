"""Forced wins in `diamonds` that need more than a move. Each is proved here before it is set."""

import pytest

import veldheer
from veldheer.engine.engine import Engine
from veldheer.engine.limit import Limit

NODES = 300_000

# White's turns until the win, and the pieces.
ROTATIONS = [
    (1, "6/6/6/L(2)5/2L(6)1s(0)1/6[]"),
    (1, "s(6)5/6/6/1S(4)1D(0)2/6/1s(0)4[]"),
    (2, "2r(0)3/3L(4)D(4)1/6/6/6/6[]"),
    (2, "6/6/5R(0)/1l(2)3R(0)/6/6[]"),
    (3, "6/2S(0)L(0)2/6/2s(4)3/6/6[]"),
    (3, "2L(2)3/6/6/6/5l(2)/1s(2)3S(6)[]"),
]
# With the release that wins, and the one that does not.
RELEASES = [
    (1, "1R(0)4/5t(0)/5l(1)/5X(0)/6/6[]", "f4=2", "f4=0"),
    (1, "6/6/6/3t(0)l(5)D(6)/4S(2)1/6[]", "e3=4", "e3=6"),
    (2, "6/6/1D(4)4/1s(5)4/1r(2)2L(4)1/6[]", "b3=4", "b3=6"),
    (2, "6/6/6/3T(0)2/1d(0)s(7)X(6)2/6[]", "c2=0", "c2=6"),
    (3, "5L(6)/1X(2)s(5)s(4)2/6/6/6/6[]", "c5=4", "c5=6"),
]
PUT_BACKS = [
    (1, "6/1S(0)4/6/6/r(2)5/6[L]"),
    (1, "6/1s(0)L(0)3/5s(2)/6/6/6[L]"),
    (2, "6/L(0)5/6/6/6/s(2)5[T]"),
    (2, "6/2L(0)3/6/5d(2)/6/6[L]"),
]


def can_win(board, turns):
    """Whether the side to move can force a win, with this turn as the first of `turns`."""
    color = board.turn
    for step in board.legal_steps:
        board.push_step(step)
        wins = can_win(board, turns) if board.turn == color else must_lose(board, turns - 1)
        board.pop_step()
        if wins:
            return True
    return False


def must_lose(board, turns):
    """Whether the side to move has lost, or will within `turns` turns of the other side."""
    if turns == 0:
        return not board.legal_moves
    color = board.turn
    for step in board.legal_steps:
        board.push_step(step)
        loses = must_lose(board, turns) if board.turn == color else can_win(board, turns)
        board.pop_step()
        if not loses:
            return False
    return True


def board_with(pieces):
    return veldheer.Board(f"{pieces} w - - 0 1", game="diamonds")


def fastest_wins(board, turns):
    """Every turn that wins in `turns`, after proving that there is one and that none is faster."""
    assert turns == 1 or not can_win(board, turns - 1)
    winning = []
    for move in list(board.legal_moves):
        board.push(move)
        if must_lose(board, turns - 1):
            winning.append(move)
        board.pop()
    assert winning
    return winning


def assert_engine_finds(board, turns, winning):
    analysis = Engine().analyse(board, Limit(nodes=NODES))
    assert analysis.move in winning
    assert analysis.wins_in == turns


@pytest.mark.parametrize(("turns", "pieces"), ROTATIONS)
def test_a_win_that_needs_a_rotation(turns, pieces):
    board = board_with(pieces)
    winning = fastest_wins(board, turns)
    # No piece is blocked, so this step cannot be a release.
    assert all(piece.facing % 2 == 0 for piece in board.piece_map().values())
    assert all(move.steps[-1].action == "rotate" for move in winning)
    assert_engine_finds(board, turns, winning)


@pytest.mark.parametrize(("turns", "pieces", "release", "other_release"), RELEASES)
def test_a_win_that_needs_the_right_release(turns, pieces, release, other_release):
    board = board_with(pieces)
    winning = fastest_wins(board, turns)
    assert all(move.steps[1:2] == (release,) for move in winning)
    board.push_step(winning[0].steps[0])
    assert set(board.legal_steps) == {release, other_release}
    board.pop_step()
    assert_engine_finds(board, turns, winning)


@pytest.mark.parametrize(("turns", "pieces"), PUT_BACKS)
def test_a_win_that_needs_a_piece_put_back(turns, pieces):
    board = board_with(pieces)
    winning = fastest_wins(board, turns)
    assert all(any(step.action == "place" for step in move.steps) for move in winning)
    assert_engine_finds(board, turns, winning)
