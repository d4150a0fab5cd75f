"""Requests that all look for room before any of them has taken it."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

import veldheer
from support.club import FRIEND, VISITOR
from support.paths import TESTS
from veldheer.play import designs, service
from veldheer.play.live import LiveGame
from veldheer.play.service import TooManyError
from veldheer.play.starts import Settings
from veldheer.play.storage.room import Payer

HEXAGON = (TESTS / "games" / "hexagon.toml").read_text()
RIVALS, MOST = 6, 2


def write_together(servers, monkeypatch):
    """No game is written until every rival is about to write one."""
    everybody = asyncio.Barrier(RIVALS)

    def held(write):
        async def write_late(*arguments, **options):
            await everybody.wait()
            return await write(*arguments, **options)

        return write_late

    for storage in (server.storage for server in servers):
        monkeypatch.setattr(storage, "add", held(storage.add))
        monkeypatch.setattr(storage, "save", held(storage.save))


@pytest.mark.parametrize("way", ["start", "join", "rematch"])
def test_games_that_are_begun_at_once_stay_within_the_limit(club, monkeypatch, way):
    servers = [club.service, club.add_server()]

    def new_game(server, visitor, **settings):
        return server.create(visitor, veldheer.Board(), Settings(**settings))

    def prepared(server):
        if way == "start":
            return new_game(server, VISITOR)
        if way == "join":
            invitation = club.run(new_game(server, FRIEND, is_online=True))
            return server.change(invitation.stored.id, lambda live: live.join(VISITOR))
        club.start()
        club.act(True, LiveGame.resign)
        return server.act(club.id, club.tokens[True], LiveGame.seek_rematch)

    async def is_granted(request):
        with suppress(TooManyError):
            return bool(await request)
        return False

    requests = [prepared(servers[number % 2]) for number in range(RIVALS)]
    monkeypatch.setattr(service, "MOST_OPEN_GAMES", MOST)
    write_together(servers, monkeypatch)
    assert sum(club.run(*map(is_granted, requests))) == MOST
    assert sum(game.stored.is_open for game in club.service.games_of(VISITOR)) == MOST


def test_designs_that_are_saved_at_once_stay_within_the_limit(club, monkeypatch):
    monkeypatch.setattr(designs, "MOST_DESIGNS", MOST)
    everybody = threading.Barrier(RIVALS, timeout=60)
    own = designs.Designs(club.service, Payer(VISITOR, ""), take_room=everybody.wait)

    def is_saved(text):
        with suppress(TooManyError):
            return bool(own.create(text))
        return False

    with ThreadPoolExecutor(RIVALS) as threads:
        assert sum(threads.map(is_saved, [HEXAGON] * RIVALS)) == MOST
    assert len(own.mine()) == MOST
