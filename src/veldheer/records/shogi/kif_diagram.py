"""A position drawn in a KIF file (BOD), with the hands and the side to move."""

import re

from veldheer.board.piece import BLACK, WHITE, Piece
from veldheer.i18n import Message, quoted
from veldheer.records.shogi import kif_words as words
from veldheer.records.shogi.notes import Notes
from veldheer.records.shogi.position import FILES, HAND_PIECES, RANKS, Position, Square

_FRAME = re.compile(r"9 ?8 ?7 ?6 ?5 ?4 ?3 ?2 ?1|\+-+\+|盤面[回反]転")
_ROW = re.compile(rf"\|(.*)\| ?[1-9{words.NUMERALS}]?")
_SQUARE = re.compile(r"([vV^]?)(成?\S)")
_HAND = re.compile(rf"({words.SIDE})の持ち?駒 ?:(.*)")
_HELD = re.compile(rf"([^ ,、])(十?[{words.NUMERALS}]|十|[0-9]{{0,2}})")
# In a mating problem, the defender holds all the pieces that are left.
_THE_REST = re.compile("残り?(?:駒)? ?(?:全部|全て|すべて)")
_TURN = re.compile(rf"({words.SIDE})番")
_HISTORY = re.compile(rf"手数 ?= ?([0-9]{{1,6}}) ?(?:({words.MARK})({words.SQUARE})?)?.*")


def is_diagram_line(text: str) -> bool:
    patterns = (_FRAME, _HAND, _TURN, _HISTORY)
    return text.startswith("|") or any(pattern.fullmatch(text) for pattern in patterns)


class Diagram:
    def __init__(self, position: Position, notes: Notes) -> None:
        self._position, self._notes = position, notes
        self.rank_count = 0
        self.turn: bool | None = None
        self.last_target: Square | None = None
        self.holder_of_the_rest: bool | None = None

    def take(self, text: str) -> None:
        if text.startswith("|"):
            self._take_row(text)
        elif match := _HAND.fullmatch(text):
            self._take_hand(words.SIDES[match[1]], match[2].strip())
        elif match := _TURN.fullmatch(text):
            self.turn = words.SIDES[match[1]]
        elif match := _HISTORY.fullmatch(text):
            self._position.turns_played = int(match[1])
            self.last_target = words.read_square(match[3]) if match[3] else None
            if match[2] and self.turn is None:
                self.turn = not words.SIDE_MARKS[match[2]]

    def _take_row(self, text: str) -> None:
        row = _ROW.fullmatch(text)
        squares = _SQUARE.findall(row[1]) if row else []
        if len(squares) != len(FILES) or any(
            name not in words.PIECES and name != "・" for _, name in squares
        ):
            cause = Message("{text} is not a rank of nine cells", text=quoted(text))
            raise self._notes.fault(cause)
        self.rank_count += 1
        if self.rank_count not in RANKS:
            return
        for file, (mark, name) in zip(FILES, squares, strict=True):
            if name in words.PIECES:
                piece = Piece(words.PIECES[name], BLACK if mark.lower() == "v" else WHITE)
                self._position.pieces[Square(file, self.rank_count)] = piece

    def _take_hand(self, color: bool, text: str) -> None:
        if _THE_REST.fullmatch(text):
            self.holder_of_the_rest = color
            return
        for name, count in _HELD.findall(text) if text != "なし" else ():
            if words.PIECES.get(name) not in HAND_PIECES:
                cause = Message("{text} cannot be in a hand", text=quoted(name))
                raise self._notes.fault(cause)
            self._position.hands[color][words.PIECES[name]] += words.read_count(count)
