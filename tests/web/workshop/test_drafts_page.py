"""The editor keeps a designer's work, and says truly where it is."""

import base64
import json
import struct
import time
import tomllib

from playwright.sync_api import expect
from test_workshop_page import file_text, place, rows, settle, tab

from game_page import button
from veldheer.rules.source import Source, builtin_source
from veldheer.workshop.draft_file import read_draft

CHESS = builtin_source("chess", None).text
OFF_THE_HAPPY_PATH = "ERR_|40[49]"


def other_device(new_page, page):
    """The same visitor, without anything in the browser's storage."""
    other = new_page(expected=OFF_THE_HAPPY_PATH)
    other.context.add_cookies(page.context.cookies())
    return other


def cut(page, cell):
    button(page, "Remove or add squares").press("Enter")
    place(page, cell).press("Enter")


def expect_kept(page):
    expect(page.locator("#kept")).to_have_text("Kept on the server")


def stored_drafts(page):
    listed = page.request.get("/api/workshop/shelf").json()["drafts"]
    answers = (page.request.get(f"/api/workshop/drafts/{one['id']}").json() for one in listed)
    return [json.loads(answer["content"]) for answer in answers]


def gaps(page):
    """For each draft on the server, the squares that are cut from its chess board."""
    squares = {f"{file}{rank}" for file in "abcdefgh" for rank in range(1, 9)}
    boards = (kept["draft"]["board"]["cells"] for kept in stored_drafts(page))
    return sorted(" ".join(sorted(squares - cells.keys())) for cells in boards)


def reload_with_gap(page, cell):
    """The closing tab's last request may still be on its way."""
    deadline = time.monotonic() + 20
    while cell not in gaps(page)[0]:
        assert time.monotonic() < deadline
    page.reload()


def test_tabs_and_devices_share_a_draft_and_lose_nothing(new_page):
    page = new_page(expected=OFF_THE_HAPPY_PATH)
    page.goto("/workshop?from=chess")
    cut(page, "a4")
    expect_kept(page)
    second_tab = page.context.new_page()
    second_tab.goto(page.url)
    cut(second_tab, "b4")
    expect_kept(second_tab)
    expect(page.locator("#file-text")).to_contain_text("4  # # .")
    second_tab.close()

    phone = other_device(new_page, page)
    phone.goto("/workshop")
    assert file_text(phone) == file_text(page)
    page.context.set_offline(True)
    cut(page, "c4")
    expect(page.locator("#kept")).to_have_text("Only in this browser")
    cut(phone, "h5")
    expect_kept(phone)
    page.context.set_offline(False)
    expect(page.locator("#notice")).to_contain_text("Both versions are kept")
    expect_kept(page)
    assert gaps(page) == ["a4 b4 c4", "a4 b4 h5"]

    # What one device deletes, the other does not bring back.
    page.on("dialog", lambda dialog: dialog.accept())
    page.locator("#open").click()
    page.locator("#draft-list").get_by_role("button", name="Delete").click()
    expect(page.locator("#draft-list li")).to_have_count(1)
    expect(page.locator("#draft-list li")).to_contain_text("open now")
    phone.goto("/workshop")
    assert rows(phone)[4].startswith("# # # .")
    assert gaps(page) == ["a4 b4 c4"]


def test_a_closed_tab_takes_its_last_edit_for_no_rival_of_what_was_made_from_it(new_page):
    page = new_page(expected=OFF_THE_HAPPY_PATH)
    page.goto("/workshop?from=chess")
    cut(page, "a4")
    expect_kept(page)
    phone = other_device(new_page, page)
    phone.goto("/workshop")
    for cell, comeback in (("b4", "/workshop"), ("c4", "/")):
        settle(phone)
        cut(page, cell)
        page.goto("about:blank")
        reload_with_gap(phone, cell)
        cut(phone, cell.replace("4", "5"))
        expect_kept(phone)
        with page.expect_response("**/api/workshop/drafts/*"):
            page.goto(comeback)
        page.goto("/workshop")
        assert file_text(page) == file_text(phone)
    assert gaps(page) == ["a4 b4 b5 c4 c5"]


def test_the_drafts_of_the_first_release_are_taken_over_whole(new_page):
    page = new_page()
    design = page.request.post("/api/designs", data={"text": CHESS}).json()
    draft = read_draft(Source("chess", CHESS)).model_dump()
    del draft["board"]["cells"]["d4"]
    link = {"id": design["id"], "revision": 1, "text": CHESS}
    kept = {"id": "1z141z3", "draft": draft, "design": link, "isEdited": True, "updated": 10**12}
    page.goto("/")
    store = "(text) => localStorage.setItem('veldheer.workshop.draft.1z141z3', text)"
    page.evaluate(store, json.dumps(kept))
    with page.expect_response("**/api/workshop/drafts/*"):
        page.reload()
    assert stored_drafts(page) == [kept]
    page.evaluate("localStorage.clear()")
    page.goto(f"/workshop?design={design['id']}")
    expect(page.locator("#saved")).to_have_text("Changed since revision 1")
    assert rows(page)[4] == ". . . # . . . ."

    # The server of that release kept no list of revisions, but the draft has its own.
    page.request.put(f"/api/designs/{design['id']}", data={"text": f"{CHESS}#", "revision": 1})
    listing = f"/api/designs/{design['id']}/revisions"
    newest = page.request.get(listing).json()[:1]
    page.route(f"**{listing}", lambda route: route.fulfill(json=newest))
    page.locator("#revisions").click()
    page.locator("#revision-list button", has_text="Revision 1").click()
    expect(page.locator("#saved")).to_have_text("Changed since revision 2")
    assert rows(page)[4] == ". . . . . . . ."


