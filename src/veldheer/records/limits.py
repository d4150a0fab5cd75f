"""How large a record may be. docs/records.md states these for users."""

from typing import Final

import cython  # noqa: F401 (has the module compiled, so that these are C constants)

MAX_NESTING: Final = 500
# In characters, for one comment or one tag.
MAX_TEXT: Final = 1_000_000
MAX_TAGS: Final = 1000
# Variations included.
MAX_TURNS: Final = 200_000
# In characters, after decompression.
MAX_GAME_SIZE: Final = 8_000_000
MAX_NAG: Final = 255
# How much is read at a time.
CHUNK_SIZE: Final = 1 << 16
# Of each kind, for one game.
MAX_WARNINGS: Final = 20
