"""Reads UCI's `go` command. It reports what is faulty, and makes the best of the rest."""

from collections.abc import Callable
from typing import NamedTuple

from veldheer.board.board import Board
from veldheer.board.move import Move
from veldheer.engine.levels import LEVELS
from veldheer.engine.limit import Limit
from veldheer.engine.uci.numbers import outside_range, read_number
from veldheer.errors import VeldheerError
from veldheer.i18n import Message, Phrase, quoted

_MOST_MILLISECONDS = 10**11
_MOST_TURNS = 1000
_CLOCKS = ("wtime", "btime", "winc", "binc")
_RANGES = {
    **dict.fromkeys((*_CLOCKS, "movetime"), (0, _MOST_MILLISECONDS)),
    "movestogo": (0, _MOST_TURNS),
    "depth": (1, _MOST_TURNS),
    "mate": (1, _MOST_TURNS),
    "nodes": (1, 10**18),
}
_FLAGS = ("infinite", "ponder")
_KEYWORDS = {*_RANGES, *_FLAGS, "searchmoves"}

_Note = Callable[[Phrase], None]


class Order(NamedTuple):
    # None to search until stopped.
    limit: Limit | None
    root_moves: list[Move] | None
    is_infinite: bool
    is_pondering: bool


def read_go(words: list[str], board: Board | None, level: int, note: _Note) -> Order:
    numbers, flags, turns = dict[str, int](), set[str](), list[str]()
    unknown = list[str]()
    for keyword, values in _clauses(words):
        if keyword == "searchmoves":
            turns += values
        elif keyword in _RANGES:
            try:
                numbers[keyword] = _read_limit(keyword, values[0] if values else "", note)
            except VeldheerError as error:
                note(error.message)
            unknown += values[1:]
        else:
            flags.add(keyword)
            unknown += values
    if unknown:
        note(Message("go does not know {text}", text=quoted(" ".join(unknown))))
    own_clock = "wtime" if board is None or board.turn else "btime"
    limit = None
    if numbers.keys() & {own_clock, "movetime", "depth", "nodes", "mate"}:
        limit = _limit_of(numbers)
    elif "infinite" not in flags and (unknown or _RANGES.keys() & words):
        # A limit was meant, so the GUI waits for an answer and will not send `stop`.
        note(Message("go has no limit for the side to move, so the usual time is taken"))
        limit = Limit(time=LEVELS[level].seconds)
    root_moves = _legal_among(turns, board, note) if turns and board is not None else None
    return Order(limit, root_moves, "infinite" in flags, "ponder" in flags)


def _clauses(words: list[str]) -> list[tuple[str, list[str]]]:
    """Each keyword with the words after it. Those before the first keyword come under ""."""
    clauses: list[tuple[str, list[str]]] = [("", [])]
    for word in words:
        if word in _KEYWORDS:
            clauses.append((word, []))
        else:
            clauses[-1][1].append(word)
    return clauses


def _read_limit(keyword: str, text: str, note: _Note) -> int:
    number, (least, most) = read_number(keyword, text), _RANGES[keyword]
    taken = max(least, min(number, most))
    # A GUI that lets a side overstep its time sends a negative clock, and that is no fault.
    if taken != number and not (keyword in _CLOCKS and number < 0):
        note(outside_range(keyword, least, most, taken))
    return taken


def _limit_of(numbers: dict[str, int]) -> Limit:
    seconds = {keyword: number / 1000 for keyword, number in numbers.items()}
    return Limit(
        time=seconds.get("movetime"),
        depth=numbers.get("depth"),
        nodes=numbers.get("nodes"),
        mate=numbers.get("mate"),
        white_clock=seconds.get("wtime"),
        black_clock=seconds.get("btime"),
        white_inc=seconds.get("winc", 0.0),
        black_inc=seconds.get("binc", 0.0),
        # Some GUIs write 0 for sudden death.
        remaining_moves=numbers.get("movestogo") or None,
    )


def _legal_among(turns: list[str], board: Board, note: _Note) -> list[Move] | None:
    moves = []
    for turn in dict.fromkeys(turns):
        try:
            moves.append(board.parse_uci(turn))
        except VeldheerError as error:
            note(Message("{place}: {cause}", place="searchmoves", cause=error.message))
    if not moves:
        note(Message("searchmoves has no legal turn, so all turns are searched"))
    return list(dict.fromkeys(moves)) or None
