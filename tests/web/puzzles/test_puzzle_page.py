"""Puzzles as a player solves them, makes them of mistakes, and finds them for a design."""

import re

from playwright.sync_api import expect

from game_page import button
from gestures import play_turn
from support import pdfs
from support.serving import Server
from support.solving import BACK_RANK, share
from support.teaching import OTHER_RULES, SENSIBLE
from veldheer.tactics.shipped import puzzles


def await_stage(page, stage):
    expect(page.locator("#puzzle")).to_have_attribute("data-stage", stage)


def shown_puzzle(page, game, other_than=None):
    page.wait_for_url(
        lambda url: f"/{game}/" in url and (not other_than or other_than.id not in url)
    )
    await_stage(page, "asking")
    name = re.search(rf"/{game}/(\w+)", page.url)[1]
    return next(puzzle for puzzle in puzzles(game) if puzzle.id == name)


def solve(page, puzzle, how):
    for turn in puzzle.moves[::2]:
        await_stage(page, "asking")
        play_turn(page, str(turn), how)
    await_stage(page, "solved")


def wrong_turn(puzzle):
    def goes_on(turn):
        board = puzzle.board()
        board.push(turn)
        return not board.is_game_over()

    return str(
        next(t for t in puzzle.board().legal_moves if goes_on(t) and not puzzle.accepts(0, t))
    )


def test_a_dutch_phone_solves_and_fails_and_finds_its_progress_after_a_restart(
    new_page, assert_accessible, tmp_path
):
    page = new_page(width=360, height=640, touch=True, language="nl")
    words, rating = page.locator("#words"), page.locator("#rating")
    with Server(tmp_path / "games.db", is_nice=False) as server:
        page.goto(f"{server.url}/puzzles")
        assert_accessible(page)
        page.locator("[data-game=diamonds]").get_by_role("link", name="Oplossen").tap()
        first = shown_puzzle(page, "diamonds")
        expect(words).to_contain_text("Je speelt met")
        for name in ("#board", "#hint"):
            expect(page.locator(name)).to_be_in_viewport(ratio=1)
        solve(page, first, "touch")
        expect(words).to_contain_text("Opgelost. Goed gedaan!")
        expect(page.locator("#rating-change")).to_contain_text("+")
        assert_accessible(page)

        button(page, "Volgende puzzel").tap()
        second = shown_puzzle(page, "diamonds", first)
        play_turn(page, wrong_turn(second), "touch")
        await_stage(page, "wrong")
        expect(words).to_contain_text(re.compile("Dat is hem niet.*(tegenstander|langer)"))
        expect(page.locator("#rating-change")).to_contain_text("\N{MINUS SIGN}")
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        reached = rating.text_content()
        button(page, "Nog eens").tap()
        solve(page, second, "touch")
        expect(words).to_contain_text("komt later terug")
    with Server(tmp_path / "games.db", is_nice=False) as server:
        page.goto(f"{server.url}/puzzles/diamonds?theme=missed")
        assert shown_puzzle(page, "diamonds") == second
        expect(rating).to_have_text(reached)
        expect(page.locator("#about")).to_contain_text("eerder gemist")
        expect(page.locator("#tally")).to_contain_text("Opgelost: 1 van de")
        page.get_by_role("combobox", name="Thema").select_option(first.themes[0])
        page.wait_for_url(f"**theme={first.themes[0]}")
        assert first.themes[0] in shown_puzzle(page, "diamonds").themes


def test_hints_the_solution_and_the_ways_on_by_keyboard(new_page, assert_accessible, tmp_path):
    share(tmp_path / "games.db", BACK_RANK)
    page = new_page(dark=True, expected="404")
    words = page.locator("#words")
    with Server(tmp_path / "games.db", is_nice=False, is_cached=True) as server:
        link = f"{server.url}/puzzles/chess/{BACK_RANK.id}"
        page.goto(link)
        button(page, "Hint").press("Enter")
        expect(words).to_contain_text("Look at the rook on e2.")
        expect(page.locator(".board-hint path")).to_have_count(0)
        page.keyboard.press("Enter")
        expect(words).to_contain_text("Play e8+.")
        expect(words.get_by_role("img", name="rook")).to_be_visible()
        expect(page.locator(".board-hint path")).to_have_count(1)
        expect(page.locator("#about")).to_have_text("The last move went from b8 to a8.")
        play_turn(page, "e2e8", "keyboard")
        expect(words).to_contain_text("Right! Now find the next move.")
        expect(page.locator("#about")).to_be_empty()
        play_turn(page, "h2h3", "keyboard")
        expect(button(page, "Once more")).to_be_focused()
        button(page, "Solution").press("Enter")
        expect(button(page, "Next puzzle")).to_be_focused()
        turns = page.locator("#line button")
        expect(turns.nth(3)).to_have_attribute("aria-current", "true")
        expect(page.locator("#about")).to_have_text("Win in two · A sacrifice · Difficulty 3 of 10")
        assert_accessible(page)

        turns.nth(1).press("Enter")
        play_on = page.locator("#play-on").get_attribute("href")
        page.locator("#analyse").press("Enter")
        expect(page.locator("#fen")).to_have_value(BACK_RANK.board(1).fen())
        expect(page.locator("#tree .move-code")).to_have_count(3)
        page.goto(server.url + play_on)
        expect(page.locator("#fen")).to_have_value(BACK_RANK.board(1).fen())
        expect(page.locator("[name=side][value=white]")).to_be_checked()

        page.goto(f"{link}gone")
        expect(page.locator("#problem")).to_contain_text("there is no such puzzle")
        expect(page.locator("#theme")).to_be_hidden()
        button(page, "Next puzzle").click()
        await_stage(page, "asking")


