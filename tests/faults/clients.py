"""What a page does, by docs/http.md: requests, and a socket that answers pings."""

import asyncio
import itertools
import json
import secrets
import time
from contextlib import asynccontextmanager, suppress
from datetime import datetime

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

# Waits end as soon as they can; a busy machine must not fail them.
PATIENCE = 45
COLORS = ("white", "black")
# Clocks and the log are rounded to milliseconds.
ROUNDING = 0.01


def http_client(server):
    return httpx.AsyncClient(
        base_url=server.url,
        trust_env=False,
        verify=False,  # There is no TLS, and loading the certificates is slow.
        timeout=PATIENCE,
        # Shorter than the server's, so that no request meets a connection that is closing.
        limits=httpx.Limits(keepalive_expiry=1),
    )


def open_socket(server, game_id):
    address = f"ws{server.url.removeprefix('http')}/api/games/{game_id}/socket?lang=en"
    return connect(
        address,
        proxy=None,
        compression=None,
        ping_interval=None,
        max_queue=None,
        open_timeout=PATIENCE,
    )


async def new_game(http, game="chess", clock=None):
    """An online game between two new visitors: its state, and the token of each colour."""
    order = {"game": game, "opponent": "online", "side": "white", "clock": clock}
    created = await _post_as_new_visitor(http, "/api/games", order)
    joined = await _post_as_new_visitor(http, f"/api/games/{created['id']}/join", None)
    return joined, created["tokens"] | joined["tokens"]


async def _post_as_new_visitor(http, path, body):
    cookie = {"Cookie": f"veldheer_visitor={secrets.token_hex(32)}"}
    response = await http.post(path, json=body, headers=cookie)
    assert response.is_success, response.text
    return response.json()


async def state_of(http, game_id):
    response = await http.get(f"/api/games/{game_id}")
    assert response.status_code == 200, f"game {game_id}: {response.text}"
    return response.json()


def post_move(http, game_id, token, version, move):
    return http.post(
        f"/api/games/{game_id}/moves",
        json={"version": version, "move": move},
        headers={"Authorization": f"Bearer {token}"},
    )


def seconds_on_clocks(state):
    return (state["clock"]["white_ms"] + state["clock"]["black_ms"]) / 1000


def last_start(log):
    """When the newest server had loaded, and had yet to set the clocks going."""
    *_, line = (line for line in log.read_text().splitlines() if '"event": "started"' in line)
    return datetime.fromisoformat(json.loads(line)["time"]).timestamp()


async def eventually(ask):
    """The first true answer of a coroutine function."""
    async with asyncio.timeout(PATIENCE):
        while not (answer := await ask()):
            await asyncio.sleep(0.05)
    return answer


class Tab:
    """One socket, and all that came through it."""

    def __init__(self, socket, token):
        self.socket, self._token = socket, token
        self.received = []
        self._refs = itertools.count(1)
        self._news = asyncio.Event()

    async def listen(self):
        with suppress(ConnectionClosed):
            async for text in self.socket:
                message = json.loads(text)
                if message["type"] == "ping":
                    await self.send(type="pong", number=message["number"])
                else:
                    self.received.append(message)
                    self._news.set()

    async def send(self, **message):
        await self.socket.send(json.dumps(message))

    def newest(self, kind):
        return next((each for each in reversed(self.received) if each["type"] == kind), None)

    @property
    def moves(self):
        return (message := self.newest("state")) and message["state"]["moves"]

    async def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (answer := condition()):
            self._news.clear()
            try:
                await asyncio.wait_for(self._news.wait(), deadline - time.monotonic())
            except TimeoutError:
                last = [str(message)[:300] for message in self.received[-4:]]
                raise AssertionError(f"closed: {self.socket.close_code}; last: {last}") from None
        return answer

    async def sees(self, *moves):
        await self.until(lambda: self.moves == list(moves))

    async def sees_present(self, *, white, black, spectators=0):
        expected = {"type": "presence", "white": white, "black": black, "spectators": spectators}
        await self.until(lambda: self.newest("presence") == expected)

    async def attempt(self, version, move):
        """The server's `done` or `refused`."""
        ref = next(self._refs)
        await self.send(type="move", ref=ref, token=self._token, version=version, move=move)
        return await self.until(lambda: next((m for m in self.received if m.get("ref") == ref), 0))

    async def play(self, version, move):
        answer = await self.attempt(version, move)
        assert answer["type"] == "done", answer
        return answer


@asynccontextmanager
async def open_tab(server, game_id, token=None):
    async with open_socket(server, game_id) as socket:
        tab = Tab(socket, token)
        listening = asyncio.create_task(tab.listen())
        try:
            await tab.send(type="hello", tokens=[token] if token else [])
            await tab.until(lambda: tab.newest("presence"))
            yield tab
        finally:
            await socket.close()
            await listening
