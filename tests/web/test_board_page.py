"""The board component, used through the game page."""

from functools import partial

import pytest
from playwright.sync_api import expect

import veldheer
from gestures import cell, centre, control, drag, play_step, play_turn, settle
from support.paths import TESTS
from veldheer.web.views.drawing import drawing_of

CASTLING = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
PROMOTION = "7k/1P5p/8/8/8/8/8/K7 w - - 0 1"
RELEASE = (
    "1l(0)x(2)l(0)1X(0)/3t(0)s(5)1/D(0)s(5)4/1r(2)4/1S(7)3S(3)/2L(5)T(0)L(3)1[RTXdtx] w - - 0 17"
)
PUT_BACK = (
    "x(0)1d(2)l(6)2/1S(0)1l(2)s(5)1/2s(2)3/4S(1)1/L(5)4T(0)/X(6)R(2)1t(0)L(0)x(6)[DTXrt] w - - 0 16"
)
GIVE = "1dc2kdBe/B2a1b2b/4a4/1a1bAb3/b4BD2/B1eBB3B/D2EKA2E[AACCabbc] w g - 8 35"
RETURN = "1cck1c/1C2c1/1c4/cc3c/5C/1c2K1/CC2C1/C3C1[CCCCcc] w - - 1 18"
HEXAGON = TESTS / "games" / "hexagon.toml"

# Notes where each piece's animation starts, since an animation is gone before a test can look.
WATCH_MOTION = """() => {
    const animate = Element.prototype.animate;
    window.motions = [];
    Element.prototype.animate = function (frames, options) {
        window.motions.push([this, frames[0].transform ?? ""]);
        return animate.call(this, frames, options);
    };
}"""
MOTIONS = """Object.fromEntries(
    motions.map(([element, start]) => [element.closest("[data-at]")?.dataset.at, start]))"""


@pytest.fixture
def new_page(new_page):
    return partial(new_page, motion="no-preference")


def start(page, game, fen=None):
    state = page.request.post("/api/games", data={"game": game, "fen": fen}).json()
    page.goto(f"/games/{state['id']}")
    page.locator(".can-lift").first.wait_for()


def stored(page):
    return page.request.get(page.url.replace("/games/", "/api/games/")).json()


def shown(page):
    pairs = "pieces => pieces.map(({ dataset }) => [dataset.at, dataset.piece])"
    return dict(page.locator("#board [data-piece][data-at]").evaluate_all(pairs))


def destinations(page):
    names = "cells => cells.map((cell) => cell.dataset.cell)"
    return sorted(page.locator(".is-destination").evaluate_all(names))


def assert_played(page, *turns):
    settle(page)
    state = stored(page)
    assert state["moves"] == list(turns)
    assert shown(page) == state["position"]["pieces"]


def player(new_page, how):
    return new_page(width=360, height=740, touch=True) if how == "touch" else new_page()


def test_picking_up_shows_destinations_without_a_request(page):
    start(page, "chess")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    cell(page, "g1").click()
    assert destinations(page) == ["f3", "h3"]
    cell(page, "e2").click()
    assert destinations(page) == ["e3", "e4"]
    cell(page, "e2").click()
    assert destinations(page) == []
    assert [url for url in requests if "/api/" in url] == []


def test_a_drag_moves_and_a_drop_beside_the_board_does_not(page):
    start(page, "chess")
    drag(page, cell(page, "d2"), page.locator("h1"))
    assert_played(page)
    drag(page, cell(page, "e2"), cell(page, "e4"))
    assert_played(page, "e2e4")
    expect(page.locator(".board-last")).to_have_count(2)
    expect(page.locator(".board-voice")).to_contain_text(stored(page)["position"]["spoken"])
    assert cell(page, "e4").get_attribute("aria-label").lower() == "e4, pawn, white"


def test_a_finger_drags(new_page):
    page = player(new_page, "touch")
    start(page, "chess")
    screen = page.context.new_cdp_session(page)
    for kind, name in [("touchStart", "e2"), ("touchMove", "e3"), ("touchMove", "e4")]:
        x, y = centre(cell(page, name))
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert_played(page, "e2e4")


def test_a_refused_move_shows_its_reason(page):
    fen = "4kr2/8/8/8/8/8/8/4K2R w K - 0 1"
    start(page, "chess", fen)
    drag(page, cell(page, "e1"), cell(page, "g1"))
    reason = veldheer.Board(fen).explain("e1g1")
    expect(page.locator(".board-message.is-refusal")).to_contain_text(reason, ignore_case=True)
    assert_played(page)


def test_castling_by_either_cell(page):
    start(page, "chess", CASTLING)
    play_turn(page, "e1g1")
    drag(page, cell(page, "e8"), cell(page, "a8"))
    assert_played(page, "e1g1", "e8c8")


def test_castling_where_king_and_rook_change_places_or_the_king_stays(page):
    start(page, "chess960", "1rk5/pppppppp/8/8/8/8/PPPPPPPP/5KR1 w Gb - 0 1")
    play_turn(page, "f1g1")
    drag(page, cell(page, "c8"), cell(page, "b8"))
    assert_played(page, "f1g1", "c8b8")
    assert [shown(page)[name] for name in ("f1", "g1", "c8", "d8")] == ["R", "K", "k", "r"]


