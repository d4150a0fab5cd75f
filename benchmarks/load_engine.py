"""Keeps each of the server's engine threads busy, with work waiting behind it."""

import asyncio
import random
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import httpx

import veldheer
from load_games import post_as_new_visitor

ANALYSTS = 3
COMPUTER_GAMES = 4
_MIDDLE_GAME = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2QK2R w KQ - 4 8"


@asynccontextmanager
async def busy_engine(http: httpx.AsyncClient) -> AsyncIterator[Counter[str]]:
    """Counts the searches that were finished meanwhile."""
    finished = Counter[str]()
    async with asyncio.TaskGroup() as group:
        work = [_analyse(http, finished) for _ in range(ANALYSTS)]
        work += [_play(http, random.Random(seed), finished) for seed in range(COMPUTER_GAMES)]
        tasks = [group.create_task(each) for each in work]
        yield finished
        for task in tasks:
            task.cancel()


async def _analyse(http: httpx.AsyncClient, finished: Counter[str]) -> None:
    question = {"game": "chess", "fen": _MIDDLE_GAME, "seconds": 2}
    while True:
        await post_as_new_visitor(http, "/api/analysis/best", question)
        finished["analyses"] += 1


async def _play(http: httpx.AsyncClient, dice: random.Random, finished: Counter[str]) -> None:
    order = {"game": "chess", "opponent": "computer", "level": 10, "fen": _MIDDLE_GAME}
    while True:
        state = await post_as_new_visitor(http, "/api/games", order)
        path = f"/api/games/{state['id']}"
        seat = {"Authorization": f"Bearer {state['tokens']['white']}"}
        while state["result"] == "*":
            move = dice.choice(list(veldheer.Board(state["fen"]).legal_moves))
            turn = {"version": state["version"], "move": move.uci()}
            response = await http.post(f"{path}/moves", json=turn, headers=seat)
            state = response.raise_for_status().json()
            while state["result"] == "*" and len(state["moves"]) % 2:
                response = await http.get(path, params={"after": state["version"]})
                state = response.raise_for_status().json()
            finished["computer turns"] += 1
