"""Hands a text to the reader of its format."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from veldheer.records.recognition import Format, recognise
from veldheer.records.stream import Reader

if TYPE_CHECKING:
    from veldheer.records.shogi.stream import ShogiReader


def reader_for(
    chunks: Iterable[str], file: str, language: str | None, *, only_check: bool = False
) -> "Reader | ShogiReader":
    form, chunks = recognise(chunks, str)
    if form == Format.PGN:
        return Reader(chunks, file, language, only_check=only_check)
    from veldheer.records.shogi.stream import ShogiReader

    return ShogiReader(chunks, file, form, only_check=only_check)
