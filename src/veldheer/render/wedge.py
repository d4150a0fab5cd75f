"""A five-sided wooden piece that points at the opponent, with a sign or its moves in ink."""

from typing import NamedTuple

from veldheer.render import colours
from veldheer.render.kanji import STROKES, kanji
from veldheer.render.lettering import lettering
from veldheer.render.markup import moved, path, stroke
from veldheer.render.move_marks import MoveMarks

OUTLINE = "M0-46L31-36L41 45H-41L-31-36Z"
# The thickness of the wood, which shows at the blunt end.
_BASE = "M-40.4 40H40.4L41 45H-41Z"
_LINE_WIDTH = 2.4
# The middle of the face lies this far behind the cell's.
_MIDDLE = 3


class Wedge(NamedTuple):
    is_second_players: bool
    points_down: bool
    is_turned_over: bool

    @property
    def ink(self) -> str:
        return colours.RED_INK if self.is_turned_over else colours.BLACK_INK

    def with_sign(self, symbol: str, label: str) -> str:
        """The symbol if it is one of our kanji, and otherwise the label."""
        if symbol in STROKES:
            return self._bearing(moved(kanji(symbol, self.ink, 60, 64), (0, _MIDDLE)))
        return self._bearing("") + self._upright(label, 38, _MIDDLE)

    def with_moves(self, marks: MoveMarks, label: str) -> str:
        """`marks` are drawn for a wedge that points up."""
        letter = self._upright(label, 22, _MIDDLE + marks.setback)
        return self._bearing(moved(marks.picture, (0, _MIDDLE))) + letter

    def _bearing(self, face: str) -> str:
        wood = colours.WEDGE_WOODS[self.is_second_players]
        body = (
            path(OUTLINE, fill=wood)
            + path(_BASE, fill=colours.WEDGE_EDGE, fill_opacity=0.3)
            + stroke(OUTLINE, colours.WEDGE_EDGE, _LINE_WIDTH)
        )
        return moved(body + face, degrees=180 * self.points_down)

    def _upright(self, label: str, height: float, towards_base: float) -> str:
        """A letter is never upside down."""
        centre = (0, -towards_base if self.points_down else towards_base)
        if len(label) == 1:
            return lettering(label, self.ink, height, centre, weight=4)
        plus = lettering(label[0], self.ink, 11, (-8, 0), weight=4.6)
        letter = lettering(label[1:], self.ink, 18, (5.5, 0), weight=4.2)
        return moved(plus + letter, centre, height / 22)
