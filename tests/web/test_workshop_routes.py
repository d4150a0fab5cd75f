"""What the editor's routes refuse."""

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
