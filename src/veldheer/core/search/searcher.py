"""One thread's search, as Python drives it: one depth at a time."""

from typing import Any, Final

import cython
from cython.cimports.cpython.time import perf_counter
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.string import memcpy

from veldheer.core.buffers import Arena
from veldheer.core.evaluation.evaluate import MAX_PLY, Evaluator
from veldheer.core.generate import as_written, find_step, generate_steps
from veldheer.core.hot import hot
from veldheer.core.make import make_step, unmake_step
from veldheer.core.position import Position, restart_from
from veldheer.core.search.alpha_beta import search_node
from veldheer.core.search.exchange import is_tactical
from veldheer.core.search.quiescence import MOST_CAPTURE_CREDIT
from veldheer.core.search.state import (
    INFINITE,
    REPETITION_REACH,
    USES_PRUNING,
    SearchState,
    is_decided,
    is_forced,
    step_key,
    turns_played,
)
from veldheer.core.search.transpositions import Transpositions
from veldheer.core.steps import NO_STEP, StepCode
from veldheer.core.tables import Tables, scramble

MAX_DEPTH: Final = 100
_FIRST_WINDOW: Final = 15
_NARROWING_DEPTH: Final = 4


@cython.final
@cython.no_gc
@cython.cclass
class Searcher:
    """Steps are passed as written. Other threads may only set the limits and call `stop`."""

    search: SearchState
    allowed: Arena
    barred: Arena

    def __init__(
        self, tables: Tables, evaluator: Evaluator, table: Transpositions, techniques: int
    ) -> None:
        self.search = SearchState(tables, evaluator, table)
        self.search.techniques = techniques
        if tables.must_capture or tables.loses_to_win or tables.explodes:
            # Pruning trusts that material is good, that a side may decline a bad exchange, and
            # that a king is in danger only when it is attacked.
            self.search.techniques &= ~USES_PRUNING

    def forget(self) -> None:
        self.search.history.clear()
        self.search.corrections.clear()

    def aim(self, position: Position) -> None:
        """Start on a copy of this position, with no limits. It must be of the same game."""
        ply: cython.int
        search: SearchState = self.search
        if position.tables is not search.position.tables:
            raise ValueError("the position is of another game")
        restart_from(search.position, position)
        kept: cython.int = min(position.status.turn_count, REPETITION_REACH)
        keys: cython.pointer[uint64_t] = position.turn_keys + position.status.turn_count - kept
        memcpy(search.position.turn_keys, keys, (kept + 1) * cython.sizeof(uint64_t))
        search.root_turn = search.position.status.turn_count = kept
        for ply in range(MAX_PLY):
            search.nodes[ply].killer, search.nodes[ply].cutoffs = NO_STEP, 0
        search.evaluator.nearest[0] = 0
        search.allowed_count = search.barred_count = search.best.line_length = search.best_score = 0
        search.node_count, search.deepest_ply, search.is_stopped = 0, 0, False
        search.capture_credit = MOST_CAPTURE_CREDIT
        self.limit_nodes(pow(2, cython.cast(object, 62)))
        self.limit_time(float("inf"))

    def blur(self, noise: int, oversight: float, seed: int) -> None:
        """Misjudge by up to `noise` points, and overlook this share of moves. Call after `aim`."""
        search: SearchState = self.search
        search.evaluator.noise, search.evaluator.noise_seed = noise, scramble(seed)
        search.oversight = round(256 * oversight)
        search.oversight_seed = step_key(search.position, 0) ^ search.evaluator.noise_seed

    def limit_nodes(self, nodes: int) -> None:
        self.search.node_limit = nodes

    def limit_time(self, seconds: float) -> None:
        now: cython.double = perf_counter()
        self.search.halftime, self.search.deadline = now + seconds / 2, now + seconds
        self.search.is_past_halftime = seconds <= 0

    def stop(self) -> None:
        self.search.is_stopped = True

    def allow_only(self, turns: list[list[int]]) -> None:
        """Search only these turns. Each lists all its steps, including `end`."""
        self.allowed = Arena()
        self.search.allowed = cython.cast(
            cython.pointer[uint64_t], self.allowed.allocate(sum(map(len, turns)), 8)
        )
        self.search.allowed_count = _list_step_keys(
            self.search.position, turns, self.search.allowed
        )

    def bar(self, first_steps: list[int]) -> None:
        self.barred = Arena()
        self.search.barred = cython.cast(
            cython.pointer[uint64_t], self.barred.allocate(len(first_steps), 8)
        )
        lines = [[step] for step in first_steps]
        self.search.barred_count = _list_step_keys(self.search.position, lines, self.search.barred)

    def deepen(self, depth: cython.int, expected: cython.int, first_step: StepCode) -> bool:
        """Search to this depth, and say whether the limits allowed all of it.

        `expected` and `first_step` are what the depth before gave. Afterwards `line` is empty if
        this depth found nothing.
        """
        search: SearchState = self.search
        search.best.line_length = 0
        search.best.line[0] = find_step(search.position, first_step) if first_step else NO_STEP
        with cython.nogil:
            _aspiration_search(search, max(1, min(depth, MAX_DEPTH)), expected)
        return not search.is_stopped

    def search_briefly(self, nodes: int64_t) -> None:
        """For self-play: deepens until a depth ends beyond that many nodes, or sees the end."""
        depth: cython.int
        search: SearchState = self.search
        search.best.line[0] = NO_STEP
        with cython.nogil:
            for depth in range(1, MAX_DEPTH + 1):
                _aspiration_search(search, depth, search.best_score)
                if search.is_stopped or search.node_count >= nodes or is_decided(search.best_score):
                    break

    def line(self) -> list[int]:
        """The best line. Its first turn is whole."""
        index: cython.int
        search: SearchState = self.search
        steps = []
        for index in range(search.best.line_length):
            color: cython.int = search.position.status.color
            steps.append(as_written(search.position.tables, search.best.line[index], color))
            make_step(search.position, search.best.line[index])
        for _ in steps:
            unmake_step(search.position)
        return steps

    def any_turn(self) -> list[int]:
        """Some legal turn, for a search that is stopped before it has one. Empty if none exists."""
        search: SearchState = self.search
        steps = []
        while turns_played(search) == 0 and generate_steps(search.position, search.generated, True):
            color: cython.int = search.position.status.color
            steps.append(as_written(search.position.tables, search.generated[0], color))
            make_step(search.position, search.generated[0])
        for _ in steps:
            unmake_step(search.position)
        return steps

    def is_calm(self) -> bool:
        """Whether nothing is forced, and the best line does not start with a capture."""
        position: Position = self.search.position
        return not (is_forced(position) or is_tactical(position, self.search.best.line[0]))

    def score(self) -> int:
        return self.search.best_score

    def node_count(self) -> int:
        return self.search.node_count

    def best_effort(self) -> int:
        """The nodes that the best line's first step took at the last depth."""
        return self.search.best_effort

    def deepest_ply(self) -> int:
        return self.search.deepest_ply


