"""Real files, with python-chess and pgn-extract as oracles."""

import io
import os
import shutil
import subprocess
from functools import cache
from itertools import pairwise

import chess.pgn
import pytest

import veldheer
from support.records import CASES, read, tree

COUNTS = {
    "openings.pgn": 1735,
    "pgn/twic.pgn": 232,
    "pgn/chessbase_dortmund.pgn": 347,
    "pgn/lichess_broadcast_tags_only.pgn": 605,
    "pgn/nl_club_competition.pgn": 150,
    "pgn/nl_annotated.pgn": 1,
    "pgn/chess960.pgn": 20,
}
WITH_MOVES = [name for name in COUNTS if "tags_only" not in name]
# This file writes signs such as = and D, which python-chess skips; it knows only ! and ?.
SKIPPED_NAGS = {"pgn/nl_annotated.pgn": range(7, 256)}
ours = cache(read)


def oracle(text):
    stream = io.StringIO(text, newline=None)
    games = list(iter(lambda: chess.pgn.read_game(stream), None))
    assert [error for game in games for error in game.errors] == []
    return games


@cache
def theirs(path):
    try:
        return oracle(path.read_bytes().decode("utf-8-sig"))
    except UnicodeDecodeError:
        return oracle(path.read_bytes().decode("cp1252"))


def comparable(game, skipped=()):
    """python-chess gives a comment after a variation to the move before."""
    nodes = [list(node) for node in tree(game)]
    for parent, node in pairwise(nodes):
        if parent[4] and node[1]:
            parent[2], node[1] = f"{parent[2]} {node[1]}".strip(), ""
    return [(*node[:3], set(node[3]) - set(skipped), node[4]) for node in nodes]


def written(games):
    return "\n".join(map(str, games))


def samples():
    files = [path for path in sorted(CASES.iterdir()) if not path.name.startswith(("err", "null"))]
    return [game for path in files for game in read(path).games]


def assert_pgn_extract_accepts(games, folder):
    program = shutil.which("pgn-extract", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if program is None:
        pytest.skip("pgn-extract is not installed")
    (folder / "ours.pgn").write_text(written(games), encoding="utf-8")
    run = subprocess.run(
        [program, "-s", "--quiet", "-w1000", "ours.pgn"], cwd=folder, capture_output=True
    )
    assert run.stderr.decode(errors="replace") == ""
    assert run.stdout.count(b'[Site "') == len(games)


@pytest.mark.parametrize("name", COUNTS)
def test_every_game_of_a_real_file_is_read(public, name):
    assert ours(public / name).errors == []
    assert len(ours(public / name).games) == COUNTS[name]


@pytest.mark.slow
@pytest.mark.parametrize("name", WITH_MOVES)
def test_end_positions_equal_those_of_python_chess(public, name):
    for game, other in zip(ours(public / name).games, theirs(public / name), strict=True):
        assert game.end().board().fen() == other.end().board().fen()


@pytest.mark.slow
@pytest.mark.parametrize("name", WITH_MOVES)
def test_tags_comments_nags_and_variations_equal_those_of_python_chess(public, name):
    for game, other in zip(ours(public / name).games, theirs(public / name), strict=True):
        assert comparable(game, SKIPPED_NAGS.get(name, ())) == comparable(other)
        for tag in other.headers.keys() - {"Variant", "FEN", "SetUp"}:
            assert game.headers[tag] == other.headers[tag]


@pytest.mark.slow
@pytest.mark.parametrize("name", COUNTS)
def test_python_chess_reads_the_real_games_that_we_write(public, name):
    games = ours(public / name).games[:250]
    assert list(map(comparable, oracle(written(games)))) == list(map(comparable, games))


@pytest.mark.slow
@pytest.mark.parametrize("name", COUNTS)
def test_pgn_extract_reads_the_real_games_that_we_write(public, name, tmp_path):
    games = ours(public / name).games
    games = [game for game in games if all(node[0] != "0000" for node in tree(game))]
    assert_pgn_extract_accepts(games, tmp_path)


def test_python_chess_reads_the_samples_that_we_write():
    games = samples()
    ends = [game.end().board().fen() for game in oracle(written(games))]
    assert ends == [game.end().board().fen() for game in games]


def test_pgn_extract_reads_the_samples_that_we_write(tmp_path):
    assert_pgn_extract_accepts(samples(), tmp_path)


@pytest.mark.parametrize(
    "text",
    ["a } b", "a { b", "; 1-0 (", '[Event "x"] ' * 12, "% " * 90, "x" * 200, 'a \\" \\', "♞ é"],
    ids=lambda text: ascii(text[:12]),
)
def test_other_programs_read_awkward_comments_and_tags(text, tmp_path):
    game = veldheer.Game()
    game.headers["White"] = game.comment = text
    node = game
    for san in ("e4", "e5", "Nf3"):
        node = node.add_variation(node.board().parse_san(san), comment=text)
    game.add_variation(game.board().parse_san("d4"), comment=text, starting_comment=text)
    (other,) = oracle(str(game))
    assert [node[0] for node in tree(other)] == [node[0] for node in tree(game)]
    assert_pgn_extract_accepts([game], tmp_path)
