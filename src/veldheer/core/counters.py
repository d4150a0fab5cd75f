"""Small numbers that rules keep in a position. The hash, a setup and the network pick them up."""

from typing import Final

# The slots in `Status.counters`.
# By colour: the kind of piece that was given back and waits to enter, or OWED_A_PIECE.
COMING: Final = 0
# Set once pieces have returned, in a game where they do so only once.
RETURNED: Final = 2
COUNTER_SLOTS: Final = 4

UNSET: Final = 255
OWED_A_PIECE: Final = 254

SLOT_NAMED = {"coming to white": COMING, "coming to black": COMING + 1, "returned": RETURNED}
