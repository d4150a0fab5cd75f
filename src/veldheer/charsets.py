"""Turns bytes into text. chardet chooses the encoding, from the few that a kind of file may have.

Each further code page would cost more than it gives: with them, chardet misreads ½-½ and Muñoz.
"""

import re
from itertools import filterfalse
from typing import NamedTuple

from veldheer.errors import VeldheerError
from veldheer.i18n import Message, Phrase, quoted

_UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be")
_MOST_JUDGED, _LONGEST_JUDGED = 1000, 8


class Charsets(NamedTuple):
    # Those that are allowed beside Unicode, the most usual first.
    legacy: tuple[str, ...]
    # A pattern for the places where one file may have been joined to another.
    seam: bytes


_BYTE_ORDER_MARK = rb"(?=\xef\xbb\xbf)"
_EMPTY_LINE_OR_FIRST_MOVE = rb"(?<=\n)(?=\r?\n|1\.)"
_FIRST_TAG = rb'(?<=[^]\s])(?=\s*+\[\w+ ")'
# CSA's names and remarks stay together, because one name alone is too short to judge.
_SHOGI_LINE = rb"(?<=[\n\x1a])(?![N$'])"

WESTERN = Charsets(
    ("cp1252",), b"|".join((_BYTE_ORDER_MARK, _EMPTY_LINE_OR_FIRST_MOVE, _FIRST_TAG))
)
JAPANESE = Charsets(("cp932", "euc-jp"), b"|".join((_BYTE_ORDER_MARK, _SHOGI_LINE)))


class Decoded(NamedTuple):
    text: str
    # The first line that rests on the guess of Windows-1252, for the user to judge.
    assumed: str | None = None


def checked_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        cause = Message(
            "the encoding {name} is not known; some usual ones are utf-8, cp1250, cp1251 and cp932",
            name=quoted(name),
        )
        raise VeldheerError(cause) from None
    return name


def assumption_notice(line: str) -> Phrase:
    return Message(
        "it is not all UTF-8, so Windows-1252 is assumed, as in {sample}; "
        "if that is wrong, name the encoding with --encoding or encoding=",
        sample=quoted(line),
    )


def encoding_of(data: bytes, charsets: Charsets) -> str:
    # UTF-16 without a byte order mark is ASCII with zeros in between.
    if data.isascii() and b"\0" not in data:
        return "utf-8"
    import chardet

    found = chardet.detect(
        data,
        max_bytes=len(data),
        include_encodings=_UNICODE + charsets.legacy,
        no_match_encoding=None,
        compat_names=False,
    )
    # chardet names none for damaged text or binary data, about which the readers can say more.
    return found["encoding"] or charsets.legacy[0]


def decode_whole(data: bytes, encoding: str | None = None) -> Decoded:
    """A small Western file, in one encoding. Raises UnicodeError."""
    found = encoding or encoding_of(data, WESTERN)
    text = data.decode(found)
    return Decoded(text, None if encoding else _assumed_line(text, found))


class LineDecoder:
    """For one file, in blocks of whole lines. It is not UTF-16, but may be joined from several."""

    def __init__(self, charsets: Charsets) -> None:
        self._charsets = charsets
        # For each encoding, the runs of bytes above ASCII that were found to be in it.
        self._judged: dict[str, set[bytes]] = {}

    def decode(self, data: bytes) -> Decoded:
        if data.isascii():
            return Decoded(data.decode())
        evidence = _evidence(data)
        if _is_mixed(evidence):
            return _decode_joined(re.split(self._charsets.seam, data), self._charsets)
        encoding = self._encoding_of(evidence)
        text = data.decode(encoding, "replace")
        return Decoded(text, _assumed_line(text, encoding))

    def _encoding_of(self, evidence: bytes) -> str:
        """A long file repeats the same few accented letters, which need no second call."""
        runs = set(re.findall(b"[\x80-\xff]+", evidence))
        for encoding, judged in self._judged.items():
            if runs <= judged:
                return encoding
        encoding = encoding_of(evidence, self._charsets)
        if len(judged := self._judged.setdefault(encoding, set())) < _MOST_JUDGED:
            judged.update(run for run in runs if len(run) <= _LONGEST_JUDGED)
        return encoding


def _decode_joined(pieces: list[bytes], charsets: Charsets) -> Decoded:
    """A call of chardet takes as long as checking twenty games, so like pieces share one."""
    evidence = _evidence(b"\n".join(piece for piece in pieces if _is_well_formed(piece)))
    other_evidence = _evidence(b"\n".join(piece for piece in pieces if not _is_well_formed(piece)))
    encoding, other = encoding_of(evidence, charsets), encoding_of(other_evidence, charsets)
    text = "".join(
        piece.decode(encoding if _is_well_formed(piece) else other, "replace") for piece in pieces
    )
    return Decoded(text, _assumed_line(other_evidence.decode(other, "replace"), other))


def _evidence(data: bytes) -> bytes:
    """Each line that is not ASCII, once. Without its end, chardet would take the last for cut."""
    lines = dict.fromkeys(filterfalse(bytes.isascii, data.replace(b"\0", b"").splitlines()))
    return b"\n".join([*lines, b""])


def _is_mixed(data: bytes) -> bool:
    return not _is_well_formed(data) and not data.decode(errors="ignore").isascii()


def _is_well_formed(data: bytes) -> bool:
    """By the rules of UTF-8. This only sorts the pieces; chardet judges both sorts."""
    return data.decode(errors="ignore").encode() == data


def _assumed_line(text: str, encoding: str) -> str | None:
    if encoding != "cp1252":
        return None
    found = re.search("[^\0-\x7f]", text)
    if found is None:
        return None
    before = text[max(found.start() - 15, 0) : found.start()]
    return (re.split("[\r\n]", before)[-1] + text[found.start() :][:25].splitlines()[0]).strip()
