"""A stored game brought to life: its turns, offers, takebacks and clock. It does no I/O."""

from veldheer.board.board import Board
from veldheer.board.games import Rules
from veldheer.board.move import Move
from veldheer.errors import IllegalMoveError, VeldheerError
from veldheer.i18n import Message
from veldheer.play.game import Declaration, Game
from veldheer.play.seats import SeatError
from veldheer.play.stored import StoredGame, Turn


class StaleError(VeldheerError):
    """The game has moved on since the version that the request names."""


class LiveGame:
    """All that it does happens at the moment `now`, and changes `stored`."""

    def __init__(self, stored: StoredGame, rules: Rules, now: float) -> None:
        self.stored, self._now = stored, now
        self.board = Board(stored.start_fen, game=rules)
        for turn in stored.turns:
            self.board.push_uci(turn.text)
        self.game = Game(self.board, tournament=stored.tournament)
        self.game.declaration = stored.declaration
        self.is_changed = False
        if self.seconds_left(self.board.turn) == 0 and not self.game.result:
            self._declare(Declaration("time", self.board.turn))

    def seconds_left(self, color: bool) -> float | None:
        clock = self.stored.clock
        return clock.left(color, self.board.turn, self._now) if clock else None

    @property
    def is_clock_running(self) -> bool:
        return bool(self.stored.clock and self.stored.clock.since is not None)

    @property
    def computer_level(self) -> int | None:
        """If it is the computer's turn."""
        return None if self.game.result else self.stored.seat(self.board.turn).level

    def play(self, color: bool, version: int, text: str) -> None:
        """The same turn sent again changes nothing."""
        stored, move = self.stored, Move(text) if version == self.stored.version else None
        if move is None and self._was_played(color, version, text):
            return
        self._require(version)
        if color != self.board.turn:
            raise SeatError(Message("it is not your turn"))
        assert move is not None
        self.board.push(move)
        before = stored.clock and (stored.clock.white, stored.clock.black)
        stored.turns.append(Turn(self.board.peek().uci(), version, before))
        stored.clock = stored.clock and stored.clock.pressed(color, self._now)
        # An offer stands until the other side answers it or plays on.
        stored.draw_offer = color if stored.draw_offer == color else None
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
        """Against the computer, back to your own turn. It may undo an ending on the board."""
        stored = self.stored
        self._require_version(version)
        if stored.declaration:
            raise IllegalMoveError(Message("the game is over"))
        has_computer = stored.seat(not color).level is not None
        count = 2 if has_computer and self.board.turn == color else 1
        if len(stored.turns) < count:
            raise VeldheerError(Message("there is nothing to take back"))
        seconds = stored.turns[-count].seconds_before
        for _ in range(count):
            stored.turns.pop()
            self.board.pop()
        if stored.clock and seconds:
            since = self._now if stored.turns else None
            stored.clock = stored.clock._replace(white=seconds[0], black=seconds[1], since=since)
        stored.draw_offer = None
        self._advance()

    def resign(self, color: bool) -> None:
        self.require_unfinished()
        self._declare(Declaration("resignation", color))

    def seek_draw(self, color: bool, *, is_accepted: bool = False) -> None:
        """Claim a draw, accept the other side's offer, or else offer one to a person."""
        self.require_unfinished()
        if self.game.can_claim_draw:
            self._declare(Declaration("claim", color))
        elif is_accepted or self.stored.draw_offer == (not color):
            self._declare(Declaration("agreement", color))
        elif self.stored.seat(not color).level is None:
            self.stored.draw_offer, self.is_changed = color, True

    def decline_draw(self, color: bool) -> None:
        if self.stored.draw_offer == (not color):
            self.stored.draw_offer, self.is_changed = None, True

    def require_unfinished(self) -> None:
        if self.game.result:
            raise IllegalMoveError(Message("the game is over"))

    def _require(self, version: int) -> None:
        self._require_version(version)
        self.require_unfinished()

    def _require_version(self, version: int) -> None:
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
        stored.version, stored.updated, self.is_changed = stored.version + 1, self._now, True
        if self.game.result:
            stored.clock = stored.clock and stored.clock.stopped(self.board.turn, self._now)
            stored.draw_offer = None
