"""All the games of a server. Every change is stored before it is returned."""

import secrets
import time
from collections.abc import Callable, Mapping

from veldheer.board.board import Board
from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.play.catalogue import Catalogue
from veldheer.play.clock import Clock
from veldheer.play.game import Game
from veldheer.play.live import LiveGame
from veldheer.play.seats import digest, seat_of, seat_token
from veldheer.play.storage import Storage
from veldheer.play.stored import Seat, StoredGame

HEARTBEAT_SECONDS = 1.0
_ID_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
_ID_LENGTH = 12


class NoSuchGameError(VeldheerError):
    """No stored game has this id."""


class GameService:
    def __init__(self, storage: Storage, now: Callable[[], float] = time.time) -> None:
        self._storage, self._now = storage, now
        self.catalogue = Catalogue(storage)
        # No clock can run past this moment, so an idle server need not write heartbeats.
        self._clocks_run_until = 0.0
        self._forgive_downtime()

    def _forgive_downtime(self) -> None:
        now, last_beat = self._now(), self._storage.last_beat()
        for stored in self._storage.timed_games():
            if stored.clock and stored.clock.since is not None:
                downtime = max(0.0, now - max(last_beat, stored.clock.since))
                stored.clock = stored.clock._replace(since=stored.clock.since + downtime)
                self._save(stored)
        self._storage.beat(now)

    def beat(self) -> None:
        """Call every HEARTBEAT_SECONDS. The next start counts the downtime from the last call."""
        if self._now() < self._clocks_run_until + 5 * HEARTBEAT_SECONDS:
            self._storage.beat(self._now())

    def _save(self, stored: StoredGame) -> bool:
        if (clock := stored.clock) and clock.since is not None:
            until = clock.since + max(clock.white, clock.black)
            self._clocks_run_until = max(self._clocks_run_until, until)
        return self._storage.save(stored)

    def create(
        self,
        visitor: str,
        start: Board,
        levels: Mapping[bool, int],
        *,
        time_control: tuple[float, float] | None = None,
        tournament: bool = False,
    ) -> LiveGame:
        """`levels` has the colours that the computer plays; the visitor gets the others."""
        if Game(start, tournament=tournament).result:
            raise VeldheerError(Message("the game is over before it starts"))
        game_id, now = "".join(secrets.choice(_ID_LETTERS) for _ in range(_ID_LENGTH)), self._now()
        white, black = (
            Seat(None, levels[color])
            if color in levels
            else Seat(digest(seat_token(visitor, game_id, color)), None)
            for color in (True, False)
        )
        stored = StoredGame(
            id=game_id,
            owner=digest(visitor),
            definition=self.catalogue.store(start.rules),
            start_fen=start.fen(),
            white=white,
            black=black,
            tournament=tournament,
            time_control=time_control,
            clock=time_control and Clock(time_control[0], *time_control),
            seed=secrets.randbits(62) + 1,
            created=now,
            updated=now,
        )
        self._storage.add(stored)
        return self._live(stored)

    def rematch(self, visitor: str, game_id: str, token: str) -> LiveGame:
        """The same game again, with the colours changed unless the start favours a side."""
        old = self.seated(game_id, token)[0]
        start, stored = old.board.root(), old.stored
        pieces = start.piece_map().values()
        white, black = (sorted(p.letter for p in pieces if p.color == c) for c in (True, False))
        swaps = white == black or start.fen() == start.rules.start_fen()
        levels = {
            color != swaps: level for color in (True, False) if (level := stored.seat(color).level)
        }
        return self.create(
            visitor, start, levels, time_control=stored.time_control, tournament=stored.tournament
        )

    def game(self, game_id: str) -> LiveGame:
        return self.change(game_id, lambda _: None)

    def seated(self, game_id: str, token: str) -> tuple[LiveGame, bool]:
        live = self.game(game_id)
        return live, seat_of(live.stored, token)

    def games_of(self, visitor: str) -> list[LiveGame]:
        games = [self._live(stored) for stored in self._storage.games_of(digest(visitor))]
        # A fallen flag is stored before it is shown.
        return [self.game(live.stored.id) if live.is_changed else live for live in games]

    def act(self, game_id: str, token: str, action: Callable[[LiveGame, bool], None]) -> LiveGame:
        """Do something for the seat that the token gives."""
        return self.change(game_id, lambda live: action(live, seat_of(live.stored, token)))

    def change(self, game_id: str, action: Callable[[LiveGame], None]) -> LiveGame:
        while True:
            stored = (
                self._storage.game(game_id) if game_id.isascii() and game_id.isalnum() else None
            )
            if stored is None:
                raise NoSuchGameError(Message("there is no such game; it may have been deleted"))
            live = self._live(stored)
            if live.is_changed:
                # A flag has fallen, and that stands whatever the action does.
                self._save(stored)
                continue
            action(live)
            if not live.is_changed or self._save(stored):
                return live

    def delete(self, game_id: str, token: str) -> None:
        self.seated(game_id, token)
        self._storage.delete(game_id)

    def _live(self, stored: StoredGame) -> LiveGame:
        return LiveGame(stored, self.catalogue.rules(stored.definition), self._now())
