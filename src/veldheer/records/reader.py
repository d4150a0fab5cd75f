"""Reads games one at a time, however long the file."""

import os
import warnings
from collections.abc import Iterable, Iterator
from typing import IO, Any

from veldheer.board.games import Rules
from veldheer.errors import RecordError, RecordWarning, VeldheerError
from veldheer.i18n import Message
from veldheer.records.decoding import FileText, plain_chunks
from veldheer.records.dispatch import reader_for, with_notice
from veldheer.records.game import Game
from veldheer.records.limits import CHUNK_SIZE
from veldheer.records.open_files import Entry, file_name, further_entries
from veldheer.records.options import ReadOptions, checked_options
from veldheer.records.unpacking import open_record


def read_games(
    path: str | os.PathLike[str] | IO[Any],
    language: str | None = None,
    *,
    errors: list[RecordError] | None = None,
    encoding: str | None = None,
    games: Iterable[str | Rules] = (),
) -> Iterator[Game]:
    """The games in a PGN, KIF, CSA, EPD or FEN file, by path or already open. It may be compressed.

    `language` is that of the piece letters, "en", "nl" or "de"; None detects it game by game.
    The first faulty game raises RecordError, unless `errors` is a list to collect them in.
    `games` are designs that a Variant tag may name, or that a record without one may be of.
    An open file goes on after the last game that any call took from it.
    """
    options = checked_options(language, encoding, games)
    if isinstance(path, str | os.PathLike):
        return _games(_file_entries(path, options), errors)
    if encoding is not None and isinstance(path.read(0), str):
        raise VeldheerError(Message('to name an encoding, open the file with "rb"'))
    return _games(further_entries(path, options), errors)


def read_game(
    file: IO[Any],
    language: str | None = None,
    *,
    errors: list[RecordError] | None = None,
    encoding: str | None = None,
    games: Iterable[str | Rules] = (),
) -> Game | None:
    """The next game in an open file, or None at its end. After a RecordError it goes on."""
    if not hasattr(file, "read"):
        raise TypeError(f"expected an open file, not {type(file).__name__}; see read_games")
    return next(read_games(file, language, errors=errors, encoding=encoding, games=games), None)


def parse_games(
    text: str,
    language: str | None = None,
    *,
    errors: list[RecordError] | None = None,
    games: Iterable[str | Rules] = (),
) -> Iterator[Game]:
    """As `read_games`, for text."""
    options = checked_options(language, None, games)
    if not isinstance(text, str):
        raise TypeError(f"expected text, not {type(text).__name__}")
    chunks = (text[start : start + CHUNK_SIZE] for start in range(0, len(text), CHUNK_SIZE))
    return _games(reader_for(plain_chunks(chunks), "<text>", options).entries(), errors)


def _games(entries: Iterator[Entry], errors: list[RecordError] | None) -> Iterator[Game]:
    for entry in entries:
        if isinstance(entry, Game):
            yield entry
        elif isinstance(entry, RecordWarning):
            # Without a registry, which would remember every warning of a long file.
            warnings.warn_explicit(entry, RecordWarning, "veldheer", 0)
        elif errors is None:
            raise entry
        else:
            errors.append(entry)


def _file_entries(path: str | os.PathLike[str], options: ReadOptions) -> Iterator[Entry]:
    with open_record(path) as stream:
        text, file = FileText(stream, options.encoding), file_name(stream)
        yield from with_notice(reader_for(text, file, options), text, file)
