"""The web app's engine threads: their queue, their engines, and stopping them."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import veldheer
from veldheer.engine.engine import Engine
from veldheer.engine.limit import Limit
from veldheer.play.workers.crews import BusyError
from veldheer.play.workers.engine_threads import MOST_ADVICE, EngineThreads
from veldheer.play.workers.fair_queue import Asker

AN_HOUR = Limit(time=3600)


def run(scenario):
    async def main():
        threads = EngineThreads()
        try:
            return await asyncio.wait_for(scenario(threads), 60)
        finally:
            threads.close()

    # Playwright may have an event loop running on this thread.
    with ThreadPoolExecutor(1) as other_thread:
        return other_thread.submit(asyncio.run, main()).result()


async def endless_advice(threads):
    """A task whose work has begun, and would search for ever."""
    has_begun = threading.Event()

    def work(engine):
        while True:
            has_begun.set()
            engine.analyse(veldheer.Board(), AN_HOUR)

    task = asyncio.create_task(threads.advise(work))
    await asyncio.to_thread(has_begun.wait)
    return task


def test_advice_has_one_engine_that_is_handed_over_at_full_strength():
    def weaken(engine):
        engine.level, engine.seed = 1, 5
        return engine

    async def scenario(threads):
        first = await threads.advise(weaken)
        assert await threads.advise(lambda e: (e, e.level, e.seed)) == (first, 10, 0)

    run(scenario)


def test_the_queue_is_bounded_and_closing_ends_all_that_is_in_it():
    async def scenario(threads):
        board = veldheer.Board()
        tasks = [await endless_advice(threads)]
        tasks += [
            asyncio.create_task(threads.choose(board, seconds=5)) for _ in range(MOST_ADVICE - 1)
        ]
        await asyncio.sleep(0)
        with pytest.raises(BusyError):
            await threads.choose(board, seconds=5)
        threads.close()
        tasks.append(asyncio.create_task(threads.choose(board, seconds=5)))
        ends = await asyncio.gather(*tasks, return_exceptions=True)
        assert [type(end) for end in ends] == [BusyError] * (MOST_ADVICE + 1)

    run(scenario)


@pytest.mark.slow
def test_a_cancelled_request_frees_the_advice_thread():
    async def scenario(threads):
        (await endless_advice(threads)).cancel()
        assert (await threads.choose(veldheer.Board(), seconds=0)).move

    run(scenario)


def test_cancelled_turns_free_their_threads():
    async def scenario(threads):
        board = veldheer.Board()
        turns = [threads.play(board, AN_HOUR, level=10, seed=seed) for seed in (1, 2)]
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*turns), 0.05)
        assert (await threads.play(board, Limit(nodes=1), level=10, seed=3)).move

    run(scenario)


def test_a_turn_depends_on_its_own_game_alone():
    async def scenario(threads):
        board, limit = veldheer.Board(), Limit(nodes=2000)
        for level, seed in [(10, 1), (2, 2), (10, 3), (5, 4)]:
            played = await threads.play(board, limit, level=level, seed=seed)
            assert played.lines == Engine(level=level, seed=seed).analyse(board, limit).lines

    run(scenario)


@pytest.mark.parametrize("moves", [[], ["e2e4"]])
def test_the_computer_answers_with_nothing_left_on_its_own_clock(moves):
    board = veldheer.Board()
    for move in moves:
        board.push_uci(move)
    white, black = (0.01, 36_000) if board.turn else (36_000, 0.01)
    limit = Limit(white_clock=white, black_clock=black)
    analysis = run(lambda threads: threads.play(board, limit, level=10, seed=1))
    assert analysis.move in board.legal_moves


def test_a_low_level_does_not_wait_for_searches_at_full_strength():
    async def scenario(threads):
        board = veldheer.Board()
        endless = [
            asyncio.create_task(threads.play(board, AN_HOUR, level=10, seed=seed))
            for seed in range(12)
        ]
        assert (await threads.play(board, Limit(time=0.3), level=1, seed=1)).move
        assert not any(turn.done() for turn in endless)

    run(scenario)


@pytest.mark.parametrize(
    "greedy",
    [
        lambda number: Asker("home", "greedy"),
        lambda number: Asker("elsewhere", f"cookie {number}"),
        lambda number: Asker("home", f"cookie {number}"),
    ],
    ids=["one visitor", "one address", "cookies at the same address"],
)
def test_a_hint_is_neither_refused_for_a_flood_of_analyses_nor_put_behind_it(greedy):
    async def scenario(threads):
        board, first = veldheer.Board(), await endless_advice(threads)
        flood = [
            asyncio.create_task(threads.asked_by(greedy(number)).choose(board, seconds=3))
            for number in range(48)
        ]
        other = threads.asked_by(Asker("home", "other"))
        hint = asyncio.create_task(other.choose(board, seconds=0.01))
        await asyncio.sleep(0)
        first.cancel()
        assert (await hint).move
        ends = [type(task.exception()) for task in flood if task.done()]
        assert ends == [BusyError] * (48 + 2 - MOST_ADVICE)
        threads.close()
        await asyncio.gather(*flood, return_exceptions=True)

    run(scenario)
