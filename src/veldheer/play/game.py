"""A game between two players: the board, and the endings that the players bring about."""

from typing import NamedTuple

from veldheer.board.board import Board
from veldheer.board.games import loaded_game
from veldheer.board.outcome import ENDINGS, result_text
from veldheer.i18n import Message, Phrase
from veldheer.records.wording import move_number


class Result(NamedTuple):
    winner: bool | None
    reason: Phrase

    @property
    def score(self) -> str:
        return result_text(self.winner)


class Game:
    """In a tournament, the third repetition and the fiftieth move end it only on a claim."""

    def __init__(self, board: Board, *, tournament: bool = False) -> None:
        self.board = board
        self.tournament = tournament
        self._declared: Result | None = None

    def side_name(self, color: bool) -> Phrase:
        return loaded_game(self.board.rules).definition.sides[not color].name

    @property
    def result(self) -> Result | None:
        return self._declared or self._on_the_board(claim_draw=not self.tournament)

    def _on_the_board(self, *, claim_draw: bool) -> Result | None:
        outcome = self.board.outcome(claim_draw=claim_draw)
        return Result(outcome.winner, ENDINGS[outcome.termination]) if outcome else None

    def resign(self, color: bool) -> None:
        self._declared = Result(not color, Message("{side} resigns", side=self.side_name(color)))

    def agree_draw(self) -> None:
        self._declared = Result(None, Message("by agreement"))

    def claim_draw(self) -> bool:
        """Returns whether there was a draw to claim."""
        self._declared = self._on_the_board(claim_draw=True)
        return self._declared is not None

    def take_back_steps(self) -> bool:
        """Undo the turn that is under way. Returns whether there was one."""
        steps = self.board.pending_steps
        for _ in steps:
            self.board.pop_step()
        return bool(steps)

    def move_list(self, language: str) -> list[str]:
        """One entry for each move number: `1. e4 e5`."""
        board, entries = self.board.root(), list[str]()
        for move in self.board.move_stack:
            if board.turn or not entries:
                entries.append(move_number(board))
            entries[-1] += f" {board.san(move, language)}"
            board.push(move)
        return entries
