"""What a user can choose. The command line reads this without loading the typesetter."""

from enum import StrEnum
from typing import Final

# A cell's width in millimetres.
MIN_CELL: Final = 10
MAX_CELL: Final = 100
# Moves between two diagrams.
USUAL_INTERVAL: Final = 15
# For a worksheet.
PUZZLES_A_PAGE: Final = 12
MOST_PUZZLES: Final = 240
MOST_WORKSHEET_NUMBER: Final = 9999


class Part(StrEnum):
    BOARD = "board"
    PIECES = "pieces"
    RULES = "rules"
