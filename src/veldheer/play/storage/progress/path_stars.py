"""The stars that a visitor has earned on the games' learning paths."""

from collections.abc import Callable

import sqlalchemy as sa

from veldheer.board.games import Rules
from veldheer.play.storage.backend import Database
from veldheer.play.storage.progress.charging import charge_progress
from veldheer.play.storage.progress.keys import progress_key
from veldheer.play.storage.room import Payer
from veldheer.play.storage.tables import PATH_STARS


class PathStars:
    """Those of one visitor."""

    def __init__(self, database: Database, payer: Payer, now: Callable[[], float]) -> None:
        self._database, self._payer, self._now = database, payer, now

    def of(self, rules: Rules) -> dict[str, int]:
        """By the step's name."""
        query = sa.select(PATH_STARS.c.step, PATH_STARS.c.stars).where(self._in(rules))
        return {row.step: row.stars for row in self._database.rows(query)}

    def earn(self, rules: Rules, step: str, stars: int) -> int:
        """Returns the step's best so far. Its name has at most 120 characters."""
        its_row = self._in(rules) & (PATH_STARS.c.step == step)
        key = {"visitor": self._payer.visitor, "game": progress_key(rules), "step": step}

        def write(connection: sa.Connection) -> int:
            best: int | None = connection.scalar(sa.select(PATH_STARS.c.stars).where(its_row))
            if best is not None and best >= stars:
                return best
            connection.execute(PATH_STARS.delete().where(its_row))
            connection.execute(PATH_STARS.insert().values(stars=stars, updated=self._now(), **key))
            charge_progress(connection, self._payer)
            return stars

        return self._database.write_locked(self._payer.visitor, write)

    def _in(self, rules: Rules) -> sa.ColumnElement[bool]:
        is_own = PATH_STARS.c.visitor == self._payer.visitor
        return is_own & (PATH_STARS.c.game == progress_key(rules))
