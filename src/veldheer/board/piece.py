"""A piece as the library shows it."""

from typing import NamedTuple

WHITE = True
BLACK = False


class Piece(NamedTuple):
    # The kind's letter, in upper case.
    letter: str
    color: bool
    # In eighths clockwise from north; None in games without rotation.
    facing: int | None = None

    def symbol(self) -> str:
        """As in a FEN: `N`, `p`, `s(4)`."""
        letter = self.letter if self.color == WHITE else self.letter.lower()
        return letter if self.facing is None else f"{letter}({self.facing})"

    def __str__(self) -> str:
        return self.symbol()
