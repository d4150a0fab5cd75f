"""The routes of studies."""

import secrets
from contextlib import closing

import httpx
import pytest

import veldheer
from support.paths import TESTS
from veldheer.board.games import rules_for
from veldheer.web.studies.trees import reviewed_record, stored_tree

CLUB = """[Event "Club"] [White "Zoë"] [Black "Ruben"]
1. e4 {best by test} e5 (1... c5) 2. Nf3 *

[Event "Club"] [White "Fool"] [Black "Sam"]
1. f3 e5 2. g4 Qh4# 0-1
"""


def token():
    return secrets.token_hex(12)


def visitor(server):
    cookies = {"veldheer_visitor": secrets.token_hex(32)}
    return httpx.Client(base_url=server, cookies=cookies, trust_env=False)


@pytest.fixture
def client(server):
    with closing(visitor(server)) as client:
        yield client


def opened(client, text=CLUB, path=None, writer=None):
    path = path or f"/api/studies/{token()}"
    body = {"writer": writer or token(), "upload": {"text": text}}
    return path, client.post(f"{path}/files", json=body).raise_for_status().json()["first"]


def save(client, path, comment, writer, change=1, number=1, revision=1, **tree):
    body = {
        "name": "Notes",
        "writer": writer,
        "change": change,
        "tree": {"comment": comment} | tree,
    }
    return client.post(f"{path}/games", json=body | {"number": number, "revision": revision})


def comments(client, path):
    numbers = [game["number"] for game in client.get(path).json()["games"]]
    return {n: client.get(f"{path}/games/{n}").json()["tree"]["comment"] for n in numbers}


def test_a_file_becomes_a_study_once_and_comes_back_whole(client):
    writer = token()
    path, first = opened(client, writer=writer)
    assert opened(client, path=path, writer=writer) == (path, first)
    assert [(s["name"], s["game_count"]) for s in client.get("/api/studies").json()] == [
        ("Club", 2)
    ]
    assert opened(client, "1. d4 *", path) == (path, 3)
    exported = veldheer.parse_games(client.get(f"{path}/pgn").text)
    assert list(map(str, exported)) == list(map(str, veldheer.parse_games(f"{CLUB}\n1. d4 *")))
    dutch = client.get(f"{path}/games/1", headers={"Accept-Language": "nl"}).json()["tree"]
    assert [turn["san"] for turn in dutch["turns"]] == ["e4", "e5", "Pf3", "c5"]


@pytest.mark.parametrize("moves", ["1. Pf3 e5 2. Nc3 Lc5", "1. Pf3 Sf6", "1. Pe4 Pe5"])
@pytest.mark.parametrize(("language", "field"), [("en", "Piece letters"), ("nl", "Stukletters")])
def test_a_note_names_the_pages_field_for_piece_letters(client, moves, language, field):
    headers = {"Accept-Language": language}
    reading = client.post("/api/analysis/read", json={"text": moves}, headers=headers).json()
    assert reading["notes"][0]["cause"].endswith(field)
    assert "--language" not in reading["notes"][0]["cause"]


def test_late_repeated_and_crossing_saves_lose_nothing(client):
    path, _ = opened(client)
    one, other = token(), token()
    # The first answer is lost, so the page still names the revision that it opened.
    for comment, change in [("a", 1), ("two\nlines \0", 3), ("late", 2), ("two\nlines \0", 3)]:
        assert save(client, path, comment, one, change).json()["number"] == 1
    for change in (1, 1, 2):
        assert save(client, path, f"other {change}", other, change).json()["number"] == 3
    assert comments(client, path) == {1: "two\nlines \0", 2: "", 3: "other 2"}


def test_what_is_deleted_comes_back_until_it_is_deleted_for_good(client):
    path, _ = opened(client)
    client.put(f"{path}/name", json={"name": " Autumn\n2024 "})
    client.delete(path)
    client.put(f"{path}/games/2/deleted", json={"is_deleted": True})
    assert client.get(f"{path}/pgn").text.count("[Event") == 1
    client.put(f"{path}/games/2/deleted", json={"is_deleted": False})
    client.put(f"{path}/deleted", json={"is_deleted": True})
    assert save(client, path, "from another tab", token()).json()["is_revived"]
    (study,) = client.get("/api/studies").json()
    assert (study["name"], study["is_deleted"], study["game_count"]) == ("Autumn 2024", False, 2)
    client.put(f"{path}/deleted", json={"is_deleted": True})
    client.delete(path)
    assert client.get("/api/studies").json() == []


def test_a_study_is_its_visitors_alone(client, server):
    path, _ = opened(client)
    client.put(f"{path}/deleted", json={"is_deleted": True})
    with closing(visitor(server)) as other:
        answers = [
            *(other.get(path + part) for part in ("", "/games/1", "/pgn")),
            other.put(f"{path}/name", json={"name": "Mine"}),
            other.put(f"{path}/deleted", json={"is_deleted": False}),
            other.put(f"{path}/games/1/deleted", json={"is_deleted": True}),
            other.post(f"{path}/files", json={"writer": token(), "upload": {"text": CLUB}}),
            save(other, path, "mine", token()),
        ]
        assert {answer.status_code for answer in answers} == {404}
        other.delete(path)
        assert other.get("/api/studies").json() == []
    assert comments(client, path) == {1: "", 2: ""}


@pytest.mark.parametrize(
    ("moves", "cause"),
    [([(-1, "e2e5")], "e2e5"), ([(-1, "e2e4"), (-1, "d2d4"), (0, "e7e5")], "depth first")],
)
def test_a_tree_that_could_not_be_shown_is_not_stored(client, moves, cause):
    turns = [{"parent": parent, "move": move} for parent, move in moves]
    refusal = save(client, f"/api/studies/{token()}", "", token(), turns=turns)
    assert (refusal.status_code, client.get("/api/studies").json()) == (422, [])
    assert cause in refusal.json()["detail"]


def test_a_review_is_kept_and_exported_with_its_better_move(client):
    moves = ["f2f3", "e7e5", "g2g4", "a7a6"]
    turns = [{"parent": at - 1, "move": move} for at, move in enumerate(moves)]
    question = {"game": "chess", "moves": moves[:3], "move": moves[3], "nodes": 4000}
    turns[3]["review"] = review = client.post("/api/analysis/review", json=question).json()
    path = f"/api/studies/{token()}"
    save(client, path, "", token(), number=None, revision=None, turns=turns).raise_for_status()
    assert client.get(f"{path}/games/1").json()["tree"]["turns"][3]["review"] == review
    alone = client.post("/api/analysis/pgn", json={"turns": turns}).json()["pgn"]
    assert client.get(f"{path}/pgn").text.strip() == alone.strip()
    pgn = " ".join(alone.split())
    assert "a6 $4 {[%eval " in pgn
    assert "there was a forced win.} (2... Qh4#)" in pgn


def test_a_game_as_an_earlier_version_stored_it_is_read_whole():
    text = (TESTS / "stored/study/tree.json").read_text(encoding="utf-8")
    record = reviewed_record(stored_tree(text), rules_for("chess"), "en")
    assert record.headers["White"] == "Zoë"
    assert " ".join(str(record).split()).endswith(
        "{A club game} 1. f3 $2 ({Or} 1. e4 {sound}) 1... e5 2. g4 a6 $4 "
        "{[%eval -1.20] A blunder: there was a forced win.} (2... Qh4#) *"
    )
