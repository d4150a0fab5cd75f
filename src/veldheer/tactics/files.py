"""A file of puzzles: one line that names the game, and then one for each puzzle."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from veldheer.board.games import Rules, loaded_game, names_builtin, rules_for
from veldheer.errors import RecordError, VeldheerError
from veldheer.files import replacing
from veldheer.i18n import Message
from veldheer.lazy import lazy_pattern
from veldheer.rules.digest import meaning_of
from veldheer.tactics.puzzle import Puzzle
from veldheer.tactics.text import puzzle_line, read_puzzle

_HEADING = "# veldheer puzzles 1; game {game}@{revision}; rules {digest}; {source}; batches {done}"
_READ_HEADING = lazy_pattern(
    r"# veldheer puzzles 1; game (?P<game>[^;\s]+); rules (?P<digest>\w+); (?P<source>[^;]*);"
    r" batches (?P<done>[0-9]{1,9})"
)
_LONGEST_LINE = 65536


class PuzzleFile(NamedTuple):
    rules: Rules
    puzzles: list[Puzzle]
    # Where the last run looked, such as "seed 1", and how many of its batches are all in here.
    source: str
    batches_done: int


def read_puzzles(path: str | os.PathLike[str], game: str | Rules | None = None) -> list[Puzzle]:
    """From a file that `veldheer puzzles` wrote. Give `game` if that is not a built-in one."""
    return read_puzzle_file(Path(path), None if game is None else rules_for(game)).puzzles


def read_puzzle_file(path: Path, rules: Rules | None) -> PuzzleFile:
    lines = _lines(path)
    _, first = next(lines, (1, ""))
    with _refusals_at(path, 1):
        heading = _READ_HEADING.fullmatch(first)
        if heading is None:
            raise VeldheerError(Message("this is not a file of puzzles, or one of a later version"))
        rules = _fitting_rules(heading, rules)
    puzzles = []
    for number, line in lines:
        if line and not line.startswith("#"):
            with _refusals_at(path, number):
                puzzles.append(read_puzzle(line, rules))
    return PuzzleFile(rules, puzzles, heading["source"], int(heading["done"]))


def has_puzzles_heading(path: Path) -> bool:
    """False for a pipe too, since a look at that would take from it."""
    with suppress(OSError, ValueError, RecordError):
        return path.is_file() and next(_lines(path), (1, ""))[1].startswith("# veldheer puzzles ")
    return False


def write_puzzle_file(path: Path, file: PuzzleFile) -> None:
    """The easiest come first."""
    heading = _HEADING.format(
        game=file.rules.id,
        revision=file.rules.revision,
        digest=_digest(file.rules),
        source=file.source,
        done=file.batches_done,
    )
    puzzles = sorted(file.puzzles, key=lambda one: (one.difficulty, one.turn_count, one.id))
    text = "".join(f"{line}\n" for line in (heading, *map(puzzle_line, puzzles)))
    with replacing(path) as draft:
        draft.write_bytes(text.encode())


def _digest(rules: Rules) -> str:
    """It does not cover the start, on which no puzzle depends."""
    return meaning_of(loaded_game(rules).definition).digest


def _fitting_rules(heading: re.Match[str], given: Rules | None) -> Rules:
    game = heading["game"]
    rules = given or (rules_for(game) if names_builtin(game) else None)
    if rules is None:
        raise VeldheerError(Message("these puzzles need the definition of {game}", game=game))
    if _digest(rules) != heading["digest"]:
        cause = Message("these puzzles are for other rules: those of {game}, as it was then")
        raise VeldheerError(cause.filled(game=game))
    return rules


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    """A byte that is no UTF-8 is left to spoil its own line, which then has a number to blame."""
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as stream:
            for number in count(1):
                if not (line := stream.readline(_LONGEST_LINE + 1)):
                    return
                if len(line) > _LONGEST_LINE:
                    cause = Message("a line has at most {most} signs", most=_LONGEST_LINE)
                    raise RecordError(cause, str(path), None, number)
                yield number, line.strip()
    except OSError as error:
        cause = Message("the file cannot be read ({reason})", reason=error.strerror)
        raise RecordError(cause, str(path), None, None) from None


@contextmanager
def _refusals_at(path: Path, line: int) -> Iterator[None]:
    try:
        yield
    except VeldheerError as error:
        raise RecordError(error.message, str(path), None, line) from None
