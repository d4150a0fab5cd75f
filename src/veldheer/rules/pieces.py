"""Kinds of piece, their states, and the figures printed on the board."""

from typing import TYPE_CHECKING, NamedTuple

from veldheer.i18n import Message, Noun
from veldheer.rules.fault import DefinitionFault, KeyPath
from veldheer.rules.geometry import COMPASS, NOWHERE, Zone
from veldheer.rules.movement import Movement, read_movements
from veldheer.rules.zones import Zones

if TYPE_CHECKING:
    from veldheer.rules.schema import DefinitionTable

NOTATION_LANGUAGES = ("en", "nl", "de")
# Before a letter: the other side of that piece, which it shows once promoted.
TURNED = "+"


class Figure(NamedTuple):
    name: Noun
    symbol: str
    look: str
    arrows: frozenset[int]
    movements: tuple[Movement, ...]
    shelters: frozenset[int]


class Kind(NamedTuple):
    number: int
    letter: str
    name: Noun
    # The letter in each language's SAN.
    letters: dict[str, str]
    unlettered: bool
    symbol: str
    look: str
    movements: tuple[Movement, ...]
    moves_as_figure: bool
    promotion_zone: Zone
    promotions: tuple[int, ...]
    promotion_is_optional: bool
    promotes_on_leaving: bool
    never_on: Zone
    en_passant: bool
    resets_clock: bool
    blockable: bool
    # What the designer thinks it is worth, if that is given.
    value: int | None
    # Facings this many eighths apart look alike.
    period: int

    @property
    def facings(self) -> range:
        return range(0, self.period, 1 if self.blockable else 2)

    @property
    def is_turned(self) -> bool:
        return self.letter.startswith(TURNED)

    @property
    def base(self) -> str:
        """The letter of what it is once captured."""
        return self.letter.removeprefix(TURNED)

    def barred(self, color: int) -> int:
        """The cells where such a piece can never stand."""
        if self.promotion_is_optional:
            return self.never_on[color]
        return self.never_on[color] | self.promotion_zone[color]

    def closed(self, color: int) -> int:
        """The cells that it cannot enter, not even by promoting."""
        if self.promotion_is_optional:
            return self.never_on[color] & ~self.promotion_zone[color]
        return self.never_on[color]

    def may_promote(self, color: int, origin: int, target: int) -> bool:
        zone = self.promotion_zone[color]
        return bool(zone >> target & 1 or (self.promotes_on_leaving and zone >> origin & 1))


class State(NamedTuple):
    """What can stand on a cell. Number 0 is kept for an empty cell."""

    number: int
    color: int
    kind: Kind
    facing: int

    @property
    def is_blocked(self) -> bool:
        return self.facing % 2 == 1

    def facings_after(self, *eighths: int) -> set[int]:
        """The different facings that these rotations lead to."""
        return {(self.facing + turn) % self.kind.period for turn in eighths} - {self.facing}

    def rotations(self, *, half: bool = False) -> set[int]:
        eighths = [2, -2] + ([1, -1] if self.kind.blockable else []) + ([4] if half else [])
        return self.facings_after(*eighths)


def kind_number(table: "DefinitionTable", letter: str, path: KeyPath) -> int:
    if letter not in table["pieces"]:
        raise DefinitionFault(
            path, Message("there is no piece {letter} in [pieces]", letter=letter)
        )
    return list(table["pieces"]).index(letter)


def kind_numbers(table: "DefinitionTable", letters: list[str], path: KeyPath) -> tuple[int, ...]:
    return tuple(kind_number(table, letter, path) for letter in dict.fromkeys(letters))


def read_figures(table: "DefinitionTable", zones: Zones) -> dict[str, Figure]:
    return {
        code: Figure(
            name=Noun(figure["name"]),
            symbol=figure.get("symbol", ""),
            look=figure.get("look", ""),
            arrows=frozenset(map(COMPASS.index, figure.get("arrows", []))),
            movements=read_movements(figure.get("moves", []), zones, ("figures", code, "moves")),
            shelters=frozenset(
                kind_numbers(table, figure.get("shelters", []), ("figures", code, "shelters"))
            ),
        )
        for code, figure in table.get("figures", {}).items()
    }


def read_kinds(table: "DefinitionTable", zones: Zones) -> list[Kind]:
    blockable = table.get("rotation", {}).get("blockable", [])
    kind_numbers(table, blockable, ("rotation", "blockable"))
    return [_read_kind(table, zones, letter, letter in blockable) for letter in table["pieces"]]


def _read_kind(table: "DefinitionTable", zones: Zones, letter: str, blockable: bool) -> Kind:
    piece = table["pieces"][letter]
    path = ("pieces", letter)
    movements = read_movements(piece.get("moves", []), zones, (*path, "moves"))
    promotion_zone = NOWHERE
    promotions: tuple[int, ...] = ()
    if promotion := piece.get("promotion"):
        promotion_zone = zones.named(promotion["zone"], (*path, "promotion", "zone"))
        promotions = kind_numbers(table, promotion["to"], (*path, "promotion", "to"))
    if letter.startswith(TURNED) and ("letter" in piece or "unlettered" in piece):
        cause = Message("{letter} is written with the letter of its other side", letter=letter)
        raise DefinitionFault((*path, "letter" if "letter" in piece else "unlettered"), cause)
    return Kind(
        number=kind_number(table, letter, path),
        letter=letter,
        name=Noun(piece["name"]),
        letters=_san_letters(table, letter),
        unlettered=piece.get("unlettered", False),
        symbol=piece.get("symbol", ""),
        look=piece.get("look", ""),
        movements=movements,
        moves_as_figure=piece.get("moves_as_figure", False),
        promotion_zone=promotion_zone,
        promotions=promotions,
        promotion_is_optional=bool(promotion and promotion.get("optional")),
        promotes_on_leaving=bool(promotion and promotion.get("on_leaving")),
        never_on=zones.named(piece.get("never_on", []), (*path, "never_on")),
        en_passant=piece.get("en_passant", False),
        resets_clock=piece.get("resets_clock", False),
        blockable=blockable,
        value=piece.get("value"),
        period=_period(movements) if "rotation" in table else 2,
    )


def _san_letters(table: "DefinitionTable", letter: str) -> dict[str, str]:
    sign, base = letter[:-1], letter[-1]
    kind_number(table, base, ("pieces", letter))
    given = {str(key): own for key, own in table["pieces"][base].get("letter", {}).items()}
    return {language: sign + given.get(language, base) for language in NOTATION_LANGUAGES}


def _period(movements: tuple[Movement, ...]) -> int:
    def look(facing: int) -> set[object]:
        return {
            (way, move.nearest, move.farthest, move.over, move.moves, move.captures, move.from_zone)
            for move in movements
            for way in (*move.directions(facing, facing), *move.vectors(facing))
        }

    return next((period for period in (2, 4) if look(period) == look(0)), 8)
