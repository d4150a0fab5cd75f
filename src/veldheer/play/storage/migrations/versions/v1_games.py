"""Games, and the definitions that they are played under."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "definitions",
        sa.Column("key", sa.String(40), primary_key=True),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("builtin_id", sa.String(40)),
        sa.Column("revision", sa.Integer),
    )
    heartbeat = op.create_table(
        "heartbeat",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.bulk_insert(heartbeat, [{"id": 1, "at": 0.0}])
    op.create_table(
        "games",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("owner", sa.String(64), nullable=False, index=True),
        sa.Column("definition", sa.String(40), sa.ForeignKey("definitions.key"), nullable=False),
        sa.Column("start_fen", sa.Text, nullable=False),
        sa.Column("white", sa.JSON, nullable=False),
        sa.Column("black", sa.JSON, nullable=False),
        sa.Column("tournament", sa.Boolean, nullable=False),
        sa.Column("time_control", sa.JSON),
        sa.Column("clock", sa.JSON),
        sa.Column("seed", sa.BigInteger, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("updated", sa.Double, nullable=False),
        sa.Column("turns", sa.JSON, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("declaration", sa.JSON),
        sa.Column("draw_offer", sa.Boolean),
        sa.Column("writes", sa.Integer, nullable=False),
    )
