"""A board to try turns on, for code that is handed a user's board."""

from veldheer.board.board import Board, position_of
from veldheer.errors import wrong_type


def plain_copy(board: Board) -> Board:
    """With its history. Refuses a position that cannot be played.

    A subclass's copy shares its attributes, so its own `push` and `pop` would change the original.
    """
    if not isinstance(board, Board):
        raise wrong_type(board, "a veldheer.Board")
    position_of(board)
    if type(board) is Board:
        return board.copy()
    plain = Board(Board.fen(board.root()), game=board.rules)
    for move in board.move_stack:
        plain.push(move)
    for step in board.pending_steps:
        plain.push_step(step)
    return plain
