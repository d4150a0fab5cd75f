"""Counts material as a player would, by the pieces' plain values."""

from functools import lru_cache
from statistics import median_low

from veldheer.board.board import Board
from veldheer.board.games import Rules, loaded_game

# In chess, a rook for a bishop.
_CLEAR_GAIN = 170


def lead_of(board: Board, color: bool) -> int:
    """That side's material less the other's, with the pieces in hand."""
    values = piece_values(board.rules)
    pieces = [(piece.letter, piece.color) for piece in board.piece_map().values()]
    if loaded_game(board.rules).definition.has_hands:
        pieces += [(letter, side) for side in (True, False) for letter in board.reserve(side)]
    return sum(values[letter.upper()] * (1 if side == color else -1) for letter, side in pieces)


@lru_cache(maxsize=32)
def piece_values(rules: Rules) -> dict[str, int]:
    return {letter: rules.piece_value(letter) for letter in rules.piece_letters}


@lru_cache(maxsize=32)
def clear_gain(rules: Rules) -> int | None:
    """The least gain that is worth a puzzle. None in a game where material is not the point."""
    definition = loaded_game(rules).definition
    values = [value for value in piece_values(rules).values() if value]
    if not (values and definition.loses_pieces) or definition.loses_to_win:
        return None
    gain = min(_CLEAR_GAIN, median_low(values))
    # A piece that goes to the hand counts twice.
    mostly_to_hand = definition.has_hands and 2 * len(definition.kept_kinds) > len(values)
    return gain * 3 // 2 if mostly_to_hand else gain
