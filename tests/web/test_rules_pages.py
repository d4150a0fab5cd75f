import html
import re
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from support import many_figures
from support.exercises import check_examples
from support.generated_games import generated_definition, rules_from_text
from support.paths import TESTS
from support.serving import Server
from support.shipped import FEATURED
from veldheer.play.catalogue import Catalogue
from veldheer.play.storage.connecting import open_database
from veldheer.play.storage.games import GameStorage

GAMES = FEATURED
FILES = sorted((TESTS / "games").glob("*.toml"))
RECONSTRUCTIONS = ("smess8", "counters", "diamonds", "lines", "paradise", "world")
CREDITS = {
    "chess": "KNSB",
    "chess960": "KNSB",
    "shogi": "27-p",
    **dict.fromkeys(("antichess", "atomic", "crazyhouse", "kingofthehill", "3check"), "lichess"),
    "horde": "Lord Dunsany",
    "racingkings": "V. R. Parton",
    "capablanca": "José Raúl Capablanca",
    "shatranj": "tradition",
    "xiangqi": "China",
}


def fetch(url):
    with urlopen(url) as response:
        return html.unescape(response.read().decode())


@pytest.mark.parametrize("game", GAMES)
def test_a_page_gives_credit_and_owns_up(server, game):
    for language, ruling, board in (
        ("en", "Our ruling", "This board is a reconstruction"),
        ("nl", "Onze keuze", "Dit bord is een reconstructie"),
    ):
        text = fetch(f"{server}/rules/{game}?lang={language}")
        assert CREDITS.get(game, "Johan Framhout") in text
        assert (board in text) == (game in RECONSTRUCTIONS)
        assert f"<strong>{ruling}</strong>" in text
        assert f'href="/?game={game}"' in text


def test_designers_games_get_a_sound_page(tmp_path):
    texts = [path.read_text(encoding="utf-8") for path in FILES]
    texts += map(generated_definition, range(12))
    texts.append(texts[0].replace('"rider"', '"<script>rider</script>"'))
    games = list(map(rules_from_text, texts))
    storage = GameStorage(open_database(str(tmp_path / "games.db")))
    keys = list(map(Catalogue(storage).key, games))
    storage.database.close()
    with Server(tmp_path / "games.db") as running:
        for rules, key in zip(games, keys, strict=True):
            check_examples(rules)
            with urlopen(f"{running.url}/rules/{key}?lang=nl") as response:
                text = response.read().decode()
            assert "data-exercise" in text
            assert "<script>rider" not in text
            assert "Onze keuze" not in text


def test_the_shogi_page_has_no_draw_from_chess(server):
    text = fetch(f"{server}/rules/shogi?lang=en").lower()
    assert not re.search("fifty|third time|three times|that is stalemate|always happens", text)


def test_forty_figures_make_a_page_of_ordinary_length(page):
    for text, topics in ((many_figures.leapers(), 40), (many_figures.arrows(), 1)):
        key = page.request.post("/api/definitions", data={"text": text}).json()["key"]
        page.goto(f"/rules/{key}")
        expect(page.locator("#figures .topic")).to_have_count(topics)
        expect(page.locator("#figures .diagram")).to_have_count(1)
        assert page.evaluate("document.documentElement.scrollHeight") < 11_000
    expect(diagram(page, "arrows").locator(".is-destination").first).to_be_visible()
    check_examples(rules_from_text(text))


def diagram(page, key):
    found = page.locator(f'[data-topic="{key}"] .diagram').first
    found.scroll_into_view_if_needed()
    expect(found).to_have_attribute("data-ready", "true")
    return found


def cell(diagram, name):
    return diagram.locator(f'[data-cell="{name}"]')


def test_a_reader_tries_a_move_and_starts_again(page, assert_accessible):
    page.goto("/rules/chess")
    knight = diagram(page, "piece-N")
    expect(page.locator('[data-topic="fifty-moves"] [data-cell]')).to_have_count(0)
    expect(knight.locator(".is-destination")).to_have_count(8)
    cell(knight, "b3").click()
    expect(knight.locator(".diagram-result")).to_contain_text("allowed too")
    knight.get_by_role("button", name="Start again").click()
    expect(knight.locator(".is-destination")).to_have_count(8)
    cell(knight, "d4").click()
    cell(knight, "e6").click()
    expect(knight.locator(".diagram-result")).to_have_text("Well done!")
    assert_accessible(page)


