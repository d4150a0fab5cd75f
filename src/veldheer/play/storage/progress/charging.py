"""All of a visitor's progress is one thing, as far as the ceilings go."""

import sqlalchemy as sa

from veldheer.play.storage import room
from veldheer.play.storage.tables import OWN_PUZZLES, PATH_STARS, PUZZLE_ATTEMPTS, PUZZLE_RATINGS

# For a row and its index, beside a puzzle's text.
ROW_BYTES = 400


def charge_progress(connection: sa.Connection, payer: room.Payer) -> None:
    """Last in a write that has locked the visitor's name."""
    rows = sum(
        connection.scalars(sa.select(sa.func.count()).where(table.c.visitor == payer.visitor)).one()
        for table in (PATH_STARS, PUZZLE_RATINGS, PUZZLE_ATTEMPTS, OWN_PUZZLES)
    )
    texts = sa.select(sa.func.sum(sa.func.length(OWN_PUZZLES.c.line + OWN_PUZZLES.c.played)))
    text_bytes = connection.scalar(texts.where(OWN_PUZZLES.c.visitor == payer.visitor)) or 0
    room.charge(connection, "progress", payer.visitor, rows * ROW_BYTES + text_bytes, payer)
