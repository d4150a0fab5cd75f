"""Studies: the work of the analysis board."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.create_table(
        "studies",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("visitor", sa.String(64), nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("origin", sa.String(40)),
        sa.Column("updated", sa.Double, nullable=False),
        sa.Column("deleted", sa.Double, index=True),
    )
    op.create_table(
        "study_games",
        sa.Column("study", sa.String(32), sa.ForeignKey("studies.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("definition", sa.String(40), sa.ForeignKey("definitions.key"), nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("writer", sa.String(32), nullable=False),
        sa.Column("change", sa.Integer, nullable=False),
        sa.Column("deleted", sa.Double, index=True),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("heading", sa.JSON, nullable=False),
        sa.Column("tree", sa.Text, nullable=False),
    )
