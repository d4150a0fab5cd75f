import gzip
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import veldheer
from analysis_page import expect_written
from gestures import cell, play_turn
from support.paths import TESTS
from veldheer import Board
from veldheer.records.game import Game

PGN = """[White "Zoë"] [Black "Ruben"] [Event "Club"]
1. e4! {best by test [%clk 0:05:00]} e5 (1... c5 2. Nf3) 2. Nf3 Nc6 *

[White "Faulty"]
1. d4 d5 2. Nf3 Nf6 3. Nd2 *

[White "Fool"] [Black "Sam"]
1. f3 e5 2. g4 Qh4# 0-1
"""
HOSTILE = "<img src=x onerror=alert(1)><script>alert(2)</script>"


def visit(page, query=""):
    page.goto(f"/analysis{query}")
    page.wait_for_selector('#analysis[aria-busy="false"]')


def paste(page, text, *, is_sound=True):
    page.click("#open")
    page.fill("#open-text", text)
    page.click("#open-read")
    if is_sound:
        page.locator("#open-dialog").wait_for(state="hidden")


def expect_position(page, moves, game="chess"):
    board = Board(game=game)
    for san in moves.split():
        board.push_san(san)
    expect(page.locator("#fen")).to_have_value(board.fen())


def expect_lines(page, *lines):
    expect_written(page, "#tree .analysis-line", *lines)


def downloaded(page, button):
    if not page.locator(button).is_visible():
        page.click("#export-part summary")
    with page.expect_download() as download:
        page.click(button)
    return Path(download.value.path()).read_bytes()


def test_pasted_games_are_chosen_and_walked(page):
    visit(page)
    paste(page, PGN)
    expect(page.locator("#note-list")).to_contain_text("Fault, game 2, line 5: 3. Nd2 is ambiguous")
    expect_lines(page, "1. e4!best by test1… e5", "1… c52. Nf3", "2. Nf3Nc6")
    for button, moves in [("to-end", "e4 e5 Nf3 Nc6"), ("back", "e4 e5 Nf3"), ("to-start", "")]:
        page.click(f"#{button}")
        expect_position(page, moves)
    page.click("#forward")
    for key, moves in [("ArrowRight", "e4 e5"), ("ArrowDown", "e4 c5"), ("End", "e4 c5 Nf3")]:
        page.keyboard.press(key)
        expect_position(page, moves)
    page.get_by_role("button", name="knight c6").click()
    expect_position(page, "e4 e5 Nf3 Nc6")
    page.select_option("#game-choice", label="3. Fool – Sam · 0-1")  # noqa: RUF001
    page.click("#to-end")
    expect(page.locator("#ending")).to_contain_text("mate")
    expect(page.locator("#play-on")).to_be_disabled()


