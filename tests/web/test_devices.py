"""Whose games: the owner's opening link, private links and the cookie, by HTTP."""

import asyncio
import json
import os
import re
import shutil
import socket
import stat
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from secrets import token_hex

import httpx
import pytest
import sqlalchemy as sa

from support.paths import TESTS
from support.serving import Server
from veldheer.play.seats import digest, hash_of
from veldheer.play.storage.backup import back_up, restore
from veldheer.play.storage.browsers import Browsers
from veldheer.play.storage.connecting import open_database
from veldheer.play.storage.merging import visitor_columns
from veldheer.play.storage.tables import METADATA

RELEASE = TESTS / "stored" / "first"


class Browser:
    def __init__(self, url, stack, **options):
        client = httpx.Client(base_url=url, trust_env=False, timeout=60, verify=False, **options)
        self.http = stack.enter_context(client)

    def start(self, opponent="friend"):
        settings = {"game": "chess", "opponent": opponent, "side": "white"}
        return self.http.post("/api/games", json=settings).json()["id"]

    def design(self):
        text = (RELEASE / "hexagon.toml").read_text(encoding="utf-8")
        return self.http.post("/api/designs", json={"text": text}).json()["id"]

    def study(self):
        study, body = token_hex(12), {"writer": token_hex(12), "upload": {"text": "1. e4 *"}}
        self.http.post(f"/api/studies/{study}/files", json=body).raise_for_status()
        return study

    def draft(self):
        draft = token_hex(12)
        body = {"updated": 1, "bases": [], "cover": {"name": {"en": "Mine"}}, "content": "{}"}
        self.http.post(f"/api/workshop/drafts/{draft}", json=body).raise_for_status()
        return draft

    def things(self):
        lists = [self.http.get(f"/api/{kind}").json() for kind in ("games", "designs", "studies")]
        lists.append(self.http.get("/api/workshop/shelf").json()["drafts"])
        return {thing["id"] for things in lists for thing in things}

    def tokens(self, game):
        return self.http.get(f"/api/games/{game}/tokens").json()

    def play(self, game, move, token):
        body = {"move": move, "version": self.http.get(f"/api/games/{game}").json()["version"]}
        headers = {"Authorization": f"Bearer {token}"}
        return self.http.post(f"/api/games/{game}/moves", json=body, headers=headers).status_code

    def ask(self, route, key=None):
        return self.http.post(f"/api/devices/{route}", json=key and {"key": key})

    def link(self, route="link"):
        return self.ask(route).json()["url"].partition("/link#key=")[2]


@pytest.fixture
def new_browser():
    with ExitStack() as stack:
        yield lambda url, **options: Browser(url, stack, **options)


def all_that_is_stored(location):
    def read(connection):
        return repr([connection.execute(table.select()).all() for table in METADATA.sorted_tables])

    with closing(open_database(location)) as database:
        return database.read(read).result()


def test_a_private_link_unites_two_visitors_until_it_is_replaced(database, new_browser, tmp_path):
    with Server(database, "--port", "0", "--log", tmp_path / "log") as server:
        laptop, phone, tablet, friend = (new_browser(server.url) for _ in range(4))
        here, there, between = laptop.start(), phone.start(), laptop.start("online")
        with_friend = friend.start("online")
        for game in (between, with_friend):
            phone.http.post(f"/api/games/{game}/join")
        everything = {here, there, between, with_friend, laptop.design(), phone.design()}
        everything |= {laptop.study(), phone.study(), laptop.draft(), phone.draft()}
        open_tab, before = phone.tokens(there)["white"], phone.things()
        games = phone.http.get("/api/games").text

        key = laptop.link()
        assert laptop.link() == key
        assert phone.http.get(f"/link?key={key}").is_success
        preview = {"is_followed": False, "games": 2, "has_own_things": True}
        assert phone.ask("preview", key).json() == preview
        assert phone.ask("follow", key[:-1]).status_code == 403
        assert (phone.things(), phone.http.get("/api/games").text) == (before, games)

        # The tablet shares with the phone first, and must not be left behind.
        assert tablet.ask("follow", phone.link()).is_success
        for _ in range(2):
            assert phone.ask("follow", key).is_success
        assert laptop.things() == phone.things() == tablet.things() == everything
        assert set(tablet.tokens(between)) == {"white", "black"}
        assert phone.play(there, "e2e4", open_tab) == 200
        assert laptop.play(there, "e7e5", laptop.tokens(there)["black"]) == 200
        assert friend.play(with_friend, "e2e4", friend.tokens(with_friend)["white"]) == 200
        assert list(laptop.tokens(with_friend)) == ["black"]
        assert friend.things() == {with_friend}

        laptops_token, phones_key = laptop.tokens(here)["white"], phone.link()
        new_key = tablet.link("new-link")
        assert laptop.things() == phone.things() == set()
        assert (laptop.tokens(here), laptop.play(here, "e2e4", laptops_token)) == ({}, 403)
        assert [friend.ask("follow", old).status_code for old in (key, phones_key)] == [403, 403]
        assert tablet.things() == everything
        assert tablet.play(here, "e2e4", tablet.tokens(here)["white"]) == 200
        assert tablet.play(with_friend, "e7e5", tablet.tokens(with_friend)["black"]) == 200
        assert friend.play(with_friend, "g1f3", friend.tokens(with_friend)["white"]) == 200

        assert "would be lost" in tablet.ask("sign-out").json()["detail"]
        everything.add(phone.start())
        phone.ask("follow", new_key)
        tablets_token = tablet.tokens(here)["black"]
        assert tablet.ask("sign-out").is_success
        assert (tablet.things(), phone.things()) == (set(), everything)
        assert tablet.play(here, "e7e5", tablets_token) == 403
        assert phone.play(here, "e7e5", phone.tokens(here)["black"]) == 200
        secrets = [key, new_key, phone.link(), open_tab, *phone.http.cookies.values()]
    kept = all_that_is_stored(database) + (tmp_path / "log").read_text()
    assert [secret for secret in secrets if secret in kept] == []


