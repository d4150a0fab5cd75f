"""A game as it is kept between requests."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from veldheer.play.clock import Clock
from veldheer.play.endings import Ending
from veldheer.play.game import Declaration

OfferKind = Literal["draw", "takeback", "rematch"]


class Key(NamedTuple):
    """One browser's hold on a seat."""

    visitor_hash: str
    token_hash: str


class Seat(NamedTuple):
    # Only the computer's has one.
    level: int | None
    # A browser's token is derived from its cookie and this.
    salt: str
    keys: tuple[Key, ...] = ()


class Turn(NamedTuple):
    text: str
    # The game's version when it was played, by which a request sent twice is known.
    version: int
    # White's and Black's seconds before it, for a takeback.
    seconds_before: tuple[float, float] | None


class Offer(NamedTuple):
    kind: OfferKind
    color: bool
    is_declined: bool = False


@dataclass
class StoredGame:
    id: str
    # The key of the definition that it is played under.
    definition: str
    start_fen: str
    white: Seat
    black: Seat
    is_online: bool
    # The colour that still waits for a player.
    open_seat: bool | None
    tournament: bool
    # Initial seconds and increment.
    time_control: tuple[float, float] | None
    clock: Clock | None
    # Varies the computer's play.
    seed: int
    created: float
    updated: float
    turns: list[Turn] = field(default_factory=list)
    # Rises with each turn and takeback, and with an ending that is not on the board.
    version: int = 0
    declaration: Declaration | None = None
    offer: Offer | None = None
    # The id of the game that followed.
    rematch: str | None = None
    # Rises with every write, so that two writers cannot undo each other.
    event: int = 0

    # The rest follows from the above, and is kept so that the database can search by it.
    is_open: bool = True
    # When the flag falls, in the clocks' time.
    deadline: float | None = None
    # The key of where an online game stands, while it is being played.
    position: str | None = None
    # So that a list need not replay the game. One that ended before migration 4 lacks it.
    ending: Ending | None = None

    def seat(self, color: bool) -> Seat:
        return self.white if color else self.black

    @property
    def visitor_hashes(self) -> set[str]:
        return {key.visitor_hash for key in (*self.white.keys, *self.black.keys)}


def game_from_row(row: dict[str, Any]) -> StoredGame:
    """JSON has made lists of the tuples."""
    for side in ("white", "black"):
        level, salt, keys = row[side]
        row[side] = Seat(level, salt, tuple(Key(*key) for key in keys))
    row["turns"] = [
        Turn(text, version, before and tuple(before)) for text, version, before in row["turns"]
    ]
    row["time_control"] = row["time_control"] and tuple(row["time_control"])
    row["clock"] = row["clock"] and Clock(*row["clock"])
    row["declaration"] = row["declaration"] and Declaration(*row["declaration"])
    row["ending"] = row["ending"] and Ending(*row["ending"])
    row["offer"] = row["offer"] and Offer(*row["offer"])
    return StoredGame(**row)
