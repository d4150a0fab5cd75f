"""Saves what users would store with this version, so that later versions prove they open it.

    ./run uv run --group test scripts/store_release.py tests/stored/NAME

Add a folder whenever a stored format changes, and never touch an older one.
"""

import json
import subprocess
import sys
from pathlib import Path
from random import Random
from typing import Any

import httpx

import veldheer

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from serving import Server  # noqa: E402

TURNS = 40
DESIGN = "hexagon"
STATE_FIELDS = ("game", "start_fen", "fen", "moves", "result", "version", "clock")


def run_veldheer(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "veldheer", *map(str, arguments)], check=True)


def save_design(client: httpx.Client) -> Any:
    text = (ROOT / "tests" / "games" / f"{DESIGN}.toml").read_text(encoding="utf-8")
    first = client.post("/api/designs", json={"text": text}).raise_for_status().json()
    edit = {"text": text.replace('"any"', '"1-3"'), "revision": first["revision"]}
    return client.put(f"/api/designs/{first['id']}", json=edit).raise_for_status().json()


def play_game(client: httpx.Client, game: str, rules: veldheer.Rules, *, is_timed: bool) -> Any:
    """A timed game ends by resignation, since its clock would run on."""
    settings = {"clock": {"minutes": 10, "increment": 2}} if is_timed else {}
    state = client.post("/api/games", json={"game": game, **settings}).raise_for_status().json()
    url, tokens = f"/api/games/{state['id']}", state["tokens"]
    board, random = veldheer.Board(state["start_fen"], game=rules), Random(rules.id)

    def act(route: str, body: Any) -> Any:
        headers = {"Authorization": f"Bearer {tokens['white' if board.turn else 'black']}"}
        return client.post(f"{url}/{route}", json=body, headers=headers).raise_for_status().json()

    while state["result"] == "*" and board.ply() < TURNS:
        move = random.choice(list(board.legal_moves))
        state = act("moves", {"version": state["version"], "move": move.uci()})
        board.push(move)
    if is_timed:
        state = act("resign", None)
    return {"id": state["id"], "tokens": tokens, "state": {k: state[k] for k in STATE_FIELDS}}


def fill_database(folder: Path) -> dict[str, Any]:
    with (
        Server(folder / "games.db") as server,
        httpx.Client(base_url=server.url, trust_env=False) as client,
    ):
        design, games = save_design(client), []
        for name, game in {DESIGN: design["key"], **{g: g for g in veldheer.games()}}.items():
            path = folder / f"{name}.toml"
            path.write_bytes(client.get(f"/api/rules/{game}/definition.toml").content)
            games.append(play_game(client, game, veldheer.load_rules(path), is_timed=False))
        games.append(play_game(client, "chess", veldheer.Board().rules, is_timed=True))
        return {"cookies": dict(client.cookies), "design": design, "games": games}


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True)
    expected = fill_database(folder)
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