def sample(column, visitor_hash):
    if column.info.get("visitor"):
        return visitor_hash
    if column.foreign_keys:
        return sample(next(iter(column.foreign_keys)).column, "shared")
    if isinstance(column.type, sa.String):
        is_own_key = list(column.table.primary_key) == [column]
        return visitor_hash[:8] if is_own_key else "same"
    return True if isinstance(column.type, sa.Boolean) else 1


def test_every_table_follows_when_two_visitors_become_one(database):
    """Also a table that is added later. The rows are nonsense, as in a damaged game."""
    hashes = [hash_of("first"), hash_of("second")]
    columns = [column for column in visitor_columns() if column.table.name != "browsers"]
    parents = {key.column.table for column in columns for key in column.table.foreign_keys}

    def fill(connection):
        for table in METADATA.sorted_tables:
            owners = hashes * any(column.table is table for column in columns)
            for owner in ["shared"] * (table in parents) + owners:
                connection.execute(table.insert(), {c.name: sample(c, owner) for c in table.c})

    def owners(connection):
        query = {column: sa.select(column).where(column != "shared") for column in columns}
        return {column: connection.scalars(query[column]).all() for column in columns}

    with closing(open_database(database)) as opened:
        opened.write(fill).result()
        browsers = Browsers(opened)
        browsers.follow("second", browsers.make_link("first"))
        found = opened.read(owners).result()
    assert found == {column: hashes[:1] * (1 if column.primary_key else 2) for column in columns}
    named = [
        c for table in METADATA.sorted_tables for c in table.c if c.name in ("visitor", "maker")
    ]
    assert all(column.info.get("visitor") for column in named)


def test_the_owner_finds_everything_after_a_restart(database, new_browser, tmp_path):
    with Server(database) as server:
        owner, visitor = new_browser(server.url), new_browser(server.url)
        own = {game := owner.start(), owner.design(), owner.study(), owner.draft()}
        other = visitor.start()
        assert stat.S_IMODE(server.opening_file.stat().st_mode) == 0o600 or os.name == "nt"
        assert owner.ask("owner", used := server.owner_key()).is_success
        assert visitor.ask("owner", used).status_code == 403
        assert owner.ask("owner", used).json() == {"url": "/"}
        assert (visitor.things(), visitor.tokens(game)) == ({other}, {})
        unused = server.owner_key()
    with Server(database, "--port", "0", "--log", tmp_path / "log") as server:
        cleared = new_browser(server.url)
        own.add(cleared.start())
        assert cleared.ask("owner", unused).status_code == 403
        assert 'id="way-back"' in cleared.http.get("/").text
        assert cleared.ask("owner", key := server.owner_key()).is_success
        assert cleared.things() == own
        assert 'id="way-back"' not in cleared.http.get("/").text
        assert cleared.play(game, "e2e4", cleared.tokens(game)["white"]) == 200

        # Somebody who got hold of the owner's private link cannot lock the owner out.
        visitor = new_browser(server.url)
        visitor.ask("follow", cleared.link())
        visitor.link("new-link")
        cleared.link("new-link")
        assert (cleared.things(), visitor.things()) == (own, set())
    assert key not in all_that_is_stored(database) + (tmp_path / "log").read_text()


