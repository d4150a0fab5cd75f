"""Presence between servers, with the database's notices delivered and lost in a seeded order."""

import asyncio
import json
import random
from contextlib import suppress

import pytest

from veldheer.play.storage.backend import StorageError, unusable
from veldheer.play.storage.games import Notice
from veldheer.web.live.neighbours import Neighbours
from veldheer.web.live.rooms import Guest, Rooms

pytestmark = pytest.mark.anyio

GAME = "game"


class Node:
    """A server's rooms, and its line to the database."""

    def __init__(self, name, others):
        self.name, self.others = name, others
        self.rooms, self.is_deaf, self._write = Rooms(), False, None
        self.neighbours = Neighbours(self, self.rooms, lambda _: None)

    def listen(self, on_notice):
        self.hear = on_notice
        return True

    async def tell(self, subject, *words):
        stored = asyncio.get_running_loop().create_future()
        self._write = Notice(self.name, subject, list(words)), stored
        await stored

    async def keep_in_touch(self):
        while True:
            with suppress(StorageError):
                await self.neighbours.keep_in_touch()

    def finish_write(self, *, fails=False):
        """Whether it was writing."""
        if not self._write:
            return False
        (notice, stored), self._write = self._write, None
        if fails:
            stored.set_exception(unusable(TimeoutError()))
            return True
        for other in self.others:
            if other is not self and not other.is_deaf:
                other.hear(notice)
        stored.set_result(None)
        return True

    def reconnect(self):
        self.is_deaf = False
        self.hear(None)


async def let_them_think():
    for _ in range(6):
        await asyncio.sleep(0)


def disturb(node, dice):
    match dice.randrange(10):
        case 0:
            node.is_deaf = True
        case 1 | 2:
            node.reconnect()
        case 3:
            node.finish_write(fails=True)
        case 4:
            node.rooms.enter(GAME, Guest("en"))
        case 5 if GAME in node.rooms:
            node.rooms.leave(GAME, next(iter(node.rooms[GAME].guests)))
        case _:
            node.finish_write()


async def settle(nodes):
    for node in nodes:
        if node.is_deaf:
            node.reconnect()
    for _ in range(50):
        await let_them_think()
        if not sum(node.finish_write() for node in nodes):
            return
    raise AssertionError("the servers never stop talking")


@pytest.mark.parametrize("count", [2, 3])
async def test_all_servers_come_to_agree_on_who_is_present_whatever_was_lost(count):
    for seed in range(500):
        dice, nodes = random.Random(seed), []
        nodes.extend(Node(f"server{number}", nodes) for number in range(count))
        tasks = [asyncio.create_task(node.keep_in_touch()) for node in nodes]
        for node in nodes:
            node.rooms.enter(GAME, Guest("en"))
        for _ in range(dice.randrange(30)):
            disturb(dice.choice(nodes), dice)
            await let_them_think()
        await settle(nodes)
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        rooms = [node.rooms[GAME] for node in nodes if GAME in node.rooms]
        present = sum(len(room.guests) for room in rooms)
        shown = [json.loads(room.presence)["spectators"] for room in rooms]
        assert shown == [present] * len(rooms), f"seed {seed}"
