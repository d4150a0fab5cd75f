"""What earlier versions saved still opens whole. scripts/store_release.py adds a folder."""

import json
import shutil
from contextlib import closing

import httpx
import pytest
import sqlalchemy as sa

import veldheer
from support.paths import TESTS
from support.serving import Server
from veldheer.play.seats import digest
from veldheer.play.storage.backup import _copy, _tables_in
from veldheer.play.storage.connecting import _database_at, open_database, version_at
from veldheer.play.storage.progress.path_stars import PathStars
from veldheer.play.storage.room import Payer
from veldheer.play.storage.sqlite.backend import plain_transaction
from veldheer.play.storage.versions import migrate
from veldheer.web.guards.middleware import VISITOR_COOKIE

STORED = TESTS / "stored"


@pytest.fixture(params=sorted(path.parent.name for path in STORED.glob("*/expected.json")))
def folder(request):
    return STORED / request.param


@pytest.fixture
def expected(folder):
    return json.loads((folder / "expected.json").read_text(encoding="utf-8"))


def as_it_was_stored(file, location):
    """The same rows in the same version of the tables, in either kind of database."""
    if "://" not in location:
        shutil.copyfile(file, location)
        return
    version = version_at(str(file))

    def fill(writing):
        with plain_transaction(file, "immutable=1") as reading:
            _copy(_tables_in(reading), reading, writing)
        if int(version) <= 4:
            writing.execute(sa.text("ALTER TABLE veldheer_version RENAME TO alembic_version"))
            writing.execute(
                sa.text("ALTER INDEX veldheer_version_pkc RENAME TO alembic_version_pkc")
            )

    with closing(_database_at(location)) as database:
        migrate(database, version)
        database.write(fill).result()


def assert_same_state(found, saved):
    if saved["clock"] and (side := saved["clock"]["running"]):
        # It has run while the two servers were up, but not in the time between them.
        left = found["clock"][f"{side}_ms"]
        assert left == pytest.approx(saved["clock"][f"{side}_ms"], abs=120_000)
        saved = saved | {"clock": saved["clock"] | {f"{side}_ms": left}}
    assert {name: found[name] for name in saved} == saved


def assert_same_puzzles(client, saved):
    offer = client.post("/api/puzzles/chess/next", json={"theme": "missed"}).json()
    assert (offer["puzzle"]["fen"], offer["puzzle"]["is_own"]) == (saved["own"]["fen"], True)
    assert offer["standing"]["rating"] == saved["rating"]
    answer = client.post(f"{saved['own']['url']}/solution", json={"attempt": "new", "played": 0})
    assert [position["last_turn"] for position in answer.json()["positions"]] == saved["solution"]
    assert client.get(saved["found"]["url"]).json()["puzzle"]["fen"] == saved["found"]["fen"]


def stars_in(location, cookie):
    with closing(open_database(location)) as database:
        return PathStars(database, Payer(digest(cookie), ""), float).of(veldheer.Board().rules)


def test_the_database_opens_with_all_that_it_held(folder, expected, database):
    as_it_was_stored(folder / "games.db", database)
    all_seats = {game["id"]: game["tokens"] for game in expected["games"]}
    browsers = expected.get("browsers", [{"cookies": expected["cookies"], "seats": all_seats}])
    with (
        Server(database) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=30) as client,
    ):
        for browser in browsers:
            client.cookies = browser["cookies"]
            listed = [game["id"] for game in client.get("/api/games").json()]
            seats = {game: client.get(f"/api/games/{game}/tokens").json() for game in listed}
            assert seats == browser["seats"]

        client.cookies = expected["cookies"]
        (design,) = client.get("/api/designs").json()
        assert design.items() >= expected["design"].items()
        if study := expected.get("study"):
            assert client.get(f"{study['url']}/pgn").text == study["pgn"]
        if draft := expected.get("draft"):
            assert client.get(draft["url"]).json()["content"] == draft["content"]

        for game in expected["games"]:
            url, saved = f"/api/games/{game['id']}", game["state"]
            assert_same_state(client.get(url).json(), saved)
            if saved.get("open_seat"):
                with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as guest:
                    assert list(guest.post(f"{url}/join").json()["tokens"]) == [saved["open_seat"]]
            elif saved["result"] == "*":
                headers = {"Authorization": f"Bearer {game['tokens']['white']}"}
                assert client.post(f"{url}/resign", headers=headers).json()["result"] == "0-1"

        # Fair play allows this only now that the online games are over.
        if puzzles := expected.get("puzzles"):
            assert_same_puzzles(client, puzzles)
            assert stars_in(database, expected["cookies"][VISITOR_COOKIE]) == expected["stars"]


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
