"""The pieces beside the board: captured ones that can come back, and one that waits."""

from collections import Counter

from veldheer.board.board import Board
from veldheer.render import colours
from veldheer.render.layout import Layout
from veldheer.render.lettering import lettering
from veldheer.render.markup import Placed, element, path, rounded
from veldheer.render.pieces import PieceSet, piece_picture
from veldheer.rules.definition import Definition

_PIECE_SCALE = 0.62
# The room for a piece, and for the count or the hourglass beside it.
_PIECE_WIDTH, _NOTE_WIDTH, _PADDING = 66, 40, 6
_HOURGLASS = "M-10-16H10Q10-6 2 0Q10 6 10 16H-10Q-10 6-2 0Q-10-6-10-16Z"
_SAND = "M-5-7H5L0-1ZM0 6L8 15H-8Z"


def tray_pieces(
    board: Board, definition: Definition, layout: Layout, language: str, piece_set: PieceSet
) -> list[Placed]:
    """Each side's own pieces lie on its side: captured ones left, a waiting one right."""
    placed = []
    for color, tray in enumerate(layout.trays):
        counts = Counter(board.reserve(not color))
        waiting = board.waiting_piece(not color)
        entries = [(letter, _count(count)) for letter, count in counts.items()]
        entries += [(waiting, _hourglass())] if waiting else []
        widths = [_PIECE_WIDTH + (_NOTE_WIDTH if note else 0) for _, note in entries]
        room = tray.width - 2 * _PADDING
        squeeze = min(1, room / (sum(widths) or 1))
        left, middle = tray.left + _PADDING, tray.top + tray.height / 2
        for index, ((letter, note), width) in enumerate(zip(entries, widths, strict=True)):
            if index == len(counts):
                left = tray.left + _PADDING + room - width * squeeze
            state = definition.facing_forward(color, definition.kind_lettered[letter].number)
            picture = piece_picture(definition, state, layout.orientation, language, piece_set)
            centre = left + squeeze * _PIECE_WIDTH / 2
            placed.append(Placed(picture, (centre, middle), _PIECE_SCALE * squeeze))
            if note:
                beside = left + squeeze * (_PIECE_WIDTH + _NOTE_WIDTH / 2 - 1)
                placed.append(Placed(note, (beside, middle), squeeze))
            left += width * squeeze
    return placed


def _count(count: int) -> str:
    if count == 1:
        return ""
    label = f"x{count}"
    return rounded(lettering(label, colours.FRAME, 40 / len(label)))


def _hourglass() -> str:
    glass = path(_HOURGLASS, fill=colours.PAPER, stroke=colours.FRAME, stroke_width=3)
    return element("g", glass + path(_SAND, fill=colours.FRAME), stroke_linejoin="round")
