"""How each game has ended, for lists. Older games are replayed for that instead."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("games", sa.Column("ending", sa.JSON))
