"""Browsers that share one visitor's things."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.create_table(
        "browsers",
        sa.Column("browser", sa.String(64), primary_key=True),
        sa.Column("visitor", sa.String(64), nullable=False, index=True),
        sa.Column("is_owners", sa.Boolean, nullable=False),
        sa.Column("link_salt", sa.String(16)),
        sa.Column("link", sa.String(64), index=True),
    )
