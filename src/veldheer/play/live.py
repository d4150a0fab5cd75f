"""A stored game brought to life: its seats, turns, offers and clock. It does no I/O."""

import math

from veldheer.board.board import Board
from veldheer.board.games import Rules
from veldheer.board.move import Move
from veldheer.errors import IllegalMoveError, VeldheerError
from veldheer.i18n import Message
from veldheer.play.fair_play import position_key
from veldheer.play.game import Declaration, Game
from veldheer.play.seats import SeatError, digest, tokens_of, with_key
from veldheer.play.starts import new_game_id
from veldheer.play.stored import Offer, OfferKind, Seat, StoredGame, Turn


class StaleError(VeldheerError):
    """The game has moved on since the version that the request names."""


def replayed(stored: StoredGame, rules: Rules) -> Board:
    board = Board(stored.start_fen, game=rules)
    for turn in stored.turns:
        board.push_uci(turn.text)
    return board


class LiveGame:
    """All that it does happens at the moment `now` of the clocks' time, and changes `stored`."""

    def __init__(self, stored: StoredGame, board: Board, now: float) -> None:
        """`board` has the stored turns. Both become this game's own."""
        self.stored, self.board, self._now = stored, board, now
        self.game = Game(self.board, tournament=stored.tournament)
        self.game.declaration = stored.declaration
        self.is_changed = self.has_new_keys = self.has_new_rematch = self.has_just_ended = False
        # The hashes of the visitors to whom the change gives one more unfinished game.
        self.newcomers: set[str] = set()
        if stored.deadline is not None and now >= stored.deadline:
            self._declare(Declaration("time", self.board.turn))

    def seconds_left(self, color: bool) -> float | None:
        clock = self.stored.clock
        return clock.left(color, self.board.turn, self._now) if clock else None

    @property
    def is_clock_running(self) -> bool:
        return self.stored.deadline is not None

    @property
    def is_final(self) -> bool:
        """Whether it has ended in a way that cannot be taken back."""
        return bool(self.stored.declaration or (self.stored.is_online and self.game.result))

    @property
    def computer_level(self) -> int | None:
        """If it is the computer's turn."""
        level = self.stored.seat(self.board.turn).level
        return level if level and not self.game.result else None

    def join(self, visitor: str) -> None:
        """Take the open seat. Asking again changes nothing."""
        color, has_seat = self.stored.open_seat, bool(tokens_of(self.stored, visitor))
        if color is None:
            if not has_seat:
                raise StaleError(Message("somebody else has taken this seat; you can watch"))
            return
        if has_seat:
            raise SeatError(Message("this is your own invitation; send the link to a friend"))
        self.stored.open_seat = None
        self.carry(color, visitor)

    def carry(self, color: bool, visitor: str) -> None:
        """Give one more browser this seat."""
        if self.stored.is_online and (not color) in tokens_of(self.stored, visitor):
            raise SeatError(Message("this browser already has the other seat"))
        if self.stored.is_open:
            self.newcomers = {digest(visitor)} - self.stored.visitor_hashes
        self._reseat(color, with_key(self.stored.seat(color), visitor))

    def leave(self, color: bool) -> None:
        """Delete it for this seat. Online, the other player keeps it."""
        stored = self.stored
        if stored.is_online and stored.open_seat is None and not self.game.result:
            raise VeldheerError(Message("this game is still being played; finish it or resign"))
        stored.offer = None
        for side in (color,) if stored.is_online else (True, False):
            self._reseat(side, stored.seat(side)._replace(keys=()))

    def _reseat(self, color: bool, seat: Seat) -> None:
        stored = self.stored
        if seat != stored.seat(color):
            stored.white, stored.black = (seat, stored.black) if color else (stored.white, seat)
            self.has_new_keys = True
            self._touch()

    def play(self, color: bool, version: int, text: str, lag: float = 0.0) -> None:
        """The same turn sent again changes nothing. `lag` is its time on the network."""
        stored = self.stored
        if version != stored.version and self._was_played(color, version, text):
            return
        self._require_version(version)
        self.require_under_way()
        if color != self.board.turn:
            raise SeatError(Message("it is not your turn"))
        clock, lag = stored.clock, lag if stored.is_online else 0.0
        if clock and (deadline := clock.deadline(color, lag)) and self._now >= deadline:
            self._declare(Declaration("time", color))
            self.require_under_way()
        self.board.push(Move(text))
        stored.turns.append(Turn(self.board.peek().uci(), version, clock and clock[:2]))
        stored.clock = clock and clock.pressed(color, self._now, lag)
        # A draw offer stands until the other side answers it or plays on.
        if stored.offer != Offer("draw", color):
            stored.offer = None
        self._advance()

    def _was_played(self, color: bool, version: int, text: str) -> bool:
        board = self.board.copy()
        for turn in reversed(self.stored.turns):
            board.pop()
            if turn.version == version:
                return (
                    board.turn == color
                    and text in board.legal_moves
                    and board.parse_uci(text).uci() == turn.text
                )
        return False

    def take_back(self, color: bool, version: int) -> None:
        """Back to the asker's own turn; online, once the other agrees. On one device, one turn."""
        stored = self.stored
        self._require_version(version)
        if self.is_final:
            raise IllegalMoveError(Message("the game is over"))
        asker = color != (stored.offer == Offer("takeback", not color))
        is_shared = not stored.is_online and stored.seat(not color).level is None
        count = 2 if self.board.turn == asker and not is_shared else 1
        if len(stored.turns) < count:
            raise VeldheerError(Message("there is nothing to take back"))
        if stored.is_online and asker == color:
            self._offer("takeback", color)
            return
        seconds = stored.turns[-count].seconds_before
        for _ in range(count):
            stored.turns.pop()
            self.board.pop()
        if stored.clock and seconds:
            since = self._now if stored.turns else None
            stored.clock = stored.clock._replace(white=seconds[0], black=seconds[1], since=since)
        stored.offer = None
        self._advance()

    def resign(self, color: bool) -> None:
        self.require_under_way()
        self._declare(Declaration("resignation", color))

    def seek_draw(self, color: bool, *, is_accepted: bool = False) -> None:
        """Claim a draw, accept the other side's offer, or else offer one to a person."""
        self.require_under_way()
        if self.game.can_claim_draw:
            self._declare(Declaration("claim", color))
        elif is_accepted or self.stored.offer == Offer("draw", not color):
            self._declare(Declaration("agreement", color))
        elif self.stored.seat(not color).level is None:
            self._offer("draw", color)

    def seek_rematch(self, color: bool) -> None:
        """Online there is one rematch, which the other side must want too."""
        stored = self.stored
        if stored.is_online:
            if not self.game.result:
                raise VeldheerError(Message("this game is not over yet"))
            if stored.rematch:
                return
            if not stored.seat(not color).keys:
                raise VeldheerError(Message("your opponent has left this game"))
            if stored.offer != Offer("rematch", not color):
                self._offer("rematch", color)
                return
        stored.offer, stored.rematch, self.has_new_rematch = None, new_game_id(), True
        self.newcomers = stored.visitor_hashes
        self._touch()

    def _offer(self, kind: OfferKind, color: bool) -> None:
        if self.stored.offer == Offer(kind, color, is_declined=True):
            raise VeldheerError(Message("your opponent has just declined that"))
        if self.stored.offer != Offer(kind, color):
            self.stored.offer = Offer(kind, color)
            self._touch()

    def decline(self, color: bool) -> None:
        """Decline the other side's offer, or withdraw your own."""
        offer = self.stored.offer
        if offer and not offer.is_declined:
            is_kept = self.stored.is_online and offer.color != color
            self.stored.offer = offer._replace(is_declined=True) if is_kept else None
            self._touch()

    def require_under_way(self) -> None:
        if self.game.result:
            raise IllegalMoveError(Message("the game is over"))
        if self.stored.open_seat is not None:
            raise IllegalMoveError(Message("the game starts when your friend has accepted"))

    def _require_version(self, version: int) -> None:
        if version != self.stored.version and self.is_final:
            raise StaleError(Message("the game is over"))
        if version != self.stored.version:
            raise StaleError(
                Message(
                    "the game has moved on: its version is {now}, not {given}",
                    now=self.stored.version,
                    given=version,
                )
            )

    def _declare(self, declaration: Declaration) -> None:
        self.game.declaration = self.stored.declaration = declaration
        self._advance()

    def _advance(self) -> None:
        stored = self.stored
        stored.version += 1
        stored.ending = self.game.ending
        stored.is_open = stored.ending is None
        if not stored.is_open:
            self.has_just_ended = True
            stored.clock = stored.clock and stored.clock.stopped(self.board.turn, self._now)
            stored.offer = None
        self._touch()

    def _touch(self) -> None:
        stored, self.is_changed = self.stored, True
        # Online, a turn that was made in time may still be on its way.
        lag = math.inf if stored.is_online else 0.0
        stored.deadline = stored.clock.deadline(self.board.turn, lag) if stored.clock else None
        is_in_play = stored.is_online and stored.is_open and stored.open_seat is None
        stored.position = position_key(self.board) if is_in_play else None
