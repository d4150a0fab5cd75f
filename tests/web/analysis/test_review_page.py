"""Game review on the analysis board, and its route."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from analysis_page import expect_written
from gestures import play_turn

# Black allows mate in one, and White misses it.
FEN = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3"
TURNS = ["g8f6", "h5f3"]
ROUTE = "**/api/analysis/review"
FEW_NODES = 4000


@pytest.fixture
def judge(server):
    def post(status=200, **body):
        body = {"game": "chess", "nodes": FEW_NODES} | body
        response = httpx.post(f"{server}/api/analysis/review", json=body, trust_env=False)
        assert response.status_code == status, response.text
        return response.json()

    return post


def test_a_turn_is_judged_with_the_better_one_in_each_language(judge):
    missed = judge(fen=FEN, moves=["g8f6"], move="h5f3")
    assert (missed["mark"], missed["misses_win"], missed["is_good"]) == ("blunder", True, False)
    assert missed["better"] == [{"move": "h5f7", "sans": {"en": "Qxf7#", "nl": "Dxf7#"}}]
    assert [(step["from"], step["cell"]) for step in missed["better_steps"]] == [("h5", "f7")]
    assert judge(fen=FEN, move="g8f6")["reply"]["move"] == "h5f7"
    mate = judge(fen=FEN, moves=["g8f6"], move="h5f7")
    assert (mate["is_good"], mate["better"], mate["after"]["wins_in"]) == (True, [], 0)
    assert judge(fen=FEN, move="0000")["mark"] is None


def test_a_turn_is_judged_by_what_the_next_turns_review_found(judge):
    # Lasker against Thomas, where 10... Qe7 allows a mate in seven.
    fen = "rn1q1rk1/pbpp2pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R b KQ - 6 10"
    assert not judge(fen=fen, move="d8e7")["allows_win"]
    told = judge(fen=fen, move="d8e7", reply={"move": "h5h7", "score": 29_987, "wins_in": 7})
    assert (told["mark"], told["after"]["wins_in"]) == ("blunder", 7)
    assert told["best"]["move"] == told["better"][0]["move"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"move": "e2e5"}, "e2e5"),
        ({"move": "e2e4", "reply": {"move": "e7e4", "score": 0, "wins_in": None}}, "e7e4"),
        ({"move": "e2e4", "nodes": 10**9}, "at most"),
        ({"game": "diamonds", "steps": ["b2b3"], "move": "b3=1"}, "a turn is under way"),
    ],
)
def test_a_faulty_question_is_refused(judge, body, cause):
    assert cause in judge(422, **body)["detail"]


def hurry(route):
    route.continue_(post_data=route.request.post_data_json | {"nodes": FEW_NODES})


def resigned_game(page, turns=TURNS, **settings):
    state = page.request.post("/api/games", data={"game": "chess", "fen": FEN} | settings).json()
    path, tokens = f"/api/games/{state['id']}", state["tokens"]
    for move in [*turns, None]:
        seat = {"Authorization": f"Bearer {tokens[state['position']['turn']]}"}
        body = move and {"version": state["version"], "move": move}
        action = "moves" if move else "resign"
        state = page.request.post(f"{path}/{action}", data=body, headers=seat).json()
    return state["id"]


def open_review(page, turns=TURNS, **settings):
    page.route(ROUTE, hurry)
    page.goto(f"/analysis?from={resigned_game(page, turns, **settings)}&review")
    expect(page.locator("#review-result")).to_be_visible()
    expect(page.locator("#review-running")).to_be_hidden()


def expect_stage(page, stage, words):
    expect(page.locator("#practice")).to_have_attribute("data-stage", stage)
    expect(page.locator(".practice-words")).to_contain_text(words)


def test_the_heading_names_the_game_once(page):
    open_review(page)
    expect(page.locator("#game-name")).to_have_text("Chess White – Black · 1-0")  # noqa: RUF001


def test_a_finished_game_is_reviewed_and_walked_by_its_graph(page, assert_accessible):
    page.route(ROUTE, hurry)
    answers = []
    page.on("response", lambda got: got.url.endswith("/review") and answers.append(got))
    page.goto(f"/games/{resigned_game(page)}")
    page.get_by_role("link", name="Review this game").click()
    expect_written(page, "#tree button", "3… Nf6??", "4. Qf3??")
    expect(page.locator("#review-tally [data-mark]")).to_have_text(list("001001"))
    for color, answer in zip(("white", "black"), answers, strict=True):
        before, after = (answer.json()[when]["expectation"] for when in ("before", "after"))
        share = (1 - abs(before - after)) ** 4
        expect(page.locator(f"#accuracy-{color}")).to_have_text(f"{share:.0%}")
    expect(page.locator("#review-note")).to_contain_text("there was a forced win")
    expect(page.locator(".board-remark .board-hint")).to_have_count(1)
    expect(page.locator(".board-badge")).to_have_text("??")
    assert_accessible(page)
    graph = page.get_by_role("slider")
    graph.click()
    expect(graph).to_have_attribute("aria-valuetext", re.compile(r"Nf6\?\? A blunder"))
    for key, index in [("Home", 0), ("PageDown", 1), ("ArrowRight", 2)]:
        page.keyboard.press(key)
        expect(graph).to_have_attribute("aria-valuenow", str(index))
    graph.drag_to(page.locator("h1"))
    expect(graph).to_have_attribute("aria-valuenow", "0")
    page.click('#review-tally [data-color="black"][data-mark="blunder"]')
    expect(graph).to_have_attribute("aria-valuenow", "1")
    page.click("#forward")
    page.click("#language-switch")
    page.wait_for_selector('html[lang="nl"] #analysis[aria-busy="false"]')
    page.click('#review-better [data-san="Dxf7#"]')
    expect(page.locator("#ending")).to_contain_text("mat")
    page.click("#export-part summary")
    with page.expect_response("**/api/analysis/pgn") as saved:
        page.click("#save-pgn")
    assert re.search(r"Nf6 \$4 {\[%eval #1].*Qf3 \$4.*Qxf7#", saved.value.json()["pgn"], re.S)


def test_each_mistake_is_tried_again_by_touch(new_page, assert_accessible, judge):
    page = new_page(width=360, height=740, touch=True, dark=True)
    # White throws the queen away, and Black does not take it.
    open_review(page, ["g8f6", "h5e5", "f8e7"])
    moves = page.locator("#tree").text_content()
    assert_accessible(page)
    page.tap("#practise-black")
    expect_stage(page, "asking", "Find a better move for Black")
    expect(page.locator(".board-root")).to_have_attribute("data-orientation", "black")
    expect(page.locator('.board-remark[data-tone="good"]')).to_have_count(0)
    play_turn(page, "a7a6", "touch")
    expect_stage(page, "wrong", "the opponent plays Qxf7#")
    play_turn(page, judge(fen=FEN, move="g8f6")["better"][0]["move"], "touch")
    expect_stage(page, "good", "Well done!")
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.tap("#practice-next")
    expect_stage(page, "asking", "4… Be7?? was played")
    page.tap("#practice-answer")
    expect_stage(page, "answered", "xe5")
    expect(page.locator('.board-remark[data-tone="good"] .board-hint')).to_have_count(1)
    page.tap("#practice-next")
    expect_stage(page, "finished", "You found 1 of 2.")
    page.tap("#practice-done")
    expect(page.locator("#tree")).to_be_visible()
    assert page.locator("#tree").text_content() == moves


def test_a_review_is_stopped_and_goes_on_where_it_was(page):
    held = []
    page.route(ROUTE, lambda route: held.append(route))
    page.goto(f"/analysis?from={resigned_game(page)}&side=black")
    page.wait_for_selector('#analysis[aria-busy="false"] [data-orientation="black"]')
    with page.expect_request(ROUTE):
        page.click("#review-start")
    expect(page.locator("#review-stop")).to_be_focused()
    with page.expect_request(ROUTE):
        hurry(held[0])
    expect(page.locator("#review-progress")).to_have_js_property("value", 1)
    page.click("#review-stop")
    with page.expect_response(ROUTE):
        hurry(held[1])
    expect(page.locator("#review-start")).to_have_text("Review the rest")
    expect(page.locator("#tree .review-badge")).to_have_count(1)
    page.route(ROUTE, hurry)
    with page.expect_request(ROUTE) as asked:
        page.click("#review-start")
    assert asked.value.post_data_json["move"] == TURNS[0]
    assert asked.value.post_data_json["reply"]["move"] == "h5f7"
    expect(page.locator("#tree .review-badge")).to_have_count(2)


def test_a_turn_of_several_steps_is_tried_again(page):
    # Whoever captures the other's only piece wins.
    fen, missed, winning = "6/6/2d(4)3/2R(0)3/6/6[] w - - 0 1", "c3c2,c2=2", "c3c4,c4=2"
    open_review(page, [missed], game="diamonds", fen=fen)
    page.click("#review-retry")
    expect_stage(page, "asking", "Find a better move")
    play_turn(page, missed)
    expect_stage(page, "wrong", "was played in the game")
    play_turn(page, winning)
    expect_stage(page, "good", "Well done!")


def test_a_barred_turn_is_skipped_and_a_played_game_keeps_its_review(new_page):
    page = new_page(expected="403")
    refusal = {"detail": "that game is still running", "running_game": "abc"}

    def bar_the_first(route):
        if route.request.post_data_json["move"] == TURNS[0]:
            route.fulfill(status=403, json=refusal)
        else:
            hurry(route)

    page.route(ROUTE, bar_the_first)
    address = f"/analysis?from={resigned_game(page)}"
    page.goto(f"{address}&review")
    expect(page.locator("#review-badges > *")).to_have_count(1)
    expect(page.locator("#review-skipped")).to_contain_text("Moves skipped: 1. That game is still")
    expect(page.locator("#review-skipped a")).to_have_attribute("href", "/games/abc")
    page.goto(address)
    expect_written(page, "#tree button", "3… Nf6", "4. Qf3??")
    page.route(ROUTE, hurry)
    page.get_by_role("button", name="Review the rest").click()
    expect_written(page, "#tree button", "3… Nf6??", "4. Qf3??")
    expect(page.locator("#saved")).to_have_text("Saved")
    assert len(page.request.get("/api/studies").json()) == 1
