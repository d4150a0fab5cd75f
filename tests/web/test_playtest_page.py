"""Playtests on the server, and the editor's panel."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

import httpx
import psutil
import pytest
from playwright.sync_api import expect

from support.paths import TESTS
from support.serving import Server
from veldheer.board.games import loaded_game, rules_for
from veldheer.lab.playtest.preparing import Order
from veldheer.play.workers.crews import BusyError
from veldheer.web.playtests import queue as playtest_queue
from veldheer.web.playtests.work import play_and_report

PACIFISTS = (TESTS / "lab" / "playtest" / "pacifists.toml").read_text(encoding="utf-8")
CHESS = loaded_game(rules_for("chess")).source.text
LONG = {"text": CHESS, "games": 2000, "nodes": 2000}


@contextmanager
def news_of(url, visitor, order):
    with httpx.stream(
        "POST",
        f"{url}/api/playtests",
        json=order,
        headers={"Cookie": f"veldheer_visitor={visitor * 64}"},
        timeout=100,
        trust_env=False,
    ) as answer:
        assert answer.status_code == 200
        yield (json.loads(line[6:]) for line in answer.iter_lines() if line.startswith("data: "))


def all_end(processes):
    """In a container, nobody may be there to bury an orphan."""
    for _ in range(1000):
        _, processes = psutil.wait_procs(processes, timeout=0.1)
        with suppress(psutil.NoSuchProcess):
            if all(process.status() == psutil.STATUS_ZOMBIE for process in processes):
                return True
    return False


def test_playtests_wait_their_turn_and_end_with_their_reader_or_the_server(tmp_path):
    with Server(tmp_path / "games.db") as server, ExitStack() as first, ExitStack() as second:
        own = psutil.Process(server.process.pid)

        def processes_at_work(news):
            next(each for each in news if each.get("played"))
            processes = own.children(recursive=True)
            assert {process.nice() for process in processes} == {min(own.nice() + 10, 19)}
            return processes

        running = first.enter_context(news_of(server.url, "a", LONG))
        processes = processes_at_work(running)
        waiting = second.enter_context(news_of(server.url, "b", LONG))
        assert next(waiting) == {"event": "waiting", "ahead": 1}
        first.close()
        assert all_end(processes)
        processes = processes_at_work(waiting)
        server.process.kill()
        assert all_end(processes)


def test_a_server_that_stops_tells_the_reader_of_a_playtest(tmp_path):
    with Server(tmp_path / "games.db") as server, news_of(server.url, "a", LONG) as news:
        next(news)
        server.process.terminate()
        assert list(news)[-1] == {"event": "error", "detail": "the playtest was stopped"}


def test_the_queue_is_bounded_and_a_visitor_has_one_place():
    async def scene():
        queue = playtest_queue.PlaytestQueue()

        def start(visitor, address):
            queue.start(
                run := playtest_queue.Run(visitor, address, "en"),
                partial(play_and_report, Order([])),
            )
            return run

        runs = [start(str(number), "club") for number in range(playtest_queue.MOST_AN_ADDRESS)]
        with pytest.raises(BusyError):
            start("one more", "club")
        while len(runs) <= playtest_queue.MOST_WAITING:
            runs.append(start(str(len(runs)), f"home {len(runs)}"))
        with pytest.raises(BusyError):
            start("one more", "elsewhere")
        # The first of each home goes before the club's second.
        assert [queue.ahead_of(run) for run in runs] == [0, 6, 7, 8, 1, 2, 3, 4, 5]
        assert queue.ahead_of(start("0", "club")) == playtest_queue.MOST_WAITING
        queue.close()
        return [json.loads(await run.news.get())["detail"] for run in runs[:2]]

    # Playwright may have an event loop running on this thread.
    with ThreadPoolExecutor(1) as other_thread:
        details = other_thread.submit(asyncio.run, scene()).result()
    assert details == [
        "the playtest was stopped, because you started another playtest",
        "the playtest was stopped",
    ]


@pytest.mark.parametrize(
    ("order", "complaint"),
    [
        ({"text": "format = "}, "not valid TOML"),
        ({"text": "#" * 200_000}, "larger than 128 KB"),
        (LONG | {"games": 2001}, "at most 2000"),
        (LONG | {"nodes": 2001}, "games times nodes"),
        (LONG | {"against": "../chess.toml"}, "there is no game"),
    ],
)
def test_refusals(server, order, complaint):
    answer = httpx.post(f"{server}/api/playtests", json=order, trust_env=False)
    assert answer.status_code == 422
    assert complaint in answer.json()["detail"]


def test_no_playtest_of_a_running_online_game(server):
    fen = "6k1/5ppp/8/8/8/7P/5PP1/1R4K1 w - - 0 1"
    with (
        httpx.Client(base_url=server, trust_env=False) as host,
        httpx.Client(base_url=server, trust_env=False) as guest,
    ):
        game = host.post("/api/games", json={"game": "chess", "opponent": "online", "fen": fen})
        url, token = f"/api/games/{game.json()['id']}", game.json()["tokens"]["white"]
        turn = {"version": guest.post(f"{url}/join", json={}).json()["version"], "move": "b1b2"}
        played = host.post(f"{url}/moves", json=turn, headers={"Authorization": f"Bearer {token}"})
        fen = played.json()["fen"]
        disguised = CHESS.replace(rules_for("chess").start_fen(), fen)
        for order in ({"text": CHESS, "fen": fen}, {"text": disguised}):
            assert host.post("/api/playtests", json=order).status_code == 403


def test_the_games_to_compare_with_can_be_told_apart(page):
    design = page.request.post("/api/designs", data={"text": CHESS}).json()
    page.goto("/workshop?from=chess")
    is_chess = re.compile(r"^Chess( \(|$)")
    options = page.get_by_label("Compare with").locator("option", has_text=is_chess)
    expect(options).to_have_text(["Chess", "Chess (your own, revision 1)"])
    page.request.put(f"/api/designs/{design['id']}", data={"text": f"{CHESS}#", "revision": 1})
    page.get_by_label("Compare with").focus()
    expect(options.last).to_have_text("Chess (your own, revision 2)")


def test_the_panel_cancels_sums_up_and_opens_the_report(page, assert_accessible):
    # The start page must have its saved games before its content is taken away.
    page.goto("/", wait_until="networkidle")
    page.evaluate(
        """async (text) => {
            const { mountPlaytest } = await import("/static/js/workshop/playtest/panel.js");
            const main = document.querySelector("main");
            main.replaceChildren();
            mountPlaytest(main, async () => text);
        }""",
        PACIFISTS.replace("Pacifists", "<b>Doves</b>"),
    )
    # Otherwise it might reach the queue after the next one, and take its place.
    with page.expect_response("**/api/playtests"):
        page.get_by_role("button", name="Start the playtest").click()
    expect(page.get_by_text("Learning the game")).to_be_visible(timeout=100_000)
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("status")).to_have_text("The playtest is cancelled.")

    page.get_by_label("Size of the playtest").select_option(index=0)
    page.get_by_role("button", name="Start the playtest").click()
    expect(page.get_by_role("heading", name="Drawn")).to_be_visible(timeout=200_000)
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the report").click()
    assert "Sample games" in Path(download.value.path()).read_text(encoding="utf-8")
    with page.expect_popup() as popup:
        page.get_by_role("button", name="Open the report").click()
    report = popup.value
    expect(report.get_by_role("heading", level=1)).to_have_text("Playtest: <b>Doves</b>")
    expect(report.locator(".verdict")).to_have_css("border-left-width", "6px")
    assert_accessible(report)
