"""Saved designs: games that visitors have made."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table(
        "designs",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("maker", sa.String(64), nullable=False, index=True),
        sa.Column("definition", sa.String(40), sa.ForeignKey("definitions.key"), nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("cover", sa.JSON, nullable=False),
        sa.Column("updated", sa.Double, nullable=False),
    )
