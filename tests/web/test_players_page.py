"""Names and the score on the game page, and changing a premove."""

from playwright.sync_api import expect

from game_page import button, expect_status, expect_turns, send_move, stored
from gestures import cell, premove

HOST, GUEST = "<i>Zoë</i> {side}", "ruben 🦊"


def expect_bars(page, part, top, bottom):
    expect(page.locator(f"#player-top {part}, #player-bottom {part}")).to_have_text([top, bottom])


def test_names_reach_the_opponent_and_rematches_keep_a_score(new_page, assert_accessible):
    host, guest = new_page(), new_page(language="nl")
    order = {"game": "chess", "opponent": "online", "name": HOST}
    game = host.request.post("/api/games", data=order).json()
    for page in (host, guest):
        page.goto(f"/games/{game['id']}")
    expect(guest.locator("#invited-title")).to_have_text(f"{HOST} wil met je spelen")
    guest.get_by_label("Je voornaam").fill(GUEST)
    guest.reload()
    expect(guest.get_by_label("Je voornaam")).to_have_value(GUEST)
    assert_accessible(guest)
    guest.get_by_label("Je voornaam").press("Enter")
    expect_bars(host, ".player-name", GUEST, HOST)
    expect_bars(guest, ".player-name", HOST, GUEST)
    expect(host.locator("#player-top .player-score")).to_be_hidden()

    button(host, "Resign").click()
    host.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect_status(host, f"{GUEST} wins: {HOST} resigns.")
    host.locator("#rematch").click()
    expect(guest.locator("#offer-text")).to_contain_text(HOST)
    guest.locator("#accept-offer").click()
    expect(host.locator("#player-bottom")).to_have_attribute("data-color", "black")
    expect_bars(host, ".player-points", "1", "0")
    expect(guest.locator("#player-bottom")).to_have_attribute("data-color", "white")
    host.locator("#draw").click()
    guest.locator("#accept-offer").click()
    expect(guest.locator("#score")).to_have_text(f"Stand: Jij 1½, {HOST} ½")
    host.reload()
    expect_bars(host, ".player-points", "1½", "½")
    expect(host.locator("#player-top .player-score")).to_be_visible()
    assert_accessible(host)


def test_picking_another_piece_changes_a_premove(new_page):
    white, black = new_page(), new_page(touch=True)
    fen = "1n2k1n1/7p/4p3/3p4/4P3/8/7P/4K3 w - - 0 1"
    order = {"game": "chess", "opponent": "online", "fen": fen}
    game = white.request.post("/api/games", data=order).json()
    black.request.post(f"/api/games/{game['id']}/join")
    black.goto(f"/games/{game['id']}")
    message = black.locator(".board-message")
    premove(black, "g8", "f6", "touch")
    expect(message).to_contain_text("g8 to f6")
    # The pawn on d5 can be captured, but the knight could not take back there.
    for name, piece in (("e8", "king"), ("b8", "knight"), ("d5", "pawn")):
        cell(black, name).tap()
        expect(message).to_contain_text(piece)
        expect(black.locator('[data-tone="premove"]')).to_have_count(0)
    cell(black, "d4").tap()
    send_move(white, game, stored(white, game), "h2h3")
    expect_turns(black, 2)
    assert stored(white, game)["moves"] == ["h2h3", "d5d4"]