def test_variations_are_added_promoted_deleted_and_survive_a_reload(page):
    visit(page)
    play_turn(page, "e2e4")
    play_turn(page, "e7e5")
    page.keyboard.press("ArrowLeft")
    expect_position(page, "e4")
    play_turn(page, "g8f6")
    expect_lines(page, "1. e4e5", "1… Nf6")
    page.click("#promote")
    page.click("#delete")
    expect_lines(page, "1. e4e5")
    page.click("#undelete")
    page.fill("#comment", "bold")
    page.reload()
    expect_lines(page, "1. e4Nf6bold", "1… e5")
    expect_position(page, "e4 Nf6")
    assert b"1. e4 Nf6 {bold} (1... e5) *" in downloaded(page, "#save-pgn")
    assert downloaded(page, "#save-png").startswith(b"\x89PNG")
    assert b"<svg" in downloaded(page, "#save-svg")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.click("#copy-fen")
    expect(page.locator("#copied")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == page.input_value("#fen")
    page.click("#language-switch")
    expect_lines(page, "1. e4Pf6bold", "1… e5")


def test_an_uploaded_file_keeps_changes_to_each_of_its_games(page):
    designed = Game(game=veldheer.load_rules(TESTS / "games" / "hexagon.toml"))
    data = gzip.compress(f"{PGN}\n{designed}".encode("cp1252"))
    visit(page)
    page.click("#open")
    page.set_input_files("#open-file", {"name": "a.pgn.gz", "mimeType": "", "buffer": data})
    expect(page.locator("#game-choice option").first).to_contain_text("Zoë")
    play_turn(page, "a2a3")
    page.select_option("#game-choice", index=3)
    expect(page.locator("#fen")).to_have_value(designed.board().fen())
    page.reload()
    expect(page.locator("#fen")).to_have_value(designed.board().fen())
    page.select_option("#game-choice", index=0)
    expect(page.locator("#tree")).to_contain_text("1. a3")


def test_an_assumed_encoding_is_told_and_another_can_be_chosen(page):
    data = '[White "Соколова"]\n\n1. d4 {Спокойно} *'.encode("cp1251")
    file = {"name": "a.pgn", "mimeType": "", "buffer": data}
    visit(page)
    page.click("#open")
    page.set_input_files("#open-file", file)
    expect(page.locator("#note-list")).to_contain_text("Windows-1252 is assumed")
    page.click("#open")
    page.get_by_label("Encoding of the file").select_option(label="Cyrillic (Windows-1251)")
    page.set_input_files("#open-file", file)
    expect(page.locator("#tree")).to_contain_text("Спокойно")
    expect(page.locator("#notes")).to_be_hidden()
    page.click("#open")
    expect(page.locator("#open-encoding")).to_have_value("")
    page.select_option("#open-encoding", "cp1251")
    page.fill("#open-text", "1. e4 {één} *")
    page.click("#open-read")
    expect(page.locator("#tree")).to_contain_text("één")


def test_what_cannot_be_opened_says_why_and_leaves_the_board_alone(new_page):
    page = new_page(language="nl")
    visit(page)
    play_turn(page, "e2e4")
    paste(page, "8/8/8/8/8/8/8/8 w - - 0 1", is_sound=False)
    expect(page.locator("#open-faults")).to_contain_text("geen koning")
    large = {"name": "large.pgn", "mimeType": "", "buffer": b" " * 1_500_000}
    page.set_input_files("#open-file", large)
    expect(page.locator("#open-faults")).to_contain_text("groter dan")
    expect_position(page, "e4")


def test_a_position_is_set_up_and_played_on(page):
    visit(page)
    page.click("#set-up")
    page.click("#setup-clear")
    expect(page.locator("#setup-problem")).to_contain_text("White has no king")
    expect(page.locator("#setup-done")).to_be_disabled()
    for symbol, names in [("K", ["e1"]), ("k", ["e8"]), ("R", ["h1", "a1", "a1", "b2"])]:
        page.click(f'#palette [data-symbol="{symbol}"]')
        for name in names:
            cell(page, name).click()
    page.reload()
    page.click("#eraser")
    cell(page, "b2").click()
    page.select_option("#setup-turn", "black")
    expect(page.locator("#setup-fen")).to_have_value("4k3/8/8/8/8/8/8/4K2R b K - 0 1")
    fen = "4k3/8/8/8/8/8/P7/4K2R b - - 0 30"
    page.fill("#setup-fen", fen)
    expect(cell(page, "a2")).to_have_accessible_name(re.compile("pawn"))
    page.click("#setup-done")
    expect(page.locator("#setup")).to_be_hidden()
    play_turn(page, "e8d8")
    expect_lines(page, "30… Kd8")
    page.click("#back")
    expect(page.locator("#fen")).to_have_value(fen)
    page.click("#play-on")
    page.click("#options-start")
    page.wait_for_url("**/games/*")
    assert page.request.get(page.url.replace("/games/", "/api/games/")).json()["start_fen"] == fen


def test_facings_are_played_and_set_up_by_touch(new_page):
    page = new_page(width=360, height=740, touch=True)
    visit(page)
    page.select_option("#new-game", "diamonds")
    expect_position(page, "", "diamonds")
    play_turn(page, "b2b3,b3=1", "touch")
    expect_lines(page, "1. Sb3,b3=1")
    expect(page.locator("#story")).to_contain_text("from b2 to b3")
    expect(page.locator("#tree .move-piece")).to_have_count(1)
    arrow = page.locator("#tree .move-sign").last
    direction = arrow.get_attribute("aria-label")
    page.tap("#flip")
    expect(arrow).not_to_have_attribute("aria-label", direction)
    page.tap("#set-up")
    page.tap('#palette [data-symbol^="S"]')
    page.tap('#facings [data-symbol="S(2)"]')
    cell(page, "b3").tap()
    expect(page.locator("#setup-fen")).to_have_value(re.compile(r"S\(2\)"))
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.tap("#setup-cancel")
    expect(page.locator("#study")).to_be_visible()
    expect_position(page, "Sb3,b3=1", "diamonds")


def test_the_engine_shows_its_line_and_drops_a_late_answer(page):
    visit(page)
    paste(page, "1. f3 e5 2. g4 *")
    held = []
    page.route("**/api/analysis/best", lambda route: held.append(route))
    with page.expect_request("**/api/analysis/best"):
        page.check("#engine-switch")
    page.click("#to-end")
    expect_position(page, "f3 e5 g4")
    late = {"score": 900, "wins_in": None, "depth": 9, "turns": [{"move": "a2a3", "san": "a3"}]}
    with page.expect_request("**/api/analysis/best") as asked:
        held[0].fulfill(json=late | {"others": []})
    assert asked.value.post_data_json["moves"] == ["f2f3", "e7e5", "g2g4"]
    expect(page.locator("#engine-score")).to_be_empty()
    held[1].continue_()
    expect(page.locator("#engine-score")).to_have_text("#-1")
    expect(page.locator("#engine-verdict")).to_contain_text("Black can force a win")
    expect(page.locator("#engine-lines li")).to_have_count(3)
    page.locator("#engine-lines li:first-child button").click()
    expect_position(page, "f3 e5 g4 Qh4#")
    page.uncheck("#engine-switch")
    expect(page.locator("#engine-answer")).to_be_hidden()


def test_links_open_a_stored_game_or_a_position(page):
    state = page.request.post("/api/games", data={"game": "chess"}).json()
    page.request.post(
        f"/api/games/{state['id']}/moves",
        data={"version": state["version"], "move": "d2d4"},
        headers={"Authorization": f"Bearer {state['tokens']['white']}"},
    )
    visit(page, f"?from={state['id']}")
    expect_position(page, "d4")
    play_turn(page, "d7d5")
    expect_position(page, "d4 d5")
    page.reload()
    expect_position(page, "d4 d5")
    visit(page, f"?game=lines&fen={Board(game='lines').fen()}")
    expect_position(page, "", "lines")
    visit(page, "?game=chess&fen=8/8/8 w - -")
    expect(page.locator("#note-list")).to_contain_text("8 ranks, not 3")


def test_hostile_text_stays_text(new_page):
    page = new_page(width=360, height=740)
    visit(page)
    long = "W" * 500
    paste(page, f'[White "{HOSTILE}{long}"] 1. e4 {{{HOSTILE}{long}}} * [FEN "{HOSTILE}"] *')
    page.click("#tag-part summary")
    expect(page.locator("#tag-White")).to_have_value(HOSTILE + long)
    for part in ("#tree", "#study-name", "#game-name", "#note-list"):
        expect(page.locator(part)).to_contain_text(HOSTILE)
    assert page.locator("main img, main script").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_very_deep_tree_is_shown(page):
    visit(page)
    knights = ["Nf3", "Nf6", "Ng1", "Ng8"] * 100
    openings = "".join(f"{'a6' if n % 2 else 'a3'} ({san} " for n, san in enumerate(knights))
    paste(page, f"1. {openings}{')' * len(knights)} *")
    expect(page.locator("#tree button")).to_have_count(800)
    page.locator("#tree button").last.click()
    expect_position(page, " ".join(knights))


@pytest.mark.parametrize("dark", [False, True])
def test_every_view_is_accessible(new_page, assert_accessible, dark):
    page = new_page(dark=dark)
    visit(page)
    paste(page, PGN)
    page.locator("#tree").get_by_role("button", name="c5").click()
    page.check("#engine-switch")
    for summary in page.locator("summary:visible").all():
        summary.click()
    expect(page.locator("#engine-lines button").first).to_be_visible()
    assert_accessible(page)
    paste(page, "no moves", is_sound=False)
    expect(page.locator("#open-faults")).to_be_visible()
    assert_accessible(page)
    page.click("#open-cancel")
    page.click("#set-up")
    assert_accessible(page)
