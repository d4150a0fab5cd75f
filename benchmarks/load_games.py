"""The players of the load benchmark. They share the cores with the server, so they do little."""

import asyncio
import json
import random
import re
import secrets
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

import veldheer

LONGEST_GAME = 80
CLOCK = {"minutes": 15, "increment": 5}
# A turn that has not arrived this long after the end of a run counts with the time until then.
GRACE_SECONDS = 5.0
# Only a state has this field, and finding it is far cheaper than parsing the state.
_VERSION = re.compile(rb'"version": ?(\d+)')


class Script(NamedTuple):
    game: str
    fen: str
    # White's first. The game is not over after the last.
    turns: list[str]


def random_script(game: str, dice: random.Random) -> Script:
    board = veldheer.Board(game=game)
    while board.ply() < LONGEST_GAME and not board.is_game_over(claim_draw=True):
        board.push_step(dice.choice(board.legal_steps))
    if board.is_game_over(claim_draw=True):
        board.pop()
    return Script(game, board.root().fen(), [move.uci() for move in board.move_stack])


@dataclass
class Run:
    """One stretch of load, and what was seen in it. Times are in seconds."""

    start: float
    end: float
    interval: float
    # From when a turn was due until the opponent had it.
    latencies: list[float] = field(default_factory=list)
    # The generator's part of that: how long it overslept.
    lateness: list[float] = field(default_factory=list)
    faults: Counter[str] = field(default_factory=Counter)


class FaultError(Exception):
    """A refusal, or a socket that the server closed."""


async def post_as_new_visitor(http: httpx.AsyncClient, path: str, body: object = None) -> Any:
    cookie = {"Cookie": f"veldheer_visitor={secrets.token_hex(32)}"}
    response = await http.post(path, json=body, headers=cookie)
    if not response.is_success:
        raise FaultError(f"refused with {response.status_code}: {response.text}")
    return response.json()


class Player:
    def __init__(self, socket: ClientConnection, token: str, game: "OnlineGame") -> None:
        self.socket, self.token, self._game = socket, token, game
        self._listening = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        with suppress(ConnectionClosed):
            await self.socket.send(json.dumps({"type": "hello", "tokens": [self.token]}))
            while True:
                data = await self.socket.recv(decode=False)
                if found := _VERSION.search(data):
                    self._game.shown(self, int(found[1]))
                    continue
                message = json.loads(data)
                if message["type"] == "ping":
                    await self.socket.send(f'{{"type":"pong","number":{message["number"]}}}')
                elif message["type"] == "refused":
                    self._game.fail(f"refused with {message['status']}: {message['detail']}")
        self._game.fail(f"dropped with {self.socket.close_code}")

    async def leave(self) -> None:
        await self.socket.close()
        await self._listening


class OnlineGame:
    def __init__(self, script: Script) -> None:
        self.script, self.version = script, 0
        self._players: list[Player] = []
        self._arrival: asyncio.Future[float | None] | None = None
        self._fault: str | None = None

    async def open(self, http: httpx.AsyncClient) -> None:
        order = {"game": self.script.game, "fen": self.script.fen, "clock": CLOCK}
        created = await post_as_new_visitor(http, "/api/games", order | {"opponent": "online"})
        path = f"/api/games/{created['id']}"
        tokens = created["tokens"] | (await post_as_new_visitor(http, f"{path}/join"))["tokens"]
        address = str(http.base_url.copy_with(scheme="ws", path=f"{path}/socket"))
        for color in ("white", "black"):
            socket = await connect(address, proxy=None, compression=None, ping_interval=None)
            self._players.append(Player(socket, tokens[color], self))

    async def close(self) -> None:
        await asyncio.gather(*(player.leave() for player in self._players))

    async def advance(self) -> float:
        """Plays the next turn, or resigns after the last. Returns when the opponent had it."""
        mover, turns = self._players[self.version % 2], self.script.turns
        request = {"type": "resign", "ref": self.version, "token": mover.token}
        if self.version < len(turns):
            request |= {"type": "move", "version": self.version, "move": turns[self.version]}
        self._arrival = asyncio.get_running_loop().create_future()
        if not self._fault:
            await mover.socket.send(json.dumps(request))
            if arrived := await self._arrival:
                return arrived
        raise FaultError(self._fault)

    def shown(self, player: Player, version: int) -> None:
        if version > self.version and player is not self._players[self.version % 2]:
            self.version = version
            self._settle(time.perf_counter())

    def fail(self, fault: str) -> None:
        self._fault = self._fault or fault
        self._settle(None)

    def _settle(self, arrived: float | None) -> None:
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(arrived)


class Table:
    """Always has a game: when one ends, two new visitors begin the next."""

    def __init__(self, http: httpx.AsyncClient, scripts: list[Script], dice: random.Random) -> None:
        self._http, self._scripts, self._dice = http, scripts, dice
        self.game = OnlineGame(dice.choice(scripts))

    async def fast_forward(self) -> None:
        await self.game.open(self._http)
        for _ in range(self._dice.randrange(len(self.game.script.turns))):
            await self.game.advance()

    async def play(self, run: Run) -> None:
        """Turns fall due on a fixed beat, however late the earlier ones were."""
        due = run.start + self._dice.uniform(0, run.interval)
        try:
            async with asyncio.timeout(run.end + GRACE_SECONDS - time.perf_counter()):
                while due < run.end:
                    if (wait := due - time.perf_counter()) > 0:
                        await asyncio.sleep(wait)
                        run.lateness.append(max(0.0, time.perf_counter() - due))
                    run.latencies.append(max(0.0, await self.game.advance() - due))
                    due += run.interval
                    if self.game.version > len(self.game.script.turns):
                        await self.game.close()
                        self.game = OnlineGame(self._dice.choice(self._scripts))
                        await self.game.open(self._http)
        except TimeoutError:
            run.faults["no answer in time"] += 1
        except (FaultError, WebSocketException, OSError, httpx.TransportError) as error:
            run.faults[str(error) or type(error).__name__] += 1
        while due < run.end:
            run.latencies.append(run.end + GRACE_SECONDS - due)
            due += run.interval
