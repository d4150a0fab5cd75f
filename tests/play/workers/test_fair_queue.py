"""Whose job goes next, and whose is refused."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from veldheer.i18n import Message
from veldheer.play.workers.crews import BusyError, Crew
from veldheer.play.workers.fair_queue import Asker, FairQueue, Ticket


def queue_of(*jobs):
    """Each job is a letter for its address, one for its visitor, and its seconds."""
    queue = FairQueue()
    for job in jobs:
        queue.add(Ticket(Asker(job[0], job[1]), int(job[2:])))
    return queue


def name(ticket):
    return f"{ticket.asker.address}{ticket.asker.visitor}{ticket.seconds}"


@pytest.mark.parametrize(
    ("jobs", "order"),
    [
        ("Aa1 Aa1 Aa1 Ab1 Ab1", "Ab1 Aa1 Ab1 Aa1 Aa1"),
        ("Aa1 Ab1 Ac1 Ad1 Be1 Be1", "Be1 Aa1 Be1 Ab1 Ac1 Ad1"),
        ("Aa3 Aa3 Bb1 Bb1 Bb1 Bb1 Bb1 Bb1 Bb1", "Bb1 Bb1 Aa3 Bb1 Bb1 Bb1 Aa3 Bb1 Bb1"),
        ("Aa3 Aa1", "Aa1 Aa3"),
    ],
    ids=["visitors", "addresses before cookies", "by seconds", "short before long"],
)
def test_they_take_turns(jobs, order):
    queue = queue_of(*jobs.split())
    assert [name(queue.take()) for _ in jobs.split()] == order.split()
    assert not queue


def test_a_newcomer_is_next_but_gets_no_credit_for_having_been_away():
    queue = queue_of(*["Aa1"] * 12)
    for _ in range(6):
        queue.take()
    for _ in range(3):
        queue.add(Ticket(Asker("B", "b"), 1))
    assert [queue.take().asker.visitor for _ in range(6)] == list("bababa")


def test_a_stream_of_new_cookies_with_short_jobs_does_not_starve_a_long_one():
    queue, taken = queue_of("Aa5"), []
    for cookie in range(12):
        queue.add(Ticket(Asker("A", str(cookie)), 1))
        taken.append(queue.take().asker.visitor)
    assert "a" in taken


def test_the_greediest_visitor_of_the_greediest_address_is_shed():
    queue = queue_of("Aa1", "Ab1", "Ab1", "Ac1", "Bd1", "Bd1", "Bd1")
    assert name(queue.shed()) == "Ab1"


def test_a_crew_holds_only_so_many_jobs_and_hurries_only_the_greedy():
    async def crowd():
        crew, go = Crew("test", 1, 6, Message("the game is over")), threading.Event()

        def ask(visitor):
            work = crew.run(Asker("home", visitor), 1, lambda crowd: go.wait() and crowd)
            return asyncio.create_task(work)

        greedy, other = [ask("greedy") for _ in range(6)], ask("other")
        try:
            with pytest.raises(BusyError):
                await greedy.pop()
        finally:
            go.set()
        assert await other == 2
        # The first began before the others came.
        assert await asyncio.gather(*greedy) == [1, 4, 3, 2, 1]
        crew.close()

    # Playwright may have an event loop running on this thread.
    with ThreadPoolExecutor(1) as other_thread:
        other_thread.submit(asyncio.run, crowd()).result()
