"""Studies on the analysis board."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

import veldheer
from gestures import play_turn
from support.serving import Server, reserve_port

SAVES = "**/api/studies/*/games"
FAILED_REQUESTS = "Failed to load resource"


def visit(page, address="/analysis"):
    page.goto(address)
    page.wait_for_selector('#analysis[aria-busy="false"]')
    return page


def paste(page, text):
    page.click("#open")
    page.fill("#open-text", text)
    page.click("#open-read")
    page.locator("#open-dialog").wait_for(state="hidden")


def comment(page, text):
    page.fill("#comment", text)


def expect_state(page, state):
    expect(page.locator("#saved")).to_have_text(state)


def open_study(page, name):
    page.click("#studies")
    page.locator("#studies-dialog .study-entry", has_text=name).click()
    page.locator("#studies-dialog").wait_for(state="hidden")


def test_a_long_file_is_searched_edited_put_aside_and_exported(page, assert_accessible):
    names = ["Zoë Müller" if number == 200 else f"Player {number}" for number in range(1, 348)]
    text = "".join(f'[White "{name}"] [Date "2024.03.??"] 1. e4 e5 *\n' for name in names)
    visit(page).click("#open")
    file = {"name": "Club 2024.pgn", "mimeType": "", "buffer": text.encode()}
    page.set_input_files("#open-file", file)
    page.locator("#open-dialog").wait_for(state="hidden")
    page.fill("#game-search", "muller 2024-03 zoe")
    expect(page.locator("#games-count")).to_have_text("Found: 1 of 347.")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("number=200"))
    with page.expect_request(SAVES) as saved:
        play_turn(page, "d2d4")
    assert len(saved.value.post_data) < 1000
    page.click("#tag-part summary")
    page.fill("#tag-Date", "31-2-2024")
    page.fill("#tag-Black", "Ruben")
    expect(page.locator("#tag-problem")).to_contain_text("not saved")
    page.fill("#tag-Date", "17-3-2024")
    page.select_option("#tag-Result", "0-1")
    paste(page, "1. c4 *")
    expect(page.locator("#study-name")).to_have_text("c4")

    open_study(page, "Club 2024")
    page.click("#remove-game")
    expect(page.locator("#game-choice option")).to_have_count(346)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#game-choice option")).to_have_count(347)
    page.click("#studies")
    page.get_by_role("button", name="Rename: Club 2024").click()
    page.keyboard.type("Autumn\n")
    page.get_by_role("button", name="Delete: Autumn").click()
    expect(page.locator("#studies-kept li")).to_have_count(1)
    assert_accessible(page)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#study-name")).to_have_text("Autumn")
    page.click("#studies-close")

    page.click("#export-part summary")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save all 347 games").click()
    assert download.value.suggested_filename == "Autumn.pgn"
    games = list(veldheer.parse_games(Path(download.value.path()).read_text(encoding="utf-8")))
    assert [game.headers["White"] for game in games] == names
    tags = games[199].headers
    assert (tags["Black"], tags["Date"], tags["Result"]) == ("Ruben", "2024.03.17", "0-1")
    assert "(1. d4)" in str(games[199])


def test_a_corrected_slip_leaves_the_list_and_the_notes(page):
    paste(visit(page), "1. c4 *")
    page.click("#open")
    page.check("#open-adding")
    page.fill("#open-text", "1. d4 d5 2. Nf4 Nf6 *\n\n1. e4 e5 2. Bc5 Nc6 *")
    page.click("#open-read")
    games = page.locator("#game-choice option")
    expect(games).to_have_text(["1. c4", "2. (slip) d4 d5", "3. (slip) e4 e5"])
    page.get_by_role("button", name="Nf3 in place of Nf4").click()
    expect(games).to_have_text(["1. c4", "2. d4 d5 Nf3 Nf6", "3. (slip) e4 e5"])
    expect(page.locator("#note-list li")).to_have_text([re.compile("Bc5")])


def test_an_impossible_date_leaves_the_old_one(new_page):
    page = visit(new_page(width=844, height=390, touch=True))
    paste(page, '[Date "2023.05.06"] 1. e4 e6 2. d5 *')
    # On a phone held sideways, the cause stands beside the board.
    expect(page.locator("#slip-cause")).to_be_in_viewport()
    page.click("#tag-part summary")
    page.fill("#tag-Date", "")
    page.keyboard.type("2024-02-31")
    page.keyboard.press("Tab")
    expect(page.locator("#tag-problem")).to_contain_text("not saved")
    expect_state(page, "Saved")
    page.reload()
    expect(page.locator("#tag-Date")).to_have_value("2023.05.06")


def test_damaged_games_leave_the_rest_of_a_study_within_reach(new_page, tmp_path):
    with Server(tmp_path / "games.db") as server:
        page = visit(new_page(expected=FAILED_REQUESTS), f"{server.url}/analysis")
        paste(page, "".join(f'[White "{name}"] 1. e4 *\n' for name in ("Ann", "Bo", "Cas", "Dirk")))
        paste(page, "1. c4 *")
        with closing(sqlite3.connect(tmp_path / "games.db")) as database, database:
            database.execute("UPDATE study_games SET tree = '{' WHERE heading LIKE '%Ann%'")
            database.execute("UPDATE study_games SET heading = '{' WHERE number = 2")
            database.execute(
                "UPDATE study_games SET tree = replace(tree, 'e4', 'e5') WHERE number = 3"
            )
        open_study(page, "Ann")
        expect(page).to_have_url(re.compile("number=2"))
        page.click("#export-part summary")
        with page.expect_download() as download:
            page.click("#save-study")
        games = veldheer.parse_games(Path(download.value.path()).read_text(encoding="utf-8"))
        assert [game.headers["White"] for game in games] == ["Bo", "Dirk"]
        expect(page.locator("#problem")).to_have_text(re.compile("Game 1 cannot .* Game 3 cannot"))


def test_two_tabs_keep_both_versions(page):
    paste(visit(page), "1. e4 *")
    other = visit(page.context.new_page(), page.url)
    comment(page, "first")
    expect_state(page, "Saved")
    other.evaluate("dispatchEvent(new Event('focus'))")
    expect(other.locator("#tree")).to_contain_text("first")
    comment(page, "left")
    expect_state(page, "Saved")
    comment(other, "right")
    expect(other.locator("#study-notice")).to_contain_text("Both versions are kept")
    other.get_by_role("button", name="Show game 1").click()
    expect(other.locator("#tree")).to_contain_text("left")
    other.select_option("#game-choice", "2")
    expect(other.locator("#tree")).to_contain_text("right")
    other.click("#studies")
    other.get_by_role("button", name="Delete: e4").click()
    expect(other.locator("#studies-news")).to_contain_text("deleted")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect_state(page, "Not saved")
    page.locator("#study-notice").get_by_role("button", name="Bring back").click()
    expect_state(page, "Saved")


def test_the_page_says_when_work_is_not_saved_and_loses_none(new_page):
    page = visit(new_page(expected=FAILED_REQUESTS))
    context = page.context

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    context.route(SAVES, lose_the_answer)
    play_turn(page, "e2e4")
    expect_state(page, "Not saved")
    context.unroute(SAVES)
    comment(page, "again")
    expect_state(page, "Saved")
    assert [study["game_count"] for study in page.request.get("/api/studies").json()] == [1]

    context.set_offline(True)
    comment(page, "offline")
    expect(page.locator("#unsaved")).to_contain_text("cannot be reached")
    context.set_offline(False)
    expect_state(page, "Saved")

    context.route(SAVES, lambda route: route.fulfill(status=429, json={"detail": "no room"}))
    comment(page, "refused")
    expect(page.locator("#unsaved")).to_contain_text("No room.")
    address = page.url
    context.set_offline(True)
    page.close()
    context.set_offline(False)
    page = visit(context.new_page(), address)
    expect(page.locator("#tree")).to_contain_text("refused")
    expect_state(page, "Not saved")
    context.unroute(SAVES)
    comment(page, "just before closing")
    page.close()
    page = visit(context.new_page(), address)
    expect(page.locator("#tree")).to_contain_text("just before closing")
    expect_state(page, "Saved")
    expect(page.locator("#game-choice")).to_be_hidden()


def test_a_study_survives_a_killed_server_and_a_closed_browser(new_page, tmp_path):
    port, keeper = reserve_port()
    with keeper:
        with Server(tmp_path / "games.db", "--port", str(port)) as server:
            page = visit(new_page(expected=FAILED_REQUESTS), f"{server.url}/analysis")
            paste(page, '[White "Zoë"] [Black "Sam"] 1. e4 e5 *')
            play_turn(page, "d2d4")
            expect(page.locator("#tree")).to_contain_text("d4")
            comment(page, "solid")
            expect_state(page, "Saved")
            server.process.kill()
        cookies = page.context.cookies()
        page.context.close()
        with Server(tmp_path / "games.db", "--port", str(port)) as server:
            page = new_page()
            page.context.add_cookies(cookies)
            open_study(visit(page, f"{server.url}/analysis"), "Zoë")
            expect(page.locator("#tree")).to_contain_text("1. d4solid")
