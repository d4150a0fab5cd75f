"""Reads a book of openings: recorded games, or one EPD, FEN or SFEN to a line."""

import os
from collections.abc import Iterator

from veldheer.board.board import Board
from veldheer.board.games import Rules
from veldheer.errors import RecordError, RecordWarning
from veldheer.i18n import Message
from veldheer.lab.match.openings import Opening
from veldheer.records.decoding import FileText
from veldheer.records.dispatch import FormatReader, reader_for
from veldheer.records.options import ReadOptions
from veldheer.records.positions import PositionReader
from veldheer.records.unpacking import open_record


def read_book(
    path: str | os.PathLike[str], rules: Rules, most_turns: int | None = None
) -> tuple[Opening, ...]:
    """Each position once, and none in which the game is over. Longer games are cut.

    Names and comments are not used, so an assumed encoding is worth no notice.
    """
    file, book = os.fspath(path), dict[int, Opening]()
    with open_record(path) as stream:
        reader = reader_for(FileText(stream), file, ReadOptions(designs=(rules,)))
        for board in _ends(reader, rules, most_turns):
            if not board.is_game_over(claim_draw=True):
                book.setdefault(board.position_hash(), Opening.of(board))
    if not book:
        raise RecordError(Message("it holds no opening to play on from"), file, None, None)
    return tuple(book.values())


def _ends(reader: FormatReader, rules: Rules, most_turns: int | None) -> Iterator[Board]:
    for entry in reader.entries():
        if isinstance(entry, RecordError):
            raise entry
        if isinstance(entry, RecordWarning):
            # A position that has lost a castling right is not the one that was meant.
            if isinstance(reader, PositionReader):
                raise reader.refusal(entry.cause)
            continue
        if entry.rules != rules:
            raise reader.refusal(
                Message(
                    "this is a game of {found}, but the match is of {game}; see --game",
                    found=entry.rules.id,
                    game=rules.id,
                )
            )
        board = entry.board()
        for move in entry.mainline_moves()[:most_turns]:
            if not move:
                raise reader.refusal(Message("an opening cannot skip a turn"))
            board.push(move)
        yield board
