"""Online games that nobody starts expire. Lists need no turns, and no rematch is a dead link."""

import time

import sqlalchemy as sa
from alembic import op

revision = "8"
down_revision = "7"

# Their players were never told of a term, so it runs from today.
_GRACE_SECONDS = 14 * 24 * 3600
# A damaged row must not stop the migration.
_TURN_COUNT = {
    "sqlite": "CASE WHEN json_valid(turns) THEN json_array_length(turns) ELSE 0 END",
    "postgresql": "CASE json_typeof(turns) WHEN 'array' THEN json_array_length(turns) ELSE 0 END",
}


def upgrade() -> None:
    op.add_column("games", sa.Column("turn_count", sa.Integer, nullable=False, server_default="0"))
    op.add_column("games", sa.Column("expires", sa.Double))
    op.execute(f"UPDATE games SET turn_count = {_TURN_COUNT[op.get_bind().dialect.name]}")
    op.execute(
        sa.text(
            "UPDATE games SET expires = :expires"
            " WHERE is_online AND is_open AND turn_count < 2 AND deadline IS NULL"
        ).bindparams(expires=time.time() + _GRACE_SECONDS)
    )
    op.execute("UPDATE games SET position = NULL WHERE turn_count = 0 AND position IS NOT NULL")
    op.execute(
        "UPDATE games SET rematch = NULL WHERE rematch IS NOT NULL"
        " AND NOT EXISTS (SELECT 1 FROM games AS sequel WHERE sequel.id = games.rematch)"
    )
    op.create_index("ix_games_expires", "games", ["expires"])
    op.create_index("ix_games_rematch", "games", ["rematch"])
