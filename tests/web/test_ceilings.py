"""A full server refuses all that would grow it, and loses nothing."""

import httpx
from typer.testing import CliRunner

from support.serving import Server
from veldheer.board.games import loaded_game, rules_for
from veldheer.cli.main import app

CHESS = loaded_game(rules_for("chess")).source.text
STUDY = "/api/studies/" + "a" * 16


def test_every_route_that_stores_heeds_the_ceilings_that_the_host_sets(tmp_path):
    database = tmp_path / "games.db"

    def ceilings(*options, db=database):
        return CliRunner().invoke(app, ["ceilings", "--db", str(db), *options])

    with Server(database) as server, httpx.Client(base_url=server.url, trust_env=False) as client:
        game = client.post("/api/games", json={"game": "chess"}).json()
        path, seat = f"/api/games/{game['id']}", game["tokens"]["white"]
        client.headers["Authorization"] = f"Bearer {seat}"
        design = client.post("/api/designs", json={"text": CHESS}).json()
        own = client.post("/api/games", json={"game": design["key"]}).json()
        record = client.get(f"/api/games/{own['id']}/pgn").text.replace("KNSB", "club")
        draft = {"updated": 1, "bases": [], "cover": {"name": {}}, "content": "x"}
        change = {"name": "x", "writer": "b" * 16, "change": 1, "tree": {}}
        growing = [
            ("POST", "/api/games", {"game": "shogi"}),
            ("POST", f"{path}/rematch", None),
            ("POST", "/api/definitions", {"text": f"{CHESS}# another"}),
            ("POST", "/api/designs", {"text": f"{CHESS}# a third"}),
            ("PUT", f"/api/designs/{design['id']}", {"text": f"{CHESS}# more", "revision": 1}),
            ("POST", "/api/workshop/drafts/one", draft),
            ("POST", f"{STUDY}/games", change),
            ("POST", f"{STUDY}/files", {"writer": "c" * 16, "upload": {"text": "1. e4"}}),
        ]
        for ceiling, words in [
            ("--visitor", "you may keep 0 MB"),
            ("--address", "your address may keep 0 MB"),
            ("--server", "the server is full"),
        ]:
            assert "at most 0 MB" in ceilings(ceiling, "0").output
            for method, route, body in growing:
                answer = client.request(method, route, json=body)
                assert (answer.status_code, words in answer.text) == (429, True), route
            # A record can bring its own definition.
            assert words in client.post("/api/analysis/read", json={"text": record}).text
            assert ceilings(ceiling, "1").exit_code == 0

        ceilings("--visitor", "0", "--address", "0", "--server", "0")
        assert client.post(f"{path}/moves", json={"version": 0, "move": "e2e4"}).is_success
        assert client.get(f"/api/designs/{design['id']}").json() == design
        assert client.delete(f"/api/games/{own['id']}", headers=bearer(own)).is_success
        ceilings("--visitor", "1", "--address", "1", "--server", "1")
        for method, route, body in growing:
            assert client.request(method, route, json=body).is_success, route
    assert "does not exist" in ceilings("--server", "5", db=tmp_path / "typo.db").output


def bearer(game):
    return {"Authorization": f"Bearer {game['tokens']['white']}"}
