"""Teach the computer, as a designer uses it."""

import re
import time

from playwright.sync_api import expect
from test_workshop_page import place

from game_page import button
from support.teaching import MISJUDGED, OTHER_RULES, SENSIBLE, rules_of, weights_like
from veldheer.web.teaching.files import bundle

# White has a queen for three pawns, which only a taught engine likes.
QUEEN_UP = "3k/pppp/4/4/3P/2QK w - - 0 1"
# The knight can take a knight or a pawn.
FORK = "3k/3p/n1p1/4/1N1P/3K w - - 0 1"


def with_short_lessons(page):
    def shorten(route):
        route.continue_(post_data=route.request.post_data_json | {"games": 20})

    page.route("**/lessons", shorten)
    page.goto("/workshop")
    return page


def choose_file(page, field, name, data):
    page.locator(field).set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def likes_the_queen(page):
    key = page.request.post("/api/definitions", data={"text": MISJUDGED}).json()["key"]
    question = {"game": key, "fen": QUEEN_UP, "move": "d2d3", "nodes": 100}
    return page.request.post("/api/analysis/review", data=question).json()["before"]["score"] > 0


def computers_choice(page):
    key = page.request.post("/api/definitions", data={"text": MISJUDGED}).json()["key"]
    order = {"game": key, "fen": FORK, "opponent": "computer", "side": "black", "level": 7}
    path = "/api/games/" + page.request.post("/api/games", data=order).json()["id"]
    while not (moves := page.request.get(path).json()["moves"]):
        time.sleep(0.1)
    return moves[0]


def test_a_game_is_taught_exported_and_opened_by_a_friend(new_page, assert_accessible):
    page = with_short_lessons(new_page(expected="422"))
    result, status = page.locator("#teaching-result"), page.locator("#teaching-status")
    choose_file(page, "#open-file", "tiny.toml", MISJUDGED.encode())
    button(page, "Start teaching").click()
    expect(page.locator("#saved")).to_have_text("Saved as revision 1")
    expect(page.locator("#lesson-progress")).to_contain_text("Lesson 2 of 5", timeout=90_000)
    button(page, "Stop teaching").click()
    expect(status).to_have_text("Stopped. Every finished lesson is kept.")
    page.reload()
    expect(result).to_contain_text("Lessons so far: 1, with 20 games")
    expect(result).to_contain_text(
        re.compile(r"20 games against the untrained computer, it won \d")
    )
    expect(button(page, "Go on teaching")).to_be_visible()

    choose_file(page, "#weights-file", "notes.txt", b"no weights")
    expect(page.locator("#teaching-problem")).to_contain_text("notes.txt: this is not a file of")
    choose_file(page, "#weights-file", "good.weights", weights_like(SENSIBLE).encode())
    expect(status).to_have_text("The weights are imported.", timeout=90_000)
    expect(result).to_contain_text(re.compile("now plays this game .*better"))
    assert_accessible(page)
    with page.expect_download() as download:
        button(page, "Export with weights").click()
    assert download.value.suggested_filename == "tiny.zip"

    order = {"text": MISJUDGED, "games": 2, "nodes": 20}
    assert "with what you taught it" in page.request.post("/api/playtests", data=order).text()
    friend = with_short_lessons(new_page(width=375, height=700, touch=True, language="nl"))
    assert (likes_the_queen(page), likes_the_queen(friend)) == (True, False)
    assert (computers_choice(page), computers_choice(friend)) == ("b2a4", "b2c4")
    [design] = page.request.get("/api/designs").json()
    path = f"/api/designs/{design['id']}"
    assert friend.request.post(f"{path}/lessons", data={"text": MISJUDGED}).status == 403
    assert friend.request.delete(f"{path}/teaching").status == 403
    assert friend.request.post("/api/teaching/bundle", data={"text": MISJUDGED}).status == 422

    choose_file(friend, "#open-file", "tiny.zip", download.value.path().read_bytes())
    learned = friend.locator("#teaching-result")
    expect(learned).to_have_attribute("data-state", "stronger", timeout=90_000)
    expect(friend.locator("#notice")).to_have_text("De gewichten zijn geïmporteerd.")
    assert likes_the_queen(friend)
    assert friend.evaluate("document.documentElement.scrollWidth") <= 375

    page.request.put(path, data={"text": OTHER_RULES, "revision": 1})
    page.goto(f"/workshop?design={design['id']}")
    expect(result).to_contain_text("what the computer learned no longer fits")
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Forget it all…").click()
    expect(result).to_be_empty()
    assert (likes_the_queen(page), likes_the_queen(friend)) == (False, True)


def test_the_top_of_the_page_says_how_an_opened_files_weights_fare(new_page):
    page = new_page()
    page.route("**/lessons", lambda route: None)
    page.goto("/workshop")
    with page.expect_request("**/lessons"):
        data = bundle(rules_of(SENSIBLE), weights_like(SENSIBLE).encode())
        choose_file(page, "#open-file", "tiny.zip", data)
    expect(page.locator("#notice")).to_contain_text("Stay on this page until that is done.")
    button(page, "Stop teaching").click()
    expect(page.locator("#notice")).to_contain_text("The weights are not imported.")


def test_the_last_word_of_a_teaching_heeds_edits(new_page):
    page, lessons = new_page(), []
    page.route("**/lessons", lambda route: lessons.append(route))
    page.goto("/workshop")
    choose_file(page, "#open-file", "tiny.toml", MISJUDGED.encode())
    page.locator("#lesson-count").select_option("1")
    with page.expect_request("**/lessons"):
        button(page, "Start teaching").click()
    button(page, "Remove or add squares").click()
    place(page, "b3").click()
    lessons[0].fulfill(body='data: {"event": "report", "is_better": true}\n\n')
    status = page.locator("#teaching-status")
    expect(status).to_contain_text("as it was before your changes")
    place(page, "c3").click()
    expect(status).to_be_empty()
