"""What the server makes of each try, and when it refuses."""

import json
from contextlib import closing

import httpx
import pytest

from support.serving import Server
from support.solving import BACK_RANK, CORNER, PROMOTION, share
from veldheer.play.storage import room
from veldheer.play.storage.connecting import open_database


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    file = tmp_path_factory.mktemp("puzzles") / "games.db"
    share(file, BACK_RANK, CORNER, PROMOTION)
    return file


@pytest.fixture(scope="module")
def url(file):
    with Server(file, is_nice=False) as server:
        yield server.url


class Solver(httpx.Client):
    def __init__(self, url):
        super().__init__(base_url=url, trust_env=False, timeout=60)

    def ask(self, puzzle, route, played=0, attempt="one", **more):
        body = {"attempt": attempt, "played": played, **more}
        return self.post(f"/api/puzzles/chess/{puzzle.id}/{route}", json=body)

    def play(self, puzzle, turn, played=0, attempt="one"):
        return self.ask(puzzle, "turns", played, attempt, turn=turn).json()

    def next(self, game="chess", **wish):
        return self.post(f"/api/puzzles/{game}/next", json=wish).json()


@pytest.fixture
def solver(url):
    with Solver(url) as solver:
        yield solver


def test_a_puzzle_comes_without_its_solution_and_is_solved_turn_by_turn(solver):
    puzzle = solver.get(f"/api/puzzles/chess/{BACK_RANK.id}").json()["puzzle"]
    assert puzzle["task"] == "Checkmate in 2 moves."
    assert puzzle["note"] == "The last move went from b8 to a8."
    assert "e8" not in json.dumps(puzzle | {"position": None, "id": None})
    first = solver.play(BACK_RANK, "e2e8")
    assert (first["is_right"], first["reply"]["last_san"], first["recorded"]) == (
        True,
        "Rxe8",
        None,
    )
    assert first["explanation"] == "Checkmate in one move."
    last = solver.play(BACK_RANK, "e1e8", 2)
    assert (last["reply"], last["position"]["ending"]["winner"]) == (None, "white")
    assert last["recorded"]["standing"]["rating"] == 700 + last["recorded"]["change"] > 700

    other = solver.play(PROMOTION, "e7e8r")
    assert other["explanation"] == "That is good too. We go on from e8=Q+. Checkmate in one move."
    assert other["position"]["pieces"]["e8"] == "Q"


def test_a_wrong_try_is_refuted_and_the_puzzle_is_kept_for_later(solver):
    wrong = solver.play(BACK_RANK, "e1a1")
    assert (wrong["is_right"], wrong["reply"]["last_turn"]) == (False, "a8a1")
    assert wrong["explanation"] == "Your opponent plays Rxa1+ and can then force a win."
    assert wrong["recorded"]["change"] < 0
    assert solver.play(BACK_RANK, "e1e8", 2)["recorded"]["change"] == 0
    assert "missed this one" in solver.next(theme="missed")["puzzle"]["note"]
    solver.play(BACK_RANK, "e1e8", 2, attempt="two")
    assert "No missed puzzle" in solver.next(theme="missed")["why_none"]

    stalemate = solver.play(CORNER, "f1f7")
    assert (stalemate["reply"], "stalemate" in stalemate["explanation"]) == (None, True)
    assert "you still win, but it takes longer" in solver.play(CORNER, "f1f2")["explanation"]
    assert "begins well" in solver.play(PROMOTION, "e7e8n")["explanation"]


def test_faulty_requests_are_refused_and_count_for_nothing(solver):
    for turn in ("e2a8", "\0", "", "0000"):
        assert solver.ask(BACK_RANK, "turns", turn=turn).status_code == 422
    assert solver.ask(BACK_RANK, "turns", 1, turn="e1e8").status_code == 422
    assert solver.ask(BACK_RANK, "hint", played=4).status_code == 422
    for path in ("/api/puzzles/chess/gone", "/api/puzzles/chess/%00", "/puzzles/draughts"):
        assert solver.get(path).status_code == 404
    offer = solver.next(theme="no such theme")
    assert (offer["puzzle"] is not None, offer["standing"]["rating"]) == (True, 700)
    assert "Review this game" in solver.next("gardner")["why_none"]


def test_no_puzzle_helps_with_a_running_online_game(url, solver):
    start = "1r4k1/5ppp/8/8/8/8/4RPPP/4R1K1 b - - 0 19"
    order = {"game": "chess", "opponent": "online", "side": "black", "fen": start}
    game = solver.post("/api/games", json=order).json()
    path, token = f"/api/games/{game['id']}", {"Authorization": f"Bearer {game['tokens']['black']}"}
    with Solver(url) as opponent, Solver(url) as stranger:
        version = opponent.post(f"{path}/join").json()["version"]
        solver.post(f"{path}/moves", json={"version": version, "move": "b8a8"}, headers=token)
        for asker, told in ((opponent, game["id"]), (stranger, None)):
            mistake = {"game": "chess", "fen": BACK_RANK.fen, "move": "h2h3"}
            answers = [
                asker.get(f"/api/puzzles/chess/{BACK_RANK.id}"),
                asker.ask(BACK_RANK, "turns", turn="e2e8"),
                asker.ask(BACK_RANK, "hint", 2),
                asker.ask(BACK_RANK, "solution"),
                asker.post("/api/own-puzzles", json=mistake),
            ]
            assert {(a.status_code, a.json()["running_game"]) for a in answers} == {(403, told)}
            assert asker.next()["puzzle"]
        solver.post(f"{path}/resign", headers=token)
        assert opponent.ask(BACK_RANK, "solution").is_success


def test_a_solver_without_room_is_told_so_and_can_go_on(file, solver):
    with closing(open_database(str(file))) as database:
        database.write(lambda connection: room.set_ceilings(connection, visitor=0)).result()
        verdict = solver.play(CORNER, "f1f8")
        database.write(lambda connection: room.set_ceilings(connection, visitor=100)).result()
    assert verdict["is_right"]
    assert verdict["recorded"]["problem"].startswith("your result is not saved: there is no room")
    assert solver.next()["standing"]["rating"] == 700
