"""A recorded game: its tags, and the root of its tree."""

from typing import Any, Self

from veldheer.board.board import Board
from veldheer.board.games import Rules
from veldheer.errors import RecordWarning
from veldheer.records.headers import Headers
from veldheer.records.node import GameNode
from veldheer.records.setup_tags import setup_tags
from veldheer.records.writer import write_pgn


class Game(GameNode):
    """An empty record of a game, from `fen` or else its usual start. `str()` gives its PGN."""

    headers: Headers
    # What was doubtful in the text that it was read from.
    warnings: list[RecordWarning]

    def __init__(self, fen: str | None = None, *, game: str | Rules = "chess") -> None:
        start = Board(fen, game=game)
        self._begin(start, setup_tags(start) | {"Result": "*"})

    def _begin(self, start: Board, tags: dict[str, str]) -> None:
        self._start = start
        self.headers = Headers(tags)
        self.warnings = []

    def _start_board(self) -> Board:
        return self._start.copy()

    @classmethod
    def from_board(cls, board: Board) -> Self:
        """The board's turns as the main line, and its result."""
        game = cls(board.root().fen(), game=board.rules)
        game.add_line(board.move_stack)
        game.headers["Result"] = board.result()
        return game

    @property
    def rules(self) -> Rules:
        return self._start.rules

    def __str__(self) -> str:
        return write_pgn(self, self.headers)

    def __repr__(self) -> str:
        white, black, result = (self.headers[name] for name in ("White", "Black", "Result"))
        return f"<Game {white!r} - {black!r}, {result}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # As text: a tree is too deep for pickle's recursion.
        return _from_pgn, (str(self), list(self.headers))


def begin_game(start: Board, tags: dict[str, str]) -> Game:
    """For the reader, which has checked the tags."""
    game = Game.__new__(Game)
    game._begin(start, tags)
    return game


def _from_pgn(text: str, names: list[str]) -> Game:
    from veldheer.records.stream import Reader

    *_, game = Reader([text], "<pickle>", "en").entries()
    assert isinstance(game, Game)
    game.headers = Headers({name: game.headers[name] for name in names})
    game.warnings = []
    return game
