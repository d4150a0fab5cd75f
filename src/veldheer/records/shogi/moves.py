"""From a move as a record writes it to the turn that it means."""

from typing import NamedTuple

from veldheer.board.board import Board
from veldheer.board.piece import WHITE, Piece
from veldheer.errors import AmbiguousMoveError, IllegalMoveError
from veldheer.i18n import Listing, Message
from veldheer.records.shogi.position import Square

# The sign of a move's step forward, for the words that say how a piece got there.
_ADVANCES = {"上": 1, "行": 1, "入": 1, "直": 1, "寄": 0, "引": -1}
HINTS = "".join(_ADVANCES) + "左右"


class WrittenMove(NamedTuple):
    text: str
    # The piece's letter. CSA names the piece as it arrives, and leaves `promotes` at None.
    letter: str
    target: Square
    # None for a drop, and in KI2, which has `hints` if several pieces can go there.
    origin: Square | None
    is_drop: bool
    promotes: bool | None = None
    hints: str = ""
    color: bool | None = None


def turn_text(board: Board, move: WrittenMove) -> str:
    """Raises MoveError. The turn that it gives may still be illegal."""
    if move.color not in (None, board.turn):
        raise IllegalMoveError(Message("it is the other side's move"))
    origin = None if move.is_drop else move.origin or _origin(board, move)
    if origin is None:
        if move.promotes or move.letter.startswith("+"):
            raise IllegalMoveError(Message("a piece is dropped with its unpromoted side up"))
        return f"{move.letter}@{move.target.cell}"
    piece, promotes = board.piece_at(origin.cell), move.promotes
    # The board itself explains an empty cell, or an opponent's piece.
    if piece and piece.color == board.turn and piece.letter != move.letter:
        if promotes is not None or move.letter != f"+{piece.letter}":
            raise IllegalMoveError(Message("another piece stands on {cell}", cell=origin.cell))
        promotes = True
    return f"{origin.cell}{move.target.cell}{'+' if promotes else ''}"


def _origin(board: Board, move: WrittenMove) -> Square | None:
    """None for a drop, which needs no sign if no such piece on the board can go there."""
    wanted, target = Piece(move.letter, board.turn), move.target.cell
    origins = [
        Square.from_cell(cell)
        for cell, piece in board.piece_map().items()
        if piece == wanted and (board.is_legal(cell + target) or board.is_legal(f"{cell}{target}+"))
    ]
    origins = _hinted(origins, move, 1 if board.turn == WHITE else -1)
    if len(origins) > 1:
        cells = Listing(origin.cell for origin in origins)
        raise AmbiguousMoveError(Message("the pieces on {cells} can each go there", cells=cells))
    if origins:
        return origins[0]
    if move.hints or move.letter not in board.reserve(board.turn):
        raise IllegalMoveError(Message("no such piece can go to {cell}", cell=target))
    return None


def _hinted(origins: list[Square], move: WrittenMove, view: int) -> list[Square]:
    """`view` turns the board round for gote. Left and right choose among what the rest leaves."""

    def advance(origin: Square) -> int:
        return max(-1, min(1, (origin.rank - move.target.rank) * view))

    for hint in _ADVANCES.keys() & set(move.hints):
        origins = [origin for origin in origins if advance(origin) == _ADVANCES[hint]]
    if "直" in move.hints:
        origins = [origin for origin in origins if origin.file == move.target.file]
    for hint, side in (("左", view), ("右", -view)):
        if hint in move.hints and origins:
            outermost = max(origin.file * side for origin in origins)
            origins = [origin for origin in origins if origin.file * side == outermost]
    return origins
