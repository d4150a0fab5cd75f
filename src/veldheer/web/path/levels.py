"""The stars for beating the computer, which are read from a visitor's stored games."""

from collections.abc import Iterator
from typing import NamedTuple

from veldheer.board.games import Rules
from veldheer.guide.path import LEVEL_STEPS
from veldheer.play.listing import ListedGame
from veldheer.play.storage.progress.keys import progress_key
from veldheer.web.context import RequestContext

_STEP_OF_LEVEL = {level: key for key, level in LEVEL_STEPS.items()}


class LevelGame(NamedTuple):
    id: str
    step: str
    is_open: bool
    # 0 unless it is won.
    stars: int


def level_games(context: RequestContext, rules: Rules) -> Iterator[LevelGame]:
    """Those against a level of the path, from the game's own start. The last played comes first."""
    counts = {rules: True}
    for game in context.service.games_of(context.visitor):
        if not isinstance(game, ListedGame) or game.start.odds or game.start.is_set_up:
            continue
        stored = game.stored
        color = stored.white.level is None
        step = _STEP_OF_LEVEL.get(stored.seat(not color).level or 0)
        if step and game.rules not in counts:
            counts[game.rules] = progress_key(game.rules) == progress_key(rules)
        if step and counts[game.rules]:
            is_won = game.result is not None and game.result.winner == color
            # A takeback raises the version, but not the number of turns.
            extra = stored.version - stored.turn_count - (stored.declaration is not None)
            yield LevelGame(stored.id, step, stored.is_open, (2 if extra else 3) * is_won)
