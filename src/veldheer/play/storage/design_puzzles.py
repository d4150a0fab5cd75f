"""The puzzles that were found for visitors' designs. Every call blocks its thread."""

from collections.abc import Hashable, Iterable

import sqlalchemy as sa

from veldheer.board.games import Rules, loaded_game
from veldheer.i18n import Message
from veldheer.play.live import StaleError
from veldheer.play.storage import room
from veldheer.play.storage.backend import Database
from veldheer.play.storage.designs import Design
from veldheer.play.storage.progress.charging import ROW_BYTES
from veldheer.play.storage.progress.keys import progress_key
from veldheer.play.storage.tables import DESIGN_PUZZLES, DESIGN_REVISIONS, DESIGNS
from veldheer.tactics.puzzle import Puzzle
from veldheer.tactics.sameness import position_keys
from veldheer.tactics.text import puzzle_line, trusted_puzzle

# For one meaning of the rules.
MOST_DESIGN_PUZZLES = 500


class DesignPuzzles:
    """As one visitor sees them."""

    def __init__(self, database: Database, payer: room.Payer) -> None:
        self._database, self._payer = database, payer

    def of(self, rules: Rules, definition: str | None = None) -> list[Puzzle]:
        """Those of the visitor's designs with these rules, and of any saved under that key."""
        if loaded_game(rules).is_builtin:
            return []
        saved = sa.select(DESIGN_REVISIONS.c.design).where(
            DESIGN_REVISIONS.c.design == DESIGNS.c.id, DESIGN_REVISIONS.c.definition == definition
        )
        query = (
            sa.select(sa.func.min(DESIGN_PUZZLES.c.line))
            .join_from(DESIGN_PUZZLES, DESIGNS)
            .where(DESIGN_PUZZLES.c.game == progress_key(rules))
            .where((DESIGNS.c.maker == self._payer.visitor) | saved.exists())
            .group_by(DESIGN_PUZZLES.c.puzzle)
            .order_by(DESIGN_PUZZLES.c.puzzle)
            .limit(MOST_DESIGN_PUZZLES)
        )
        return [trusted_puzzle(line, rules) for (line,) in self._database.rows(query)]

    def count(self, design: Design) -> int:
        """Also those for its earlier rules."""
        query = sa.select(sa.func.count()).where(DESIGN_PUZZLES.c.design == design.id)
        return int(self._database.value(query))

    def designs_with_any(self) -> set[str]:
        """The ids, among the visitor's own."""
        has_any = sa.exists().where(DESIGN_PUZZLES.c.design == DESIGNS.c.id)
        query = sa.select(DESIGNS.c.id).where(DESIGNS.c.maker == self._payer.visitor, has_any)
        return {row.id for row in self._database.rows(query)}

    def require_room(self, size: int) -> None:
        self._database.write(lambda c: room.require_spare(c, self._payer, size)).result()

    def add(self, design: Design, rules: Rules, found: Iterable[Puzzle]) -> int:
        """Leaves out duplicates, and what is past the limit. Returns how many were added."""
        known, game = self.of(rules), progress_key(rules)
        new = _unlike(known, found)[: MOST_DESIGN_PUZZLES - len(known)]
        lines = {puzzle.id: puzzle_line(puzzle) for puzzle in new}
        is_its = DESIGN_PUZZLES.c.design == design.id
        ids = sa.select(DESIGN_PUZZLES.c.puzzle).where(is_its, DESIGN_PUZZLES.c.game == game)
        size = sa.select(sa.func.sum(sa.func.length(DESIGN_PUZZLES.c.line) + ROW_BYTES))

        def write(connection: sa.Connection) -> int:
            if not connection.scalar(sa.select(DESIGNS.c.id).where(DESIGNS.c.id == design.id)):
                raise StaleError(Message("this game was deleted meanwhile"))
            # Another server may have added some since they were read.
            names = lines.keys() - connection.scalars(ids).all()
            if names:
                rows = [{"puzzle": name, "line": lines[name]} for name in names]
                connection.execute(
                    DESIGN_PUZZLES.insert().values(design=design.id, game=game), rows
                )
                total = connection.scalars(size.where(is_its)).one()
                room.charge(connection, "puzzles", design.id, total, self._payer)
            return len(names)

        return self._database.write_locked(design.maker, write)

    def forget(self, design: Design) -> None:
        def write(connection: sa.Connection) -> None:
            connection.execute(DESIGN_PUZZLES.delete().where(DESIGN_PUZZLES.c.design == design.id))
            room.release(connection, "puzzles", design.id)

        self._database.write_locked(design.maker, write)


def _unlike(known: list[Puzzle], found: Iterable[Puzzle]) -> list[Puzzle]:
    seen, new = set[Hashable]().union(*map(position_keys, known)), []
    for puzzle in found:
        if seen.isdisjoint(keys := position_keys(puzzle)):
            seen |= keys
            new.append(puzzle)
    return new
