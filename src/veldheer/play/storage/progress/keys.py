"""The name under which a game's puzzles, and a visitor's progress in it, are stored."""

from veldheer.board.games import Rules, loaded_game
from veldheer.engine.binding import binding_of
from veldheer.play.catalogue import current_id
from veldheer.rules.digest import short_hash


def progress_key(rules: Rules) -> str:
    """A design keeps it through each edit that leaves its positions and their meaning alone."""
    if builtin := current_id(rules):
        return builtin
    binding = binding_of(rules)
    letters = [kind.letter for kind in loaded_game(rules).definition.kinds]
    return f"rules:{short_hash([binding.rules, sorted(zip(binding.order, letters, strict=True))])}"
