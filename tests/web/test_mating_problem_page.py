"""A shogi mating problem, in which the attacker has no king, on the analysis board."""

from playwright.sync_api import expect

from gestures import play_turn

PROBLEM = "8k/9/7S1/9/9/9/9/9/9 b G2r2b3g3s4n4l18p 1"


def test_a_mating_problem_can_be_opened_and_solved(page):
    page.goto("/analysis?game=shogi")
    page.wait_for_selector('#analysis[aria-busy="false"]')
    page.click("#open")
    page.fill("#open-text", PROBLEM)
    page.click("#open-read")
    page.locator("#open-dialog").wait_for(state="hidden")
    play_turn(page, "G@h8")
    expect(page.locator("#analysis")).to_contain_text("G@h8#")
