"""Shogi beside cshogi, which serves as an oracle only."""

from collections import Counter
from random import Random

import pytest

import veldheer

cshogi = pytest.importorskip("cshogi")

STARTS = [
    "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
    "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
    # Both kings are through, and each side is close to a declaration.
    "+L+N2K2+N+L/1+R1G1G1+B1/3S1S3/9/9/9/3s1s3/1+b1g1g1+r1/+l+n2k2+n+l b 9P9p 1",
    # Pawn drops in front of a cornered king.
    "7lk/7n1/6G1S/9/9/9/s1g6/1N7/KL7 b 9P9p 1",
]
TURNS = 160


def oracle_moves(oracle):
    moves = {cshogi.move_to_usi(move) for move in oracle.legal_moves}
    return moves | {"win"} if oracle.is_nyugyoku() else moves


def events(start, seed):
    """Plays one random game on both boards, compares each position, and names what occurred."""
    board, oracle, random = veldheer.Board(start, game="shogi"), cshogi.Board(start), Random(seed)
    for _ in range(TURNS):
        moves = {board.usi(move) for move in board.legal_moves}
        assert board.sfen() == oracle.sfen()
        assert moves == oracle_moves(oracle), board
        assert (board.is_check(), bool(moves)) == (oracle.is_check(), not oracle.is_game_over())
        if "win" in moves:
            yield "declaration"
        if board.reserve(board.turn).count("P") and mates_by_pawn_drop(board):
            yield "barred pawn mate"
        if not moves:
            assert board.outcome().winner is not board.turn
            yield "mate"
            return
        move = random.choice(sorted(moves - {"win"}))
        yield "drop" if "*" in move else "promotion" if "+" in move else "move"
        board.push_usi(move)
        oracle.push_usi(move)


def mates_by_pawn_drop(board):
    pieces = board.piece_map().items()
    king = next(cell for cell, piece in pieces if piece[:2] == ("K", not board.turn))
    before = f"{king[0]}{int(king[1]) + (-1 if board.turn else 1)}"
    return before in board.rules.cells and "mate" in (board.explain(f"P@{before}") or "")


@pytest.mark.slow
def test_seeded_random_games_agree_move_by_move():
    seen = Counter(event for start in STARTS for seed in range(12) for event in events(start, seed))
    assert seen.keys() >= {"drop", "promotion", "mate", "declaration", "barred pawn mate"}
    assert seen.total() > 4000


@pytest.mark.parametrize(
    ("circle", "theirs", "winner"),
    [
        ("9i9h 1a1b 9h9i 1b1a", cshogi.REPETITION_DRAW, None),
        ("2i1i 1a2a 1i2i 2a1a", cshogi.REPETITION_LOSE, veldheer.BLACK),
    ],
)
def test_a_repetition_has_the_same_result(circle, theirs, winner):
    start = "8k/9/9/9/9/9/9/9/K6R1 b - 1"
    board, oracle = veldheer.Board(start, game="shogi"), cshogi.Board(start)
    for move in circle.split() * 3:
        board.push_usi(move)
        oracle.push_usi(move)
    assert (oracle.is_draw(), board.outcome().winner) == (theirs, winner)
