"""Which pieces each side has lost, and who is ahead by how many points."""

from collections import Counter
from functools import lru_cache
from math import gcd

from veldheer.board.board import Board
from veldheer.board.games import Rules, loaded_game
from veldheer.rules.values import derive_values

_PAWN = 100


def lost_letters(board: Board) -> dict[bool, list[str]]:
    """By side, the pieces that the game began with and that are gone. Promoting loses none."""
    kinds = loaded_game(board.rules).definition.kinds
    first, now = _forces(board.root()), _forces(board)
    lost = {}
    for color in (True, False):
        gone, new = first[color] - now[color], now[color] - first[color]
        for kind in kinds:
            for letter in (kinds[number].letter for number in kind.promotions):
                promoted = min(gone[kind.letter], new[letter])
                gone[kind.letter] -= promoted
                new[letter] -= promoted
        lost[color] = [kind.letter for kind in kinds for _ in range(gone[kind.letter])]
    return lost


def material_balance(board: Board) -> int:
    """White's lead in points. The game's own start counts as level, even with unequal armies."""
    return _difference(board) - _difference_at_start(board.rules)


def _forces(board: Board) -> dict[bool, Counter[str]]:
    """The pieces in play: on the board, in a hand, or waiting to be placed."""
    has_hands = loaded_game(board.rules).definition.has_hands
    forces = {color: Counter(board.reserve(color) if has_hands else ()) for color in (True, False)}
    for piece in board.piece_map().values():
        forces[piece.color][piece.letter] += 1
    for color, force in forces.items():
        if waiting := board.waiting_piece(color):
            force[waiting] += 1
    return forces


def _difference(board: Board) -> int:
    points, forces = _points(board.rules), _forces(board)
    return sum(worth * (forces[True][kind] - forces[False][kind]) for kind, worth in points.items())


@lru_cache(maxsize=64)
def _difference_at_start(rules: Rules) -> int:
    return _difference(Board(game=rules))


@lru_cache(maxsize=64)
def _points(rules: Rules) -> dict[str, int]:
    """Small whole numbers, as players count: 1, 3, 3, 5 and 9 in chess."""
    definition = loaded_game(rules).definition
    values = derive_values(definition).kinds
    unit = min([_PAWN, *filter(None, values)])
    # A half is rounded down, or a queen would be 10.
    points = [(2 * value + unit - 1) // (2 * unit) for value in values]
    common = gcd(*points) or 1
    return {kind.letter: points[kind.number] // common for kind in definition.kinds}
