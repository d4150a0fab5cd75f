"""From a file, perhaps compressed, to pieces of what it holds."""

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, Any, AnyStr

from veldheer.errors import RecordError
from veldheer.i18n import Message
from veldheer.records.fault import UnreadableInput
from veldheer.records.limits import CHUNK_SIZE

# Enough to tell the compression, and the encoding.
OPENING_SIZE = 512


def open_record(path: str | os.PathLike[str]) -> IO[bytes]:
    try:
        return open(path, "rb")  # noqa: PTH123 - pathlib is slow to import
    except (FileNotFoundError, ValueError):
        cause = Message("there is no such file")
    except OSError as error:
        cause = Message("the file cannot be read ({reason})", reason=error.strerror)
    raise RecordError(cause, os.fspath(path)[:300], None, None)


def unpacked(stream: IO[Any]) -> tuple[Iterator[Any], bool]:
    """Pieces of bytes or text, as the stream gives, and whether they were compressed.

    Raises UnreadableInput, after the pieces that could be read.
    """
    first, pieces = peek(_pieces(stream), OPENING_SIZE)
    opener = _opener(first) if isinstance(first, bytes) else None
    if opener is None:
        return pieces, False
    return _pieces(opener(io.BufferedReader(_Rejoined(pieces)))), True


def peek(chunks: Iterable[AnyStr], size: int) -> tuple[AnyStr | None, Iterator[AnyStr]]:
    """The opening, and all the chunks again. What reading them raises is kept for its turn."""
    rest, opening, have = iter(chunks), list[AnyStr](), 0
    try:
        while have < size and (chunk := next(rest, None)) is not None:
            opening.append(chunk)
            have += len(chunk)
    except UnreadableInput as damage:
        rest = _raising(damage)
    return opening[0][:0].join(opening)[:size] if opening else None, chain(opening, rest)


def _raising(error: Exception) -> Iterator[AnyStr]:
    yield from ()
    raise error


def _pieces(stream: IO[Any]) -> Iterator[Any]:
    try:
        while chunk := read_some(stream, CHUNK_SIZE):
            yield chunk
    except UnicodeError:
        cause = Message('it is not in the encoding that it was opened with; open it with "rb"')
        raise UnreadableInput(cause) from None
    except _stream_errors() as error:
        reason = getattr(error, "strerror", None) or error
        cause = Message("the file is damaged or cut short ({reason})", reason=reason)
        raise UnreadableInput(cause) from None


def read_some(stream: IO[Any], most: int) -> Any:
    """read1 hands over what it has before it meets damage, or waits for a pipe, deaf to Ctrl-C."""
    try:
        return getattr(stream, "read1", stream.read)(most)
    except io.UnsupportedOperation:
        return stream.read(most)


class _Rejoined(io.RawIOBase):
    """Pieces as one stream again, for a decompressor."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces, self._held = pieces, b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        held = self._held or next(self._pieces, b"")
        data, self._held = held[: len(buffer)], held[len(buffer) :]
        buffer[: len(data)] = data
        return len(data)


def _zstd() -> Any:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    return zstd


def _opener(first: bytes) -> Any:
    """By the first bytes, so that the file's name does not matter."""
    if first.startswith(b"\x1f\x8b"):
        import gzip

        return gzip.open
    if re.match(rb"BZh[1-9](1AY&SY|\x17rE8P)", first):
        import bz2

        return bz2.open
    if re.match(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18", first):
        return _zstd().open
    return None


def _stream_errors() -> tuple[type[Exception], ...]:
    import zlib

    return OSError, EOFError, zlib.error, _zstd().ZstdError
