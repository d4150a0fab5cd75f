"""Rows of styled characters that can be written in any order."""

from rich.cells import cell_len
from rich.text import Text


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self._rows = [[(" ", "")] * width for _ in range(height)]

    def write(self, column: int, row: int, text: str, style: str = "") -> None:
        """A column for each sign, or else a question mark. The style adds to the one beneath."""
        for offset, sign in enumerate(text):
            self._put(column + offset, row, sign if cell_len(sign) == 1 else "?", style)

    def write_wide(self, column: int, row: int, sign: str, style: str) -> None:
        """One sign in two columns, which a kanji needs."""
        self._put(column, row, sign, style)
        self._put(column + 1, row, " " * (2 - cell_len(sign)), style)

    def _put(self, column: int, row: int, shown: str, style: str) -> None:
        beneath = self._rows[row][column][1]
        self._rows[row][column] = (shown, f"{beneath} {style}".strip())

    def sign_at(self, column: int, row: int) -> str:
        return self._rows[row][column][0]

    def lines(self) -> list[Text]:
        return [Text.assemble(*row) for row in self._rows]
