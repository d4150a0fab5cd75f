"""What a side has off the board, counted by kind."""

from collections import Counter

from veldheer.board.board import Board
from veldheer.rules.definition import Definition
from veldheer.rules.pieces import Kind


def counted_reserve(board: Board, definition: Definition, color: bool) -> list[tuple[Kind, int]]:
    """In the order of the definition."""
    counts = Counter(board.reserve(color))
    return [(kind, counts[kind.letter]) for kind in definition.kinds if kind.letter in counts]