def test_a_turn_of_several_steps_on_a_phone(new_page, assert_accessible):
    page = new_page(width=360, height=740, touch=True, dark=True)
    page.goto("/rules/diamonds")
    blocking = diagram(page, "blocking")
    cell(blocking, "c3").tap()
    expect(blocking.locator('[data-step="end"]')).to_be_visible()
    cell(blocking, "c3").tap()
    blocking.locator('[data-step="c3=1"]').tap()
    expect(blocking.locator(".diagram-result")).to_contain_text("Blocked!")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert_accessible(page)


def test_show_me_plays_the_move_and_leaves_the_task_to_the_reader(page):
    page.goto("/rules/chess")
    mate = diagram(page, "stalemate")
    mate.get_by_role("button", name="Show me").click()
    expect(mate.locator(".diagram-result")).to_contain_text("Now try it yourself")
    expect(cell(mate, "g6")).to_have_accessible_name(re.compile("queen"))
    mate.get_by_role("button", name="Start again").click()
    cell(mate, "g6").click()
    expect(mate.locator(".diagram-result")).to_contain_text("Done! Stalemate")


def test_a_late_demonstration_leaves_the_readers_move_alone(page):
    page.goto("/rules/chess")
    knight, held = diagram(page, "piece-N"), []

    def hold_the_hint(route):
        if route.request.post_data_json["moves"] == ["d4e6"]:
            held.append(route)
        else:
            route.continue_()

    page.route("**/api/position", hold_the_hint)
    with page.expect_request("**/api/position"):
        knight.get_by_role("button", name="Show me").click()
    knight.get_by_role("button", name="Start again").click()
    cell(knight, "b3").click()
    expect(knight.locator(".diagram-result")).to_contain_text("allowed too")
    with page.expect_request_finished(lambda request: request == held[0].request):
        held[0].continue_()
    # A later answer gives the page the time to act on this one.
    page.evaluate('fetch("/health").then((answer) => answer.text())')
    expect(knight.locator(".diagram-result")).to_contain_text("allowed too")
    expect(knight.locator(".board-hint")).to_have_count(0)


def test_the_keyboard_reaches_a_board_that_is_not_there_yet(page):
    page.goto("/rules/chess")
    passing = page.locator('[data-topic="en-passant"] .diagram')
    expect(passing.locator("[data-cell]")).to_have_count(0)
    passing.locator(".diagram-board").focus()
    expect(cell(passing, "e5")).to_be_focused()
    for key in ("ArrowUp", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(passing.locator(".diagram-result")).to_contain_text("The pawn on d5 is gone")


def test_a_reader_drops_and_declares_in_the_set_that_shows_the_moves(page):
    page.goto("/rules/shogi")
    king = diagram(page, "piece-K").locator(".diagram-board")
    with_kanji = king.inner_html()
    with page.expect_response(re.compile("drawing.*pieces=moves")):
        page.get_by_label("Show how pieces move").first.check()
    mate = diagram(page, "drop-mate")
    for letter, answer in (("P", "may not give mate"), ("L", "Checkmate!")):
        mate.locator(f'[data-reserve="{letter}"]').click()
        cell(mate, "a8").click()
        expect(mate).to_contain_text(answer)
    declaration = diagram(page, "declaration")
    declaration.get_by_role("button", name="Declare the win").click()
    expect(declaration.locator(".diagram-result")).to_contain_text("You win!")
    assert king.inner_html() != with_kanji


def test_the_reader_sits_behind_the_side_that_is_to_move(page):
    page.goto("/rules/one-against-all")
    king = diagram(page, "piece-K-black")
    assert cell(king, "a8").bounding_box()["y"] > cell(king, "a1").bounding_box()["y"]
    cell(king, "c4").click()
    expect(king.locator(".diagram-result")).to_contain_text("knight's jump")
