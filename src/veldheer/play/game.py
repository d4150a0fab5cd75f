"""A game between two players: the board, and the endings that the players bring about."""

from typing import Literal, NamedTuple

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


class Declaration(NamedTuple):
    """An ending that is not on the board, and the side that brought it about."""

    kind: Literal["resignation", "agreement", "claim", "time"]
    color: bool


class Game:
    """In a tournament, the third repetition and the fiftieth move end it only on a claim."""

    def __init__(self, board: Board, *, tournament: bool = False) -> None:
        self.board = board
        self.tournament = tournament
        self.declaration: Declaration | None = None

    def side_name(self, color: bool) -> Phrase:
        return loaded_game(self.board.rules).definition.sides[not color].name

    @property
    def result(self) -> Result | None:
        if self.declaration is None or self.declaration.kind == "claim":
            return self._on_the_board(claim_draw=bool(self.declaration) or not self.tournament)
        kind, color = self.declaration
        side = self.side_name(color)
        if kind == "agreement":
            return Result(None, Message("by agreement"))
        if kind == "resignation":
            return Result(not color, Message("{side} resigns", side=side))
        if self.board.has_insufficient_material(not color):
            reason = Message("{side} is out of time, but the opponent cannot mate", side=side)
            return Result(None, reason)
        return Result(not color, Message("{side} is out of time", side=side))

    def _on_the_board(self, *, claim_draw: bool) -> Result | None:
        outcome = self.board.outcome(claim_draw=claim_draw)
        return Result(outcome.winner, ENDINGS[outcome.termination]) if outcome else None

    def ending_sentence(self, result: Result) -> Phrase:
        if result.winner is None:
            return Message("Draw: {reason}.", reason=result.reason)
        side = self.side_name(result.winner)
        return Message("{side} wins: {reason}.", side=side, reason=result.reason)

    def resign(self, color: bool) -> None:
        self.declaration = Declaration("resignation", color)

    def agree_draw(self) -> None:
        self.declaration = Declaration("agreement", self.board.turn)

    @property
    def can_claim_draw(self) -> bool:
        return self.result is None and self.board.is_game_over(claim_draw=True)

    def claim_draw(self) -> bool:
        """Returns whether there was a draw to claim."""
        if self.can_claim_draw:
            self.declaration = Declaration("claim", self.board.turn)
        return self.declaration is not None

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
