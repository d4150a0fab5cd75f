"""The players' names, and the score that a rematch starts from. Older games have neither."""

import sqlalchemy as sa
from alembic import op

revision = "10"
down_revision = "9"


def upgrade() -> None:
    op.add_column("games", sa.Column("names", sa.JSON))
    op.add_column("games", sa.Column("score", sa.JSON))
