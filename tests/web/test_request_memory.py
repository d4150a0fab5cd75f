"""No request within the limits adds more than 100 MB to the server."""

import base64
import json
import re
import sys
from pathlib import Path

import httpx
import pytest
from pydantic import BaseModel, TypeAdapter

from support.serving import Server
from veldheer.board.games import loaded_game, rules_for
from veldheer.validation import FirstFaultModel
from veldheer.web import app

CHESS = loaded_game(rules_for("chess")).source.text
KNIGHTS = ["g1f3", "g8f6", "f3g1", "f6g8"]
STUDY = "/api/studies/" + "a" * 16
WRITER = "b" * 16


def turns(count, **more):
    return [{"parent": at - 1, "move": KNIGHTS[at % 4], **more} for at in range(count)]


def keys(count):
    return {f"k{number}": 0 for number in range(count)}


def requests(draft):
    """The cheap ones first, because memory that the server has kept would hide their growth."""
    tree, dots = "/api/analysis/tree", "a." * 498
    yield tree, {"turns": turns(2400, nags=[-1] * 256)}, 422, "turns.0.nags.0"
    yield tree, keys(160_000), 422, "no such setting"
    yield tree, {"tags": keys(160_000)}, 422, "tags.k0"
    yield tree, {"turns": [{}] * 600_000}, 413, "100000 lists and objects"
    yield "/api/games", b"[%b]" % b",".join([b"[" * 200 + b"]" * 200] * 4900), 413, "100000 lists"
    yield "/api/games", b"[" * 90_000, 400, "not valid JSON"
    review = {"better": [0] * 900_000}
    change = {"name": "x", "writer": WRITER, "change": 1}
    yield f"{STUDY}/games", change | {"tree": {"turns": turns(1, review=review)}}, 422, "review"
    table = draft["table"] | {"pieces": keys(150_000)}
    yield "/api/workshop/check", draft | {"table": table}, 422, "larger than 128 KB"
    dotted = "".join(f"k{number}.{dots}a=1\n" for number in range(128))
    yield "/api/definitions", {"text": dotted}, 422, "too many dotted keys"
    arrows = f"{CHESS}[figures.x]\nname.en='x'\narrows=[{'0,' * 62_000}]"
    yield "/api/definitions", {"text": arrows}, 422, "arrows"
    # Brackets in a text are no lists.
    yield tree, {"comment": '["' * 150_000}, 200, "comment"
    upload = {"text": ("Nf3 Nf6 Ng1 Ng8 " * 4999 + "*\n\n") * 10}
    yield f"{STUDY}/files", {"writer": WRITER, "upload": upload}, 200, "too much at once"


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
def test_the_largest_requests_stay_within_the_bound(tmp_path):
    with (
        Server(tmp_path / "games.db", fresh=True) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=120) as client,
    ):
        process = Path("/proc", str(server.process.pid))

        def peak_mb():
            return int(re.search(r"VmHWM:\s+(\d+)", (process / "status").read_text())[1]) / 1000

        file = {"name": "chess.toml", "data": base64.b64encode(CHESS.encode()).decode()}
        read = client.post("/api/workshop/read", json=file).json()
        draft = {part: read[part] for part in ("board", "start", "table")}
        for path, body, status, words in requests(draft):
            sent = body if isinstance(body, bytes) else json.dumps(body, separators=(",", ":"))
            # This sets the peak back to what is in use.
            (process / "clear_refs").write_text("5")
            before = peak_mb()
            answer = client.post(path, content=sent, headers={"Content-Type": "application/json"})
            assert (answer.status_code, words in answer.text) == (status, True), answer.text[:200]
            assert peak_mb() - before < 100, words
            assert status == 200 or len(answer.content) < 500


def parts_of(schema):
    if isinstance(schema, dict):
        yield schema
        schema = list(schema.values())
    for part in schema if isinstance(schema, list | tuple) else ():
        yield from parts_of(part)


def test_every_body_of_every_route_is_checked_only_up_to_its_first_fault():
    routes = [route for module in app.ROUTE_MODULES for route in module.router.routes]
    bodies = [field for route in routes for field in route.dependant.body_params]
    assert len(bodies) > 20
    for body in bodies:
        for part in parts_of(TypeAdapter(body.field_info.annotation).core_schema):
            if part.get("type") in ("list", "dict", "set", "tuple"):
                assert part.get("fail_fast"), body.field_info.annotation
            model = part["cls"] if part.get("type") == "model" else BaseModel
            if model.model_config.get("extra") == "forbid":
                assert issubclass(model, FirstFaultModel)
