"""An outside engine, with the methods of our own."""

import os
import threading
import time
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Self

from veldheer.board.board import Board
from veldheer.board.games import Rules
from veldheer.board.move import Move
from veldheer.board.plain_copy import plain_copy
from veldheer.engine.analysis import Analysis
from veldheer.engine.engine import MAX_LINES
from veldheer.engine.levels import FULL_STRENGTH, LEVELS
from veldheer.engine.limit import Limit, check_limit
from veldheer.engine.outside.client import QUIT_SECONDS, READY_SECONDS, Client
from veldheer.engine.outside.findings import analysis_of, checked_move
from veldheer.engine.outside.options import game_options, option_command
from veldheer.engine.outside.report import Report
from veldheer.engine.thinking import sure_depth
from veldheer.errors import (
    EngineError,
    EngineTimeoutError,
    LimitError,
    VeldheerError,
    check_range,
)
from veldheer.i18n import Message, quoted

_Path = str | os.PathLike[str]
_Options = Mapping[str, str | int | bool | os.PathLike[str] | None]
# These follow from the board, and from the arguments of a search.
_OUR_OPTIONS = ("multipv", "uci_chess960")
_MOST_SECONDS = 1_000_000


class UciEngine:
    """A program that speaks UCI: its path, or a list of that and its arguments.

    Leaving the `with` block ends it. After a fault, the next call starts it afresh.
    `timeout` is the seconds that it may be late with an answer.
    """

    def __init__(
        self,
        command: _Path | Sequence[_Path],
        *,
        options: _Options | None = None,
        timeout: float = READY_SECONDS,
    ) -> None:
        parts = [command] if isinstance(command, str | os.PathLike) else command
        self._command = [os.fspath(part) for part in parts]
        if not self._command or "\0" in "".join(self._command):
            raise EngineError(Message("give the path of a program, or a list that starts with it"))
        check_range("timeout", timeout, 0, _MOST_SECONDS)
        self._timeout, self._options = timeout, dict[str, str]()
        self._client: Client | None = None
        self._end_client: Callable[[], object] = lambda: None
        # The game that the running program has been set to.
        self._rules: Rules | None = None
        self._lock, self._is_closed = threading.Lock(), False
        try:
            self.configure(options or {})
        except BaseException:
            self.close()
            raise

    @property
    def name(self) -> str:
        """What the engine calls itself."""
        return self._name

    def configure(self, options: _Options) -> None:
        """Sets all of these UCI options, or none if the engine would ignore one."""
        texts = {name.lower(): _option_text(value) for name, value in options.items()}
        for name in options:
            if name.lower() in _OUR_OPTIONS:
                raise EngineError(Message("the option {name} is set for each search", name=name))
        with self._talking() as client:
            offers = client.offers
            client.send(*[option_command(name, texts[name.lower()], offers) for name in options])
            client.wait_until_ready(self._timeout)
            self._options |= texts

    def new_game(self, game: Rules | None = None) -> None:
        """Forget what earlier searches found. With a game, also set the engine to it now."""
        with self._talking(game) as client:
            client.new_game(self._timeout)

    def play(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        root_moves: Iterable[Move | str] | None = None,
    ) -> Move:
        """Its choice of a whole turn. Without a limit, it gets as long as our engine takes."""
        board, limit, allowed = _task(board, limit, root_moves)
        with self._talking(board.rules) as client:
            return checked_move(self._search(client, board, limit, 1, allowed), board, allowed)

    def analyse(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        multipv: int = 1,
        root_moves: Iterable[Move | str] | None = None,
    ) -> Analysis:
        """Its `multipv` best lines."""
        check_range("multipv", multipv, 1, MAX_LINES)
        board, limit, allowed = _task(board, limit, root_moves)
        with self._talking(board.rules) as client:
            began = time.perf_counter()
            report = self._search(client, board, limit, multipv, allowed)
            seconds = time.perf_counter() - began
            best = checked_move(report, board, allowed)
            return analysis_of(report, board, best, multipv, seconds)

    def close(self) -> None:
        """Ends the program for good. Any thread may call it, also during a search."""
        self._is_closed = True
        self._end_client()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<UciEngine {self._name!r}>"

    def _search(
        self, client: Client, board: Board, limit: Limit, line_count: int, allowed: list[Move]
    ) -> Report:
        if line_count > 1 or "multipv" in client.offers:
            client.send(option_command("MultiPV", str(line_count), client.offers))
        client.go(board, limit, allowed)
        seconds = _most_seconds(board, limit)
        if seconds is None:
            return client.report_while_alive(self._timeout)
        try:
            return client.report_within(min(seconds, _MOST_SECONDS) + self._timeout)
        except EngineTimeoutError:
            return client.stop()

    @contextmanager
    def _talking(self, game: Rules | None = None) -> Iterator[Client]:
        """A running program that is set to the game. A fault is told with the program's name."""
        with self._lock:
            # Another game gets a fresh program, so that no option of the last one lingers.
            if game is not None and self._rules not in (None, game):
                self._discard()
            is_new = self._client is None
            client = self._started()
            try:
                if is_new:
                    self._prepare(client)
                if game is not None and self._rules is None:
                    self._choose_game(client, game)
                yield client
            except BaseException as error:
                # After a fault or Ctrl-C, an old answer might be taken for the next one.
                self._discard()
                self._require_open()
                if not isinstance(error, VeldheerError):
                    raise
                kind = type(error) if isinstance(error, EngineError) else EngineError
                name = quoted(client.name or self._command[0])
                message = Message("the engine {name}: {cause}", name=name, cause=error.message)
                raise kind(message) from None

    def _started(self) -> Client:
        self._require_open()
        if self._client is None:
            self._client = Client(self._command)
            # Also if nobody closes it.
            self._end_client = weakref.finalize(self, self._client.end, QUIT_SECONDS)
            if self._is_closed:
                self._discard()
                self._require_open()
        return self._client

    def _prepare(self, client: Client) -> None:
        client.greet(self._timeout)
        self._name = client.name or self._command[0]
        client.send(*[option_command(*option, client.offers) for option in self._options.items()])

    def _choose_game(self, client: Client, game: Rules) -> None:
        wanted = game_options(game, client.offers, self._options)
        client.send(*[option_command(name, value, client.offers) for name, value in wanted])
        client.new_game(self._timeout)
        self._rules = game

    def _discard(self) -> None:
        self._client = self._rules = None
        self._end_client()

    def _require_open(self) -> None:
        if self._is_closed:
            raise EngineError(Message("the engine has been closed")) from None


def _option_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


def _task(
    board: Board, limit: Limit | None, root_moves: Iterable[Move | str] | None
) -> tuple[Board, Limit, list[Move]]:
    """Refuses what is the caller's fault before the engine hears of it."""
    check_limit(limit)
    board, limit = plain_copy(board), limit or Limit(time=LEVELS[FULL_STRENGTH].seconds)
    if not board.legal_moves:
        raise VeldheerError(Message("the game is over"))
    if limit.mate is not None and limit.depth is None:
        # Most engines would search for ever for a mate that is not there.
        limit = replace(limit, depth=sure_depth(2 * limit.mate))
    if _most_seconds(board, limit) is None and limit.depth is None and limit.nodes is None:
        raise LimitError(Message("this limit would never end the search of the side to move"))
    return board, limit, [board.parse_uci(str(move)) for move in root_moves or ()]


def _most_seconds(board: Board, limit: Limit) -> float | None:
    times = limit.time, limit.white_clock if board.turn else limit.black_clock
    return min((seconds for seconds in times if seconds is not None), default=None)