def test_the_owner_takes_over_what_a_forgotten_browser_made(database, new_browser):
    def offered(browser):
        return re.findall(r'value="([0-9a-f]{64})"', browser.http.get("/devices").text)

    def take_over(browser, stray):
        return browser.http.post("/api/devices/take-over", json={"visitor_hash": stray}).status_code

    with Server(database) as server:
        lost, visitor, owner, phone = (new_browser(server.url) for _ in range(4))
        other = visitor.start()
        made = {game := lost.start(), lost.design(), lost.study(), lost.draft()}
        lost.link()
        own = owner.start()
        assert offered(owner) == []
        owner.ask("owner", server.owner_key())
        phone.ask("follow", owner.link())
        assert "/devices#missing" in owner.http.get("/").text
        assert "Games: 1, studies: 1, designs: 1, drafts: 1" in owner.http.get("/devices").text
        newest, oldest = offered(owner)
        for browser in (visitor, phone):
            assert (offered(browser), take_over(browser, newest)) == ([], 403)

        assert [take_over(owner, newest) for _ in range(2)] == [204, 204]
        assert (owner.things(), lost.things(), visitor.things()) == (made | {own}, set(), {other})
        assert owner.play(game, "e2e4", owner.tokens(game)["white"]) == 200
        assert offered(owner) == [oldest]
    with Server(database, "--port", "0", "--public-url", "https://chess.example.org") as server:
        host = new_browser(server.url)
        host.ask("owner", server.owner_key())
        assert (offered(host), take_over(host, oldest)) == ([], 403)


def test_a_backup_brings_its_owner_to_a_server_that_was_only_opened(database, tmp_path):
    def admit(location, cookie):
        with closing(open_database(location)) as opened:
            Browsers(opened).admit_owner(cookie)
            return digest(asyncio.run(Browsers(opened).visitor(cookie)))

    owner = admit(old := str(tmp_path / "old.db"), "on the old computer")
    back_up(old, tmp_path / "backup.db")
    assert admit(database, "on the new computer") != owner
    restore(tmp_path / "backup.db", database)
    assert admit(database, "on the new computer") == owner


def test_what_the_owner_made_with_the_first_release_joins_the_rest(new_browser, tmp_path):
    expected = json.loads((RELEASE / "expected.json").read_text(encoding="utf-8"))
    with Server(shutil.copy(RELEASE / "games.db", tmp_path)) as server:
        new, old = new_browser(server.url), new_browser(server.url, cookies=expected["cookies"])
        everything = {new.start()} | old.things()
        for browser in (new, old):
            browser.ask("owner", server.owner_key())
        assert new.things() == old.things() == everything
        assert everything > {game["id"] for game in expected["games"]}
        for game in expected["games"]:
            assert old.tokens(game["id"]).items() >= game["tokens"].items()
            assert new.tokens(game["id"]).keys() == old.tokens(game["id"]).keys()


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a terminal and a shell")
def test_only_a_terminal_is_shown_a_key_and_no_command_line(new_browser, tmp_path):
    browser, started = tmp_path / "browser", tmp_path / "started"
    browser.write_text(f'#!/bin/sh\necho "$@" > {started}\n')
    browser.chmod(0o700)
    os.mkfifo(started)
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "veldheer", "serve", "--port", "0", "--db", tmp_path / "db"]
    settings = os.environ | {"LANGUAGE": "en", "BROWSER": str(browser)}
    with (
        subprocess.Popen(command, stdout=theirs, env=settings) as server,
        os.fdopen(ours) as terminal,
    ):
        os.close(theirs)
        try:
            first = r"Veldheer is running at (http://127\.0\.0\.1:\d+/) \(Ctrl-C stops it\)\n"
            url = re.fullmatch(first, terminal.readline())[1]
            for _ in range(2):
                key = terminal.readline().strip().partition(f"{url}link#owner=")[2]
                assert new_browser(url).ask("owner", key).is_success
            file = Path(re.fullmatch(r"file://([^#?]+\.html)\n", started.read_text())[1])
            assert f"{url}link#owner=" in file.read_text()
        finally:
            server.terminate()
    assert not file.exists()


def test_no_key_goes_to_localhost_if_another_program_listens_there(new_browser, tmp_path):
    try:
        other = socket.create_server(("::1", 0), family=socket.AF_INET6)
    except OSError:
        # Without IPv6, localhost has one address, and the server holds that.
        other = None
    port = str(other.getsockname()[1] if other else 0)
    with other or ExitStack(), Server(tmp_path / "games.db", "--port", port) as server:
        onward = new_browser(server.url).ask("owner", server.owner_key()).json()["url"]
    assert onward == "/" if other else onward.startswith("http://localhost:")


def test_each_visit_renews_the_cookies(server, new_browser):
    http = new_browser(server).http
    first = http.get("/?lang=nl").headers.get_list("set-cookie")
    assert len(first) == 2
    assert all("Max-Age=34560000; HttpOnly" in cookie for cookie in first)
    from_elsewhere = {"Sec-Fetch-Site": "cross-site"}
    for path in ("/", "/workshop", "/no-such-page"):
        assert http.get(path, headers=from_elsewhere).headers.get_list("set-cookie") == first
    assert http.get("/api/designs").headers.get_list("set-cookie") == first[:1]
    assert "set-cookie" not in http.get("/static/icon.svg").headers
    assert "set-cookie" not in new_browser(server).http.get("/", headers=from_elsewhere).headers
