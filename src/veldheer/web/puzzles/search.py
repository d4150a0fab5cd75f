"""A search for a design's puzzles, as its process runs it."""

import time
from collections.abc import Callable
from typing import Literal, NamedTuple

from typing_extensions import TypedDict

from veldheer.board.games import Rules
from veldheer.engine.weights import Weights
from veldheer.i18n import Message
from veldheer.lab.mining.batches import mine_batch
from veldheer.lab.workers import as_finished, workers
from veldheer.tactics.text import puzzle_line
from veldheer.web.playtests.process import Job, News

MOST_NODES = 20_000_000
_BATCHES = 8
TOO_LONG = Message("the search for puzzles took too long; try again when the server is less busy")


class Search(NamedTuple):
    rules: Rules
    seed: int
    nodes: int
    # What its maker has taught the computer.
    weights: Weights | None

    def batch(self, number: int) -> list[str]:
        found = mine_batch(self.rules, self.seed + number, self.nodes // _BATCHES, self.weights)
        return list(map(puzzle_line, found))


class SearchProgress(TypedDict):
    event: Literal["progress"]
    share: float


def work_through(search: Search, job: Job, tell_progress: Callable[[News], None]) -> News:
    # Half of the time, since the batches under way may take as long again.
    deadline, lines = time.monotonic() + job.seconds / 2, []
    tell_progress(SearchProgress(event="progress", share=0))
    with workers(job.workers) as pool:
        for done, found in enumerate(as_finished(pool, search.batch, range(_BATCHES)), 1):
            lines += found
            if time.monotonic() > deadline:
                break
            tell_progress(SearchProgress(event="progress", share=done / _BATCHES))
    return {"event": "outcome", "puzzles": lines}
