"""The whole turns that begin with a given step."""

from collections.abc import Callable, Iterator

from veldheer.board.board import Board
from veldheer.board.move import Move


def endings_of(
    board: Board, step: str, is_good: Callable[[Board], bool] = lambda board: True
) -> Iterator[Move]:
    """Only those that `is_good` passes after each step. It uses the board meanwhile."""
    board.push_step(step)
    try:
        if not is_good(board):
            return
        if board.pending_steps:
            for further in board.legal_steps:
                yield from endings_of(board, further, is_good)
        else:
            yield board.peek()
    finally:
        board.pop_step()
