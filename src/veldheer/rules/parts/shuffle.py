"""Numbered starting positions that shuffle the first rank, as in Chess960."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations
from math import comb, prod
from typing import TYPE_CHECKING, NamedTuple

from veldheer.i18n import Message
from veldheer.rules.fault import DefinitionFault
from veldheer.rules.geometry import BLACK, WHITE
from veldheer.rules.keys import (
    COMMONER,
    ON_FIRST_RANK,
    Choice,
    Count,
    Form,
    ListOf,
    Names,
    PieceName,
    PieceNames,
    SubTable,
    Table,
    Toml,
)
from veldheer.rules.limits import MAX_FILES
from veldheer.rules.part import Facts, Part, RulesPage, RuleText
from veldheer.rules.pieces import Kind
from veldheer.rules.travel import Travel

if TYPE_CHECKING:
    from veldheer.rules.definition import Definition


# Each is looked at on loading.
MAX_STARTS = 10_000


class Draw(Table):
    piece = PieceName("The letter of the piece to place.", Message("Which piece"), example=COMMONER)
    count = Count("How many of them; 1 by default.", Message("How many"), default=1)
    on = Choice(
        "Only on squares of this colour. Such draws come first.",
        Message("On which cells"),
        choices={"light": Message("Light ones"), "dark": Message("Dark ones")},
        form=Form(unset=Message("Anywhere")),
    )


class _Lot(NamedTuple):
    kind: int
    amount: int
    # The places on the rank that the draw may use, where they are still free.
    places: frozenset[int]
    ways: int


class Shuffle(Part):
    path = ("shuffle",)
    title = Message("a shuffled start")
    meaning = "Numbered starts that shuffle the first rank, as in Chess960."
    label = Message("The first rank is shuffled")
    section, order = "start", 100

    draws = ListOf[Draw](
        SubTable(Draw, ""),
        "The pieces that get a place by lot, in this order.",
        Message("Draw lots for a piece"),
        most=MAX_FILES,
        example=[],
    )
    rest = PieceNames(
        "The letters of the pieces that fill up the rank from the left.",
        Message("The letters of the other pieces, from the left"),
        repeats=True,
        example=[],
        form=Form(suggestion=ON_FIRST_RANK),
    )

    def __init__(self, definition: "Definition", table: Toml, names: Names) -> None:
        super().__init__(definition, table, names)
        geometry, self._lots = definition.geometry, self._read_lots()
        self._width = sum(lot.amount for lot in self._lots) + len(self.rest)
        if {len(geometry.ranks[0]), len(geometry.ranks[-1])} != {
            self._width
        } or geometry.height < 2:
            cause = Message("the shuffled pieces must fill each side's first rank exactly")
            raise DefinitionFault(self.at("rest"), cause)
        self.start_count = prod(lot.ways for lot in self._lots)
        if self.start_count > MAX_STARTS:
            cause = Message("a shuffle may give at most {most} starts", most=MAX_STARTS)
            raise DefinitionFault(self.path, cause)

    def _read_lots(self) -> list[_Lot]:
        geometry = self.definition.geometry
        rank = geometry.ranks[0]
        dark = frozenset(place for place, cell in enumerate(rank) if geometry.is_dark(cell))
        everywhere = frozenset(range(len(rank)))
        lots: list[_Lot] = []
        for index, draw in enumerate(self.draws):
            path = (*self.at("draws"), index)
            places = {"dark": dark, "light": everywhere - dark}.get(draw.on, everywhere)
            if any(lot.places > places for lot in lots):
                raise DefinitionFault(path, Message("draws for one colour must come first"))
            free = len(places) - sum(lot.amount for lot in lots if lot.places <= places)
            if draw.count > free:
                raise DefinitionFault(
                    path, Message("the first rank has no room left for this draw")
                )
            lots.append(_Lot(draw.piece, draw.count, places, comb(free, draw.count)))
        return lots

    def first_rank(self, number: int) -> list[int]:
        """The kinds from the a-file on. Each draw takes the number's next digit, lowest first."""
        kinds: dict[int, int] = {}
        for lot in self._lots:
            number, digit = divmod(number, lot.ways)
            free = sorted(lot.places - kinds.keys())
            for index in _choices(len(free), lot.amount)[digit]:
                kinds[free[index]] = lot.kind
        rest = iter(self.rest)
        return [kinds[place] if place in kinds else next(rest) for place in range(self._width)]

    @cached_property
    def _first_ranks(self) -> list[list[int]]:
        return [self.first_rank(number) for number in range(self.start_count)]

    @cached_property
    def telling_starts(self) -> list[int]:
        """The starts that are the first to have some kind on some place, for a place of the king.

        The rank is always full, so what can be wrong with any start is wrong with one of these.
        """
        king = self.definition.king
        seen: dict[int | None, set[tuple[int, int]]] = {}
        numbers = []
        for number, rank in enumerate(self._first_ranks):
            known = seen.setdefault(rank.index(king) if king in rank else None, set())
            if not known.issuperset(enumerate(rank)):
                known.update(enumerate(rank))
                numbers.append(number)
        return numbers

    def amend_travel(self, side: Travel) -> None:
        rank = self.definition.geometry.own_rank(side.color, 0)
        for number in self.telling_starts:
            for cell, kind in zip(rank, self.first_rank(number), strict=True):
                side.starts[kind] |= 1 << cell

    def facts(self) -> Facts:
        """A network serves every start."""
        return {}

    def kind_facts(self, kind: Kind) -> Facts:
        return {}

    def amend_start(self, cells: list[int], number: int) -> None:
        for color in (WHITE, BLACK):
            rank = self.definition.geometry.own_rank(color, 0)
            for cell, kind in zip(rank, self.first_rank(number), strict=True):
                cells[cell] = self.definition.facing_forward(color, kind).number

    def start_number(self, cells: Sequence[int]) -> int | None:
        standing = [
            (place, self.definition.states[cells[cell]].kind.number)
            for color in (WHITE, BLACK)
            for place, cell in enumerate(self.definition.geometry.own_rank(color, 0))
            if cells[cell]
        ]
        for number, rank in enumerate(self._first_ranks):
            if all(rank[place] == kind for place, kind in standing):
                return number
        return None

    def texts(self, page: RulesPage) -> Iterator[RuleText]:
        text = Message(
            "Before the game, the pieces on the back row are shuffled, in one of {count} ways. "
            "Both players get the same order, so it stays fair.",
            count=self.start_count,
        )
        yield RuleText("shuffle", Message("A shuffled start"), [text])


@lru_cache(maxsize=MAX_FILES)
def _choices(free: int, amount: int) -> list[tuple[int, ...]]:
    return list(combinations(range(free), amount))
