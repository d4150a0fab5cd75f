"""Counters chess: every piece moves as the figure printed on its square."""

from dataclasses import replace

from .common import (
    COMPASS,
    DIAGONAL,
    ORTHOGONAL,
    Piece,
    king_captured,
    name,
    read_diagram,
    read_fen,
)

START = "2cc2/ckcccc/1cccc1/6/6/1CCCC1/CKCCCC/2CC2[] w - - 0 1"
RETURN_USED = "X"

FIGURES = read_diagram("""
    N B K K B N
    D P E E P D
    Q M v v M Q
    T X R R X T
    T X R R X T
    Q M ^ ^ M Q
    D P E E P D
    N B K K B N
""")


def leaps(long, short):
    return [
        (across * file_sign, up * rank_sign)
        for across, up in [(long, short), (short, long)]
        for file_sign in (1, -1)
        for rank_sign in (1, -1)
    ]


SLIDERS = {"R": ORTHOGONAL, "B": DIAGONAL, "Q": COMPASS, "^": [(0, 1)], "v": [(0, -1)]}
# Directions, and how many steps at most; whatever stands in between does not matter.
JUMPERS = {
    "K": (COMPASS, 1),
    "N": (leaps(2, 1), 1),
    "M": (leaps(3, 1), 1),
    "E": (DIAGONAL, 2),
    "D": (ORTHOGONAL, 2),
}


def reach(position, origin):
    """The cells the figure gets to, before asking whether what stands there may be taken."""
    figure = FIGURES[origin]
    if figure in SLIDERS:
        for direction in SLIDERS[figure]:
            yield from position.slide(position.ray(origin, direction))
    elif figure in JUMPERS:
        directions, steps = JUMPERS[figure]
        for direction in directions:
            yield from position.ray(origin, direction)[:steps]
    elif figure == "X":
        for direction in ORTHOGONAL:
            yield from position.hop(position.ray(origin, direction))
    else:
        forward = 1 if position.board[origin].side else -1
        ahead = position.ray(origin, (0, forward))[: {"P": 2, "T": 1}[figure]]
        yield from (cell for cell in position.slide(ahead) if cell not in position.board)
        for sideways in (-1, 1):
            aslant = position.ray(origin, (sideways, forward))[:1]
            yield from (cell for cell in aslant if cell in position.board)


def moves(position, side, shelters):
    for origin in position.cells_of(side):
        for target in reach(position, origin):
            victim = position.board.get(target)
            sheltered = victim and FIGURES[target] == "T" and victim.kind in shelters
            if not position.holds(target, side) and not sheltered:
                yield origin, target


def play(position, origin, target, once):
    after = position.move(origin, target)
    if position.third_field == RETURN_USED:
        return after
    took_counter = position.board.get(target) == Piece("C", not position.side)
    if took_counter and all(len(after.captured_of(side)) >= 3 for side in (True, False)):
        for side in (True, False):
            for corner in after.empty_corners(side):
                after = after.take_from_captured("C", side).put(corner, Piece("C", side))
                after = replace(after, third_field=RETURN_USED) if once else after
    return after


def king_attacked(position, side, shelters):
    king = Piece("K", side)
    threats = moves(position, not side, shelters)
    return any(position.board.get(target) == king for _, target in threats)


def win(position, once, shelters):
    if captured := king_captured(position):
        return captured
    side = position.side
    if (
        king_attacked(position, side, shelters)
        and not king_attacked(position, not side, shelters)
        and all(
            king_attacked(play(position, *move, once), side, shelters)
            for move in moves(position, side, shelters)
        )
    ):
        return "CHECKMATE", not side
    return None


def turns(fen, *, once=False, shelters=("C",)):
    position = read_fen(fen)
    if win(position, once, shelters):
        return {}
    return {
        name(origin) + name(target): play(position, origin, target, once).fen_after_turn
        for origin, target in moves(position, position.side, shelters)
    }


def ending(fen, *, once=False, shelters=("C",)):
    if won := win(read_fen(fen), once, shelters):
        return won
    return None if turns(fen, once=once, shelters=shelters) else ("STALEMATE", None)
