"""Diamond chess: a turn is a move, any release, an optional placing and an optional rotation."""

from functools import partial

from .common import COMPASS, Piece, name, read_fen

START = (
    "x(4)l(4)d(4)r(0)l(4)x(4)/1s(4)t(0)t(0)s(4)1/6/6/"
    "1S(0)T(0)T(0)S(0)1/X(0)L(0)R(0)D(0)L(0)X(0)[] w - - 0 1"
)

# The arrow, and its corners at facing 0 in eighths clockwise from north.
ARROWS = {
    "S": ("short", [0]),
    "L": ("long", [0]),
    "X": ("crossbar", [0]),
    "D": ("double", [0, 2, 6]),
    "R": ("long", [0, 4]),
    "T": ("short", [0, 2, 4, 6]),
}
ONE_ARROW = {"S", "L"}
# After this many eighths a piece looks the same again.
PERIOD = {"S": 8, "L": 8, "X": 8, "D": 8, "R": 4, "T": 2}


def blocked(piece):
    return piece.facing % 2 == 1


def crossbar_reach(position, ray, blocked_screen):
    walls = [cell for cell in ray if cell in position.board and blocked(position.board[cell])]
    if blocked_screen == "stop" and walls:
        ray = ray[: ray.index(walls[0])]
    elif blocked_screen == "pass":
        ray = [cell for cell in ray if cell not in walls]
    return position.hop(ray)


def moves(position, blocked_screen):
    """Each move's origin and target, and the cells that it passes, nearest first."""
    for origin in position.cells_of(position.side):
        piece = position.board[origin]
        if blocked(piece):
            continue
        arrow, corners = ARROWS[piece.kind]
        for corner in corners:
            ray = position.ray(origin, COMPASS[(corner + piece.facing) % 8])
            reach = {
                "short": ray[:1],
                "double": ray[:2],
                "long": position.slide(ray),
                "crossbar": crossbar_reach(position, ray, blocked_screen),
            }
            for target in reach[arrow]:
                victim = position.board.get(target)
                if victim is None or (victim.side != piece.side and not blocked(victim)):
                    yield origin, target, ray[: ray.index(target)]


def releases(position, passed):
    """Each way to free the blocked enemy pieces jumped: the steps, and the position after them."""
    if not passed:
        yield [], position
        return
    cell = passed[0]
    for steps, after in releases(position, passed[1:]):
        if position.holds(cell, not position.side) and blocked(position.board[cell]):
            for facing in new_facings(position.board[cell], [-1, 1]):
                yield [f"{name(cell)}={facing}", *steps], rotate(after, cell, facing)
        else:
            yield steps, after


def placings(position, promotes):
    yield [], position
    if not promotes:
        return
    cells = [(file, rank) for file in range(position.width) for rank in range(position.height)]
    for kind in sorted(set(position.captured_of(position.side))):
        taken = position.take_from_captured(kind, position.side)
        for cell in cells:
            if cell not in position.board:
                for facing in range(0, PERIOD[kind], 1 if kind in ONE_ARROW else 2):
                    piece = Piece(kind, position.side, facing)
                    yield [f"{kind}@{name(cell)}={facing}"], taken.put(cell, piece)


def rotations(position, arrival):
    """Each cell and new facing; `arrival` is where a piece just reached the last rank, if any."""
    for cell in position.cells_of(position.side):
        piece = position.board[cell]
        angles = [-2, 2]
        if piece.kind in ONE_ARROW:
            angles += [-1, 1]
        if cell == arrival:
            angles += [4]
        for facing in new_facings(piece, angles):
            yield cell, facing


def new_facings(piece, angles):
    facings = {(piece.facing + angle) % PERIOD[piece.kind] for angle in angles}
    return sorted(facings - {piece.facing})


def rotate(position, cell, facing):
    return position.put(cell, position.board[cell]._replace(facing=facing))


def fen_after_rotation(position, cell, facing):
    return rotate(position, cell, facing).fen_after_turn()


def turns(fen, *, blocked_screen="screen"):
    position = read_fen(fen)
    found = {}
    for origin, target, passed in moves(position, blocked_screen):
        arrives = origin[1] != target[1] == position.last_rank(position.side)
        promotes = arrives and position.board[origin].kind in ONE_ARROW
        for release_steps, released in releases(position.move(origin, target), passed):
            for place_steps, placed in placings(released, promotes):
                text = ",".join([name(origin) + name(target), *release_steps, *place_steps])
                found[text] = placed.fen_after_turn
                for cell, facing in rotations(placed, target if arrives else None):
                    play = partial(fen_after_rotation, placed, cell, facing)
                    found[f"{text},{name(cell)}={facing}"] = play
    return found


def ending(fen, *, blocked_screen="screen"):
    position = read_fen(fen)
    return None if any(moves(position, blocked_screen)) else ("NO_MOVES", not position.side)
