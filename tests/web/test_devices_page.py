"""Whose games, in a browser: the owner's opening link, and a private link on a phone."""

import pytest
from playwright.sync_api import expect

from support.serving import Server


@pytest.fixture
def running(tmp_path):
    """A server of its own, since it gets an owner."""
    with Server(tmp_path / "games.db") as server:
        yield server


def start_game(page, url):
    page.goto(f"{url}/devices")
    return page.evaluate(
        """import("/static/js/api.js")
        .then(({ api }) => api("POST", "/api/games", { game: "chess", opponent: "friend" }))
        .then((state) => state.id)"""
    )


def saved_games(page):
    return page.locator("#unfinished li")


def test_the_owner_gets_everything_back_under_both_names(running, page):
    url, localhost = running.url, running.url.replace("127.0.0.1", "localhost")
    start_game(page, url)
    game = start_game(page, localhost)
    asked = []
    page.on("request", lambda request: asked.append(request.headers.get("referer", "")))
    page.goto(running.opening_file.as_uri(), wait_until="commit")
    expect(saved_games(page)).to_have_count(2)
    assert page.url == f"{url}/"
    history = page.context.new_cdp_session(page).send("Page.getNavigationHistory")["entries"]
    assert not any("owner=" in text for text in asked + [entry["url"] for entry in history])

    page.context.clear_cookies()
    page.goto(localhost)
    expect(page.locator("#way-back")).to_contain_text("Open the private link")
    page.goto(running.opening_file.as_uri(), wait_until="commit")
    expect(saved_games(page)).to_have_count(2)
    page.goto(f"{localhost}/games/{game}")
    for cell in ("e2", "e4"):
        page.locator(f'[data-cell="{cell}"]').click()
    state = page.request.get(f"{url}/api/games/{game}?after=0").json()
    assert state["moves"] == ["e2e4"]


def test_the_owner_who_never_used_the_opening_link_loses_nothing(running, page, assert_accessible):
    start_game(page, running.url)
    page.context.clear_cookies()
    page.goto(running.opening_file.as_uri(), wait_until="commit")
    page.get_by_role("link", name="Missing your games?").click()
    expect(page.locator("#strays time")).not_to_be_empty()
    assert_accessible(page)
    page.locator("#strays button").click()
    page.locator("#question-yes").click()
    expect(saved_games(page)).to_have_count(1)


def test_a_private_link_asks_first_and_can_be_replaced(server, new_page, assert_accessible):
    url = server
    laptop, phone = new_page(), new_page(360, 700, touch=True, expected="403")
    for page in (laptop, phone):
        start_game(page, url)
    laptop.get_by_role("button", name="Show my private link").click()
    field = laptop.locator("#private-link input")
    expect(field).to_be_visible()
    link = field.input_value()
    assert_accessible(laptop)

    phone.goto(f"{link}).")
    expect(phone.locator("#own-things")).to_be_visible()
    assert phone.url == f"{url}/link"
    phone.get_by_role("link", name="No, leave things").click()
    expect(saved_games(phone)).to_have_count(1)

    phone.goto(link)
    expect(phone.locator("#consent")).to_be_visible()
    phone.locator("#language-switch").click()
    phone.get_by_role("button", name="Ja, het is mijn eigen link").click()
    expect(saved_games(phone)).to_have_count(2)

    laptop.locator("#replace-link").click()
    laptop.locator("#question-yes").click()
    expect(field).not_to_have_value(link)
    phone.goto(link)
    expect(phone.locator("#problem")).to_contain_text("is vervangen")
    phone.get_by_role("link", name="Naar de startpagina").click()
    expect(phone.get_by_role("link", name="Mis je je partijen?")).to_be_visible()
