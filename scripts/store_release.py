"""Saves what users would store with this version, so that later versions prove they open it.

    ./run uv run --group test scripts/store_release.py tests/stored/NAME

Add a folder whenever a stored format changes, and never touch an older one.
"""

import base64
import copy
import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from typing import Any

import httpx

import veldheer
from veldheer.play.seats import digest
from veldheer.play.storage.connecting import open_database
from veldheer.play.storage.progress.path_stars import PathStars
from veldheer.play.storage.room import Payer
from veldheer.rules.source import featured_ids
from veldheer.web.guards.middleware import VISITOR_COOKIE

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from support.serving import Server  # noqa: E402

TURNS = 40
DESIGN = "hexagon"
CLOCK = {"minutes": 60, "increment": 2}
STATE_FIELDS = (
    *("game", "start_fen", "fen", "moves", "result", "version", "clock"),
    *("is_online", "open_seat", "offer", "rematch", "names", "score"),
)
MISTAKE = {"game": "chess", "fen": "r5k1/5ppp/8/8/8/1q6/4RPPP/4R1K1 w - - 0 20", "move": "h2h3"}
STUDY = """[Event "Clubavond"] [White "Zoë"] [Black "Ruben"]
1. e4 $1 {Open spel} e5 ({Scherper is} 1... c5 2. Nf3) 2. Nf3 *

[Event "Clubavond"] [White "Ruben"] [Black "Zoë"]
1. f3 e5 2. g4 $4 Qh4# 0-1
"""


def run_veldheer(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "veldheer", *map(str, arguments)], check=True)


def save_design(client: httpx.Client) -> Any:
    text = (ROOT / "tests" / "games" / f"{DESIGN}.toml").read_text(encoding="utf-8")
    first = client.post("/api/designs", json={"text": text}).raise_for_status().json()
    edit = {"text": text.replace('"any"', '"1-3"'), "revision": first["revision"]}
    return client.put(f"/api/designs/{first['id']}", json=edit).raise_for_status().json()


def post(client: httpx.Client, url: str, body: Any = None, token: str | None = None) -> Any:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    answer = client.post(url, json=body, headers=headers).raise_for_status()
    return answer.json() if answer.content else None


class Game:
    def __init__(self, client: httpx.Client, **settings: object) -> None:
        self.client, created = client, post(client, "/api/games", settings)
        self.id, self.tokens = created["id"], created["tokens"]

    def state(self, query: str = "") -> Any:
        return self.client.get(f"/api/games/{self.id}{query}").raise_for_status().json()

    def act(self, side: str, route: str, body: Any = None) -> Any:
        return post(self.client, f"/api/games/{self.id}/{route}", body, self.tokens[side])

    def join(self, guest: httpx.Client) -> None:
        self.tokens |= post(guest, f"/api/games/{self.id}/join", {"name": "Ruben 🦊"})["tokens"]

    def play(self, rules: veldheer.Rules, turns: int) -> None:
        state, random = self.state(), Random(rules.id)
        board = veldheer.Board(state["fen"], game=rules)
        while state["result"] == "*" and len(state["moves"]) < turns:
            move = random.choice(list(board.legal_moves))
            turn = {"version": state["version"], "move": move.uci()}
            state = self.act("white" if board.turn else "black", "moves", turn)
            board.push(move)

    def expected(self) -> dict[str, Any]:
        state = self.state()
        return {"id": self.id, "tokens": self.tokens, "state": {k: state[k] for k in STATE_FIELDS}}


def play_every_game(client: httpx.Client, folder: Path, design: Any) -> Iterator[Game]:
    for name, key in {DESIGN: design["key"], **{g: g for g in featured_ids()}}.items():
        path = folder / f"{name}.toml"
        path.write_bytes(client.get(f"/api/rules/{key}/definition.toml").content)
        game = Game(client, game=key)
        game.play(veldheer.load_rules(path), TURNS)
        yield game


def play_with_others(
    client: httpx.Client, friend: httpx.Client, phone: httpx.Client
) -> Iterator[Game]:
    """Each has begun, since a game that has not would expire in the years that it is kept."""
    chess = veldheer.Board().rules
    first = Game(client, game="chess", opponent="online", side="black", clock=CLOCK, name="Zoë")
    first.join(friend)
    first.play(chess, 6)
    first.act("white", "resign")
    first.act("white", "rematch")
    yield first

    rematch = copy.copy(first)
    rematch.id = first.act("black", "rematch")["rematch"]
    rematch.tokens = {"white": first.tokens["black"], "black": first.tokens["white"]}
    rematch.play(chess, 5)
    rematch.act("white", "draw")
    post(phone, f"/api/games/{rematch.id}/carry", token=rematch.tokens["black"])
    yield rematch

    computer = Game(client, game="chess", opponent="computer", side="white", level=2, clock=CLOCK)
    computer.play(chess, 1)
    computer.state("?after=1")
    yield computer


