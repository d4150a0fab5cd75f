"""The end conditions that count pieces, such as a captured king. They end a game at once."""

import cython
from cython.cimports.veldheer.core.shim import CellSet

from veldheer.core.cellset import lowest_cell, without_lowest
from veldheer.core.hot import hot
from veldheer.core.position import Position
from veldheer.core.tables import NOBODY, Condition


@hot(inline=True)
def winner_by(condition: cython.pointer[Condition], color: cython.int) -> cython.int:
    """If that side meets the condition."""
    return color ^ (condition.result < 0) if condition.result else NOBODY


@hot(inline=True)
def end_game(
    position: Position, condition: cython.pointer[Condition], color: cython.int
) -> cython.void:
    position.status.ending = condition.termination
    position.status.winner = winner_by(condition, color)


@hot
def test_piece_counts(position: Position, mover: cython.int, events: cython.uint) -> cython.void:
    """Ends the game if a side meets a condition that one of these events can bring about."""
    index: cython.int
    for index in range(position.tables.piece_count_conditions):
        condition: cython.pointer[Condition] = position.tables.conditions + index
        if condition.events & events and not position.status.ending:
            first: cython.int = mover ^ (condition.result < 0)
            if _has_piece_count(position, condition, first):
                end_game(position, condition, first)
            elif _has_piece_count(position, condition, first ^ 1):
                end_game(position, condition, first ^ 1)


@hot(inline=True)
def _has_piece_count(
    position: Position, condition: cython.pointer[Condition], color: cython.int
) -> cython.bint:
    count: cython.int = 0
    pieces: CellSet = position.army.sides[color] & condition.zone[color]
    while pieces:
        kind: cython.int = position.tables.states[position.army.at[lowest_cell(pieces)]].kind
        count += condition.kinds >> kind & 1
        if count > condition.at_most:
            return False
        pieces = without_lowest(pieces)
    return count >= condition.at_least
