"""Numbered starting positions that shuffle the first rank, as in Chess960."""

from functools import lru_cache
from itertools import combinations
from math import comb, prod
from typing import TYPE_CHECKING, NamedTuple

from veldheer.i18n import Message
from veldheer.rules.fault import DefinitionFault
from veldheer.rules.geometry import Geometry
from veldheer.rules.limits import MAX_FILES
from veldheer.rules.pieces import kind_number

if TYPE_CHECKING:
    from veldheer.rules.schema import DefinitionTable

# Each is looked at on loading.
MAX_STARTS = 10_000


class Draw(NamedTuple):
    kind: int
    amount: int
    # The places on the rank that the draw may use, where they are still free.
    places: frozenset[int]
    ways: int


class Shuffle(NamedTuple):
    draws: tuple[Draw, ...]
    rest: tuple[int, ...]

    @property
    def start_count(self) -> int:
        return prod(draw.ways for draw in self.draws)

    def first_rank(self, number: int) -> list[int]:
        """The kinds from the a-file on. Each draw takes the number's next digit, lowest first."""
        width = sum(draw.amount for draw in self.draws) + len(self.rest)
        kinds: dict[int, int] = {}
        for draw in self.draws:
            number, digit = divmod(number, draw.ways)
            free = sorted(draw.places - kinds.keys())
            for index in _choices(len(free), draw.amount)[digit]:
                kinds[free[index]] = draw.kind
        rest = iter(self.rest)
        return [kinds[place] if place in kinds else next(rest) for place in range(width)]


@lru_cache(maxsize=MAX_FILES)
def _choices(free: int, amount: int) -> list[tuple[int, ...]]:
    return list(combinations(range(free), amount))


@lru_cache(maxsize=4)
def telling_starts(shuffle: Shuffle, king: int | None) -> list[int]:
    """The starts that are the first to have some kind on some place, with the king on some other.

    The rank is full in every start, so what can be wrong with any start is wrong with one of these.
    """
    seen: dict[int | None, set[tuple[int, int]]] = {}
    numbers = []
    for number in range(shuffle.start_count):
        rank = shuffle.first_rank(number)
        known = seen.setdefault(rank.index(king) if king in rank else None, set())
        if not known.issuperset(enumerate(rank)):
            known.update(enumerate(rank))
            numbers.append(number)
    return numbers


def read_shuffle(table: "DefinitionTable", geometry: Geometry) -> Shuffle | None:
    if "shuffle" not in table:
        return None
    rank = geometry.ranks[0]
    dark = frozenset(place for place, cell in enumerate(rank) if geometry.is_dark(cell))
    everywhere = frozenset(range(len(rank)))
    draws: list[Draw] = []
    for index, entry in enumerate(table["shuffle"]["draws"]):
        path = ("shuffle", "draws", index)
        places = {"dark": dark, "light": everywhere - dark, None: everywhere}[entry.get("on")]
        if any(draw.places > places for draw in draws):
            raise DefinitionFault(path, Message("draws for one colour must come first"))
        free = len(places) - sum(draw.amount for draw in draws if draw.places <= places)
        amount = entry.get("count", 1)
        if amount > free:
            raise DefinitionFault(path, Message("the first rank has no room left for this draw"))
        kind = kind_number(table, entry["piece"], path)
        draws.append(Draw(kind, amount, places, comb(free, amount)))
    rest = [kind_number(table, letter, ("shuffle", "rest")) for letter in table["shuffle"]["rest"]]
    shuffle = Shuffle(tuple(draws), tuple(rest))
    filled = sum(draw.amount for draw in draws) + len(rest)
    if not filled == len(rank) == len(geometry.ranks[-1]) or geometry.height < 2:
        cause = Message("the shuffled pieces must fill each side's first rank exactly")
        raise DefinitionFault(("shuffle", "rest"), cause)
    if shuffle.start_count > MAX_STARTS:
        cause = Message("a shuffle may give at most {most} starts", most=MAX_STARTS)
        raise DefinitionFault(("shuffle",), cause)
    return shuffle
