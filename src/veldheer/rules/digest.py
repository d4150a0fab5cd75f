"""A hash of what a definition says about play, whatever its names, looks and layout."""

import hashlib
import json
from functools import lru_cache

from veldheer.rules.parts import BLOCKED_SERVES
from veldheer.rules.source import Source

_GAME_LOOKS = {"id", "revision", "name", "summary", "credit", "sides"}
_PIECE_LOOKS = {"name", "letter", "unlettered", "symbol", "look", "value"}


@lru_cache(maxsize=32)
def rules_digest(source: Source) -> str:
    table = {key: value for key, value in source.parse().items() if key not in _GAME_LOOKS}
    for part in ("pieces", "figures"):
        table[part] = {
            code: {key: value for key, value in entry.items() if key not in _PIECE_LOOKS}
            for code, entry in table.get(part, {}).items()
        }
    for look in ("reconstruction", "chequered"):
        table["board"].pop(look, None)
    # A ruling that is spelled out as its default leaves the game what it was.
    for section, key, default in (
        (table.get("rotation", {}), "blocked_screen", BLOCKED_SERVES),
        (table.get("reserve", {}).get("return", {}), "once", False),
    ):
        if section.get(key) == default:
            del section[key]
    for drawing in {"grid", "lines"} & set(table["board"]):
        table["board"][drawing] = [row.rstrip() for row in table["board"][drawing].splitlines()]
    # The order of the pieces numbers them.
    text = json.dumps([list(table["pieces"]), table], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:24]
