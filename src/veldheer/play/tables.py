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

# One row: when a server last watched the clocks, and for how long in all none has.
HEARTBEAT = Table(
    "heartbeat",
    METADATA,
    Column("id", Integer, primary_key=True),
    Column("at", Double, nullable=False),
    Column("downtime", Double, nullable=False),
)

GAMES = Table(
    "games",
    METADATA,
    Column("id", String(16), primary_key=True),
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
    Column("event", Integer, nullable=False),
    Column("is_online", Boolean, nullable=False),
    Column("open_seat", Boolean),
    Column("offer", JSON(none_as_null=True)),
    Column("rematch", String(16)),
    Column("is_open", Boolean, nullable=False),
    Column("deadline", Double, index=True),
    Column("position", String(32), index=True),
    Column("ending", JSON(none_as_null=True)),
)

# The games that a browser has a seat in, by the hash of its cookie.
LISTINGS = Table(
    "listings",
    METADATA,
    Column("visitor", String(64), primary_key=True),
    Column("game", String(16), ForeignKey("games.id"), primary_key=True, index=True),
)

# A visitor's own game, at its newest revision. Older ones stay among the definitions.
DESIGNS = Table(
    "designs",
    METADATA,
    Column("id", String(16), primary_key=True),
    # The hash of a cookie.
    Column("maker", String(64), nullable=False, index=True),
    Column("definition", String(40), ForeignKey("definitions.key"), nullable=False),
    Column("revision", Integer, nullable=False),
    Column("cover", JSON, nullable=False),
    Column("updated", Double, nullable=False),
)
