"""A game between two players: the board, and the endings that the players bring about."""

from typing import Literal, NamedTuple

from veldheer.board.board import Board
from veldheer.i18n import Phrase
from veldheer.play.endings import Ending, Result, ending_sentence, result_of, side_name
from veldheer.records.wording import move_number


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
        return side_name(self.board.rules, color)

    @property
    def ending(self) -> Ending | None:
        if self.declaration is None or self.declaration.kind == "claim":
            outcome = self.board.outcome(claim_draw=bool(self.declaration) or not self.tournament)
            return Ending(outcome.winner, outcome.termination.name) if outcome else None
        kind, color = self.declaration
        if kind == "agreement":
            return Ending(None, kind)
        is_drawn = kind == "time" and self.board.has_insufficient_material(not color)
        return Ending(None if is_drawn else not color, kind, color)

    @property
    def result(self) -> Result | None:
        ending = self.ending
        return result_of(self.board.rules, ending) if ending else None

    def ending_sentence(self, result: Result) -> Phrase:
        return ending_sentence(self.board.rules, result)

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
