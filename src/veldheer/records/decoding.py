"""From a file as somebody saved it to pieces of text with plain line ends."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from typing import IO, Any

from veldheer.errors import RecordError
from veldheer.i18n import Message
from veldheer.records.fault import UnreadableInput
from veldheer.records.limits import CHUNK_SIZE, MAX_TEXT
from veldheer.records.recognition import Format, recognise

# Bytes kept back, so that no sign of another encoding is cut in two.
_OVERLAP = 64
_SAMPLE_SIZE = 512
# In bytes, of which a sign takes at most four.
_LONGEST_LINE = 5 * MAX_TEXT
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_DOCUMENTS = ("%PDF-", "{\\rtf", "PK\x03\x04", "ÐÏ\x11\u0871")

# Where a joined file goes on in UTF-16, with or without a byte order mark, and where it goes back.
_UTF16_START = re.compile(
    rb"(?P<le>\A\xff\xfe|\xff\xfe(?:.\x00|\Z)|(?:[\t-~]\x00){4})"
    rb"|\A\xfe\xff|\xfe\xff(?:\x00|\Z)|(?:\x00[\t-~]){4}",
    re.S,
)
_BYTES_START = re.compile(
    rb'(?:\xef\xbb\xbf)?[\r\n]{0,8}(?:\[[A-Za-z]{3,20} "|1\. ?\w{2,3} \w\w)'
    rb"|(?:(?<=\n\x00)|(?<=\x00\n))[^\x00]{0,40}?(?:\r\n[^\x00]|\n\n[^\x00]|1\. ?[a-hA-Z][a-h1-8])"
)
# A letter and punctuation in Windows-1252 that happen to be one rare sign in UTF-8: groß“, CAFÉ….
_FALSE_UTF8 = re.compile(
    rb"(?<=[A-Za-z])(?:[\xc8\xc9\xcb\xd6\xdc\xdf][\x85\x92-\x94\xab\xbb]|[\xe0\xe8-\xeb][\x85\xa0][\x93\x94\xab\xbb])"
)
_WINDOWS_1252 = "".join(bytes([n]).decode("cp1252", "ignore") or chr(n) for n in range(256))


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """What is not UTF-8 is taken byte by byte. Windows-1252 includes all of Latin-1's letters."""
    assert isinstance(error, UnicodeDecodeError)
    return _WINDOWS_1252[error.object[error.start]], error.start + 1


codecs.register_error("veldheer-windows-1252", _as_windows_1252)


def open_record(path: str | os.PathLike[str]) -> IO[bytes]:
    try:
        return open(path, "rb")  # noqa: PTH123 - pathlib is slow to import
    except (FileNotFoundError, ValueError):
        cause = Message("there is no such file")
    except OSError as error:
        cause = Message("the file cannot be read ({reason})", reason=error.strerror)
    raise RecordError(cause, os.fspath(path)[:300], None, None)


def text_chunks(stream: IO[Any]) -> Iterator[str]:
    """Raises UnreadableInput, after the text that could be read."""
    try:
        first = stream.read(_SAMPLE_SIZE)
        while len(first) < _SAMPLE_SIZE and (more := stream.read(_SAMPLE_SIZE - len(first))):
            first += more
        if isinstance(first, str):
            yield from plain_chunks(_chunks(first, stream))
            return
        form, chunks = recognise(_chunks(b"", _decompressed(first, stream)), _as_japanese)
        yield from plain_chunks((_decoded if form == Format.PGN else _decoded_japanese)(chunks))
    except UnicodeDecodeError:
        cause = Message('it is not in the encoding that it was opened with; open it with "rb"')
        raise UnreadableInput(cause) from None
    except _stream_errors() as error:
        reason = getattr(error, "strerror", None) or error
        cause = Message("the file is damaged or cut short ({reason})", reason=reason)
        raise UnreadableInput(cause) from None


def plain_chunks(chunks: Iterable[str]) -> Iterator[str]:
    """Refuses binary data at once, and turns every line end into a line feed."""
    sample, after_return = "", False
    for chunk in filter(None, chunks):
        if len(sample) < _SAMPLE_SIZE:
            sample = (sample + chunk[:_SAMPLE_SIZE])[:_SAMPLE_SIZE]
            text = sample.rstrip("\0") or sample
            if "\0" in text or len(_CONTROLS.findall(text)) > 8 or text.startswith(_DOCUMENTS):
                raise UnreadableInput(Message("this is not a text file, so it is not PGN"))
        whole = chunk[1:] if after_return and chunk[0] == "\n" else chunk
        after_return = chunk[-1] == "\r"
        if not whole.isascii():
            whole = whole.replace("\x85", "\n").replace("\u2028", "\n").replace("\u2029", "\n")
        yield io.StringIO(whole, newline=None).getvalue() if "\r" in whole else whole