def test_en_passant_puts_the_pawn_beside_the_board(page):
    start(page, "chess", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2")
    play_turn(page, "e5d6")
    assert_played(page, "e5d6")
    expect(page.locator("[data-reserve]")).to_have_attribute("data-reserve", "p")


def test_a_promotion_can_be_called_off_and_check_is_marked(page):
    start(page, "chess", PROMOTION)
    cell(page, "b7").click()
    cell(page, "b8").dblclick()
    expect(page.locator(".board-choice")).to_have_count(4)
    page.keyboard.press("Escape")
    expect(page.locator(".board-choice")).to_have_count(0)
    play_turn(page, "b7b8r")
    assert_played(page, "b7b8r")
    expect(page.locator(".board-check")).to_have_count(1)


@pytest.mark.parametrize("how", ["click", "touch", "keyboard"])
def test_every_extra_step(new_page, how):
    page = player(new_page, how)
    for game, fen, turns in [
        ("chess", PROMOTION, ["b7b8n"]),
        ("smess8", "1p2spp1/8/3k4/8/8/4P3/5K1p/1s6 b - - 7 133", ["h2h1s"]),
        ("diamonds", RELEASE, ["a4c4,b4=6,c4=6", "d5d4"]),
        ("diamonds", PUT_BACK, ["b5b6,X@d2=4,a2=6"]),
        ("lines", GIVE, ["a2c2,give:A", "A@a7,f4f5"]),
    ]:
        start(page, game, fen)
        for turn in turns:
            play_turn(page, turn, how)
        assert_played(page, *turns)


def test_dragging_from_the_tray_and_to_a_rotation_handle(page):
    start(page, "diamonds", PUT_BACK)
    play_step(page, "b5b6")
    drag(page, page.locator('[data-reserve="T(0)"]'), cell(page, "c3"))
    x, y = centre(cell(page, "b6"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 12, y)
    page.mouse.move(*centre(control(page, "b6=4")))
    page.mouse.up()
    assert_played(page, "b5b6,T@c3=0,b6=4")


def test_steps_can_be_taken_back(page, assert_accessible):
    start(page, "diamonds", PUT_BACK)
    before = shown(page)
    play_step(page, "b5b6")
    cell(page, "b6").click()
    assert_accessible(page)
    page.keyboard.press("Escape")
    play_step(page, "X@d2=4")
    page.get_by_role("button", name="Take step back").click()
    assert "d2" not in shown(page)
    assert "b6" in shown(page)
    page.keyboard.press("Escape")
    assert shown(page) == before
    expect(control(page, "end")).to_be_hidden()
    assert_played(page)


def test_returning_counters_arrive_from_the_trays(page):
    start(page, "counters", RETURN)
    page.evaluate(WATCH_MOTION)
    play_turn(page, "a1b3")
    assert_played(page, "a1b3")
    small = [name for name, first in page.evaluate(MOTIONS).items() if "scale" in first]
    assert sorted(small) == ["a1", "a8", "f1"]


@pytest.mark.parametrize(("motion", "moved"), [("no-preference", ["c1", "c3"]), ("reduce", [])])
def test_moves_and_rotations_are_smooth_unless_that_is_unwanted(page, motion, moved):
    page.emulate_media(reduced_motion=motion)
    start(page, "diamonds")
    page.evaluate(WATCH_MOTION)
    play_turn(page, "c2c3,c1=2")
    assert sorted(page.evaluate(MOTIONS)) == moved


def test_flipping_keeps_half_a_turn(page):
    start(page, "diamonds")
    play_step(page, "c2c3")
    page.get_by_role("button", name="Flip the board").click()
    settle(page)
    assert centre(cell(page, "a1"))[1] < centre(cell(page, "a6"))[1]
    play_turn(page, "b2=1")
    assert_played(page, "c2c3,b2=1")


def test_a_hint_is_an_arrow_until_the_move(page):
    start(page, "chess")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".board-hint path")).to_have_count(1)
    play_turn(page, "a2a3")
    expect(page.locator(".board-hint")).to_have_count(0)


def test_a_turn_that_the_page_rejects_goes_back(page):
    page.goto("/")
    page.evaluate("""async () => {
        const { createBoard } = await import("/static/js/board/board.js");
        const { api } = await import("/static/js/api.js");
        const element = Object.assign(document.createElement("div"), { id: "board" });
        document.querySelector("main").replaceChildren(element);
        const onTurn = () => Promise.reject(new Error("Too late."));
        const board = await createBoard(element, { game: "chess", onTurn });
        board.show(await api("POST", "/api/position", { game: "chess" }), { movable: true });
    }""")
    before = shown(page)
    play_turn(page, "e2e4")
    expect(page.locator(".board-message")).to_have_text("Too late.")
    assert shown(page) == before


def test_arrow_keys_reach_every_point_of_a_hexagon(page):
    drawing = drawing_of(veldheer.load_rules(HEXAGON), True, "en")
    page.route("**/hexagon/drawing*", lambda route: route.fulfill(json=drawing.model_dump()))
    page.goto("/")
    page.evaluate("""async () => {
        const { createBoard } = await import("/static/js/board/board.js");
        const element = document.createElement("div");
        document.querySelector("main").replaceChildren(element);
        await createBoard(element, { game: "hexagon" });
    }""")
    reached = ["c1"]
    for name in reached:
        for arrow in ("ArrowUp", "ArrowRight", "ArrowLeft"):
            cell(page, name).press(arrow)
            there = page.evaluate("document.activeElement.dataset.cell")
            reached += [there] if there not in reached else []
    assert sorted(reached) == sorted(drawing.cells)
