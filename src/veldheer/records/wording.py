"""How a record's refused words are put."""

from veldheer.board.alphabets import DASHES, foreign_letter
from veldheer.board.board import Board
from veldheer.errors import AmbiguousMoveError, IllegalMoveError, MoveError
from veldheer.i18n import Message, Phrase, quoted
from veldheer.records.pgn.dialect import is_foreign_move


def move_number(board: Board) -> str:
    """As written before the next move: `12.` or `12...`."""
    return f"{board.fullmove_number}{'.' if board.turn else '...'}"


def refused_move(board: Board, word: str, error: MoveError) -> Phrase:
    return refusal(f"{move_number(board)} {quoted(word)[1:-1]}", error)


def refusal(move: str, error: MoveError) -> Phrase:
    values = {"move": move, "reason": error.cause}
    if isinstance(error, IllegalMoveError):
        return Message("{move} is illegal: {reason}", **values)
    if isinstance(error, AmbiguousMoveError):
        return Message("{move} is ambiguous: {reason}", **values)
    return Message("{move} cannot be read: {reason}", **values)


def unknown_word(board: Board, word: str) -> Phrase:
    if word == "}":
        return Message("this closing brace ends no comment")
    if is_foreign_move(word) and (letter := foreign_letter(word)):
        reason = letter
    elif word in DASHES:
        reason = Message("write a null move as --")
    elif len(word) == 1 and word.isupper():
        reason = Message("write a piece's letter and its cell without a space")
    else:
        reason = Message("it is not a move, a sign or a result; put remarks between braces")
    return refused_move(board, word, MoveError(reason))
