"""A game's evaluations as bars in the terminal: up where White is ahead, down where Black is."""

from collections.abc import Sequence
from typing import Final

from rich.cells import cell_len
from rich.text import Text

from veldheer.engine.review.judging import Mark, TurnReview

MARK_STYLES: Final = {Mark.INACCURACY: "blue", Mark.MISTAKE: "yellow", Mark.BLUNDER: "red"}
# On each side of the axis. A row has two halves.
_ROWS: Final = 4
_WIDEST_TURN: Final = 3
_LEAST_COLUMNS: Final = 10
_NUMBER_GAP: Final = 3


def graph(reviews: Sequence[TurnReview], top: str, bottom: str, width: int) -> Text:
    """`top` and `bottom` name the sides. The axis has a `?` at each marked turn."""
    margin = max(cell_len(top), cell_len(bottom)) + 1
    room = max(width - margin - 1, _LEAST_COLUMNS)
    columns = _columns(reviews, room)
    heights = [round((column.after.expectation - 0.5) * 4 * _ROWS) for column in columns]

    def row(label: str, signs: Text | str) -> Text:
        return Text.assemble(label, " " * (margin - cell_len(label)), signs)

    above = [
        row(top if level == _ROWS - 1 else "", _bars(heights, level, "▄"))
        for level in reversed(range(_ROWS))
    ]
    below = [
        row(bottom if level == _ROWS - 1 else "", _bars([-h for h in heights], level, "▀"))
        for level in range(_ROWS)
    ]
    return Text("\n").join([*above, row("", _axis(columns)), *below, row("", _numbers(columns))])


def _columns(reviews: Sequence[TurnReview], room: int) -> list[TurnReview]:
    """Where turns must share a column, it shows the last of those with the gravest mark."""
    if len(reviews) <= room:
        each = min(room // len(reviews), _WIDEST_TURN)
        return [review for review in reviews for _ in range(each)]
    gravity: list[Mark | None] = [None, *Mark]
    return [
        max(
            reviews[column * len(reviews) // room : (column + 1) * len(reviews) // room],
            key=lambda review: (gravity.index(review.mark), review.ply),
        )
        for column in range(room)
    ]


def _bars(heights: list[int], level: int, half: str) -> str:
    return "".join(f" {half}█"[max(0, min(height - 2 * level, 2))] for height in heights)


def _axis(columns: list[TurnReview]) -> Text:
    axis = Text()
    for index, review in enumerate(columns):
        if review.mark and (index == 0 or columns[index - 1] is not review):
            axis.append("?", f"bold {MARK_STYLES[review.mark]}")
        else:
            axis.append("─", "dim")
    return axis


def _numbers(columns: list[TurnReview]) -> str:
    """The first move number, and then each new five that there is room for."""
    text, previous = "", 0
    for index, review in enumerate(columns):
        number = review.ply // 2 + 1
        is_due = number // 5 > previous // 5 and len(text) + _NUMBER_GAP <= index
        if (index == 0 or is_due) and index + len(str(number)) <= len(columns) + 1:
            text = text.ljust(index) + str(number)
        previous = number
    return text
