"""Two servers that share one PostgreSQL database."""

import asyncio
import time

import pytest

from faults.clients import (
    eventually,
    http_client,
    new_game,
    open_tab,
    post_move,
    seconds_on_clocks,
    state_of,
)
from support.serving import Server

pytestmark = pytest.mark.anyio

OPENING = ("e2e4", "e7e5", "g1f3", "b8c6", "f1b5", "a7a6", "b5a4", "g8f6")
OUTAGE_SECONDS = 3


@pytest.fixture(scope="module")
def shared(postgres):
    return postgres.new_database()


@pytest.fixture(scope="module")
def servers(shared):
    with Server(shared) as first, Server(shared) as second:
        yield first, second


async def game_on(server, clock=None):
    async with http_client(server) as http:
        state, tokens = await new_game(http, clock=clock)
    return state["id"], tokens


async def play_on(white, black, start, stop):
    for version in range(start, stop):
        await (white, black)[version % 2].play(version, OPENING[version])
        for tab in (white, black):
            await tab.sees(*OPENING[: version + 1])


async def test_players_on_different_servers_see_each_others_turns_and_presence(servers):
    first, second = servers
    game, tokens = await game_on(first)
    async with open_tab(first, game, tokens["white"]) as white:
        await white.sees_present(white=True, black=False)
        async with open_tab(second, game, tokens["black"]) as black, open_tab(second, game) as fan:
            for tab in (white, black, fan):
                await tab.sees_present(white=True, black=True, spectators=1)
            await play_on(white, black, 0, 4)
            await fan.sees(*OPENING[:4])
        await white.sees_present(white=True, black=False)


async def test_a_turn_sent_to_both_servers_at_once_is_played_once(servers):
    first, second = servers
    game, tokens = await game_on(first)
    async with (
        open_tab(first, game, tokens["white"]) as white_here,
        open_tab(second, game, tokens["white"]) as white_there,
        open_tab(first, game, tokens["black"]) as black_here,
        open_tab(second, game, tokens["black"]) as black_there,
    ):
        sides = (white_here, white_there), (black_here, black_there)
        for version, move in enumerate(OPENING):
            await asyncio.gather(*(tab.play(version, move) for tab in sides[version % 2]))
        for tab in (*sides[0], *sides[1]):
            await tab.sees(*OPENING)
            assert tab.newest("state")["state"]["version"] == len(OPENING)

        # Of two different turns, one is played and the other is stale.
        rivals = {"e1g1": white_here, "d2d3": white_there}
        answers = await asyncio.gather(*(tab.attempt(8, move) for move, tab in rivals.items()))
        assert {answer.get("status") for answer in answers} == {None, 409}
        [played] = (m for m, answer in zip(rivals, answers, strict=True) if "event" in answer)
        for tab in (*sides[0], *sides[1]):
            await tab.sees(*OPENING, played)


async def test_play_goes_on_when_one_server_is_killed(servers, shared):
    survivor = servers[0]
    with Server(shared) as doomed:
        game, tokens = await game_on(doomed, clock={"minutes": 5})
        async with open_tab(survivor, game, tokens["white"]) as white:
            async with open_tab(doomed, game, tokens["black"]) as black:
                await play_on(white, black, 0, 4)
                doomed.process.kill()
                await black.socket.wait_closed()
            await white.play(4, OPENING[4])
            await white.sees_present(white=True, black=False)
            async with open_tab(survivor, game, tokens["black"]) as black:
                await black.sees(*OPENING[:5])
                await white.sees_present(white=True, black=True)
                await play_on(white, black, 5, 8)


async def test_play_goes_on_when_the_database_has_crashed_and_is_back(servers, postgres):
    first, second = servers
    game, tokens = await game_on(first, clock={"minutes": 5})
    async with (
        open_tab(first, game, tokens["white"]) as white,
        open_tab(second, game, tokens["black"]) as black,
        http_client(first) as here,
        http_client(second) as there,
    ):
        await play_on(white, black, 0, 2)
        began, before = time.monotonic(), await state_of(here, game)
        try:
            await asyncio.to_thread(postgres.stop, "immediate")
            stopped = time.monotonic()
            refusal = await white.attempt(2, OPENING[2])
            assert (refusal["type"], refusal.get("status")) == ("refused", 503)
            assert "database" in refusal["detail"]
            response = await post_move(there, game, tokens["white"], 2, OPENING[2])
            assert response.status_code == 503
            for http in (here, there):
                await health_becomes(http, 503)
            await asyncio.sleep(stopped + OUTAGE_SECONDS - time.monotonic())
            assert white.moves == black.moves == list(OPENING[:2])
            outage = time.monotonic() - stopped
        finally:
            await asyncio.to_thread(postgres.start)
        for http in (here, there):
            await health_becomes(http, 200)
        assert (await state_of(there, game))["moves"] == list(OPENING[:2])

        await play_on(white, black, 2, 6)
        after = await state_of(there, game)
        charged = seconds_on_clocks(before) - seconds_on_clocks(after)
        assert charged <= time.monotonic() - began - outage
        for tab in (white, black):
            await tab.sees_present(white=True, black=True)


async def health_becomes(http, status):
    async def has_status():
        return (await http.get("/health")).status_code == status

    await eventually(has_status)
