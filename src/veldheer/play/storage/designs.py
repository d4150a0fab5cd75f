"""Designs in the database. Every call blocks its thread."""

from typing import NamedTuple

import sqlalchemy as sa

from veldheer.board.games import Rules, loaded_game
from veldheer.play.storage import room
from veldheer.play.storage.backend import Database
from veldheer.play.storage.tables import (
    DEFINITIONS,
    DESIGN_PUZZLES,
    DESIGN_REVISIONS,
    DESIGNS,
    TEACHINGS,
)


class Cover(NamedTuple):
    """What a list shows of a game. It is stored, so that a list need not load each definition."""

    # By language.
    name: dict[str, str]
    summary: dict[str, str]
    credit: dict[str, str]
    is_reconstruction: bool
    start_count: int


def cover_of(rules: Rules) -> Cover:
    definition = loaded_game(rules).definition
    words = (part.texts for part in (definition.name, definition.summary, definition.credit))
    name, summary, credit = words
    return Cover(name, summary, credit, definition.is_reconstruction, rules.start_count)


class Design(NamedTuple):
    id: str
    # The hash of a cookie.
    maker: str
    # The key of its newest revision.
    definition: str
    revision: int
    cover: Cover
    updated: float


class Revision(NamedTuple):
    design: str
    revision: int
    definition: str
    created: float
    is_recovered: bool = False


class DesignStorage:
    """`payer` is charged for what is written."""

    def __init__(self, database: Database, payer: room.Payer) -> None:
        self._database, self._payer = database, payer

    def _designs(self, condition: sa.ColumnElement[bool]) -> list[Design]:
        rows = self._database.rows(
            DESIGNS.select().where(condition).order_by(DESIGNS.c.updated.desc())
        )
        return [
            Design(row.id, row.maker, row.definition, row.revision, Cover(*row.cover), row.updated)
            for row in rows
        ]

    def design(self, design_id: str) -> Design | None:
        return next(iter(self._designs(DESIGNS.c.id == design_id)), None)

    def designs_of(self, maker: str) -> list[Design]:
        """The one saved last comes first."""
        return self._designs(DESIGNS.c.maker == maker)

    def texts(self, designs: list[Design]) -> list[str]:
        keys = [design.definition for design in designs]
        query = sa.select(DEFINITIONS.c.key, DEFINITIONS.c.text).where(DEFINITIONS.c.key.in_(keys))
        texts = {row.key: row.text for row in self._database.rows(query)}
        return [texts[key] for key in keys]

    def revisions(self, design: Design) -> list[Revision]:
        """The newest comes first."""
        query = DESIGN_REVISIONS.select().where(DESIGN_REVISIONS.c.design == design.id)
        rows = self._database.rows(query.order_by(DESIGN_REVISIONS.c.revision.desc()))
        return [Revision(**row._mapping) for row in rows]

    def add(self, design: Design, most: int) -> bool:
        """False, and nothing is written, if its id is taken or its maker has `most` already."""
        count = sa.select(sa.func.count()).where(DESIGNS.c.maker == design.maker)
        namesake = sa.select(DESIGNS.c.id).where(DESIGNS.c.id == design.id)

        def write(connection: sa.Connection) -> bool:
            if connection.scalars(count).one() >= most or connection.scalar(namesake):
                return False
            connection.execute(DESIGNS.insert().values(design._asdict()))
            self._record(connection, design)
            return True

        return self._database.write_locked(design.maker, write)

    def replace(self, old: Design, new: Design) -> bool:
        """False, and nothing is written, if the design has changed or gone since it was read."""
        is_as_read = (DESIGNS.c.id == old.id, DESIGNS.c.revision == old.revision)
        update = DESIGNS.update().where(*is_as_read).values(new._asdict())

        def write(connection: sa.Connection) -> bool:
            if not connection.execute(update).rowcount:
                return False
            self._record(connection, new)
            return True

        return self._database.write_locked(old.maker, write)

    def delete(self, design: Design) -> None:
        revisions = DESIGN_REVISIONS.delete().where(DESIGN_REVISIONS.c.design == design.id)

        def write(connection: sa.Connection) -> None:
            connection.execute(revisions)
            connection.execute(TEACHINGS.delete().where(TEACHINGS.c.design == design.id))
            connection.execute(DESIGN_PUZZLES.delete().where(DESIGN_PUZZLES.c.design == design.id))
            connection.execute(DESIGNS.delete().where(DESIGNS.c.id == design.id))
            room.release(connection, "teaching", design.id)
            room.release(connection, "puzzles", design.id)
            room.release(connection, "design", design.id)

        self._database.write_locked(design.maker, write)

    def _record(self, connection: sa.Connection, design: Design) -> None:
        """Adds its newest revision to the list, and charges for it."""
        revision = Revision(design.id, design.revision, design.definition, design.updated)
        connection.execute(DESIGN_REVISIONS.insert().values(revision._asdict()))
        room.charge(connection, "design", design.id, room.size_of(design.cover), self._payer)
