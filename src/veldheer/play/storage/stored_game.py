"""A game as it is kept between requests."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import ConfigDict, Field, TypeAdapter

from veldheer.errors import VeldheerError
from veldheer.i18n import Message, Phrase
from veldheer.play.clock import Clock
from veldheer.play.endings import StoredEnding
from veldheer.play.game import Stoppage
from veldheer.play.names import Names
from veldheer.play.storage.backend import StorageError

OfferKind = Literal["draw", "takeback", "rematch"]
# In the wall's time, and within what a calendar can show.
Moment = Annotated[float, Field(ge=0, le=1e11)]
# White's and Black's points.
Score = tuple[float, float]


class DamagedGameError(VeldheerError):
    """The database answers, but what it holds of this game makes no sense."""

    def __init__(self, cause: Phrase) -> None:
        super().__init__(
            Message(
                "this game is damaged and cannot be opened; "
                "its players can delete it on the start page"
            )
        )
        # For whoever runs the server.
        self.cause = cause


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
    __pydantic_config__ = ConfigDict(allow_inf_nan=False)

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
    created: Moment
    updated: Moment
    turns: list[Turn] = field(default_factory=list)
    # Rises with each turn and takeback, and with an ending that is not on the board.
    version: int = 0
    # Named after its column. It has nothing to do with shogi's declaration.
    declaration: Stoppage | None = None
    offer: Offer | None = None
    # The id of the game that followed.
    rematch: str | None = None
    names: Names | None = None
    # Of the games that this is the rematch of, by the sides that the players have now.
    score: Score | None = None
    # Rises with every write, so that two writers cannot undo each other.
    event: int = 0

    # The rest follows from the above, and is kept so that the database can search by it.
    is_open: bool = True
    # When the flag falls, in the clocks' time.
    deadline: float | None = None
    # The key of where an online game stands, while it is being played.
    position: str | None = None
    # As it was judged at the time, which stands.
    ending: StoredEnding | None = None
    turn_count: int = 0
    # When an online game ends if it has not started, in the wall's time.
    expires: float | None = None

    def seat(self, color: bool) -> Seat:
        return self.white if color else self.black

    def name(self, color: bool) -> str | None:
        return self.names[not color] if self.names else None

    @property
    def has_started(self) -> bool:
        """Whether both sides have moved."""
        return self.turn_count >= 2

    @property
    def visitor_hashes(self) -> set[str]:
        return {key.visitor_hash for key in (*self.white.keys, *self.black.keys)}


_GAME = TypeAdapter(StoredGame)


@contextmanager
def finding_damage() -> Iterator[None]:
    """Around the reading of a stored game, where any fault but the database's is the game's."""
    try:
        yield
    except (StorageError, DamagedGameError):
        raise
    except VeldheerError as error:
        raise DamagedGameError(error.message) from None
    except (ValueError, TypeError, LookupError, ArithmeticError):
        raise DamagedGameError(Message("its data is damaged")) from None


def game_from_row(row: dict[str, Any]) -> StoredGame:
    """JSON has made lists of the tuples, and SQLite lets any column hold anything."""
    with finding_damage():
        return _GAME.validate_python(row)
