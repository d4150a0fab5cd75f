"""The rules whose use a playtest counts."""

from veldheer.board.board import Board, position_of
from veldheer.board.effects import named_effects
from veldheer.board.games import loaded_game
from veldheer.core.setup import setup_of
from veldheer.i18n import Phrase
from veldheer.rules.travel import travels


def rules_in(start: Board) -> dict[str, Phrase]:
    """Their titles by name, less those that the pieces of this start can never use."""
    definition = loaded_game(start.rules).definition
    sides = travels(definition, setup_of(position_of(start)))
    return {
        name: title
        for name, title, needs in named_effects(definition)
        if not needs or all(any(side.has(definition.kinds[k]) for k in needs) for side in sides)
    }
