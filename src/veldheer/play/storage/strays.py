"""What was made in browsers that never came by the opening link, for whoever starts the server.

Nothing tells their own browser that has lost its cookie from somebody else's, so they choose.
"""

from typing import NamedTuple

import sqlalchemy as sa

from veldheer.play.storage.tables import (
    DESIGNS,
    DRAFTS,
    GAMES,
    LISTINGS,
    OWN_PUZZLES,
    PATH_STARS,
    PUZZLE_ATTEMPTS,
    STUDIES,
)

_MOST_SHOWN = 50
_THINGS = sa.union_all(
    sa.select(LISTINGS.c.visitor, sa.literal("games").label("kind"), GAMES.c.updated).join(GAMES),
    sa.select(STUDIES.c.visitor, sa.literal("studies"), STUDIES.c.updated).where(
        STUDIES.c.deleted.is_(None)
    ),
    sa.select(DESIGNS.c.maker, sa.literal("designs"), DESIGNS.c.updated),
    sa.select(DRAFTS.c.maker, sa.literal("drafts"), DRAFTS.c.updated / 1000).where(
        DRAFTS.c.content.is_not(None)
    ),
    sa.select(PATH_STARS.c.visitor, sa.literal("exercises"), PATH_STARS.c.updated),
    sa.select(PUZZLE_ATTEMPTS.c.visitor, sa.literal("exercises"), PUZZLE_ATTEMPTS.c.updated),
    sa.select(OWN_PUZZLES.c.visitor, sa.literal("exercises"), OWN_PUZZLES.c.created),
).subquery()


class Stray(NamedTuple):
    visitor_hash: str
    updated: float
    games: int
    studies: int
    designs: int
    drafts: int
    # Puzzles, and steps of a learning path.
    exercises: int


def strays_beside(connection: sa.Connection, owner_hash: str) -> list[Stray]:
    """The one used last comes first."""
    visitor, updated = _THINGS.c.visitor, sa.func.max(_THINGS.c.updated)
    kinds = ("games", "studies", "designs", "drafts", "exercises")
    counts = (sa.func.count(sa.case((_THINGS.c.kind == kind, 1))) for kind in kinds)
    query = sa.select(visitor, updated, *counts).where(visitor != owner_hash).group_by(visitor)
    rows = connection.execute(query.order_by(updated.desc()).limit(_MOST_SHOWN))
    return [Stray._make(row) for row in rows]
