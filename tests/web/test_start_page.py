"""The start page: choosing a game and its options, and finding earlier games."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import veldheer

ENDGAME = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"


def open_options(page, game="chess", opponent="friend", *, more=False):
    page.goto("/")
    page.locator(f'[data-game="{game}"] [data-opponent="{opponent}"]').click()
    expect(page.locator("#options")).to_be_visible()
    if more:
        page.locator("#more-options summary").click()


def start(page):
    """Starts the game, and returns its state."""
    page.locator("#options-start").click()
    page.wait_for_url("**/games/*")
    return page.request.get(page.url.replace("/games/", "/api/games/")).json()


def create(page, game, *, finished=False):
    created = page.request.post("/api/games", data={"game": game}).json()
    if finished:
        headers = {"Authorization": f"Bearer {created['tokens']['white']}"}
        page.request.post(f"/api/games/{created['id']}/resign", data={}, headers=headers)
    return created["id"]


@pytest.mark.parametrize(("language", "note"), [("en", "Sente goes first"), ("nl", "Sente begint")])
def test_the_options_say_which_side_goes_first_from_the_usual_start(new_page, language, note):
    page = new_page(language=language)
    open_options(page, "shogi", "computer", more=True)
    expect(page.get_by_text(note)).to_be_visible()
    page.locator("#fen").fill("4k4/9/9/9/9/9/9/9/4K4[] b - - 0 1")
    expect(page.get_by_text(note)).to_be_hidden()


def test_every_game_has_a_picture_and_rules_and_is_credited(page):
    page.goto("/")
    expect(page.locator(".game-card")).to_have_count(len(veldheer.games()))
    for game in veldheer.games():
        card = page.locator(f'[data-game="{game}"]')
        assert card.locator("img").evaluate("image => image.naturalWidth") > 0
        expect(card.get_by_role("link")).to_have_attribute("href", f"/rules/{game}")
    expect(page.locator('[data-game="lines"]')).to_contain_text(
        re.compile("Johan Framhout.*reconstruction")
    )
    expect(page.locator('[data-game="chess"]')).not_to_contain_text("reconstruction")


@pytest.mark.parametrize("opponent", ["computer", "friend"])
def test_two_clicks_start_a_game(page, opponent):
    open_options(page, "counters", opponent)
    state = start(page)
    assert state["game"] == "counters"
    assert state["seats"]["black"]["computer"] == (opponent == "computer")
    assert state["clock"] is None


def test_side_level_clock_and_tournament_draws_are_chosen(page):
    open_options(page, opponent="computer", more=True)
    page.get_by_role("radio", name="Black").check()
    page.get_by_role("radio", name="3").check()
    page.get_by_label("Play with a clock").check()
    page.get_by_label("Minutes each").fill("7")
    page.get_by_label("Extra seconds a turn").fill("3")
    page.get_by_label("Tournament draws").check()
    with page.expect_request(lambda request: request.method == "POST") as sent:
        state = start(page)
    assert sent.value.post_data_json["clock"] == {"minutes": 7, "increment": 3}
    assert state["seats"]["white"]["level"] == 3
    assert state["tournament"]
    open_options(page, opponent="computer")
    expect(page.get_by_role("radio", name="3")).to_be_checked()


def test_a_faulty_position_is_explained_and_can_be_mended(page):
    open_options(page, more=True)
    page.get_by_label("Starting position (FEN)").fill("8/8 w")
    page.locator("#options-start").click()
    expect(page.locator("#fen-error")).to_contain_text("needs six fields")
    page.get_by_label("Starting position (FEN)").fill(ENDGAME)
    assert start(page)["start_fen"] == ENDGAME


def test_a_link_fills_in_the_game_and_position(page):
    page.goto("/?" + urlencode({"game": "chess", "fen": ENDGAME}))
    expect(page.get_by_label("Starting position (FEN)")).to_have_value(ENDGAME)
    assert start(page)["start_fen"] == ENDGAME


def test_a_shuffled_start_is_chosen_by_number(page):
    open_options(page, "chess960", more=True)
    page.get_by_label("Start number").fill("0")
    assert start(page)["start_fen"].startswith("bbqnnrkr/")


def test_odds_are_picked_on_a_small_board(page):
    open_options(page, more=True)
    page.get_by_label("Give odds").check()
    expect(page.locator("#odds-summary")).to_contain_text("Pick the pieces")
    for cell in ["d1", "b1", "e4", "e1", "g1", "b1"]:
        page.locator(f'[data-cell="{cell}"]').click()
    expect(page.locator("#odds-summary")).to_contain_text(re.compile(r"queen.*\(d1\)"))
    assert "/RNB1KB1R w" in start(page)["start_fen"]


def test_odds_can_be_given_in_a_shuffled_start(page):
    open_options(page, "chess960", more=True)
    page.get_by_label("Start number").fill("0")
    page.get_by_label("Give odds").check()
    expect(page.locator("#odds-summary")).to_contain_text("Pick the pieces")
    page.locator('[data-cell="c1"]').click()
    assert "/BB1NNRKR w" in start(page)["start_fen"]


def test_games_are_listed_resumed_and_deleted(page):
    unfinished, finished = create(page, "lines"), create(page, "chess", finished=True)
    page.goto("/")
    expect(page.locator("#finished")).to_contain_text("White resigns")
    for answer, status in [("Keep it", 200), ("Delete", 404)]:
        page.locator("#finished li button").click()
        page.get_by_role("button", name=answer, exact=True).click()
        expect(page.locator("#finished")).to_be_visible(visible=status == 200)
        assert page.request.get(f"/api/games/{finished}").status == status
    page.locator("#unfinished").get_by_role("link", name="Line chess").click()
    expect(page).to_have_url(re.compile(f"/games/{unfinished}$"))


def test_a_long_list_is_folded(page):
    for _ in range(5):
        create(page, "chess")
    page.goto("/")
    expect(page.locator("#unfinished li")).to_have_count(3)
    page.get_by_role("button", name="Show all 5 games").click()
    expect(page.locator("#unfinished li")).to_have_count(5)
    for game in page.request.get("/api/games").json():
        token = page.request.get(f"/api/games/{game['id']}/tokens").json()["white"]
        headers = {"Authorization": f"Bearer {token}"}
        page.request.post(f"/api/games/{game['id']}/resign", headers=headers)
    with page.expect_response(re.compile("finished=true")) as first:
        page.reload()
    assert len(first.value.json()) == 4
    button = page.get_by_role("button", name="Show more games")
    button.click()
    expect(page.locator("#finished li")).to_have_count(5)
    expect(button).to_be_hidden()


def test_theme_and_language_are_remembered(page):
    page.goto("/")
    page.get_by_role("button", name="Dark theme").click()
    page.get_by_role("link", name="Nederlands").click()
    expect(page.locator("html")).to_have_attribute("lang", "nl")
    page.goto("/")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator("h1")).to_have_text("Wat gaan we spelen?")


@pytest.mark.parametrize(("language", "dark", "width"), [("en", False, 1280), ("nl", True, 360)])
def test_the_page_is_accessible(new_page, assert_accessible, language, dark, width):
    page = new_page(language=language, dark=dark, width=width)
    create(page, "diamonds")
    create(page, "chess", finished=True)
    page.goto("/")
    expect(page.locator("#finished")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert_accessible(page)
    open_options(page, opponent="computer", more=True)
    page.locator("#use-clock").check()
    page.locator("#use-odds").check()
    expect(page.locator("#odds-summary")).not_to_be_empty()
    assert_accessible(page)
