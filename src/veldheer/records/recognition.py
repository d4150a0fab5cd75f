"""Tells a record's format from how it opens."""

import re
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from itertools import islice
from typing import AnyStr

from veldheer.records.unpacking import peek

_OPENING_SIZE = 16_384
_MOST_LINES = 300


class Format(Enum):
    PGN = "pgn"
    KIF = "kif"
    CSA = "csa"
    # One FEN, EPD or SFEN on each line.
    POSITIONS = "positions"


# How a line starts that only one format can have. Compiled on first use, as most PGN needs none.
_SIGNATURE = (
    r"(?P<pgn>\[\s*\w+\s*[^\w\s\]]|\{|[0-9]+\.+\s*[A-Za-z])"
    r"|(?P<csa>'CSA\b|V[23](?:\.[0-9])?(?:,|\s*$)|N\+|\$(?:EVENT|START_TIME):"
    r"|PI(?:[0-9]{2}[A-Z]{2})*(?:,|\s*$)|P1\s*(?:\*|[+-][A-Z]{2})|(?:P[+-]|[+-]\d\d)\d\d[A-Z]{2})"
    r"|(?P<kif>#KI[F2]\b|手数-+指手|\|(?:\s*v?[^ -~]){9}"
    r"|(?:開始日時|対局日|棋戦|手合割|[先後上下]手(?:の持ち?駒)?)\s*[:\uff1a]"
    r"|(?:\d+\.?\s*|[▲△☗☖])\d[一二三四五六七八九\d][歩香桂銀金角飛玉王])"
)
# Three ranks and a side to move, or more ranks than a date has parts.
_POSITION = r'"?(?:sfen )?[\w()+~]++(?:/[\w()+~]*+){2}(?:\S*+\s++[wb]\b|/[\w()+~]*+/)'


def recognise(
    chunks: Iterable[AnyStr], as_text: Callable[[AnyStr], str]
) -> tuple[Format, Iterator[AnyStr]]:
    """The format, and all the chunks again."""
    start, chunks = peek(chunks, _OPENING_SIZE)
    return _format_of(start, as_text) if start else Format.PGN, chunks


def _format_of(start: AnyStr, as_text: Callable[[AnyStr], str]) -> Format:
    if as_text(start[:9]).lstrip("\ufeff\r\n").startswith("[Event"):
        return Format.PGN
    text = as_text(start).replace("\ufeff", "")
    lines = list(islice(filter(None, map(str.strip, text.splitlines())), _MOST_LINES))
    for line in lines:
        if match := re.match(_SIGNATURE, line):
            return Format(match.lastgroup)
    return Format.POSITIONS if any(re.match(_POSITION, line) for line in lines) else Format.PGN
