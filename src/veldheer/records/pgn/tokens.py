"""What the scanner hands on: the kinds of token, and the tags that set a board up."""

from typing import Any, Final

import cython

SETUP_TAGS = ("Variant", "VariantRevision", "VariantDefinition", "SetUp", "FEN")
RESULTS = ("1-0", "0-1", "1/2-1/2", "*")

MOVE_WORD: Final = 0
# Negative where it is written for Black, with three dots.
NUMBER: Final = 1
NULL_WORD: Final = 2
NAG: Final = 3
COMMENT: Final = 4
OPEN: Final = 5
CLOSE: Final = 6
RESULT: Final = 7
# Claims about the move before, which the replay checks.
SAYS_MATE: Final = 8
SAYS_EN_PASSANT: Final = 9
# Dots, commas and signs of check.
FILLER: Final = 10
# A word that means nothing. It is refused when its turn comes, after any earlier fault.
JUNK: Final = 11

# `end` is 0 unless the token is its own text. `value` is a number, or the index of a word.
Token: Any = cython.struct(
    start=cython.Py_ssize_t, end=cython.Py_ssize_t, kind=cython.int, value=cython.int
)
