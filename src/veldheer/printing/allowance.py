"""How much one book may hold. That bounds its pages, and the time and memory to typeset them."""

from collections import Counter
from typing import Final, Literal, NamedTuple

from veldheer.errors import LimitError
from veldheer.i18n import Message

_THINGS = {
    "games": Message("games"),
    "turns": Message("turns"),
    "signs": Message("signs of text"),
    "diagrams": Message("diagrams"),
}


class Allowance(NamedTuple):
    games: int
    # Variations included.
    turns: int
    signs: int
    diagrams: int


WHOLE_BOOK: Final = Allowance(games=500, turns=60_000, signs=1_500_000, diagrams=2000)


class Tally:
    def __init__(self, allowance: Allowance) -> None:
        self._most, self._counts = allowance._asdict(), Counter[str]()

    def count(self, thing: Literal["games", "turns", "signs", "diagrams"], more: int = 1) -> None:
        self._counts[thing] += more
        if self._counts[thing] > self._most[thing]:
            raise LimitError(
                Message(
                    "one PDF can hold at most {most} {things}; print a part at a time",
                    most=self._most[thing],
                    things=_THINGS[thing],
                )
            )
