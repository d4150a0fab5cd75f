"""Small numbers that rules keep in a position. The hash, a setup and the network pick them up.

A new one needs a slot and a name here, and its spelling in `board/fen/`.
"""

from typing import Final

# The slots in `Status.counters`.
# By colour: the kind of piece that was given back and waits to enter, or OWED_A_PIECE.
COMING: Final = 0
# Set once pieces have returned, in a game where they do so only once.
RETURNED: Final = 2
# The kind that the imitators of the side to move copy, and then that of the other side's.
IMITATED: Final = 3
# The origin and the target of the last move, if that was a swap which may not be undone at once.
SWAPPED: Final = 5
# By colour: how many more checks win the game.
CHECKS_LEFT: Final = 7
COUNTER_SLOTS: Final = 9

UNSET: Final = 255
OWED_A_PIECE: Final = 254

SLOT_NAMED = {
    "coming to white": COMING,
    "coming to black": COMING + 1,
    "returned": RETURNED,
    "imitated": IMITATED,
    "imitated by the other side": IMITATED + 1,
    "swapped from": SWAPPED,
    "swapped to": SWAPPED + 1,
    "checks left for white": CHECKS_LEFT,
    "checks left for black": CHECKS_LEFT + 1,
}
# For each counter that both sides have.
OTHER_SIDES_SLOT = {
    white + color: white + 1 - color for white in (COMING, CHECKS_LEFT) for color in (0, 1)
}
