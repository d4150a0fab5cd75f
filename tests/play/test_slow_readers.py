"""A socket whose other end does not read, against the app in this process."""

import asyncio
import json

import pytest

from veldheer.web.addresses import Addresses
from veldheer.web.app import create_app
from veldheer.web.guards.rates import Limits
from veldheer.web.live import socket


class Client:
    """As uvicorn does when its buffer is full, a stuck one never finishes sending."""

    def __init__(self, app, game_id, *, is_stuck):
        self._is_stuck, self._incoming, self.states = is_stuck, asyncio.Queue(), asyncio.Queue()
        self._incoming.put_nowait({"type": "websocket.connect"})
        self._say(type="hello")
        scope = {"type": "websocket", "path": f"/api/games/{game_id}/socket", "query_string": b""}
        scope["headers"] = [(b"host", b"localhost")]
        self.task = asyncio.create_task(app(scope, self._incoming.get, self._hear))

    def _say(self, **message):
        self._incoming.put_nowait({"type": "websocket.receive", "text": json.dumps(message)})

    async def _hear(self, event):
        if event["type"] == "websocket.accept":
            return
        if self._is_stuck:
            await asyncio.Event().wait()
        message = json.loads(event["text"])
        if message["type"] == "ping":
            self._say(type="pong", number=message["number"])
        elif message["type"] == "state":
            self.states.put_nowait(message["state"])


@pytest.mark.slow
def test_a_slow_reader_holds_up_nobody_keeps_one_state_and_is_dropped(small_club, monkeypatch):
    club, limits = small_club, Limits(1)
    club.start(is_online=True)
    app = create_app(club.service, Addresses("", [], None, []), limits)
    monkeypatch.setattr(socket, "_FAREWELL_SECONDS", 0)

    async def scenario():
        stuck, reader = (Client(app, club.id, is_stuck=is_stuck) for is_stuck in (True, False))
        await reader.states.get()
        for version, move in enumerate(["e2e4", "e7e5", "g1f3", "b8c6"]):
            action = lambda live, me: live.play(me, version, move)  # noqa: B023, E731
            await club.service.act(club.id, club.tokens[version % 2 == 0], action)
            assert (await reader.states.get())["moves"][-1] == move
        guests = app.state.updates.rooms[club.id].guests
        (waiting,) = (guest.outbox._newest for guest in guests if guest.outbox.reply_count)
        assert json.loads(waiting["state"])["state"]["version"] == 4

        monkeypatch.setattr(socket, "SILENCE_SECONDS", 0.05)
        await Client(app, club.id, is_stuck=True).task
        assert (len(guests), limits.socket_count) == (2, 2)
        for client in (stuck, reader):
            client.task.cancel()
        await asyncio.wait([stuck.task, reader.task])
        app.state.updates.close()

    club.run(scenario())
