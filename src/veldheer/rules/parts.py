"""The optional parts of a game: castling, rotation, the reserve and the ending."""

from typing import TYPE_CHECKING, NamedTuple

from veldheer.i18n import Message
from veldheer.rules.fault import DefinitionFault
from veldheer.rules.geometry import BLACK, WHITE, Geometry, Zone
from veldheer.rules.pieces import kind_number, kind_numbers
from veldheer.rules.zones import Zones

if TYPE_CHECKING:
    from veldheer.rules.schema import DefinitionTable

# A castling right is numbered 2 * color + wing.
SHORT, LONG = 0, 1
# What a blocked piece does for a move over one piece: it serves, stops it, or is not counted.
BLOCKED_SERVES, BLOCKED_STOPS, BLOCKED_IS_PASSED = "screen", "stop", "pass"


class Castling(NamedTuple):
    partner: int
    # Where the two pieces end, for each right.
    king_targets: tuple[int, ...]
    partner_targets: tuple[int, ...]
    from_any_file: bool


class Rotation(NamedTuple):
    half_zone: Zone
    release: bool
    blocked_screen: str


class Return(NamedTuple):
    kind: int
    when_both_have: int
    zone: Zone
    once: bool


class PutBack(NamedTuple):
    by: tuple[int, ...]
    on_reaching: Zone
    zone: Zone


class GiveBack(NamedTuple):
    at_capture: int
    zone: Zone


class Drop(NamedTuple):
    zone: Zone
    one_per_file: tuple[int, ...]
    never_mates: tuple[int, ...]


class Declaration(NamedTuple):
    zone: Zone
    # Beside the king, in the zone.
    pieces: int
    # By colour.
    points: tuple[int, int]
    # By kind.
    worth: tuple[int, ...]


class WeakMaterial(NamedTuple):
    """When pieces of one kind, beside their king, cannot mate."""

    at_most: int | None
    on_one_colour: bool
    unless_opponent_has: tuple[int, ...]


class Ending(NamedTuple):
    king: int | None
    # A turn may not leave its own king attacked.
    has_check: bool
    has_mate: bool
    bare_king: bool
    no_moves_loses: bool
    # None where material never draws.
    weak_material: dict[int, WeakMaterial] | None
    has_fifty_moves: bool
    # The count at which a repetition ends the game; None for chess's three and five.
    repetition: int | None
    perpetual_check_loses: bool
    declaration: Declaration | None


def read_castling(table: "DefinitionTable", geometry: Geometry) -> Castling | None:
    if "castling" not in table:
        return None
    castling = table["castling"]

    def target(color: int, file: str, wing: str) -> int:
        name = f"{file}{1 if color == WHITE else geometry.height}"
        if name not in geometry.cell_named:
            cause = Message("the board has no cell {cell}", cell=name)
            raise DefinitionFault(("castling", wing), cause)
        return geometry.cell_named[name]

    wings = {"short": castling["short"], "long": castling["long"]}
    rights = [(color, name, wing) for color in (WHITE, BLACK) for name, wing in wings.items()]
    return Castling(
        partner=kind_number(table, castling["partner"], ("castling", "partner")),
        king_targets=tuple(target(color, wing["king"], name) for color, name, wing in rights),
        partner_targets=tuple(target(color, wing["partner"], name) for color, name, wing in rights),
        from_any_file=castling.get("from_any_file", False),
    )


def read_rotation(table: "DefinitionTable", zones: Zones) -> Rotation | None:
    if "rotation" not in table:
        return None
    half_zone = table["rotation"].get("half_on_reaching", [])
    return Rotation(
        half_zone=zones.named(half_zone, ("rotation", "half_on_reaching")),
        release=table["rotation"].get("release", False),
        blocked_screen=table["rotation"].get("blocked_screen", BLOCKED_SERVES),
    )


def read_return(table: "DefinitionTable", zones: Zones) -> Return | None:
    if not (part := table.get("reserve", {}).get("return")):
        return None
    return Return(
        kind=kind_number(table, part["piece"], ("reserve", "return", "piece")),
        when_both_have=part["when_both_have"],
        zone=zones.named(part["zone"], ("reserve", "return", "zone")),
        once=part.get("once", False),
    )


def read_put_back(table: "DefinitionTable", zones: Zones) -> PutBack | None:
    if not (part := table.get("reserve", {}).get("put_back")):
        return None
    return PutBack(
        by=kind_numbers(table, part["by"], ("reserve", "put_back", "by")),
        on_reaching=zones.named(part["on_reaching"], ("reserve", "put_back", "on_reaching")),
        zone=zones.named(part.get("zone", "anywhere"), ("reserve", "put_back", "zone")),
    )


def read_give_back(table: "DefinitionTable", zones: Zones) -> GiveBack | None:
    if not (part := table.get("reserve", {}).get("give_back")):
        return None
    return GiveBack(part["at_capture"], zones.named(part["zone"], ("reserve", "give_back", "zone")))


def read_drop(table: "DefinitionTable", zones: Zones) -> Drop | None:
    part, path = table.get("reserve", {}).get("drop"), ("reserve", "drop")
    if part is None:
        return None
    return Drop(
        zone=zones.named(part.get("zone", "anywhere"), (*path, "zone")),
        one_per_file=kind_numbers(table, part.get("one_per_file", []), (*path, "one_per_file")),
        never_mates=kind_numbers(table, part.get("never_mates", []), (*path, "never_mates")),
    )


def _read_declaration(table: "DefinitionTable", zones: Zones) -> Declaration | None:
    if not (part := table["ending"].get("declaration")):
        return None
    path = ("ending", "declaration")
    worth, points = part.get("worth", {}), part.get("points", {"white": 0, "black": 0})
    kind_numbers(table, list(worth), (*path, "worth"))
    return Declaration(
        zone=zones.named(part["zone"], (*path, "zone")),
        pieces=part.get("pieces", 0),
        points=(points["white"], points["black"]),
        worth=tuple(worth.get(letter, worth.get(letter[-1], 1)) for letter in table["pieces"]),
    )


def read_ending(table: "DefinitionTable", zones: Zones) -> Ending:
    ending = table["ending"]
    weak_material = None
    if "insufficient_material" in ending:
        path = ("ending", "insufficient_material")
        weak_material = {
            kind_number(table, letter, (*path, letter)): WeakMaterial(
                at_most=entry.get("at_most"),
                on_one_colour=entry.get("on_one_colour", False),
                unless_opponent_has=kind_numbers(
                    table, entry.get("unless_opponent_has", []), (*path, letter)
                ),
            )
            for letter, entry in ending["insufficient_material"].items()
        }
    return Ending(
        king=kind_number(table, ending["king"], ("ending", "king")) if "king" in ending else None,
        has_check=ending.get("win_by") == "mate",
        has_mate=ending.get("win_by") in {"mate", "capture or mate"},
        bare_king=ending.get("bare_king", False),
        no_moves_loses=ending.get("no_moves") == "loss",
        weak_material=weak_material,
        has_fifty_moves=ending.get("fifty_moves", True),
        repetition=ending.get("repetition"),
        perpetual_check_loses=ending.get("perpetual_check") == "loss",
        declaration=_read_declaration(table, zones),
    )
