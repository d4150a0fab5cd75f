"""The board, the moves and the comment share the first screen."""

import pytest
from playwright.sync_api import expect

from gestures import play_turn
from veldheer import Board

SIZES = [(1280, 800), (1024, 700), (360, 640), (390, 664), (844, 340)]
KNIGHTS = "Nf3 Nf6 Ng1 Ng8 Nc3 Nc6 Nb1 Nb8"
PGN = f"1. {KNIGHTS} a3 a6 h3 h6 b3 b6 g3 g6 f3 e5 c3 Qg5 g4 {{Careless.}} Qh4# 0-1"
TOGETHER = [".board-surface", "#tree", "#tree [aria-current]", "#remarks", "#comment", "#back"]


def expect_together(page, parts):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        for part in parts:
            expect(page.locator(part), f"{part} at {width}").to_be_in_viewport(ratio=0.98)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        yield width


@pytest.mark.slow
def test_a_reviewed_game_is_seen_at_a_glance(new_page):
    page = new_page(touch=True)
    page.route(
        "**/api/analysis/review",
        lambda route: route.continue_(post_data=route.request.post_data_json | {"nodes": 1000}),
    )
    page.goto("/analysis")
    page.wait_for_selector('#analysis[aria-busy="false"]')
    page.click("#open")
    page.fill("#open-text", PGN)
    page.click("#open-read")
    page.click("#review-start")
    expect(page.locator("#review-news")).to_have_text("The review is ready.")
    page.click("#to-end")
    page.click("#back")
    expect(page.locator("#comment")).to_have_value("Careless.")
    expect(page.locator("#review-words")).to_contain_text("A blunder")
    for width in expect_together(page, [*TOGETHER, "#review-words", "#review-retry"]):
        if width == 1280:
            assert page.locator("#tree").bounding_box()["height"] >= 10 * 32
            expect(page.locator("#review-tally")).to_be_in_viewport(ratio=1)
        if width == 360:
            assert page.locator(".board-surface").bounding_box()["width"] >= 320


@pytest.mark.slow
def test_boards_with_trays_leave_room_for_the_moves(new_page):
    page = new_page(touch=True)
    for game in ("shogi", "diamonds"):
        page.goto(f"/analysis?game={game}")
        page.wait_for_selector('#analysis[aria-busy="false"]')
        play_turn(page, next(iter(Board(game=game).legal_moves)).uci(), "touch")
        assert list(expect_together(page, TOGETHER))
