"""The database's tables. A change here needs a migration in migrations/versions/."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    MetaData,
    String,
    Table,
    Text,
)

METADATA = MetaData()

DEFINITIONS = Table(
    "definitions",
    METADATA,
    Column("key", String(40), primary_key=True),
    Column("text", Text, nullable=False),
    # For a built-in game only.
    Column("builtin_id", String(40)),
    Column("revision", Integer),
)

# One row: when a server last watched the clocks.
HEARTBEAT = Table(
    "heartbeat",
    METADATA,
    Column("id", Integer, primary_key=True),
    Column("at", Double, nullable=False),
)

GAMES = Table(
    "games",
    METADATA,
    Column("id", String(16), primary_key=True),
    Column("owner", String(64), nullable=False, index=True),
    Column("definition", String(40), ForeignKey("definitions.key"), nullable=False),
    Column("start_fen", Text, nullable=False),
    Column("white", JSON, nullable=False),
    Column("black", JSON, nullable=False),
    Column("tournament", Boolean, nullable=False),
    Column("time_control", JSON(none_as_null=True)),
    Column("clock", JSON(none_as_null=True)),
    Column("seed", BigInteger, nullable=False),
    Column("created", Double, nullable=False),
    Column("updated", Double, nullable=False),
    Column("turns", JSON, nullable=False),
    Column("version", Integer, nullable=False),
    Column("declaration", JSON(none_as_null=True)),
    Column("draw_offer", Boolean),
    Column("writes", Integer, nullable=False),
)
