"""What earlier versions saved still opens whole. scripts/store_release.py adds a folder."""

import json
import shutil
from pathlib import Path

import httpx
import pytest

import veldheer
from serving import Server

STORED = Path(__file__).parent / "stored"


@pytest.fixture(params=sorted(path.name for path in STORED.iterdir()))
def folder(request):
    return STORED / request.param


@pytest.fixture
def expected(folder):
    return json.loads((folder / "expected.json").read_text(encoding="utf-8"))


def test_the_database_opens_with_its_games_seats_and_design(folder, expected, tmp_path):
    with (
        Server(shutil.copy(folder / "games.db", tmp_path)) as server,
        httpx.Client(base_url=server.url, trust_env=False, cookies=expected["cookies"]) as client,
    ):
        (design,) = client.get("/api/designs").json()
        assert design.items() >= expected["design"].items()
        for game in expected["games"]:
            url, saved = f"/api/games/{game['id']}", game["state"]
            assert client.get(url).json().items() >= saved.items()
            if saved["result"] == "*":
                headers = {"Authorization": f"Bearer {game['tokens']['white']}"}
                assert client.post(f"{url}/resign", headers=headers).json()["result"] == "0-1"


def test_the_pgn_file_replays(folder, expected):
    found = [
        ([move.uci() for move in game.mainline_moves()], game.end().board().fen())
        for game in veldheer.read_games(folder / "games.pgn")
    ]
    states = [game["state"] for game in expected["games"]]
    assert sorted(found) == sorted((state["moves"], state["fen"]) for state in states)


def test_the_definition_files_load_as_the_same_games(folder, expected):
    boards = {p.name: veldheer.Board(game=veldheer.load_rules(p)) for p in folder.glob("*.toml")}
    assert {name: board.perft(2) for name, board in boards.items()} == expected["perft 2"]


def test_the_weights_still_belong_to_their_definition(folder):
    board = veldheer.Board(game=veldheer.load_rules(folder / "hexagon.toml"))
    engine = veldheer.Engine(weights=folder / "own.weights")
    assert engine.play(board, veldheer.Limit(nodes=500)) in board.legal_moves
