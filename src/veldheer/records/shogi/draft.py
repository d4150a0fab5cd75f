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
from veldheer.records.shogi.transcript import Transcript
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
        self._tree: Tree | Transcript | None = None
        self._is_transcribing = False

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
        tree = self._begun()
        assert isinstance(tree, Tree)
        return tree.finish()

    def transcribe(self, lines: list[str]) -> tuple[dict[str, str], list[str], str] | None:
        """In place of reading them: tags, first comments and moves. None if no move is reached."""
        self._is_transcribing = True
        for line in lines:
            try:
                self.take(line)
            except RecordFault:
                if not isinstance(self._tree, Transcript):
                    return None
                self._tree.add_unreadable(line)
        return self._tree.text() if isinstance(self._tree, Transcript) else None

    def _begun(self) -> Tree | Transcript:
        if self._tree is None:
            self._complete_position()
            try:
                start = Board(self._position.sfen(), game=GAME)
            except InvalidFenError as error:
                raise RecordFault(self._position_line or self.notes.line, error.message) from None
            tags, target = self._tags.values, self._last_target
            if self._is_transcribing:
                self._tree = Transcript(start, tags, self._remarks, target)
            else:
                self._tree = Tree(start, tags, self._remarks, self.notes, target)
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
