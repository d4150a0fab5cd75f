"""What both the web app and the terminal ask of a position."""

from veldheer.board.board import Board
from veldheer.board.step import Step
from veldheer.errors import VeldheerError


def winning_declaration(board: Board) -> Step | None:
    """A low level overlooks moves on purpose, but the computer must not overlook this one."""
    return next((step for step in board.legal_steps if step.action == "declare"), None)


def sfen_of(board: Board) -> str | None:
    """None in mid-turn, and in a game that has no SFEN."""
    try:
        return board.sfen()
    except VeldheerError:
        return None
