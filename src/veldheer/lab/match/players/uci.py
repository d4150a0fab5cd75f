"""An outside engine as a player: the client's side of UCI."""

import re
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import suppress

from veldheer.board.board import Board
from veldheer.board.games import Rules
from veldheer.engine.limit import Limit
from veldheer.errors import VeldheerError
from veldheer.i18n import Message, quoted
from veldheer.lab.match.players.player import Forfeit, PlayerFault, Reply
from veldheer.lab.match.players.program import Program
from veldheer.lab.match.players.spec import PlayerSpec
from veldheer.lab.match.players.uci_options import (
    castles_from_any_file,
    option_commands,
    read_offers,
)

READY_SECONDS = 30.0
# An engine that answers `stop` within this time was slow, and did not hang.
STOP_SECONDS = 1.0
_QUIT_SECONDS = 0.2
_NO_MOVE = ("(none)", "none", "0000", "null", "a1a1")
_INFO_NUMBER = re.compile(r"\b(depth|multipv|cp|mate) ([-+]?\d{1,18})\b")


class UciPlayer:
    def __init__(self, spec: PlayerSpec) -> None:
        self._spec = spec
        self._program: Program | None = None
        self._is_closed = False

    def new_game(self, rules: Rules, seed: int) -> None:
        if self._program is not None:
            # One that died after its last turn has not lost this game.
            with suppress(PlayerFault):
                _begin_game(self._program)
                return
        self.discard()
        _begin_game(self._start(rules))

    def reply(self, board: Board, limit: Limit | None, deadline: float) -> Reply:
        program = self._program
        if program is None:
            raise CancelledError
        program.send(_position_command(board), _go_command(limit or Limit()))
        try:
            return read_reply(list(_lines_through("bestmove", program, deadline)))
        except PlayerFault as fault:
            if fault.kind != Forfeit.HANG:
                raise
        program.send("stop")
        list(_lines_through("bestmove", program, STOP_SECONDS))
        raise PlayerFault(Forfeit.TIME, Message("it answered only when it was told to stop"))

    def discard(self, grace: float = 0.0) -> None:
        program, self._program = self._program, None
        if program:
            program.send("quit")
            program.end(grace)

    def close(self) -> None:
        self._is_closed = True
        self.discard(_QUIT_SECONDS)

    def _start(self, rules: Rules) -> Program:
        try:
            self._program = program = Program(self._spec.command)
        except OSError as error:
            raise VeldheerError(
                Message(
                    "{program} cannot be started ({reason})",
                    program=quoted(self._spec.command[0]),
                    reason=error.strerror,
                )
            ) from None
        if self._is_closed:
            self.discard()
            raise CancelledError
        program.send("uci")
        offers = read_offers(_lines_through("uciok", program, READY_SECONDS))
        program.send(*option_commands(self._spec, rules, offers))
        return program


def read_reply(lines: list[str]) -> Reply:
    """From a search's lines, of which the last is `bestmove`."""
    said: dict[str, int] = {}
    for line in reversed(lines):
        if line.startswith("info"):
            text = " ".join(line.split()).partition(" string ")[0]
            numbers = {name: int(value) for name, value in _INFO_NUMBER.findall(text)}
            if numbers.keys() & {"cp", "mate"} and numbers.get("multipv", 1) == 1:
                said = numbers
                break
    words = lines[-1].split()
    move = words[1] if len(words) > 1 and words[1].lower() not in _NO_MOVE else None
    return Reply(move, said.get("cp"), said.get("mate"), said.get("depth"))


def _begin_game(program: Program) -> None:
    program.send("ucinewgame", "isready")
    list(_lines_through("readyok", program, READY_SECONDS))


def _lines_through(last_word: str, program: Program, seconds: float) -> Iterator[str]:
    until = time.monotonic() + seconds
    while True:
        try:
            line = program.receive(until)
        except TimeoutError:
            cause = Message("it did not say {word} in time", word=last_word)
            raise PlayerFault(Forfeit.HANG, cause) from None
        except EOFError:
            cause = Message("it ended before it said {word}", word=last_word)
            raise PlayerFault(Forfeit.CRASH, cause) from None
        yield line
        if line.split(maxsplit=1)[:1] == [last_word]:
            return


def _position_command(board: Board) -> str:
    root, rules = board.root(), board.rules
    if castles_from_any_file(rules):
        start = f"fen {root.shredder_fen()}"
    elif rules.start_count == 1 and root == Board(game=rules):
        start = "startpos"
    else:
        start = f"fen {root.fen()}"
    turns = " ".join(move.uci() for move in board.move_stack)
    return f"position {start} moves {turns}" if turns else f"position {start}"


def _go_command(limit: Limit) -> str:
    # Never 0, which many engines take for no limit.
    times = {"wtime": limit.white_clock, "btime": limit.black_clock, "movetime": limit.time}
    values = {word: max(int(left * 1000), 1) for word, left in times.items() if left is not None}
    if limit.white_clock is not None:
        values |= {"winc": round(limit.white_inc * 1000), "binc": round(limit.black_inc * 1000)}
    counts = {"depth": limit.depth, "nodes": limit.nodes}
    values |= {word: count for word, count in counts.items() if count is not None}
    return " ".join(["go", *(f"{word} {value}" for word, value in values.items())])
