import re

import httpx
import pytest

from support.paths import TESTS
from support.winning import MOST_GAMES, beats_computer


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server, trust_env=False, timeout=60) as client:
        yield client


def stars_on_path(http, game):
    found = re.findall(
        r'data-step="([^"]+)".*?data-stars="(\d)"', http.get(f"/learn/{game}").text, re.S
    )
    assert found
    return {step: int(stars) for step, stars in found if int(stars)}


def earn(http, step, stars, game="smess8"):
    return http.post("/api/path/stars", json={"game": game, "step": step, "stars": stars})


def test_a_step_keeps_its_best_stars_for_its_own_visitor_and_game(http, server):
    for stars in (1, 3, 2):
        assert earn(http, "piece-K", stars).status_code == 204
    assert stars_on_path(http, "smess8") == {"piece-K": 3}
    assert stars_on_path(http, "lines") == {}
    with httpx.Client(base_url=server, trust_env=False) as stranger:
        assert stars_on_path(stranger, "smess8") == {}


@pytest.mark.parametrize(
    ("step", "stars", "words"),
    [
        ("level-1", 3, "by winning a game"),
        ("castling", 3, 'no step "castling"'),
        ("piece-K", 4, "at most 3"),
        ("piece-K", 0, "at least 1"),
    ],
)
def test_stars_that_cannot_be_had_are_refused(http, step, stars, words):
    answer = earn(http, step, stars)
    assert answer.status_code == 422
    assert words in answer.json()["detail"]
    assert stars_on_path(http, "smess8") == {}


def test_what_does_not_exist_is_not_found(http):
    for path in ("/learn/draughts", "/learn/smess8/castling", f"/learn/def_{'0' * 32}"):
        assert http.get(path).status_code == 404


def test_every_link_to_a_step_leads_to_it_whatever_signs_its_key_has(http):
    links = re.findall(
        r'href="([^"]+)" data-step="(figure[^"]+)"', http.get("/learn/counters").text
    )
    assert "figure-^" in dict(links).values()
    for link, key in links:
        assert f'data-step="{key}"' in http.get(link).text


def test_only_a_win_from_the_real_start_against_that_level_earns_its_stars(http):
    def start(**settings):
        settings = {"game": "smess8", "opponent": "computer", "level": 1, **settings}
        return http.post("/api/games", json=settings).json()

    def act(game, action, **body):
        [token] = game["tokens"].values()
        headers = {"Authorization": f"Bearer {token}"}
        return http.post(f"/api/games/{game['id']}/{action}", json=body, headers=headers).json()

    set_up = start(fen="7k/1p6/8/8/3S4/8/P7/1K6 w - - 0 1")
    assert act(set_up, "moves", version=0, move="d4h8")["result"] == "1-0"
    given_up = start()
    assert given_up["id"] in http.get("/learn/smess8/level-1").text
    assert act(given_up, "resign")["result"] == "0-1"
    assert given_up["id"] not in http.get("/learn/smess8/level-1").text
    assert stars_on_path(http, "smess8") == {}

    assert any(beats_computer(http, start(), takes_back=True) for _ in range(MOST_GAMES))
    assert stars_on_path(http, "smess8") == {"level-1": 2}
    assert stars_on_path(http, "lines") == {}
    games = (start(side="black") for _ in range(MOST_GAMES))
    won = next(game for game in games if beats_computer(http, game))
    assert stars_on_path(http, "smess8") == {"level-1": 3}
    headers = {"Authorization": f"Bearer {won['tokens']['black']}"}
    assert http.delete(f"/api/games/{won['id']}", headers=headers).is_success
    assert stars_on_path(http, "smess8") == {"level-1": 3}


def test_a_designers_game_has_a_path_on_which_its_names_stay_text(http):
    text = (TESTS / "games" / "hexagon.toml").read_text(encoding="utf-8")
    text = text.replace('"rider"', '"<script>rider</script>"')
    key = http.post("/api/definitions", json={"text": text}).json()["key"]
    overview = http.get(f"/learn/{key}").text
    pages = [http.get(link).text for link in re.findall(r'href="([^"]+)" data-step', overview)]
    assert 'data-step="win-in-one"' in overview
    assert "&lt;script&gt;rider" in overview
    assert not any("<script>rider" in page for page in (overview, *pages))
    assert earn(http, "win-in-one", 2, key).status_code == 204
    assert stars_on_path(http, key) == {"win-in-one": 2}


def test_in_practice_the_move_comes_back_and_bad_lines_are_refused(http):
    def ask(route, moves, **more):
        line = {"game": "chess", "fen": "8/8/8/8/8/8/8/1N6 w - - 0 1", "moves": moves, "steps": []}
        return http.post(f"/api/practice/{route}", json=line | more)

    position = ask("position", ["b1c3", "c3e4"]).json()
    assert (position["turn"], position["pieces"]) == ("white", {"e4": "N"})
    assert [step["text"] for step in position["last"]] == ["c3e4"]
    assert len(position["steps"]) == 8
    assert "knight" in ask("explain", ["b1c3"], attempt="c3c4").json()["reason"]
    for refused in (ask("position", ["b1b2"]), ask("position", ["b1c3", "c3b1"] * 16)):
        assert refused.status_code == 422
    assert ask("position", [], fen="8/8 w").status_code == 422
