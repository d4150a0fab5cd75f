"""A full disk, a graceful stop, flags with nobody connected, and a backup during play."""

import asyncio
import json
import resource
import signal
import sqlite3
import sys
import time
from contextlib import closing, contextmanager

import pytest

from faults.clients import (
    PATIENCE,
    ROUNDING,
    eventually,
    http_client,
    last_start,
    new_game,
    open_tab,
    post_move,
    state_of,
)
from faults.crowd import ROOMY, Crowd, audit, require_replay
from support.serving import Server

pytestmark = pytest.mark.anyio


@contextmanager
def full_disk(server):
    """No write of this process to any file succeeds."""
    pid, limit = server.process.pid, resource.RLIMIT_FSIZE
    before = resource.prlimit(pid, limit)
    resource.prlimit(pid, limit, (0, before[1]))
    try:
        yield
    finally:
        resource.prlimit(pid, limit, before)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process")
async def test_a_full_disk_refuses_the_turn_and_confirms_nothing(tmp_path):
    with Server(tmp_path / "games.db") as server:
        async with http_client(server) as http:
            state, tokens = await new_game(http, clock={"minutes": 5})
            game = state["id"]
            async with (
                open_tab(server, game, tokens["white"]) as white,
                open_tab(server, game, tokens["black"]) as black,
            ):
                await white.play(0, "e2e4")
                with full_disk(server):
                    refusal = await black.attempt(1, "e7e5")
                    assert (refusal["type"], refusal.get("status")) == ("refused", 503)
                    assert "disk" in refusal["detail"]
                    response = await post_move(http, game, tokens["black"], 1, "e7e5")
                    assert response.status_code == 503
                    assert (await http.get("/health")).status_code == 503
                    assert (await state_of(http, game))["moves"] == ["e2e4"]
                    # An answer on White's socket comes after all that was sent there before.
                    await white.attempt(0, "d2d4")
                    assert white.moves == black.moves == ["e2e4"]
                await black.play(1, "e7e5")
                await white.sees("e2e4", "e7e5")
                assert (await http.get("/health")).status_code == 200
    with Server(tmp_path / "games.db") as server:
        async with http_client(server) as http:
            state = await state_of(http, game)
    assert (state["moves"], state["version"]) == (["e2e4", "e7e5"], 2)


async def test_sigterm_closes_the_sockets_exits_cleanly_and_loses_nothing(database):
    crowd = Crowd(tables=8, seed=3)
    with Server(database, *ROOMY, fresh=True) as server:
        async with http_client(server) as http:
            state, tokens = await new_game(http)
        async with open_tab(server, state["id"], tokens["white"]) as tab, crowd.playing(server):
            await crowd.confirmations(60)
            crowd.end(server, signal.SIGTERM)
            assert await asyncio.to_thread(server.process.wait, PATIENCE) == 0
            await tab.socket.wait_closed()
            assert tab.socket.close_code == 1012
    with Server(database, *ROOMY) as server:
        await audit(server, crowd.promises())


async def stored_ending(database, game_id):
    """Read past the server, because a request for the game would itself make the flag fall."""
    query = "SELECT declaration FROM games WHERE id = $1"
    if database.startswith("postgresql://"):
        import asyncpg

        connection = await asyncpg.connect(database)
        try:
            text = await connection.fetchval(query, game_id)
        finally:
            await connection.close()
    else:
        with closing(sqlite3.connect(database)) as connection:
            [text] = connection.execute(query, {"1": game_id}).fetchone()
    return text and json.loads(text)


async def running_game(http, seconds):
    state, tokens = await new_game(http, clock={"minutes": seconds / 60})
    for version, (side, move) in enumerate([("white", "e2e4"), ("black", "e7e5")]):
        (await post_move(http, state["id"], tokens[side], version, move)).raise_for_status()
    return state["id"]


async def test_a_flag_falls_with_nobody_connected_but_not_while_the_server_is_down(
    database, tmp_path
):
    seconds, log = 3, tmp_path / "log"
    with Server(database) as server:
        async with http_client(server) as http:
            short = await running_game(http, 0.6)
            assert "time" in await eventually(lambda: stored_ending(database, short))
            began = time.time()
            longer = await running_game(http, seconds)
        server.process.kill()
        killed_at = time.time()
    await asyncio.sleep(1)
    with Server(database, "--port", "0", "--log", log) as server:
        assert "time" in await eventually(lambda: stored_ending(database, longer))
        uptime = killed_at - began + time.time() - last_start(log)
        assert uptime >= seconds - ROUNDING, "the downtime was charged"
        async with http_client(server) as http:
            for game in (short, longer):
                assert (await state_of(http, game))["result"] == "0-1"


async def test_a_backup_during_play_has_every_turn_confirmed_before_it(database, tmp_path):
    crowd, copy = Crowd(tables=8, seed=4, thinking=0.1), tmp_path / "copy.db"
    with Server(database, *ROOMY) as server:
        async with crowd.playing(server):
            await crowd.confirmations(60)
            promises, confirmed = crowd.promises(), crowd.tally["confirmed"]
            command = ("-m", "veldheer", "backup", copy, "--db", database)
            backup = await asyncio.create_subprocess_exec(sys.executable, *command)
            assert await backup.wait() == 0
            assert crowd.tally["confirmed"] > confirmed
            crowd.end(server, signal.SIGKILL)
    with closing(sqlite3.connect(copy)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        copied = {game_id for (game_id,) in connection.execute("SELECT id FROM games")}
    with Server(copy, *ROOMY) as restored:
        await audit(restored, promises)
        async with http_client(restored) as http:
            for game_id in copied:
                require_replay(await state_of(http, game_id))