def keep_study_and_draft(client: httpx.Client, design: Any) -> dict[str, Any]:
    study, draft = f"/api/studies/{'5' * 24}", "/api/workshop/drafts/d1"
    post(client, f"{study}/files", {"writer": "7" * 24, "upload": {"text": STUDY}})
    cover = {"name": {"nl": "Zeshoek"}, "design": {k: design[k] for k in ("id", "revision")}}
    upload = {"name": "hexagon.toml", "data": base64.b64encode(design["text"].encode()).decode()}
    kept = {
        "id": "d1",
        "draft": post(client, "/api/workshop/read", upload),
        "design": {k: design[k] for k in ("id", "revision", "text")},
    }
    content = json.dumps(kept | {"isEdited": True, "updated": 1000})
    post(client, draft, {"updated": 1000.0, "bases": [], "cover": cover, "content": content})
    return {
        "study": {"url": study, "pgn": client.get(f"{study}/pgn").raise_for_status().text},
        "draft": {"url": draft, "content": content},
    }


def keep_puzzles(client: httpx.Client, design: Any) -> dict[str, Any]:
    """One from a mistake, which is then missed, and those found for the design."""
    name = post(client, "/api/own-puzzles", MISTAKE)["puzzle"]
    url, moment = f"/api/puzzles/chess/{name}", {"attempt": "stored", "played": 0}
    answer = post(client, f"{url}/solution", moment)
    search = {"text": design["text"], "nodes": 3_000_000}
    client.post(f"/api/designs/{design['id']}/puzzles", json=search, timeout=600).raise_for_status()
    found = post(client, f"/api/puzzles/{design['key']}/next", {})["puzzle"]
    return {
        "own": {"url": url, "fen": MISTAKE["fen"]},
        "solution": [position["last_turn"] for position in answer["positions"]],
        "rating": answer["recorded"]["standing"]["rating"],
        "found": {"url": f"/api/puzzles/{design['key']}/{found['id']}", "fen": found["fen"]},
    }


def keep_stars(file: Path, cookie: str) -> dict[str, int]:
    with closing(open_database(str(file))) as database:
        stars = PathStars(database, Payer(digest(cookie), "home"), time.time)
        return {"win-in-one": stars.earn(veldheer.Board().rules, "win-in-one", 2)}


def seats_of(client: httpx.Client) -> dict[str, Any]:
    game_ids = [game["id"] for game in client.get("/api/games").json()]
    seats = {game: client.get(f"/api/games/{game}/tokens").json() for game in game_ids}
    return {"cookies": dict(client.cookies), "seats": seats}


def fill_database(folder: Path) -> dict[str, Any]:
    with Server(folder / "games.db") as server, ExitStack() as stack:
        client, friend, phone = browsers = [
            stack.enter_context(httpx.Client(base_url=server.url, trust_env=False, timeout=60))
            for _ in range(3)
        ]
        design = save_design(client)
        # Before the online games, whose clocks bar their players from puzzles.
        puzzles = keep_puzzles(client, design)
        games = [*play_every_game(client, folder, design), *play_with_others(client, friend, phone)]
        return {
            "cookies": dict(client.cookies),
            "design": design,
            **keep_study_and_draft(client, design),
            "puzzles": puzzles,
            "browsers": [seats_of(browser) for browser in browsers],
            "games": [game.expected() for game in games],
        }


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True)
    expected = fill_database(folder)
    expected["stars"] = keep_stars(folder / "games.db", expected["cookies"][VISITOR_COOKIE])
    run_veldheer("export", "--db", folder / "games.db", "--output", folder / "games.pgn")
    sizes = ("--games", 100, "--rounds", 1, "--workers", 1)
    run_veldheer("train", folder / f"{DESIGN}.toml", *sizes, "--output", folder / "own.weights")
    expected["perft 2"] = {
        path.name: veldheer.Board(game=veldheer.load_rules(path)).perft(2)
        for path in sorted(folder.glob("*.toml"))
    }
    (folder / "expected.json").write_text(json.dumps(expected) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
