"""Puzzles, and what each visitor has learned."""

import sqlalchemy as sa
from alembic import op

revision = "12"
down_revision = "11"


def _visitor_and_game() -> list[sa.Column[str]]:
    return [sa.Column(name, sa.String(64), primary_key=True) for name in ("visitor", "game")]


def upgrade() -> None:
    op.create_table(
        "path_stars",
        *_visitor_and_game(),
        sa.Column("step", sa.String(120), primary_key=True),
        sa.Column("stars", sa.Integer, nullable=False),
        sa.Column("updated", sa.Double, nullable=False),
    )
    op.create_table(
        "puzzle_ratings",
        *_visitor_and_game(),
        sa.Column("rating", sa.Double, nullable=False),
        sa.Column("deviation", sa.Double, nullable=False),
        sa.Column("volatility", sa.Double, nullable=False),
        sa.Column("puzzles", sa.Integer, nullable=False),
        sa.Column("updated", sa.Double, nullable=False),
    )
    op.create_table(
        "puzzle_attempts",
        *_visitor_and_game(),
        sa.Column("puzzle", sa.String(64), primary_key=True),
        sa.Column("attempt", sa.String(32), nullable=False),
        sa.Column("streak", sa.Integer, nullable=False),
        sa.Column("due", sa.Double),
        sa.Column("updated", sa.Double, nullable=False),
    )
    op.create_table(
        "own_puzzles",
        *_visitor_and_game(),
        sa.Column("puzzle", sa.String(64), primary_key=True, index=True),
        sa.Column("definition", sa.String(40), nullable=False),
        sa.Column("line", sa.Text, nullable=False),
        sa.Column("played", sa.Text, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
    )
    op.create_table(
        "design_puzzles",
        sa.Column("design", sa.String(16), sa.ForeignKey("designs.id"), primary_key=True),
        sa.Column("game", sa.String(64), primary_key=True, index=True),
        sa.Column("puzzle", sa.String(64), primary_key=True),
        sa.Column("line", sa.Text, nullable=False),
    )