@cython.cfunc
@cython.exceptval(-1)
def _list_step_keys(position: Position, lines: Any, keys: cython.pointer[uint64_t]) -> cython.int:
    count: cython.int = 0
    for line in lines:
        try:
            for written in line:
                step: StepCode = find_step(position, written)
                if step == NO_STEP:
                    raise ValueError("a step is not legal")
                keys[count] = step_key(position, step)
                count += 1
                make_step(position, step)
        finally:
            while position.frame_count:
                unmake_step(position)
    return count


@hot
def _aspiration_search(search: SearchState, depth: cython.int, expected: cython.int) -> cython.void:
    """A narrow window around the expected score is quicker, and widens until it holds."""
    margin: cython.int = _FIRST_WINDOW + expected * expected // 8000
    alpha: cython.int = -INFINITE
    beta: cython.int = INFINITE
    if depth >= _NARROWING_DEPTH and not is_decided(expected):
        alpha, beta = max(expected - margin, -INFINITE), min(expected + margin, INFINITE)
    search.root_depth = depth
    # A step that proves better than expected is confirmed at less depth.
    saving: cython.int = 0
    while not search.is_stopped:
        score: cython.int = search_node(
            search, search.position, depth - saving, alpha, beta, 0, False
        )
        margin = min(margin + margin // 2, 2 * INFINITE)
        if score <= alpha and alpha > -INFINITE:
            alpha, beta = max(score - margin, -INFINITE), max((alpha + beta) // 2, alpha + 2)
            saving = 0
        elif score >= beta and beta < INFINITE:
            beta = min(score + margin, INFINITE)
            saving = not is_decided(score)
        else:
            break
