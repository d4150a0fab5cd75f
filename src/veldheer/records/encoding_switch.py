"""Refuses a file that is UTF-16 only in part, of which the other part would be lost as noise."""

import codecs
import re
from collections.abc import Iterable, Iterator
from typing import AnyStr

from veldheer.i18n import Message
from veldheer.records.fault import UnreadableInput

# A byte order mark, or ASCII with zeros in between.
_UTF16 = rb"\xff\xfe[^\0]\0|\xfe\xff\0|\0?(?:[ -~]\0){4}"
# What records are full of, with no zeros in between: line ends, a tag, a move in PGN, KIF or CSA.
_NOT_UTF16 = rb'[\r\n]\n|\[[A-Za-z]{3,20} "|1\. ?\w{2,3} \w\w|\(\d\d\)|\n[+-]\d{4}[A-Z]'
_REVERSED_BYTE_ORDER_MARK = "\ufffe"


def until_utf16(chunks: Iterable[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        # Looking for a zero is far quicker than the pattern.
        yield from _until(_UTF16, [chunk]) if b"\0" in chunk else [chunk]


def until_not_utf16(chunks: Iterable[bytes], encoding: str) -> Iterator[str]:
    texts = codecs.iterdecode(_until(_NOT_UTF16, chunks), encoding, "replace")
    return _until(_REVERSED_BYTE_ORDER_MARK, texts)


def _until(pattern: AnyStr, chunks: Iterable[AnyStr]) -> Iterator[AnyStr]:
    for chunk in chunks:
        if switch := re.search(pattern, chunk):
            yield chunk[: switch.start()]
            raise UnreadableInput(
                Message(
                    "here the file switches between UTF-16 and another encoding; read the files "
                    "that it was joined from, or save each as UTF-8 and join them again"
                )
            )
        yield chunk
