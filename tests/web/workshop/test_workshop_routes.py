"""What the editor's routes refuse."""

import re
from base64 import b64encode

import httpx
import pytest

from veldheer.rules.source import builtin_source

SMESS = builtin_source("smess8", None).text


@pytest.fixture(scope="module")
def client(server):
    with httpx.Client(base_url=f"{server}/api/workshop", trust_env=False, timeout=60) as client:
        yield client


def read(client, data):
    return client.post("/read", json={"name": "mine.toml", "data": b64encode(data).decode()})


def test_a_file_from_another_editor_is_read(client):
    draft = read(client, SMESS.replace("\n", "\r\n").encode("utf-16")).json()
    assert client.post("/check", json=draft).json()["text"] == SMESS


def test_a_file_in_windows_1252_is_read_and_the_guess_is_told(client):
    text = f"# Café Müller’s “own” board\n{SMESS}"
    draft = read(client, text.encode("cp1252")).json()
    assert draft["source"] == text
    assert 'Windows-1252 is assumed, as in "# Café Müller' in draft["notice"]
    assert "notice" not in read(client, text.encode()).json()


def without(cells, pattern):
    return {name: mark for name, mark in cells.items() if not re.fullmatch(pattern, name)}


@pytest.mark.parametrize(
    ("game", "change"),
    [
        ("chess", lambda cells: without(cells, ".[14]")),
        ("shogi", lambda cells: {}),
        ("counters", lambda cells: {"c3": cells["c3"]}),
        ("smess8", lambda cells: cells | {"d4": "?"}),
        ("lines", lambda cells: without(cells, ".[23]")),
        ("diamonds", lambda cells: {f"{x}{y}": "." for x in "abcdefghijkl" for y in range(1, 13)}),
    ],
    ids=["empty rank", "no cells", "one cell", "unknown figure", "no points", "too many cells"],
)
def test_an_unfinished_board_opens_again_after_export(client, game, change):
    original = builtin_source(game, None).text
    whole, draft = (read(client, original.encode()).json() for _ in "ab")
    draft["board"] |= {"cells": change(draft["board"]["cells"]), "width": 23, "height": 23}
    exported = client.post("/check", json=draft).json()
    assert exported["findings"][0]["severity"] == "error"
    again = read(client, exported["text"].replace("\n", "\r\n").encode()).json()
    assert len(again["board"]["cells"]) == len(draft["board"]["cells"])
    assert client.post("/check", json=again).json()["text"] == exported["text"]
    mended = client.post("/check", json=whole | {"source": again["source"]}).json()["text"]
    assert "#:" not in mended
    assert read(client, mended.encode()).json()["board"] == whole["board"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"#" * 131_073, "mine.toml: the file is larger than 128 KB"),
        (b"\x89PNG\0\0", "mine.toml: this is not a text file"),
        (b"format = 1\nid = [", "mine.toml, line 2: this is not valid TOML"),
    ],
    ids=["large", "binary", "broken"],
)
def test_a_faulty_upload_is_refused_with_its_cause(client, data, cause):
    answer = read(client, data)
    assert answer.status_code == 422
    assert answer.json()["detail"].startswith(cause)


@pytest.mark.parametrize(
    ("part", "change", "cause"),
    [
        ("board", {"width": 10**6}, "at most 23"),
        ("board", {"links": [["a1", "w99"]]}, "links"),
        ("start", {"reserve": "P" * 257}, "at most 256"),
        ("table", {"pieces": []}, '"pieces" must be a table'),
        ("table", {"zones": {"z": {"white": ["a1"] * 30_000, "black": []}}}, "larger than 128 KB"),
    ],
)
def test_every_part_of_a_draft_is_bounded(client, part, change, cause):
    draft = read(client, SMESS.encode()).json()
    draft[part] |= change
    for answer in (
        client.post("/check", json=draft),
        client.post("/sketch", json={"draft": draft}),
    ):
        assert answer.status_code == 422
        assert cause in answer.json()["detail"]


def test_a_draft_without_a_board_gets_a_finding_and_its_pictures(client):
    draft = read(client, SMESS.encode()).json()
    draft["board"]["cells"] = {}
    (finding,) = client.post("/check", json=draft).json()["findings"]
    assert (finding["severity"], finding["path"][0]) == ("error", "board")
    question = {"draft": draft, "focus": {"part": "pieces", "key": "J"}}
    sketch = client.post("/sketch", json=question).json()
    assert [[0, 2], "leap", True, True] in sketch["targets"][0]
    assert len(sketch["pieces"]) == 8
