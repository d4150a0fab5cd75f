"""What the formats share while one game is read."""

from abc import ABC, abstractmethod

from veldheer.board.board import Board
from veldheer.errors import InvalidFenError
from veldheer.i18n import Message, quoted
from veldheer.records.fault import RecordFault
from veldheer.records.game import Game
from veldheer.records.shogi.notes import Notes
from veldheer.records.shogi.position import GAME, RANKS, Position, Square
from veldheer.records.shogi.remarks import Remarks
from veldheer.records.shogi.tags import Tags
from veldheer.records.shogi.tree import Tree


class Draft(ABC):
    """Takes one game's lines, which are stripped and not empty. Raises RecordFault."""

    def __init__(self) -> None:
        self.notes = Notes()
        # False as long as there were only comments and stray text.
        self.is_game = False
        self._tags, self._remarks = Tags(self.notes), Remarks(self.notes)
        self._position, self._position_line = Position(), 0
        self._last_target: Square | None = None
        self._tree: Tree | None = None

    @abstractmethod
    def claims(self, line: str) -> bool:
        """False if the line starts the next game. Every line is offered, also after a fault."""

    @abstractmethod
    def take(self, line: str) -> None: ...

    @abstractmethod
    def _complete_position(self) -> None:
        """Nothing more will be said about it."""

    def leave_out_bare_headers(self) -> None:  # noqa: B027 - only KIF needs it
        """After another game, headers with nothing below them are no game of their own."""

    def finish(self) -> Game:
        return self._begun().finish()

    def _begun(self) -> Tree:
        if self._tree is None:
            self._complete_position()
            try:
                start = Board(self._position.sfen(), game=GAME)
            except InvalidFenError as error:
                raise RecordFault(self._position_line or self.notes.line, error.message) from None
            self._tree = Tree(
                start, self._tags.values, self._remarks, self.notes, self._last_target
            )
        return self._tree

    def _check_rank_count(self, count: int) -> None:
        """A board is drawn whole, or not at all."""
        if count not in (0, len(RANKS)):
            cause = Message(
                "the board has {height} ranks, not {count}", height=len(RANKS), count=count
            )
            raise RecordFault(self._position_line, cause)

    def _add_header(self, tag: str | None, value: str, line: str) -> None:
        """One without a tag is kept as a comment."""
        if not self._tags.add(tag, value):
            self._remarks.add(line)

    def _leave_out(self, line: str, number: int | None = None) -> None:
        cause = Message("text outside the games is left out: {text}", text=quoted(line))
        self.notes.warn(cause, number)
