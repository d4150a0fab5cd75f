"""What each stored thing takes, and the ceilings on the totals."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "9"
down_revision = "8"

# No address is known for what is stored already.
_STORED = """
    INSERT INTO charges (thing, size, visitor)
    SELECT 'game:' || id, 2000 + LENGTH(start_fen) + LENGTH(CAST(turns AS TEXT)),
        (SELECT MIN(visitor) FROM listings WHERE listings.game = games.id)
    FROM games
    UNION ALL
    SELECT 'design:' || id, 2000 + LENGTH(CAST(cover AS TEXT)), maker FROM designs
    UNION ALL
    SELECT 'definition:' || definitions.key, 2000 + LENGTH(definitions.text), NULL
    FROM definitions WHERE builtin_id IS NULL
"""


def upgrade() -> None:
    op.create_table(
        "charges",
        sa.Column("thing", sa.String(120), primary_key=True),
        sa.Column("size", sa.BigInteger, nullable=False),
        sa.Column("visitor", sa.String(64)),
        sa.Column("address", sa.String(6)),
        sa.Column("part_of", sa.String(120), index=True),
    )
    op.create_index("ix_charges_visitor", "charges", ["visitor", "size"])
    op.create_index("ix_charges_address", "charges", ["address", "size"])
    room = op.create_table(
        "room",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("used", sa.BigInteger, nullable=False),
        sa.Column("salt", sa.String(32), nullable=False),
        sa.Column("visitor_mb", sa.Integer),
        sa.Column("address_mb", sa.Integer),
        sa.Column("server_mb", sa.Integer),
    )
    op.execute(_STORED)
    op.bulk_insert(room, [{"id": 1, "used": 0, "salt": secrets.token_hex(16)}])
    op.execute("UPDATE room SET used = (SELECT COALESCE(SUM(size), 0) FROM charges)")
