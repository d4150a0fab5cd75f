"""The puzzles that were made of a visitor's own mistakes."""

from collections.abc import Callable, Collection
from typing import NamedTuple

import sqlalchemy as sa

from veldheer.board.games import Rules
from veldheer.i18n import Message
from veldheer.play.service import TooManyError
from veldheer.play.storage.backend import Database
from veldheer.play.storage.progress.charging import charge_progress
from veldheer.play.storage.progress.keys import progress_key
from veldheer.play.storage.room import Payer
from veldheer.play.storage.tables import OWN_PUZZLES
from veldheer.tactics.puzzle import Puzzle
from veldheer.tactics.text import puzzle_line, trusted_puzzle

# In one game.
MOST_OWN_PUZZLES = 1000


class OwnPuzzle(NamedTuple):
    puzzle: Puzzle
    # The turn that was played instead. Empty if the puzzle is to punish the mistake.
    played: str


class OwnPuzzles:
    """Those of one visitor."""

    def __init__(self, database: Database, payer: Payer, now: Callable[[], float]) -> None:
        self._database, self._payer, self._now = database, payer, now
        self._is_mine = OWN_PUZZLES.c.visitor == payer.visitor

    def of(self, rules: Rules) -> dict[str, OwnPuzzle]:
        """By the puzzle's id."""
        rows = self._database.rows(OWN_PUZZLES.select().where(self._is_mine, _is_in(rules)))
        return {row.puzzle: OwnPuzzle(trusted_puzzle(row.line, rules), row.played) for row in rows}

    def of_anybody(self, rules: Rules, ids: Collection[str]) -> list[Puzzle]:
        """For those who were sent a link. They learn nothing of the game that it came from."""
        lines = sa.select(sa.func.min(OWN_PUZZLES.c.line)).group_by(OWN_PUZZLES.c.puzzle)
        rows = self._database.rows(lines.where(_is_in(rules), OWN_PUZZLES.c.puzzle.in_(list(ids))))
        return [trusted_puzzle(line, rules) for (line,) in rows]

    def games(self) -> list[str]:
        """What a request calls each game that has any."""
        query = sa.select(sa.func.max(OWN_PUZZLES.c.definition)).where(self._is_mine)
        return sorted(key for (key,) in self._database.rows(query.group_by(OWN_PUZZLES.c.game)))

    def keep(self, own: OwnPuzzle, definition: str) -> None:
        """Safe to send again."""
        puzzle, is_in_game = own.puzzle, _is_in(own.puzzle.rules)
        ids = sa.select(OWN_PUZZLES.c.puzzle).where(self._is_mine, is_in_game)
        row = OWN_PUZZLES.insert().values(
            visitor=self._payer.visitor,
            game=progress_key(puzzle.rules),
            puzzle=puzzle.id,
            definition=definition,
            line=puzzle_line(puzzle),
            played=own.played,
            created=self._now(),
        )

        def write(connection: sa.Connection) -> None:
            if puzzle.id in (known := connection.scalars(ids).all()):
                return
            if len(known) >= MOST_OWN_PUZZLES:
                cause = Message("you have {most} puzzles from your own games; remove some")
                raise TooManyError(cause.filled(most=MOST_OWN_PUZZLES))
            connection.execute(row)
            charge_progress(connection, self._payer)

        self._database.write_locked(self._payer.visitor, write)

    def remove(self, rules: Rules, puzzle_id: str) -> None:
        its_row = (self._is_mine, _is_in(rules), OWN_PUZZLES.c.puzzle == puzzle_id)

        def write(connection: sa.Connection) -> None:
            if connection.execute(OWN_PUZZLES.delete().where(*its_row)).rowcount:
                charge_progress(connection, self._payer)

        self._database.write_locked(self._payer.visitor, write)


def _is_in(rules: Rules) -> sa.ColumnElement[bool]:
    return OWN_PUZZLES.c.game == progress_key(rules)
