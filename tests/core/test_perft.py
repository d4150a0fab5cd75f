"""The published perft counts, up to VELDHEER_PERFT_LIMIT nodes each (a million unless set)."""

import os

import pytest

import veldheer

LIMIT = int(os.environ.get("VELDHEER_PERFT_LIMIT", "1000000"))
USUAL_RIGHTS = {"K": {"Ke1", "Rh1"}, "Q": {"Ke1", "Ra1"}, "k": {"ke8", "rh8"}, "q": {"ke8", "ra8"}}


def read_counts(path):
    """Each position's FEN, and its counts by depth."""
    for line in path.read_text("utf-8").splitlines():
        if line.strip():
            fen, *counts = line.split(";")
            pairs = (count.removeprefix("D").split() for count in counts)
            yield fen.strip(), {int(depth): int(nodes) for depth, nodes in pairs}


def game_of(fen):
    """Chess960 if a castling right is for a king or rook that is not where chess has it."""
    pieces = veldheer.Board(fen, game="chess960").piece_map()
    symbols = {f"{piece}{cell}" for cell, piece in pieces.items()}
    rights = fen.split()[2].strip("-")
    is_usual = all(right in USUAL_RIGHTS and USUAL_RIGHTS[right] <= symbols for right in rights)
    return "chess" if is_usual else "chess960"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "positions"), [("standard", 128), ("tricky", 18), ("chess960", 960)]
)
def test_perft_gives_the_published_counts(public, name, positions):
    lines = list(read_counts(public / "perft" / f"{name}.epd"))
    assert len(lines) == positions
    expected, found = {}, {}
    for fen, counts in lines:
        board = veldheer.Board(fen, game="chess960" if name == "chess960" else game_of(fen))
        for depth, nodes in counts.items():
            if nodes <= LIMIT:
                expected[fen, depth], found[fen, depth] = nodes, board.perft(depth)
    assert expected
    assert found == expected


def test_shogi_perft_gives_the_published_counts(public):
    lines = list(read_counts(public / "shogi" / "perft.epd"))
    assert len(lines) == 3
    for sfen, counts in lines:
        board = veldheer.Board(sfen, game="shogi")
        expected = {depth: nodes for depth, nodes in counts.items() if nodes <= LIMIT}
        assert len(expected) >= 2
        assert {depth: board.perft(depth) for depth in expected} == expected, sfen


def test_six_of_the_tricky_positions_are_played_as_chess960(public):
    games = [game_of(fen) for fen, _ in read_counts(public / "perft" / "tricky.epd")]
    assert games.count("chess960") == 6


@pytest.mark.parametrize("game", veldheer.games())
def test_perft_of_depth_zero_is_one(game):
    assert veldheer.Board(game=game).perft(0) == 1
