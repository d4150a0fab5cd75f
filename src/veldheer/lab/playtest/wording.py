"""Numbers, names and moves as a report's reader writes them."""

import math
from collections.abc import Iterable

from veldheer.board.board import Board
from veldheer.board.games import Rules
from veldheer.board.move import Move
from veldheer.i18n import Message, Phrase
from veldheer.lab.playtest.figures import Figures
from veldheer.lab.playtest.intervals import Interval
from veldheer.records.formats import numbered_sans

_DUTCH_SIGNS = str.maketrans(".,", ",.")


class Number(Phrase):
    def __init__(self, value: float, decimals: int = 0, unit: str = "") -> None:
        self._value, self._decimals, self._unit = value, decimals, unit

    def render(self, language: str) -> str:
        text = "∞" if math.isinf(self._value) else f"{self._value:z,.{self._decimals}f}"
        return (text.translate(_DUTCH_SIGNS) if language == "nl" else text) + self._unit


class Notated(Phrase):
    """Numbered turns, in the reader's piece letters."""

    def __init__(self, rules: Rules, fen: str, turns: Iterable[str]) -> None:
        self._rules, self._fen, self._turns = rules, fen, list(turns)

    def render(self, language: str) -> str:
        board, moves = Board(self._fen, game=self._rules), map(Move, self._turns)
        return " ".join(numbered_sans(board, moves, language, gap="\u00a0"))


def percent(share: float) -> Phrase:
    """Rounding must not turn seldom into never, or mostly into always."""
    is_extreme = 0 < min(share, 1 - share) < 0.005
    return Number(100 * share, 1 if is_extreme else 0, "%")


def amount(value: float) -> Phrase:
    return Number(value, 0 if abs(value) >= 100 else 2 if 0 < abs(value) < 0.1 else 1)


def span(interval: Interval, *, is_share: bool) -> Phrase:
    written = percent if is_share else amount
    return Message("{low} to {high}", low=written(interval.low), high=written(interval.high))


def side_name(figures: Figures, color: bool) -> Phrase:
    return figures.definition.sides[0 if color else 1].name
