"""Which puzzles are the same, also in a mirror or with the colours swapped."""

from collections.abc import Hashable
from functools import lru_cache

from veldheer.board.board import position_of
from veldheer.board.games import Rules, loaded_game
from veldheer.core.setup import setup_of
from veldheer.rules.flips import Flip, flip_of
from veldheer.tactics.puzzle import Puzzle


def position_keys(puzzle: Puzzle) -> set[Hashable]:
    """One for each position that the solver sees. Puzzles that share a key are duplicates.

    Only the pieces and the side to move count, and the rules need not be symmetrical: a puzzle
    that looks like another is not worth having either.
    """
    keys: set[Hashable] = set()
    for played in range(0, len(puzzle.moves), 2):
        setup = setup_of(position_of(puzzle.board(played)))
        views = [(setup.color, bytes(setup.cells))]
        for flip in _flips(puzzle.rules):
            cells = bytes(flip.states[setup.cells[image]] for image in flip.cells)
            views.append((setup.color ^ flip.flips_ranks, cells))
        keys.add(min(views))
    if puzzle.turn_count > 1:
        keys.add(_route(puzzle))
    return keys


def _route(puzzle: Puzzle) -> Hashable:
    """The cells of the solver's moves. An opening trap comes back with the same ones."""
    names = puzzle.rules.cells
    ends = (cell for move in puzzle.moves[::2] for cell in (move.from_cell, move.to_cell))
    cells = tuple(names.index(cell) for cell in ends if cell)
    return min([cells, *(tuple(flip.cells[c] for c in cells) for flip in _flips(puzzle.rules))])


@lru_cache(maxsize=32)
def _flips(rules: Rules) -> list[Flip]:
    ways = [(True, False), (False, True), (True, True)]
    flips = (flip_of(loaded_game(rules).definition, files=f, ranks=r) for f, r in ways)
    return [flip for flip in flips if flip]