def lose_the_answer(page):
    def lose(route):
        route.fetch()
        route.abort()

    page.route("**/api/designs", lose, times=1)


def test_saving_tells_the_truth_and_there_is_a_way_back(new_page, assert_accessible):
    page = new_page(expected=OFF_THE_HAPPY_PATH)
    saved, save = page.locator("#saved"), page.locator("#save")
    page.goto("/workshop?from=chess")
    cut(page, "a4")
    first = rows(page)
    lose_the_answer(page)
    save.click()
    expect(saved).to_have_text("Perhaps not saved; save again")
    page.reload()
    cut(page, "b4")
    save.click()
    expect(saved).to_have_text("Saved as revision 2")
    (design,) = page.request.get("/api/designs").json()

    page.context.set_offline(True)
    cut(page, "c4")
    expect(saved).to_have_text("Changed since revision 2")
    page.context.set_offline(False)
    page.locator("#revisions").click()
    expect(page.locator("#revision-list li")).to_have_count(2)
    assert_accessible(page)
    page.locator("#revision-list button", has_text="Revision 2").click()
    expect(saved).to_have_text("Saved as revision 2")
    assert file_text(page) == design["text"]
    page.locator("#revisions").click()
    page.locator("#revision-list button", has_text="Revision 1").click()
    expect(saved).to_have_text("Changed since revision 2")
    save.click()
    expect(saved).to_have_text("Saved as revision 3")
    assert (rows(page), tomllib.loads(file_text(page))["revision"]) == (first, 3)
    expect_kept(page)
    assert gaps(page) == ["a4", "a4 b4 c4"]

    start = page.context.new_page()
    start.goto("/")
    start.locator(".delete-design").click()
    start.locator("#question-yes").click()
    expect(saved).to_have_text("No longer among your saved games")
    save.click()
    expect(saved).to_contain_text("Saved as revision")
    (again,) = page.request.get("/api/designs").json()
    assert again["text"] == file_text(page)


def test_a_verdict_shows_only_beside_its_own_game(page):
    verdict = {"code": "fair", "headline": "Fair enough", "reason": "", "remarks": []}
    summary = {"names": ["Chess"], "rows": [], "notes": []}
    report = {"event": "report", "summary": summary, "data": {"verdict": verdict}, "html": ""}
    stream = f"data: {json.dumps(report)}\n\n"
    page.route("**/api/playtests", lambda route: route.fulfill(body=stream))
    page.goto("/workshop?from=chess")
    settle(page)
    button(page, "Start the playtest").click()
    shown, panel = page.locator(".playtest-verdict"), page.locator("#playtest-panel")
    expect(shown).to_have_count(1)
    cut(page, "d4")
    expect(shown).to_have_count(0)
    expect(panel).to_contain_text("The game has changed since the playtest")
    page.locator("#undo").click()
    page.locator("#save").click()
    expect(page.locator("#saved")).to_have_text("Saved as revision 1")
    expect(shown).to_have_count(1)

    page.locator("#open").click()
    text = f"# Café\n{builtin_source('smess8', None).text}"
    file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": text.encode("cp1252")}
    page.locator("#open-file").set_input_files(file)
    expect(page.locator("#notice")).to_contain_text("Windows-1252 is assumed")
    assert file_text(page) == text
    expect(shown).to_have_count(0)
    expect(panel).not_to_contain_text("since the playtest")


RED_BESIDE_BLUE = """() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 32 });
    const context = canvas.getContext("2d");
    for (const [colour, x] of [["#f00", 0], ["#00f", 32]]) {
        context.fillStyle = colour;
        context.fillRect(x, 0, 32, 32);
    }
    return canvas.toDataURL("image/jpeg").split(",")[1];
}"""
IS_RED_AT = """(canvas, spots) => spots.map(([x, y]) =>
    canvas.getContext("2d").getImageData(x, y, 1, 1).data[0] > 128)"""


def test_a_photo_lies_as_it_was_taken_and_stays_in_its_browser(new_page):
    page = new_page()
    # An older Safari's bitmaps ignore the rotation.
    page.add_init_script("delete window.createImageBitmap")
    page.goto("/workshop?from=chess")
    jpeg = base64.b64decode(page.evaluate(RED_BESIDE_BLUE))
    quarter_turn = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, 6, 0, 0)
    segment = b"\xff\xe1" + struct.pack(">H", len(quarter_turn) + 2) + quarter_turn
    file = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": jpeg[:2] + segment + jpeg[2:]}
    tab(page, "Photo")
    page.locator("#photo-file").set_input_files(file)
    expect(page.locator("#photo")).to_be_visible()
    spots = [[500, 300], [900, 300], [500, 1100]]
    assert page.locator("#photo").evaluate(IS_RED_AT, spots) == [True, True, False]
    expect_kept(page)
    other = other_device(new_page, page)
    other.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    other.goto("/workshop")
    cut(other, "e5")
    expect_kept(other)
    assert gaps(page) == ["e5"]
    tab(other, "Photo")
    expect(other.locator("#panel")).to_contain_text("photo is not in this browser")
