"""Who is connected to each game on this server, and what they are sent."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.play.live import LiveGame
from veldheer.play.service import TooManyError
from veldheer.web.guards.rates import MOST_SOCKETS_A_SEAT, MOST_SPECTATORS
from veldheer.web.live.outbox import Outbox
from veldheer.web.schemas.socket import Presence, Refused, StateMessage
from veldheer.web.statuses import CLOSE_CODES, cause_of, detail_of, status_of
from veldheer.web.views.games import state_view


class Crowd(NamedTuple):
    """Counts of sockets."""

    white: int = 0
    black: int = 0
    spectators: int = 0


@dataclass(eq=False)
class Guest:
    language: str
    colors: frozenset[bool] = frozenset()
    # The newest that it has, or has been sent.
    event: int = -1
    # It has counted down while the server's clocks stood still.
    is_clock_off: bool = False
    outbox: Outbox = field(default_factory=Outbox)

    def refuse(self, error: VeldheerError, ref: int | None = None) -> None:
        detail = detail_of(cause_of(error), self.language)
        self.outbox.add(Refused(ref=ref, status=status_of(error), detail=detail).model_dump_json())

    def send_away(self, error: VeldheerError) -> None:
        self.refuse(error)
        self.outbox.close(CLOSE_CODES + status_of(error))


@dataclass
class Room:
    guests: set[Guest] = field(default_factory=set)
    # By the name of another server.
    elsewhere: dict[str, Crowd] = field(default_factory=dict)
    # Its next notice asks them who they have.
    is_asking: bool = True
    presence: str = ""

    @property
    def crowd(self) -> Crowd:
        white, black = (sum(c in guest.colors for guest in self.guests) for c in (True, False))
        return Crowd(white, black, sum(not guest.colors for guest in self.guests))

    def show_presence(self) -> None:
        white, black, spectators = map(sum, zip(self.crowd, *self.elsewhere.values(), strict=True))
        presence = Presence(
            white=white > 0, black=black > 0, spectators=spectators
        ).model_dump_json()
        if presence != self.presence:
            self.presence = presence
            for guest in self.guests:
                guest.outbox.replace("presence", presence)


class Rooms(dict[str, Room]):
    """By game. A room exists while it has a guest."""

    def __init__(self) -> None:
        # Hears of each game whose guests on this server have changed.
        self.on_crowd: Callable[[str], None] = lambda _: None

    def enter(self, game_id: str, guest: Guest) -> None:
        """Spectators cannot keep a player out."""
        room = self.get(game_id) or Room()
        alike = sum(other.colors == guest.colors for other in room.guests)
        if alike >= (MOST_SOCKETS_A_SEAT if guest.colors else MOST_SPECTATORS):
            raise TooManyError(Message("this game is open on too many pages"))
        self[game_id] = room
        room.guests.add(guest)
        room.show_presence()
        guest.outbox.replace("presence", room.presence)
        self.on_crowd(game_id)

    def leave(self, game_id: str, guest: Guest) -> None:
        room = self.get(game_id)
        if room and guest in room.guests:
            room.guests.remove(guest)
            room.show_presence()
            if not room.guests:
                del self[game_id]
            self.on_crowd(game_id)

    def show(self, live: LiveGame) -> None:
        """To the guests that have not had this event or a later one, or whose clock is off."""
        room, event, texts = self.get(live.stored.id), live.stored.event, dict[str, str]()
        for guest in room.guests if room else ():
            needs_clock = guest.is_clock_off and live.is_clock_running
            if guest.event < event or (needs_clock and guest.event == event):
                if guest.language not in texts:
                    message = StateMessage(state=state_view(live, guest.language))
                    texts[guest.language] = message.model_dump_json()
                guest.event, guest.is_clock_off = event, False
                guest.outbox.replace("state", texts[guest.language])

    def clear_out(self, game_id: str, error: VeldheerError) -> None:
        for guest in self[game_id].guests if game_id in self else ():
            guest.send_away(error)
