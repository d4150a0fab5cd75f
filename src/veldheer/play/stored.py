"""A game as it is kept between requests."""

from dataclasses import dataclass, field
from typing import NamedTuple

from veldheer.play.clock import Clock
from veldheer.play.game import Declaration


class Seat(NamedTuple):
    # A person's seat has the hash of a token, and the computer's has a level.
    token_hash: str | None
    level: int | None


class Turn(NamedTuple):
    text: str
    # The game's version when it was played, by which a request sent twice is known.
    version: int
    # White's and Black's seconds before it, for a takeback.
    seconds_before: tuple[float, float] | None


@dataclass
class StoredGame:
    id: str
    # The hash of the cookie of the browser that made it.
    owner: str
    # The key of the definition that it is played under.
    definition: str
    start_fen: str
    white: Seat
    black: Seat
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
    draw_offer: bool | None = None
    # Rises with every write, so that two writers cannot undo each other.
    writes: int = 0

    def seat(self, color: bool) -> Seat:
        return self.white if color else self.black
