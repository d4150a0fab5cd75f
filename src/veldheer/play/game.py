"""A game between two players: the board, and the endings that the players bring about."""

from typing import Literal, NamedTuple

from veldheer.board.board import Board
from veldheer.board.giving_up import winner_against
from veldheer.i18n import Phrase
from veldheer.play.endings import Ending, Result, ending_sentence, result_of, side_name
from veldheer.records.wording import move_number


class Declaration(NamedTuple):
    """An ending that is not on the board, and the side that brought it about."""

    kind: Literal["resignation", "agreement", "claim", "time", "abort", "expiry", "length"]
    color: bool


class Game:
    """In a tournament, the third repetition and the fiftieth move end it only on a claim."""

    def __init__(self, board: Board, *, tournament: bool = False) -> None:
        self.board = board
        self.tournament = tournament
        self.declaration: Declaration | None = None
        # What the declaration came to. That may take a search, so it is worked out once.
        self.declared_ending: Ending | None = None

    def side_name(self, color: bool) -> Phrase:
        return side_name(self.board.rules, color)

    @property
    def is_over(self) -> bool:
        """Unlike `ending`, this never takes a search."""
        return bool(self.declaration) or self.board.is_game_over(claim_draw=not self.tournament)

    @property
    def ending(self) -> Ending | None:
        if self.declaration is None:
            return self._ending_on_board(claim_draw=not self.tournament)
        self.declared_ending = self.declared_ending or self._judged(self.declaration)
        return self.declared_ending

    def _ending_on_board(self, *, claim_draw: bool) -> Ending | None:
        outcome = self.board.outcome(claim_draw=claim_draw)
        return Ending(outcome.winner, outcome.termination.name) if outcome else None

    def _judged(self, declaration: Declaration) -> Ending | None:
        kind, color = declaration
        if kind == "claim":
            return self._ending_on_board(claim_draw=True)
        if kind in ("agreement", "expiry", "length"):
            return Ending(None, kind)
        if kind == "abort":
            return Ending(None, kind, color)
        return Ending(winner_against(self.board, color), kind, color)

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
        return not self.is_over and self.board.is_game_over(claim_draw=True)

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
