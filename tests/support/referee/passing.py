"""Chess without castling, whose pawns move and capture in any given directions. Slow and plain."""

from typing import NamedTuple

STRAIGHT = [(0, 1), (1, 0), (0, -1), (-1, 0)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
KNIGHT = [(x, y) for x in (-2, -1, 1, 2) for y in (-2, -1, 1, 2) if abs(x) != abs(y)]
WAYS = {
    "K": STRAIGHT + DIAGONAL,
    "Q": STRAIGHT + DIAGONAL,
    "R": STRAIGHT,
    "B": DIAGONAL,
    "N": KNIGHT,
}


def name(cell):
    return f"{'abcdefgh'[cell[0]]}{cell[1] + 1}"


def on_board(x, y):
    return 0 <= x < 8 and 0 <= y < 8


class Position(NamedTuple):
    # Letters by (file, rank).
    pieces: dict
    is_white: bool
    # How far to its right a pawn's step forward goes: when it moves, and when it captures.
    pawn_moves: tuple
    pawn_captures: tuple
    # After a double step: the cell passed, and the pawn's.
    passing: tuple = (None, None)

    def turns(self):
        """The position after each legal move."""
        return {move: after for move, after in self._tries() if not after.can_take_king()}

    def can_take_king(self):
        king = "k" if self.is_white else "K"
        return any(king not in after.pieces.values() for _, after in self._tries())

    def perft(self, depth):
        return sum(after.perft(depth - 1) for after in self.turns().values()) if depth else 1

    def _is_enemy(self, cell):
        return cell in self.pieces and self.pieces[cell].isupper() != self.is_white

    def _tries(self):
        for origin, piece in self.pieces.items():
            if piece.isupper() == self.is_white:
                yield from self._pawn(origin) if piece in "Pp" else self._officer(origin)

    def _officer(self, origin):
        kind = self.pieces[origin].upper()
        for dx, dy in WAYS[kind]:
            for distance in range(1, 2 if kind in "KN" else 8):
                target = (origin[0] + distance * dx, origin[1] + distance * dy)
                if on_board(*target) and (target not in self.pieces or self._is_enemy(target)):
                    yield from self._moved(origin, target)
                if target in self.pieces:
                    break

    def _pawn(self, origin):
        (x, y), up = origin, 1 if self.is_white else -1
        for dx in self.pawn_moves:
            one, two = (x + dx * up, y + up), (x + 2 * dx * up, y + 2 * up)
            if on_board(*one) and one not in self.pieces:
                yield from self._moved(origin, one)
                if y == (1 if self.is_white else 6) and on_board(*two) and two not in self.pieces:
                    yield from self._moved(origin, two, passing=(one, two))
        for dx in self.pawn_captures:
            if self._is_enemy(target := (x + dx * up, y + up)):
                yield from self._moved(origin, target)
            elif target == self.passing[0]:
                yield from self._moved(origin, target, victim=self.passing[1])

    def _moved(self, origin, target, passing=(None, None), victim=None):
        piece = self.pieces[origin]
        others = {cell: p for cell, p in self.pieces.items() if cell not in (origin, victim)}
        for choice in "qrbn" if piece in "Pp" and target[1] in (0, 7) else [""]:
            placed = (choice.upper() if self.is_white else choice) or piece
            after = self._replace(
                pieces=others | {target: placed}, is_white=not self.is_white, passing=passing
            )
            yield name(origin) + name(target) + choice, after
