"""What has to go on by itself once the database is back."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest

from veldheer.play.storage.backend import StorageError, unusable
from veldheer.play.workers.engine_threads import EngineThreads
from veldheer.web.live.neighbours import Neighbours
from veldheer.web.live.rooms import Guest, Rooms
from veldheer.web.live.updates import LiveUpdates


async def refuse(*_, **__):
    raise unusable(TimeoutError())


@asynccontextmanager
async def open_updates(service):
    updates = LiveUpdates(service, EngineThreads())
    await updates.open()
    try:
        async with asyncio.timeout(30):
            yield updates
    finally:
        updates.close()
        await asyncio.gather(*updates._chores, return_exceptions=True)


async def turns_become(club, count):
    """Without asking the updates, which would wake the computer."""
    while len((await club.service.storage.game(club.id)).turns) < count:
        await asyncio.sleep(0.02)


async def next_state(guest):
    while (message := json.loads(await guest.outbox.take()))["type"] != "state":
        pass
    return message["state"]


def test_the_computer_answers_a_turn_that_was_stored_but_not_confirmed(small_club, monkeypatch):
    club, storage = small_club, small_club.service.storage
    club.start(level=1, time_control=(6, 0))

    async def save_unanswered(*arguments, **options):
        monkeypatch.undo()
        await storage.save(*arguments, **options)
        await refuse()

    async def scenario():
        async with open_updates(club.service):
            monkeypatch.setattr(storage, "save", save_unanswered)
            with pytest.raises(StorageError):
                await club.service.change(club.id, lambda live: live.play(True, 0, "e2e4"))
            await turns_become(club, 2)

    club.run(scenario())


def test_the_computer_resumes_after_a_start_on_a_full_disk(small_club, monkeypatch):
    club = small_club
    club.start(level=1, time_control=(6, 0))
    club.play("e2e4")
    club.time += 1
    monkeypatch.setattr(club.service.storage, "beat", refuse)

    async def scenario():
        async with open_updates(club.service):
            monkeypatch.undo()
            await turns_become(club, 2)

    club.run(scenario())


def test_pages_get_the_clocks_again_after_they_stood_still(small_club, monkeypatch):
    club, timekeeper = small_club, small_club.service.timekeeper
    club.start_clocks(is_online=True, time_control=(60, 0))
    club.play("e2e4")
    club.wait(10)

    async def scenario():
        async with open_updates(club.service) as updates:
            guest = Guest("en")
            updates.rooms.enter(club.id, guest)
            updates.doubt(club.id)
            before = await next_state(guest)
            monkeypatch.setattr(club.service.storage, "beat", refuse)
            with pytest.raises(StorageError):
                await timekeeper.beat()
            # The page counts these down.
            club.time += 40
            monkeypatch.undo()
            assert await next_state(guest) == before
            assert before["clock"]["black_ms"] == 50_000

    club.run(scenario())


def test_news_at_the_moment_of_stopping_does_not_keep_a_server_talking(small_club):
    async def scenario():
        rooms = Rooms()
        neighbours = Neighbours(small_club.service.storage, rooms, lambda _: None)
        for steps in range(4):
            talking = asyncio.create_task(neighbours.keep_in_touch())
            await asyncio.sleep(0)
            neighbours._has_news.set()
            for _ in range(steps):
                await asyncio.sleep(0)
            was_running = talking.cancel()
            await asyncio.wait([talking])
            assert talking.cancelled() == was_running
            neighbours._has_news.clear()

    small_club.run(scenario())
