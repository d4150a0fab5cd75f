"""The database's tables. A change here needs a migration in migrations/versions/.

A table marked `housekeeping` holds nobody's work, so `veldheer restore` may replace its rows.
When two visitors become one and both have a row, the one with the greater `decides_merge` stays.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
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
    info={"housekeeping": True},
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
    Column("rematch", String(16), index=True),
    Column("is_open", Boolean, nullable=False),
    Column("deadline", Double, index=True),
    Column("position", String(32), index=True),
    Column("ending", JSON(none_as_null=True)),
    Column("turn_count", Integer, nullable=False, server_default="0"),
    Column("expires", Double, index=True),
    Column("names", JSON(none_as_null=True)),
    Column("score", JSON(none_as_null=True)),
)

# The games that a browser has a seat in, by the hash of its cookie.
LISTINGS = Table(
    "listings",
    METADATA,
    Column("visitor", String(64), primary_key=True, info={"visitor": True}),
    Column("game", String(16), ForeignKey("games.id"), primary_key=True, index=True),
)

# A visitor's own game, at its newest revision. Older ones stay among the definitions.
DESIGNS = Table(
    "designs",
    METADATA,
    Column("id", String(16), primary_key=True),
    # The hash of a cookie.
    Column("maker", String(64), nullable=False, index=True, info={"visitor": True}),
    Column("definition", String(40), ForeignKey("definitions.key"), nullable=False),
    Column("revision", Integer, nullable=False),
    Column("cover", JSON, nullable=False),
    Column("updated", Double, nullable=False),
)

# Browsers that have made or followed a private link. Any other is the visitor of its own hash.
BROWSERS = Table(
    "browsers",
    METADATA,
    # The hash of a cookie, or "owner" for whoever starts the server.
    Column("browser", String(64), primary_key=True),
    Column("visitor", String(64), nullable=False, index=True, info={"visitor": True}),
    # It came by the opening link, so no other browser can sign it out.
    Column("is_owners", Boolean, nullable=False),
    # Its private link is derived from its cookie and the salt. This is that link's hash.
    Column("link_salt", String(16)),
    Column("link", String(64), index=True),
    info={"housekeeping": True},
)

# Games on the analysis board that belong together, such as those of one file.
STUDIES = Table(
    "studies",
    METADATA,
    Column("id", String(32), primary_key=True),
    Column("visitor", String(64), nullable=False, index=True, info={"visitor": True}),
    Column("name", Text, nullable=False),
    # The played game that it was begun from, if any.
    Column("origin", String(40)),
    Column("updated", Double, nullable=False),
    # Since when it waits to be restored or forgotten.
    Column("deleted", Double, index=True),
)

STUDY_GAMES = Table(
    "study_games",
    METADATA,
    Column("study", String(32), ForeignKey("studies.id"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("definition", String(40), ForeignKey("definitions.key"), nullable=False),
    Column("revision", Integer, nullable=False),
    # Who wrote this revision, and which of their changes it is.
    Column("writer", String(32), nullable=False),
    Column("change", Integer, nullable=False),
    Column("deleted", Double, index=True),
    # Of the tree and the heading, in bytes.
    Column("size", Integer, nullable=False),
    # What a list shows of it.
    Column("heading", JSON, nullable=False),
    # The moves, notes and review, as JSON.
    Column("tree", Text, nullable=False),
)

# Every revision of a design, its newest too.
DESIGN_REVISIONS = Table(
    "design_revisions",
    METADATA,
    Column("design", String(16), ForeignKey("designs.id"), primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("definition", String(40), ForeignKey("definitions.key"), nullable=False),
    Column("created", Double, nullable=False),
    # Found among the games that its maker played, so it may differ from what was saved.
    Column("is_recovered", Boolean, nullable=False),
)

# What the computer has learned of a design, for each meaning of its rules and each start.
TEACHINGS = Table(
    "teachings",
    METADATA,
    Column("design", String(16), ForeignKey("designs.id"), primary_key=True),
    # The hashes of engine/binding.py.
    Column("rules", String(64), primary_key=True),
    Column("start", String(64), primary_key=True),
    Column("updated", Double, nullable=False),
    Column("lessons", Integer, nullable=False),
    Column("games", Integer, nullable=False),
    # How the best weights scored against the untaught engine, or else the newest.
    Column("exam", JSON, nullable=False),
    # Weights files: the one that plays, and the one that the next lesson goes on from, if other.
    Column("best", LargeBinary),
    Column("newest", LargeBinary),
)

# What is under way in the workshop.
DRAFTS = Table(
    "drafts",
    METADATA,
    Column("id", String(32), primary_key=True),
    Column("maker", String(64), nullable=False, index=True, info={"visitor": True}),
    # In milliseconds, by the browser's clock. It also tells a draft's versions apart.
    Column("updated", Double, nullable=False),
    Column("cover", JSON, nullable=False),
    # Null once it is deleted, which tells other browsers to drop their copies.
    Column("content", Text),
)

# In the five tables below, `game` is the `progress_key` of progress/keys.py.

# The most stars that a visitor has earned in each step of a game's learning path.
PATH_STARS = Table(
    "path_stars",
    METADATA,
    Column("visitor", String(64), primary_key=True, info={"visitor": True}),
    Column("game", String(64), primary_key=True),
    Column("step", String(120), primary_key=True),
    Column("stars", Integer, nullable=False, info={"decides_merge": True}),
    Column("updated", Double, nullable=False),
)

# How well a visitor solves a game's puzzles, by Glicko-2.
PUZZLE_RATINGS = Table(
    "puzzle_ratings",
    METADATA,
    Column("visitor", String(64), primary_key=True, info={"visitor": True}),
    Column("game", String(64), primary_key=True),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("volatility", Double, nullable=False),
    # The puzzles that it rests on.
    Column("puzzles", Integer, nullable=False, info={"decides_merge": True}),
    Column("updated", Double, nullable=False),
)

# How a visitor's last attempt at each puzzle went.
PUZZLE_ATTEMPTS = Table(
    "puzzle_attempts",
    METADATA,
    Column("visitor", String(64), primary_key=True, info={"visitor": True}),
    Column("game", String(64), primary_key=True),
    Column("puzzle", String(64), primary_key=True),
    # The page's name for that attempt, of which only the first outcome counts.
    Column("attempt", String(32), nullable=False),
    # How often in a row it was solved.
    Column("streak", Integer, nullable=False),
    # When a puzzle that was once missed comes back.
    Column("due", Double),
    Column("updated", Double, nullable=False, info={"decides_merge": True}),
)

# Positions in which a visitor went wrong in a game.
OWN_PUZZLES = Table(
    "own_puzzles",
    METADATA,
    Column("visitor", String(64), primary_key=True, info={"visitor": True}),
    Column("game", String(64), primary_key=True),
    Column("puzzle", String(64), primary_key=True, index=True),
    # What a request calls the game: a built-in one's id, or a definition's key.
    Column("definition", String(40), nullable=False),
    # The puzzle, as tactics/ writes it.
    Column("line", Text, nullable=False),
    # The turn that was played instead.
    Column("played", Text, nullable=False),
    Column("created", Double, nullable=False),
)

# What "Find puzzles" has found for a design, for each meaning of its rules.
DESIGN_PUZZLES = Table(
    "design_puzzles",
    METADATA,
    Column("design", String(16), ForeignKey("designs.id"), primary_key=True),
    Column("game", String(64), primary_key=True, index=True),
    Column("puzzle", String(64), primary_key=True),
    Column("line", Text, nullable=False),
)

# What each stored thing takes, and who answers for it. See room.py.
CHARGES = Table(
    "charges",
    METADATA,
    # Its kind and its id.
    Column("thing", String(120), primary_key=True),
    Column("size", BigInteger, nullable=False),
    Column("visitor", String(64), info={"visitor": True}),
    # A short hash, which many addresses share.
    Column("address", String(6)),
    # The design that a definition is a revision of.
    Column("part_of", String(120), index=True),
    Index("ix_charges_visitor", "visitor", "size"),
    Index("ix_charges_address", "address", "size"),
)

# One row: the sum of all charges, and the ceilings that the host has chosen.
ROOM = Table(
    "room",
    METADATA,
    Column("id", Integer, primary_key=True),
    Column("used", BigInteger, nullable=False),
    Column("salt", String(32), nullable=False),
    Column("visitor_mb", Integer),
    Column("address_mb", Integer),
    Column("server_mb", Integer),
    info={"housekeeping": True},
)