def test_the_second_tap_of_a_double_one_does_not_give_the_next_puzzle_away(new_page):
    page = new_page(width=360, height=640, touch=True)
    page.goto("/puzzles/chess")
    first = shown_puzzle(page, "chess")
    # The taps carry their own times, since a busy machine may take long between them.
    tap = """(button, time) => {
        const press = new MouseEvent("click", { detail: 1, clientX: 180, clientY: 500 });
        button.dispatchEvent(Object.defineProperty(press, "timeStamp", { value: time }));
        return button.ariaBusy === "true";
    }"""
    assert page.locator("#skip").evaluate(tap, 1000)
    shown_puzzle(page, "chess", first)
    assert not page.locator("#solution").evaluate(tap, 1250)
    assert page.locator("#solution").evaluate(tap, 2000)
    await_stage(page, "revealed")


def test_the_mistakes_of_a_reviewed_game_become_its_players_puzzles(new_page, assert_accessible):
    page, opponent = new_page(), new_page()
    # Only the mate in two keeps White from losing.
    fen = "r5k1/5ppp/8/8/8/1q6/4RPPP/4R1K1 w - - 0 20"
    order = {"game": "chess", "opponent": "online", "side": "white", "fen": fen}
    game = page.request.post("/api/games", data=order).json()
    path, token = f"/api/games/{game['id']}", {"Authorization": f"Bearer {game['tokens']['white']}"}
    version = opponent.request.post(f"{path}/join").json()["version"]
    page.request.post(f"{path}/moves", data={"version": version, "move": "h2h3"}, headers=token)
    page.request.post(f"{path}/resign", headers=token)

    page.goto(f"/analysis?from={game['id']}&review")
    expect(page.locator("#own-puzzles-news")).to_contain_text("among your puzzles: 1 of 1")
    assert_accessible(page)
    page.get_by_role("link", name="Solve your puzzles").click()
    expect(page.locator("#about")).to_contain_text("In your own game you played h3 here.")
    await_stage(page, "asking")
    theirs = opponent.request.post("/api/puzzles/chess/next", data={"theme": "own"}).json()
    assert theirs["puzzle"] is None
    button(page, "Remove this puzzle").click()
    expect(page.locator("#words")).to_contain_text("Your mistakes then become puzzles.")


def test_a_designer_finds_puzzles_and_a_friend_gets_them_by_the_link(new_page, assert_accessible):
    page, friend = new_page(), new_page()

    def shorten(route):
        if route.request.method == "POST":
            return route.continue_(post_data=route.request.post_data_json | {"nodes": 400_000})
        return route.continue_()

    page.route("**/api/designs/*/puzzles", shorten)
    page.goto("/workshop")
    file = {"name": "tiny.toml", "mimeType": "text/plain", "buffer": SENSIBLE.encode()}
    page.locator("#open-file").set_input_files(file)
    page.locator("#puzzles-wanted").select_option("100")
    button(page, "Find puzzles").click()
    found = page.locator("#puzzles-found")
    expect(found).to_contain_text("Puzzles for this game:", timeout=90_000)
    button(page, "Stop searching").click()
    expect(page.locator("#puzzles-status")).to_contain_text("every finished search are kept")
    assert_accessible(page)
    button(page, "Solve them").click()
    await_stage(page, "asking")
    friend.goto(page.url)
    button(friend, "Solution").click()
    await_stage(friend, "revealed")
    friend.get_by_role("link", name="Print a worksheet").click()
    with friend.expect_download() as download:
        button(friend, "Download PDF").click()
    assert " to move." in pdfs.texts(download.value.path().read_bytes())[0]

    [design] = page.request.get("/api/designs").json()
    path = f"/api/designs/{design['id']}"
    assert f"/puzzles/{design['key']}" in page.request.get("/puzzles").text()
    assert friend.request.post(f"{path}/puzzles", data={"text": SENSIBLE}).status == 403
    assert friend.request.delete(f"{path}/puzzles").status == 403
    page.request.put(path, data={"text": OTHER_RULES, "revision": 1})
    page.goto(f"/workshop?design={design['id']}")
    expect(found).to_contain_text("the puzzles no longer fit")
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Delete the puzzles…").click()
    expect(found).to_be_empty()


def test_a_long_theme_does_not_widen_a_phones_page(new_page):
    page = new_page(width=360, height=640, touch=True, language="nl")
    page.goto("/puzzles/paradise")
    shown_puzzle(page, "paradise")
    theme, card = (page.locator(part).bounding_box() for part in ("#theme", ".puzzle-extras"))
    assert theme["x"] + theme["width"] < card["x"] + card["width"] <= 360
