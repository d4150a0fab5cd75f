import json
import re

import httpx
import pytest
from playwright.sync_api import expect

from gestures import cell, control, play_step, settle
from support.serving import Server, reserve_port
from support.winning import MOST_GAMES, beats_computer
from veldheer.board.step import Step


def current(page):
    diagram = page.locator(".diagram:not([hidden])")
    expect(diagram).to_have_attribute("data-ready", "true")
    return diagram, json.loads(diagram.get_attribute("data-exercise"))


class Within:
    """A diagram, for the gestures that take a page."""

    def __init__(self, page, diagram):
        self.locator, self.keyboard = diagram.locator, page.keyboard

    def wait_for_selector(self, selector):
        self.locator(selector).wait_for()


def play(page, turns, how="touch"):
    board = Within(page, current(page)[0])
    for turn in turns:
        for step in turn.split(","):
            play_step(board, step, how)
        if control(board, "end").is_visible():
            play_step(board, "end", how)


def result(page):
    return current(page)[0].locator(".diagram-result")


def solve_step(page):
    for is_last in [False] * (page.locator(".diagram").count() - 1) + [True]:
        diagram, exercise = current(page)
        play(page, exercise["solution"])
        expect(diagram.locator(".diagram-result")).to_have_text(exercise["done"])
        if not is_last:
            diagram.get_by_role("button", name="Volgende oefening").tap()
    expect(page.locator("#finish .stars")).to_have_accessible_name("Sterren: 3 van de 3")


def has_beaten(page, url, level):
    page.get_by_role("button", name=f"Speel tegen niveau {level}").tap()
    page.wait_for_url("**/games/*")
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    with httpx.Client(base_url=url, cookies=cookies, trust_env=False, timeout=60) as http:
        path = f"/api/games/{page.url.rpartition('/')[2]}"
        # Leaving spares the page the drawing of every turn.
        page.goto("about:blank")
        is_won = beats_computer(
            http, http.get(path).json() | {"tokens": http.get(f"{path}/tokens").json()}
        )
    page.goto(f"{url}/learn/diamonds/level-{level}")
    expect(page.get_by_text(f"Je hebt niveau {level} verslagen!")).to_have_count(int(is_won))
    return is_won


@pytest.mark.slow
def test_the_whole_path_of_diamonds_in_dutch_on_a_phone(new_page, assert_accessible, tmp_path):
    page = new_page(width=360, height=740, touch=True, language="nl")
    port, keeper = reserve_port()

    def serve():
        return Server(tmp_path / "games.db", "--port", str(port), is_nice=False, is_cached=True)

    with keeper:
        with serve() as server:
            page.goto(f"{server.url}/learn/diamonds")
            keys = [link.get_attribute("data-step") for link in page.locator(".path-step").all()]
            page.get_by_role("link", name="Begin", exact=True).tap()
            for key in keys:
                expect(page.locator(".step")).to_have_attribute("data-step", key)
                if key.startswith("level-"):
                    assert any(has_beaten(page, server.url, key[-1]) for _ in range(MOST_GAMES))
                else:
                    solve_step(page)
                assert page.evaluate("document.documentElement.scrollWidth") <= 360
                if key in ("piece-S", "level-1"):
                    assert_accessible(page)
                page.locator("#onward").tap()
            expect(page.locator("#all-done")).to_be_visible()
        with serve():
            page.reload()
            expect(page.locator('.path-step .stars[data-stars="3"]')).to_have_count(len(keys))
            expect(page.locator("#total")).to_have_accessible_name(f"Sterren: {3 * len(keys)}")
            assert_accessible(page)


def test_a_careless_move_is_punished_and_costs_a_star(page):
    page.goto("/learn/chess/free")
    for number in range(page.locator(".diagram").count()):
        diagram, exercise = current(page)
        if number == 0:
            turn, reply = next(iter(exercise["replies"].items()))
            play(page, [turn], "click")
            expect(result(page)).to_contain_text("now your piece is captured")
            expect(cell(diagram, Step(reply).cell)).to_have_accessible_name(
                re.compile("black", re.I)
            )
            diagram.get_by_role("button", name="Start again").click()
        play(page, exercise["solution"], "click")
        page.locator("[data-action=next]:visible, #onward:visible").click()
    page.get_by_role("link", name="All steps").click()
    expect(page.locator('[data-step="free"] .stars')).to_have_accessible_name("Stars: 2 of 3")


def test_apples_by_keyboard_after_a_detour_and_a_demonstration(new_page, assert_accessible):
    page = new_page(dark=True)
    page.goto("/learn/chess/piece-R")
    diagram, exercise = current(page)
    apples, [first, *rest] = diagram.locator(".board-apple"), exercise["solution"]
    expect(cell(diagram, exercise["targets"][0])).to_have_accessible_name(re.compile("an apple"))
    play(page, [first], "keyboard")
    expect(apples).to_have_count(len(rest))
    play(page, [first[2:] + first[:2], first, *rest], "keyboard")
    expect(result(page)).to_have_text("Done, in 5 moves! Can you do it in 3?")
    expect(diagram.get_by_role("button", name="Next exercise")).to_be_focused()
    assert_accessible(page)
    diagram.get_by_role("button", name="Show me").click()
    expect(result(page)).to_contain_text("Now try it yourself")
    expect(apples).to_have_count(0)
    diagram.get_by_role("button", name="Start again").click()
    expect(apples).to_have_count(3)


def test_a_piece_that_is_stuck_says_so(page):
    page.goto("/learn/diamonds/piece-L")
    origin = current(page)[1]["origin"]
    play(page, [f"{origin}{origin[0]}6"], "click")
    expect(result(page)).to_contain_text("cannot go on")


def test_stars_that_could_not_be_saved_are_not_lost(new_page):
    page = new_page(expected="ERR_FAILED")
    page.goto("/learn/chess/mate")
    page.route("**/api/path/stars", lambda route: route.abort(), times=1)
    play(page, current(page)[1]["solution"], "click")
    expect(page.locator("#problem")).to_contain_text("cannot be reached")
    with page.expect_response("**/api/path/stars"):
        page.get_by_role("button", name="Save my stars").click()
    settle(page)
    page.goto("/learn/chess")
    expect(page.locator('[data-step="mate"] .stars')).to_have_accessible_name("Stars: 3 of 3")
