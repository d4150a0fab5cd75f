"""Reads a book of openings: recorded games, or one EPD, FEN or SFEN to a line."""

import os
import re
from collections.abc import Iterator

from veldheer.board.board import Board, board_with_warnings
from veldheer.board.games import Rules
from veldheer.errors import InvalidFenError, RecordError, RecordWarning
from veldheer.i18n import Message
from veldheer.lab.openings import Opening
from veldheer.records.decoding import open_record, text_chunks
from veldheer.records.dispatch import reader_for
from veldheer.records.fault import UnreadableInput

_POSITION_LINE = re.compile(r'\s*"?(sfen )?[\w()+]+(/[\w()+]+)+(\[\S*\])?\s+[wb]\s')
_TAG_LINE = re.compile(r'^\s*\[\w+\s+"', re.MULTILINE)
_REMARK_LINE = re.compile(r"\s*($|[#;%]|//)")


def read_book(
    path: str | os.PathLike[str], rules: Rules, most_turns: int | None = None
) -> tuple[Opening, ...]:
    """Each position once, and none in which the game is over. Longer games are cut."""
    file = os.fspath(path)
    try:
        with open_record(path) as stream:
            text = "".join(text_chunks(stream)).replace("\ufeff", "")
    except UnreadableInput as error:
        raise RecordError(error.cause, file, None, None) from None
    lines = text.split("\n")
    is_list = any(map(_POSITION_LINE.match, lines)) and not _TAG_LINE.search(text)
    boards = _positions(lines, file, rules) if is_list else _games(text, file, rules, most_turns)
    book: dict[int, Opening] = {}
    for board in boards:
        if not board.is_game_over(claim_draw=True):
            book.setdefault(board.position_hash(), Opening.of(board))
    if not book:
        raise RecordError(Message("it holds no opening to play on from"), file, None, None)
    return tuple(book.values())


def _games(text: str, file: str, rules: Rules, most_turns: int | None) -> Iterator[Board]:
    reader = reader_for(iter([text]), file, None)
    for entry in reader.entries():
        if isinstance(entry, RecordError):
            raise entry
        if isinstance(entry, RecordWarning):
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


def _positions(lines: list[str], file: str, rules: Rules) -> Iterator[Board]:
    for number, line in enumerate(lines, start=1):
        if _REMARK_LINE.match(line):
            continue
        try:
            board, dropped = board_with_warnings(_fen(line), rules)
        except InvalidFenError as error:
            raise RecordError(error.message, file, None, number) from None
        if dropped:
            raise RecordError(dropped[0], file, None, number)
        yield board


def _fen(line: str) -> str:
    """EPD has operations where FEN has its counters, and may give those as `hmvc` and `fmvn`."""
    fields = line.partition(";")[0].strip().strip('"').removeprefix("sfen ").split()
    # Only an SFEN ends with a number as its fourth field.
    if len(fields) == 4 and fields[3].isdigit():
        return " ".join(fields)
    if fields[4:] and not fields[4][0].isalpha():
        return " ".join(fields[:6])
    counters = {"hmvc": "0", "fmvn": "1"} | dict(re.findall(r"\b(hmvc|fmvn)\s+(\d+)", line))
    return " ".join([*fields[:4], *counters.values()] if len(fields) >= 4 else fields)
