"""Tells a record's format from how it opens."""

import re
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from itertools import chain, islice
from typing import AnyStr

_OPENING_SIZE = 16_384
_MOST_LINES = 300


class Format(Enum):
    PGN = "pgn"
    KIF = "kif"
    CSA = "csa"


# How a line starts that only one format can have. Compiled on first use, as most PGN needs none.
_SIGNATURE = (
    r"(?P<pgn>\[\s*\w+\s*[^\w\s\]]|\{|[0-9]+\.+\s*[A-Za-z])"
    r"|(?P<csa>'CSA\b|V[23](?:\.[0-9])?(?:,|\s*$)|N\+|\$(?:EVENT|START_TIME):"
    r"|PI(?:[0-9]{2}[A-Z]{2})*(?:,|\s*$)|P1\s*(?:\*|[+-][A-Z]{2})|(?:P[+-]|[+-]\d\d)\d\d[A-Z]{2})"
    r"|(?P<kif>#KI[F2]\b|手数-+指手|\|(?:\s*v?[^ -~]){9}"
    r"|(?:開始日時|対局日|棋戦|手合割|[先後上下]手(?:の持ち?駒)?)\s*[:\uff1a]"
    r"|(?:\d+\.?\s*|[▲△☗☖])\d[一二三四五六七八九\d][歩香桂銀金角飛玉王])"
)


def recognise(
    chunks: Iterable[AnyStr], as_text: Callable[[AnyStr], str]
) -> tuple[Format, Iterator[AnyStr]]:
    """The format, and all the chunks again. What reading them raises is kept for its turn."""
    rest, opening, size = iter(chunks), list[AnyStr](), 0
    try:
        while size < _OPENING_SIZE and (chunk := next(rest, None)) is not None:
            opening.append(chunk)
            size += len(chunk)
    except Exception as error:
        rest = _raising(error)
    start = opening[0][:0].join(opening)[:_OPENING_SIZE] if opening else None
    return _format_of(start, as_text) if start else Format.PGN, chain(opening, rest)


def _raising(error: Exception) -> Iterator[AnyStr]:
    yield from ()
    raise error


def _format_of(start: AnyStr, as_text: Callable[[AnyStr], str]) -> Format:
    if as_text(start[:16]).lstrip("\ufeff\r\n").startswith("[Event"):
        return Format.PGN
    text = as_text(start).replace("\ufeff", "").rstrip("\0")
    # UTF-16, which is recognised again when it has been decoded.
    if "\0" in text:
        return Format.PGN
    lines = (line.strip() for line in text.splitlines())
    for line in islice(filter(None, lines), _MOST_LINES):
        if match := re.match(_SIGNATURE, line):
            return Format(match.lastgroup)
    return Format.PGN
