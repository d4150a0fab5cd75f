"""A first position, as these formats build it up."""

from collections import Counter
from typing import NamedTuple, Self

from veldheer.board.board import Board
from veldheer.board.fen.placement import write_ranks
from veldheer.board.piece import BLACK, WHITE, Piece

# The formats do not name their game.
GAME = "shogi"
FILES = range(9, 0, -1)
RANKS = range(1, 10)
# All that can be in a hand, and how many of each a set has.
HAND_PIECES = {"R": 2, "B": 2, "G": 4, "S": 4, "N": 4, "L": 4, "P": 18}


class Square(NamedTuple):
    """Counted from the top right, as sente sees the board."""

    file: int
    rank: int

    @classmethod
    def from_digits(cls, digits: str) -> Self:
        return cls(int(digits[0]), int(digits[1]))

    @classmethod
    def from_cell(cls, cell: str) -> Self:
        return cls(ord("j") - ord(cell[0]), 10 - int(cell[1]))

    @property
    def cell(self) -> str:
        return f"{chr(ord('j') - self.file)}{10 - self.rank}"


class Position:
    def __init__(self) -> None:
        self.pieces: dict[Square, Piece] = {}
        self.hands: dict[bool, Counter[str]] = {WHITE: Counter(), BLACK: Counter()}
        self.turn = WHITE
        self.turns_played = 0

    def fill(self) -> None:
        """With the pieces of an even game."""
        usual = Board(game=GAME).piece_map()
        self.pieces = {Square.from_cell(cell): piece for cell, piece in usual.items()}

    def unused(self) -> Counter[str]:
        on_board = Counter(piece.letter[-1] for piece in self.pieces.values())
        return Counter(HAND_PIECES) - on_board - self.hands[WHITE] - self.hands[BLACK]

    def sfen(self) -> str:
        hands = "".join(
            f"{count if count > 1 else ''}{Piece(letter, color)}"
            for color, hand in self.hands.items()
            for letter in HAND_PIECES
            if (count := hand[letter])
        )
        side = "b" if self.turn == WHITE else "w"
        ranks = [[str(self.pieces.get(Square(file, rank), "")) for file in FILES] for rank in RANKS]
        return f"{write_ranks(ranks[::-1])} {side} {hands or '-'} {self.turns_played + 1}"
