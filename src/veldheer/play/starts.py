"""The position that a new game starts from."""

from collections.abc import Sequence

from veldheer.board.board import Board, board_with_warnings, position_of
from veldheer.board.games import Rules, loaded_game
from veldheer.core.setup import setup_of
from veldheer.errors import VeldheerError
from veldheer.i18n import Message, quoted


def start_board(rules: Rules, fen: str | None, number: int | None, odds: Sequence[str]) -> Board:
    """`odds` are the cells of the pieces that are given up."""
    if fen is None:
        fen = rules.random_start_fen() if number is None else rules.start_fen(number)
    board, _ = board_with_warnings(fen, rules)
    if odds:
        game, setup = loaded_game(rules), setup_of(position_of(board))
        for name in odds:
            piece = board.piece_at(name)
            if piece is None:
                raise VeldheerError(Message("there is no piece on {cell}", cell=quoted(name)))
            if game.definition.kind_lettered[piece.letter].number == game.definition.ending.king:
                raise VeldheerError(Message("the king cannot be given as odds"))
            setup.cells[game.definition.geometry.cell_named[name]] = 0
        # A castling right goes with its rook, and needs no warning here.
        fen = game.fen.write(setup._replace(en_passant=None), board.fullmove_number)
        board, _ = board_with_warnings(fen, rules)
    return board
