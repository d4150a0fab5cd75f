"""Who wins when a side resigns or runs out of time."""

from veldheer.board.board import Board
from veldheer.board.games import Rules, loaded_game
from veldheer.rules.primitives import DeadMaterial


def draws_if_unwinnable(rules: Rules) -> bool:
    """FIDE 5.1.2 and 6.9 hold in the games that have chess's draw by insufficient material."""
    conditions = loaded_game(rules).definition.end_conditions
    return any(isinstance(condition.test, DeadMaterial) for condition in conditions)


def winner_against(board: Board, color: bool) -> bool | None:
    """When that side resigns or its flag falls. None is a draw."""
    is_drawn = draws_if_unwinnable(board.rules) and not board.can_still_win(not color)
    return None if is_drawn else not color