def _chunks(first: Any, stream: IO[Any]) -> Iterator[Any]:
    yield first
    while chunk := _read_some(stream, CHUNK_SIZE):
        yield chunk


def _read_some(stream: IO[Any], most: int) -> Any:
    """read1 hands over what it has before it meets damage, or waits for a pipe, deaf to Ctrl-C."""
    try:
        return getattr(stream, "read1", stream.read)(most)
    except io.UnsupportedOperation:
        return stream.read(most)


class _Rejoined(io.RawIOBase):
    """A stream with its first bytes put back. A pipe cannot seek."""

    def __init__(self, first: bytes, rest: IO[bytes]) -> None:
        self._first, self._rest = first, rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._first[: len(buffer)] or _read_some(self._rest, len(buffer))
        self._first = self._first[len(data) :]
        buffer[: len(data)] = data
        return len(data)


def _zstd() -> Any:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    return zstd


def _decompressed(first: bytes, rest: IO[bytes]) -> Any:
    """By the first bytes, so that the file's name does not matter."""
    stream = io.BufferedReader(_Rejoined(first, rest))
    if first.startswith(b"\x1f\x8b"):
        import gzip

        return gzip.open(stream)
    if re.match(rb"BZh[1-9](1AY&SY|\x17rE8P)", first):
        import bz2

        return bz2.open(stream)
    if re.match(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18", first):
        return _zstd().open(stream)
    return stream


def _stream_errors() -> tuple[type[Exception], ...]:
    import zlib

    return OSError, EOFError, zlib.error, _zstd().ZstdError


def _as_japanese(data: bytes) -> str:
    """Line by line, since joined files may differ: UTF-8 if it can be, and otherwise Shift-JIS."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        lines = data.splitlines(keepends=True)
        return "".join(map(_as_japanese, lines)) if lines[1:] else data.decode("cp932", "replace")


def _decoded_japanese(chunks: Iterator[bytes]) -> Iterator[str]:
    """In whole lines, except for one that is too long to be read anyway."""
    rest = b""
    for chunk in chunks:
        end = max(chunk.rfind(b"\n"), chunk.rfind(b"\r")) + 1
        if end or len(rest) > _LONGEST_LINE:
            yield _as_japanese(rest + chunk[:end])
            rest = b""
        rest += chunk[end:]
    yield _as_japanese(rest)


def _decoded(chunks: Iterator[bytes]) -> Iterator[str]:
    encoding, data, is_last = "utf-8", b"", False
    decoder = _decoder(encoding)
    while not is_last:
        try:
            chunk = next(chunks, None)
        except Exception:
            yield decoder.decode(data)
            raise
        data, is_last = data + (chunk or b""), chunk is None
        usable = len(data) if is_last else max(len(data) - _OVERLAP, 0) & ~1
        while (change := _next_change(data, encoding)) and change[0] < usable:
            yield decoder.decode(data[: change[0]], final=True)
            data, usable, encoding = data[change[0] :], usable - change[0], change[1]
            decoder = _decoder(encoding)
        if not is_last:
            usable &= ~1
        yield decoder.decode(_mended(data[:usable], encoding), final=is_last)
        data = data[usable:]


def _mended(data: bytes, encoding: str) -> bytes:
    """Only among bytes that are not UTF-8 is a doubtful pair taken for Windows-1252 too."""
    if encoding != "utf-8" or data.isascii() or "\ufffd" not in data.decode(errors="replace")[1:-1]:
        return data
    return _FALSE_UTF8.sub(lambda match: match[0].decode("cp1252").encode(), data)


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    errors = "veldheer-windows-1252" if encoding == "utf-8" else "replace"
    return codecs.getincrementaldecoder(encoding)(errors)


def _next_change(data: bytes, encoding: str) -> tuple[int, str] | None:
    """Where another encoding takes over, and which. UTF-16 data starts at a whole character."""
    if encoding == "utf-8":
        may_change = b"\0" in data or data.endswith((b"\xff\xfe", b"\xfe\xff"))
        match = _UTF16_START.search(data) if may_change else None
        if match is None:
            return None
        # The last byte of the text before could pass for half a character.
        if data.startswith((b"\0[\0", b"\x001\0"), match.start() + 1) and match[0][0] == ord("\n"):
            return match.start() + 1, "utf-16-be"
        return match.start(), "utf-16-le" if match["le"] else "utf-16-be"
    other, other_mark = (
        ("utf-16-be", b"\xfe\xff") if encoding == "utf-16-le" else ("utf-16-le", b"\xff\xfe")
    )
    changes = [
        (match.start() + match.start() % 2, "utf-8") for match in _BYTES_START.finditer(data)
    ]
    changes += [(m.start(), other) for m in re.finditer(other_mark, data) if m.start() % 2 == 0]
    return min(changes, default=None)
