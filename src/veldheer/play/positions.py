"""What both the web app and the terminal ask of a position."""

from veldheer.board.board import Board
from veldheer.errors import VeldheerError


def sfen_of(board: Board) -> str | None:
    """None in mid-turn, and in a game that has no SFEN."""
    try:
        return board.sfen()
    except VeldheerError:
        return None
