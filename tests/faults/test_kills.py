"""SIGKILL under load. `VELDHEER_KILLS=100` gives the full form."""

import asyncio
import os
import random
import signal
import time

import pytest

import veldheer
from faults.clients import http_client, last_start
from faults.crowd import ROOMY, Crowd, audit
from support.serving import Server

pytestmark = pytest.mark.anyio

KILLS = int(os.environ.get("VELDHEER_KILLS", "3"))
TABLES = 24


async def test_no_confirmed_turn_is_lost_or_doubled_when_the_server_is_killed(database, tmp_path):
    crowd, dice = Crowd(TABLES, seed=1), random.Random(2)
    settled, killed_at, log = set(), time.time(), tmp_path / "log"
    for kills_left in range(KILLS, -1, -1):
        with Server(database, *ROOMY, "--log", log) as server:
            downtime = last_start(log) - killed_at
            promises = {m: version for m, version in crowd.promises().items() if m not in settled}
            await audit(server, promises, downtime)
            settled.update(match for match in promises if match.is_over)
            async with crowd.playing(server):
                if kills_left:
                    # Counting confirmations keeps the kill under load on a machine of any speed.
                    await crowd.confirmations(dice.randint(1, 250))
                    await asyncio.sleep(dice.uniform(0, 0.02))
                    crowd.end(server, signal.SIGKILL)
                    killed_at = time.time()
                else:
                    crowd.leave()
            if not kills_left:
                await audit(server, crowd.promises())
                await require_records_to_replay(server, crowd.matches)
    assert all(match.is_over for match in crowd.matches)
    assert crowd.tally["repeats"], "no kill fell between a turn and its confirmation"
    assert crowd.tally["running clocks"], "no kill fell while a clock ran"
    print(f"{KILLS} kills, {len(crowd.matches)} games, {dict(crowd.tally)}")


async def require_records_to_replay(server, matches):
    async with http_client(server) as http:
        for match in matches:
            response = await http.get(f"/api/games/{match.id}/pgn")
            [record] = veldheer.parse_games(response.raise_for_status().text)
            assert [move.uci() for move in record.mainline_moves()] == match.script
