"""Sizes of paper, and the room on a sheet. Lengths are in millimetres."""

import locale
import os
import re
from enum import StrEnum
from typing import NamedTuple

# Home printers cannot reach the outer 6 mm or so.
MARGIN = 10
# For the title and the assembly map, and for the ruler and the instructions.
HEAD, FOOT = 17, 15

# The browser's list is in static/js/print/download.js.
_LETTER_COUNTRIES = re.compile(
    "_(US|CA|MX|PH|CL|CO|VE|CR|GT|PA|PR|SV|NI|DO|BZ|United States|Canada)"
)


class Size(NamedTuple):
    width: float
    height: float

    @property
    def turned(self) -> "Size":
        return Size(self.height, self.width)

    @property
    def room(self) -> "Size":
        """What a sheet of this size leaves for the board or the pieces."""
        return Size(self.width - 2 * MARGIN, self.height - 2 * MARGIN - HEAD - FOOT)


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"

    @property
    def size(self) -> Size:
        return Size(210, 297) if self == Paper.A4 else Size(215.9, 279.4)


def usual_paper() -> Paper:
    """That of the user's country."""
    settings = (os.environ.get(variable) for variable in ("LC_ALL", "LC_PAPER", "LANG"))
    # Windows has no such variables, and spells the country out.
    setting = next(filter(None, settings), None) or locale.getlocale()[0] or ""
    return Paper.LETTER if _LETTER_COUNTRIES.search(setting) else Paper.A4
