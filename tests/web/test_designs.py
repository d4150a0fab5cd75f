"""A saved game of one's own, wherever a built-in one works."""

import secrets

import httpx
import pytest
from playwright.sync_api import expect

from support.paths import ROOT
from veldheer.rules.source import builtin_source

# It has a built-in game's id, other rules, and a name that must stay text.
NAME = "<b>Mine</b> & {more}"
TEXT = (ROOT / "tests" / "games" / "hexagon.toml").read_text()
TEXT = TEXT.replace('"hexagon"', '"smess8"').replace("Hexagon", NAME)


@pytest.fixture
def visitors(server):
    maker, friend = (httpx.Client(base_url=server, trust_env=False, timeout=60) for _ in "ab")
    with maker, friend:
        yield maker, friend


def move(client, state, side, turn):
    headers = {"Authorization": f"Bearer {state['tokens'][side]}"}
    body = {"version": state["version"], "move": turn}
    return client.post(f"/api/games/{state['id']}/moves", json=body, headers=headers).json()


def test_a_design_is_saved_shared_revised_and_deleted(visitors):
    maker, friend = visitors
    design = maker.post("/api/designs", json={"text": TEXT}).json()
    assert (design["name"], design["revision"], design["text"]) == (NAME, 1, TEXT)
    url, edit = f"/api/designs/{design['id']}", {"text": TEXT.replace('"any"', "2"), "revision": 1}
    assert friend.get(url).json() == design | {"is_mine": False}
    assert (friend.put(url, json=edit).status_code, friend.delete(url).status_code) == (403, 403)
    revised = maker.put(url, json=edit).json()
    assert "\nrevision = 2\n" in revised["text"]
    assert (maker.get("/api/designs").json(), friend.get("/api/designs").json()) == ([revised], [])
    assert maker.put(url, json={"text": TEXT, "revision": 1}).status_code == 409
    assert (maker.delete(url).status_code, maker.get(url).status_code) == (204, 404)
    download = friend.get(f"/api/rules/{design['key']}/definition.toml")
    assert (download.text, "smess8.toml" in download.headers["content-disposition"]) == (TEXT, True)


def test_a_first_save_can_be_sent_again_and_every_revision_is_listed(visitors):
    maker, friend = visitors
    first = {"text": TEXT, "idempotency_key": secrets.token_hex()}
    design = maker.post("/api/designs", json=first).json()
    assert maker.post("/api/designs", json=first).json() == design
    assert maker.get("/api/designs").json() == [design]
    assert friend.post("/api/designs", json=first).status_code == 403
    url = f"/api/designs/{design['id']}"
    revised = maker.put(url, json={"text": f"{TEXT}#", "revision": 1}).json()
    assert maker.post("/api/designs", json=first).status_code == 409
    listed = [(one["revision"], one["key"]) for one in maker.get(f"{url}/revisions").json()]
    assert listed == [(2, revised["key"]), (1, design["key"])]
    assert friend.get(f"{url}/revisions").status_code == 403


def test_a_draft_only_replaces_what_it_was_made_from(visitors):
    maker, friend = visitors
    draft = secrets.token_hex(8)
    url = f"/api/workshop/drafts/{draft}"

    def send(updated, *bases, client=maker, content=None):
        body = {"updated": updated, "bases": bases, "cover": {"name": {"nl": NAME}}}
        return client.post(url, json=body | {"content": content or f"at {updated}"}).status_code

    assert [send(1.25), send(1.25), send(3, 1.25, 2), send(4, 1.25)] == [204, 204, 204, 409]
    assert send(5, 3, content="x" * 1_000_001) == 422
    assert (send(5, 3, client=friend), friend.get(url).status_code) == (403, 404)
    friend.delete(url)
    assert maker.get(url).json() == {"content": "at 3"}
    assert friend.get("/api/workshop/shelf").json()["drafts"] == []
    maker.delete(url)
    assert send(3) == 204
    shelf = maker.get("/api/workshop/shelf").json()
    assert (shelf["drafts"], shelf["deleted"]) == ([], {draft: 3})
    # An edit that a device made meanwhile brings it back.
    assert (send(6, 1.25), maker.get(url).json()) == (204, {"content": "at 6"})


