"""A puzzle, and which turns solve it."""

import base64
import hashlib
from dataclasses import dataclass
from enum import StrEnum

from veldheer.board.board import Board
from veldheer.board.games import Rules
from veldheer.board.move import Move
from veldheer.errors import MoveError

EASIEST, HARDEST = 1, 10


class Goal(StrEnum):
    WIN = "win"
    MATERIAL = "material"
    DEFEND = "defend"


@dataclass(frozen=True)
class Puzzle:
    """The solver is to move in `fen`, and plays `moves[0]`, `moves[2]` and so on."""

    rules: Rules
    fen: str
    # Whole turns: the solution with its replies, ending on the solver's.
    moves: tuple[Move, ...]
    goal: Goal
    themes: tuple[str, ...] = ()
    difficulty: int = EASIEST
    # For each of `moves`, the other turns that are as good. It may be shorter than `moves`.
    alternatives: tuple[tuple[Move, ...], ...] = ()
    # The opponent's turn that led to the position, if that is known.
    last_turn: Move | None = None

    @property
    def id(self) -> str:
        """Eight letters and digits, which depend only on the position."""
        position = self.fen.rsplit(" ", 2)[0]
        return base64.b32encode(hashlib.sha256(position.encode()).digest()[:5]).decode().lower()

    @property
    def color(self) -> bool:
        """The solver's."""
        return self.fen.split()[1] == "w"

    @property
    def turn_count(self) -> int:
        """How many turns the solver plays."""
        return (len(self.moves) + 1) // 2

    @property
    def wins_in(self) -> int | None:
        """In a game such as antichess, the win may come with the reply to the last turn."""
        return self.turn_count if self.goal is Goal.WIN else None

    def board(self, played: int = 0) -> Board:
        """A new board, after so many of `moves`."""
        board = Board(self.fen, game=self.rules)
        for move in self.moves[:played]:
            board.push(move)
        return board

    def good_turns(self, played: int) -> tuple[Move, ...]:
        """The solution's turn after so many of `moves`, and then those that are as good."""
        others = self.alternatives[played] if played < len(self.alternatives) else ()
        return self.moves[played], *others

    def accepts(self, played: int, turn: Move | str) -> bool:
        """Whether this whole turn is right after so many of `moves`. An illegal one is not.

        Any turn that wins at once is right. After any other that is accepted, the solution goes on
        from `moves[played]`, since the replies were found for that one.
        """
        if played not in range(0, len(self.moves), 2):
            raise IndexError(f"the solver is not to move after {played} turns of the solution")
        board = self.board(played)
        try:
            move = board.push_uci(str(turn))
        except MoveError:
            return False
        outcome = board.outcome()
        return move in self.good_turns(played) or bool(outcome and outcome.winner == self.color)
