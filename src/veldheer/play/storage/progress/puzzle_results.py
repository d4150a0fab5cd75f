"""A visitor's ratings as a solver, and how each puzzle went."""

from collections.abc import Callable
from typing import Any, NamedTuple

import sqlalchemy as sa

from veldheer.board.games import Rules
from veldheer.play.puzzles.glicko import Rating
from veldheer.play.puzzles.scoring import NEWCOMER, Memory, Outcome, memory_after, rating_after
from veldheer.play.storage.backend import Database
from veldheer.play.storage.progress.charging import charge_progress
from veldheer.play.storage.progress.keys import progress_key
from veldheer.play.storage.room import Payer
from veldheer.play.storage.tables import PUZZLE_ATTEMPTS, PUZZLE_RATINGS
from veldheer.tactics.puzzle import Puzzle


class Results(NamedTuple):
    """In one game."""

    rating: Rating
    # By the puzzle's id.
    memories: dict[str, Memory]


class PuzzleResults:
    """Those of one visitor."""

    def __init__(self, database: Database, payer: Payer, now: Callable[[], float]) -> None:
        self._database, self._payer, self._now = database, payer, now

    def of(self, rules: Rules) -> Results:
        ratings = PUZZLE_RATINGS.select().where(self._in(PUZZLE_RATINGS, rules))
        attempts = PUZZLE_ATTEMPTS.select().where(self._in(PUZZLE_ATTEMPTS, rules))

        def read(connection: sa.Connection) -> Results:
            memories = {row.puzzle: _memory_in(row) for row in connection.execute(attempts)}
            return Results(_rating_in(connection.execute(ratings).first()), memories)

        return self._database.read(read).result()

    def record(self, puzzle: Puzzle, attempt: str, outcome: Outcome) -> int:
        """Returns the rating's change, which only a puzzle's first attempt brings.

        Only an attempt's first outcome counts, so a request is safe to send again.
        """
        now, key = self._now(), {"visitor": self._payer.visitor, "game": progress_key(puzzle.rules)}
        its_row = self._in(PUZZLE_ATTEMPTS, puzzle.rules) & (PUZZLE_ATTEMPTS.c.puzzle == puzzle.id)
        its_rating = self._in(PUZZLE_RATINGS, puzzle.rules)

        def rate(connection: sa.Connection) -> int:
            row = connection.execute(PUZZLE_RATINGS.select().where(its_rating)).first()
            old = _rating_in(row)
            new = rating_after(old, now - row.updated if row else 0, puzzle, outcome)
            values = dict(zip(("rating", "deviation", "volatility"), new, strict=True))
            values |= {"puzzles": 1 + (row.puzzles if row else 0), "updated": now}
            connection.execute(PUZZLE_RATINGS.delete().where(its_rating))
            connection.execute(PUZZLE_RATINGS.insert().values(**key, **values))
            return round(new.value) - round(old.value)

        def write(connection: sa.Connection) -> int:
            row = connection.execute(PUZZLE_ATTEMPTS.select().where(its_row)).first()
            if row and row.attempt == attempt:
                return 0
            memory = memory_after(_memory_in(row) if row else None, outcome, now)
            values = {**key, "puzzle": puzzle.id, "attempt": attempt, **memory._asdict()}
            connection.execute(PUZZLE_ATTEMPTS.delete().where(its_row))
            connection.execute(PUZZLE_ATTEMPTS.insert().values(values))
            change = 0 if row else rate(connection)
            charge_progress(connection, self._payer)
            return change

        return self._database.write_locked(self._payer.visitor, write)

    def _in(self, table: sa.Table, rules: Rules) -> sa.ColumnElement[bool]:
        return (table.c.visitor == self._payer.visitor) & (table.c.game == progress_key(rules))


def _rating_in(row: sa.Row[Any] | None) -> Rating:
    return Rating(row.rating, row.deviation, row.volatility) if row else NEWCOMER


def _memory_in(row: sa.Row[Any]) -> Memory:
    return Memory(row.streak, row.due, row.updated)
