"""Reads games one at a time, however long the file."""

import os
import warnings
from collections.abc import Iterator
from typing import IO, Any

from veldheer.errors import RecordError, RecordWarning, checked_language
from veldheer.records.decoding import open_record, plain_chunks, text_chunks
from veldheer.records.dispatch import reader_for
from veldheer.records.game import Game
from veldheer.records.limits import CHUNK_SIZE
from veldheer.rules.pieces import NOTATION_LANGUAGES


def read_games(
    path: str | os.PathLike[str] | IO[Any],
    language: str | None = None,
    *,
    errors: list[RecordError] | None = None,
) -> Iterator[Game]:
    """The games in a PGN, KIF or CSA file, by its path or already open. It may be compressed.

    `language` is that of the piece letters, "en", "nl" or "de"; None detects it game by game.
    The first faulty game raises RecordError, unless `errors` is a list to collect them in.
    """
    _check(language)
    return _games(_file_entries(path, language), errors)


def parse_games(
    text: str, language: str | None = None, *, errors: list[RecordError] | None = None
) -> Iterator[Game]:
    """As `read_games`, for text."""
    _check(language)
    if not isinstance(text, str):
        raise TypeError(f"expected text, not {type(text).__name__}")
    chunks = (text[start : start + CHUNK_SIZE] for start in range(0, len(text), CHUNK_SIZE))
    return _games(reader_for(plain_chunks(chunks), "<text>", language).entries(), errors)


def _check(language: str | None) -> None:
    if language is not None:
        checked_language(language, NOTATION_LANGUAGES)


def _games(
    entries: Iterator[Game | RecordError | RecordWarning], errors: list[RecordError] | None
) -> Iterator[Game]:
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


def _file_entries(source: str | os.PathLike[str] | IO[Any], language: str | None) -> Iterator[Any]:
    if isinstance(source, str | os.PathLike):
        with open_record(source) as stream:
            yield from _file_entries(stream, language)
    else:
        name = getattr(source, "name", None)
        file = name if isinstance(name, str) else "<file>"
        yield from reader_for(text_chunks(source), file, language).entries()
