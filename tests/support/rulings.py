"""The built-in games with other rulings than ours."""

import tomllib
from functools import cache
from importlib.resources import files

from support.generated_games import rules_from_text, toml_text

_SECTIONS = {
    "once": ("reserve", "return"),
    "when_both_have": ("reserve", "return"),
    "shelters": ("figures", "T"),
    "blocked_screen": ("rotation",),
    "king": ("ending",),
    "win_by": ("ending",),
    "start": (),
}


def builtin_table(game):
    return tomllib.loads((files("veldheer") / f"rules/builtin/{game}.toml").read_text("utf-8"))


@cache
def ruled(game, **settings):
    """A list is given as a tuple."""
    table = builtin_table(game)
    for key, value in settings.items():
        section = table
        for name in _SECTIONS[key]:
            section = section[name]
        section[key] = list(value) if isinstance(value, tuple) else value
    return rules_from_text(toml_text(table))