@pytest.mark.parametrize("route", ["/api/designs", "/api/definitions"])
def test_a_faulty_text_is_refused_with_its_cause(visitors, route):
    for text, cause in [
        (TEXT + "#" * 131_072, "het bestand is groter dan 128 KB"),
        (TEXT.replace("RKR w", "R1R w"), "regel 6: de beginstelling is geweigerd: Wit heeft geen"),
    ]:
        answer = visitors[0].post(route, json={"text": text}, headers={"Accept-Language": "nl"})
        assert (answer.status_code, answer.json()["detail"][: len(cause)]) == (422, cause)


def test_the_schema_and_the_built_in_files_are_served(visitors):
    schema = visitors[0].get("/definition.schema.json").text
    assert schema == (ROOT / "docs" / "definition.schema.json").read_text()
    text = visitors[0].get("/api/rules/lines/definition.toml").text
    assert text == builtin_source("lines", None).text


def test_a_key_is_played_online_exported_and_read_back(visitors):
    maker, friend = visitors
    key = maker.post("/api/definitions", json={"text": TEXT}).json()["key"]
    state = maker.post("/api/games", json={"game": key, "opponent": "online"}).json()
    joined = friend.post(f"/api/games/{state['id']}/join").json()
    assert (joined["rules"], joined["title"]) == (key, NAME)
    joined |= move(maker, state, "white", "d2c3")
    assert move(friend, joined, "black", "f4g3")["moves"] == ["d2c3", "f4g3"]
    pgn = friend.get(f"/api/games/{state['id']}/pgn").text
    assert '[Variant "smess8 (own rules)"]' in pgn
    (tree,) = friend.post("/api/analysis/read", json={"text": pgn}).json()["games"]
    assert (tree["game"], [turn["move"] for turn in tree["turns"]]) == (key, ["d2c3", "f4g3"])
    own, builtin = (friend.get(f"/rules/{game}").text for game in (key, "smess8"))
    assert ("Our ruling" in own, "Our ruling" in builtin) == (False, True)
    assert 'href="/workshop?from=smess8"' in builtin


def test_a_design_has_a_card_and_is_played_analysed_and_deleted(new_page, assert_accessible):
    page = new_page()
    design = page.request.post("/api/designs", data={"text": TEXT}).json()
    key, editor = design["key"], f"/workshop?design={design['id']}"
    page.goto("/analysis")
    page.locator("#new-game").select_option(label=NAME)
    expect(page.locator('[data-cell="i3"]')).to_have_count(1)

    page.goto(f"/rules/{key}")
    expect(page.get_by_role("link", name="Edit")).to_have_attribute("href", editor)
    page.get_by_role("link", name=f"Play {NAME}").first.click()
    expect(page.locator("#options-title")).to_have_text(NAME)
    page.locator('[name="side"][value="black"]').check(force=True)
    page.locator("#options-start").click()
    expect(page.locator("#game")).to_have_attribute("data-turns", "1")

    page.goto("/")
    card = page.locator(f'[data-game="{key}"]')
    expect(card).to_contain_text("Revision 1")
    expect(card.get_by_role("link", name="Edit")).to_have_attribute("href", editor)
    assert_accessible(page)
    card.get_by_role("button", name=f"Delete {NAME}").click()
    page.locator("#question-yes").click()
    expect(card).to_have_count(0)

    # Now it is as anybody else's, of which this browser has a link.
    page.goto(f"/?game={key}")
    expect(page.locator("#unfinished")).to_contain_text(NAME)
    page.locator("#options-cancel").click()
    copy = card.get_by_role("link", name="Make a copy")
    expect(copy).to_have_attribute("href", f"/workshop?from={key}")
    expect(card.locator(".delete-design")).to_have_count(0)
