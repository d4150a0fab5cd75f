"""The computer player, for any game."""

import mmap
import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

from veldheer.board.board import Board, position_of
from veldheer.board.games import Rules, loaded_game
from veldheer.board.move import Move
from veldheer.board.plain_copy import plain_copy
from veldheer.core.evaluation.evaluate import Evaluator
from veldheer.core.search.searcher import Searcher
from veldheer.core.search.state import USES_HISTORY, USES_PRUNING, USES_REDUCTIONS, USES_ROTATIONS
from veldheer.core.search.transpositions import Transpositions
from veldheer.engine.analysis import Analysis
from veldheer.engine.knowledge import AUTO, Knowledge, knowledge_of
from veldheer.engine.levels import FULL_STRENGTH, LEVELS
from veldheer.engine.limit import Limit, check_limit
from veldheer.engine.thinking import Task, Thinking
from veldheer.engine.timing import allowance_for
from veldheer.errors import LimitError, VeldheerError, WeightsWarning, check_range
from veldheer.i18n import Listing, Message, quoted

MAX_THREADS = 256
MAX_HASH_MB = 65536
MAX_LINES = 256
USUAL_OVERHEAD, _MAX_OVERHEAD = 0.01, 60
TECHNIQUES = {
    "history": USES_HISTORY,
    "pruning": USES_PRUNING,
    "reductions": USES_REDUCTIONS,
    "rotations": USES_ROTATIONS,
}


class Engine:
    """Keeps its hash table from search to search. A new search stops one that still runs.

    `level` and `seed` may be changed between searches.
    """

    def __init__(
        self,
        *,
        level: int = FULL_STRENGTH,
        threads: int = 1,
        hash_mb: int = 16,
        weights: str | os.PathLike[str] = AUTO,
        seed: int = 0,
        move_overhead: float = USUAL_OVERHEAD,
        without: Iterable[str] = (),
        on_warning: Callable[[WeightsWarning], None] | None = None,
    ) -> None:
        check_range("level", level, 1, FULL_STRENGTH)
        check_range("threads", threads, 1, MAX_THREADS)
        check_range("hash_mb", hash_mb, 1, MAX_HASH_MB)
        check_range("move_overhead", move_overhead, 0, _MAX_OVERHEAD)
        self.level, self.seed = level, seed
        self._threads, self._weights, self._overhead = threads, weights, move_overhead
        self._techniques = _techniques_without(without)
        self._on_warning = on_warning
        self._table = new_table(hash_mb)
        # The level whose findings are in the table; None while it is empty.
        self._table_level: int | None = None
        self._rules: Rules | None = None
        self._searchers: list[Searcher] = []
        self._thinking: Thinking | None = None

    def new_game(self, game: Rules | None = None) -> None:
        """Forget what earlier searches found. With a game, also load now what it needs."""
        if self._thinking:
            self._thinking.close()
        if self._table_level is not None:
            self._table.clear()
            self._table_level = None
        if game is not None and not self._is_ready_for(game):
            knowledge = self._knowledge_of(game)
            self._searchers = [
                new_searcher(game, knowledge, self._table, self._techniques)
                for _ in range(self._threads)
            ]
            self._rules = game
        for searcher in self._searchers:
            searcher.forget()

    def play(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        root_moves: Iterable[Move | str] | None = None,
    ) -> Move:
        """The best whole turn. Without a limit, it takes the level's usual time at most."""
        return self.analyse(board, limit, root_moves=root_moves).move

    def analyse(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        multipv: int = 1,
        root_moves: Iterable[Move | str] | None = None,
    ) -> Analysis:
        """The `multipv` best lines, which all start with a different step."""
        check_range("level", self.level, 1, FULL_STRENGTH)
        if limit is None:
            limit = Limit(time=LEVELS[self.level].seconds)
        return self.start(board, limit, multipv=multipv, root_moves=root_moves).wait()

    def start(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        multipv: int = 1,
        root_moves: Iterable[Move | str] | None = None,
        ponder: bool = False,
        on_progress: Callable[[Analysis], None] | None = None,
    ) -> Thinking:
        """Search in the background; without a limit, until it is stopped or can go no deeper.

        `on_progress` is called after each depth, on the search's thread.
        """
        began = time.perf_counter()
        check_limit(limit)
        check_range("level", self.level, 1, FULL_STRENGTH)
        check_range("multipv", multipv, 1, MAX_LINES)
        board, limit, level = plain_copy(board), limit or Limit(), LEVELS[self.level]
        steps = board.legal_steps
        if not steps:
            raise VeldheerError(Message("the game is over"))
        allowed = [_remaining_steps(board, move) for move in root_moves or ()]
        if not self._is_ready_for(board.rules) or self._table_level not in (None, self.level):
            self.new_game(board.rules)
        elif self._thinking:
            self._thinking.close()
        self._table_level = self.level
        self._table.grow_older()
        noise = level.noise if self.seed or self.level < FULL_STRENGTH else 0
        for searcher in self._searchers:
            searcher.aim(position_of(board))
            searcher.blur(noise, level.oversight, self.seed % 2**64)
            searcher.allow_only(allowed)
        any_turn = self._searchers[0].any_turn()
        task = Task(
            began=began,
            board=board,
            limit=limit,
            allowance=allowance_for(limit, board.turn, self._overhead),
            enough_nodes=level.nodes,
            line_count=multipv,
            fallback=allowed[0] if allowed else any_turn,
            is_forced=len(steps) == 1 and len(any_turn) == 1,
        )
        # More threads would make a level stronger, and no longer the same from run to run.
        searchers = self._searchers if level.nodes is None else self._searchers[:1]
        self._thinking = Thinking(searchers, self._table, task, ponder, on_progress)
        return self._thinking

    def _knowledge_of(self, game: Rules) -> Knowledge:
        return knowledge_of(game, self._weights, self._on_warning)

    def _is_ready_for(self, game: Rules) -> bool:
        # Equal rules that were loaded twice have tables of their own.
        return self._rules is not None and loaded_game(self._rules) is loaded_game(game)


def new_table(megabytes: int) -> Transpositions:
    try:
        memory = mmap.mmap(-1, megabytes << 20, access=mmap.ACCESS_COPY)
    except (OSError, OverflowError):
        raise LimitError(
            Message("there is no memory for a hash table of {size} MB", size=megabytes)
        ) from None
    # Large pages spare the processor a page look-up for most probes.
    with suppress(AttributeError, OSError):
        memory.madvise(mmap.MADV_HUGEPAGE)
    return Transpositions(memory)


def new_searcher(
    game: Rules, knowledge: Knowledge, table: Transpositions, techniques: int = -1
) -> Searcher:
    evaluator = Evaluator(*knowledge)
    return Searcher(loaded_game(game).tables, evaluator, table, techniques)


def _techniques_without(names: Iterable[str]) -> int:
    techniques = sum(TECHNIQUES.values())
    for name in names:
        if name not in TECHNIQUES:
            raise VeldheerError(
                Message(
                    "there is no technique {name}; the techniques are {names}",
                    name=quoted(name),
                    names=Listing(tuple(TECHNIQUES)),
                )
            )
        techniques &= ~TECHNIQUES[name]
    return techniques


def _remaining_steps(root: Board, move: Move | str) -> list[int]:
    """Refuses an illegal turn."""
    board, notation = root.copy(), loaded_game(root.rules).notation
    board.push_uci(str(move))
    steps: list[int] = []
    while not steps or board.pending_steps:
        steps.append(notation.code(board.pop_step()))
    return steps[::-1]
