"""The shape of a definition file. docs/definitions.md says what each key means.

The other modules import this one for its types only: built-in games load without pydantic.
"""

from typing import Annotated, Literal, NotRequired

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict

from veldheer.rules.limits import (
    MAX_CELLS,
    MAX_FILES,
    MAX_KINDS,
    MAX_PIECE_VALUE,
    MAX_PROMOTIONS,
)

_STRICT = with_config(ConfigDict(extra="forbid", strict=True))

ID_PATTERN = r"^[a-z][a-z0-9-]{0,39}$"
LETTER_PATTERN = r"^[A-Z]$"
KIND_PATTERN = r"^\+?[A-Z]$"
FILE_PATTERN = r"^[a-w]$"
CODE_PATTERN = r"^[^\s\d.#\x00-\x1f\x7f-\x9f]{1,3}$"
TEXT_PATTERN = r"^[^\x00-\x1f\x7f-\x9f]+$"
DISTANCE_PATTERN = r"^(any|[1-9][0-9]?(-[1-9][0-9]?)?)$"
COLOUR_PATTERN = r"^#[0-9a-fA-F]{6}$"

Letter = Annotated[str, Field(pattern=LETTER_PATTERN)]
KindLetter = Annotated[str, Field(pattern=KIND_PATTERN)]
Letters = Annotated[list[KindLetter], Field(max_length=MAX_KINDS)]
FileLetter = Annotated[str, Field(pattern=FILE_PATTERN)]
Text = Annotated[str, Field(pattern=TEXT_PATTERN, max_length=400)]
ShortText = Annotated[str, Field(pattern=TEXT_PATTERN, max_length=40)]
Symbol = Annotated[str, Field(pattern=TEXT_PATTERN, max_length=1)]
Count = Annotated[int, Field(ge=1, le=MAX_CELLS)]
Points = Annotated[int, Field(ge=0, le=1000)]
ZoneNames = str | list[str]
Offset = Annotated[
    list[Annotated[int, Field(ge=-MAX_FILES, le=MAX_FILES)]], Field(min_length=2, max_length=2)
]
Compass = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
Direction = Literal[
    Compass,
    "forward",
    "forward-right",
    "right",
    "backward-right",
    "backward",
    "backward-left",
    "left",
    "forward-left",
    "orthogonal",
    "diagonal",
    "all",
    "arrows",
]
Picture = Literal[
    "king",
    "queen",
    "rook",
    "bishop",
    "knight",
    "pawn",
    "star",
    "omega",
    "camel",
    "elephant",
    "dorje",
    "cannon",
    "rocket",
]
FigureLook = Literal[Picture, "arrow"]
PieceLook = Literal[Picture, "disc", "counter", "diamond", "wedge"]
Name = Annotated[dict[Literal["en", "nl"], ShortText], Field(min_length=1)]
Sentence = Annotated[dict[Literal["en", "nl"], Text], Field(min_length=1)]


@_STRICT
class MoveTable(TypedDict, total=False):
    directions: Direction | Annotated[list[Direction], Field(min_length=1, max_length=20)]
    distance: Count | Annotated[str, Field(pattern=DISTANCE_PATTERN)]
    over: Literal["nothing", "anything", "one piece"]
    leap: Offset
    offsets: Annotated[list[Offset], Field(min_length=1, max_length=32)]
    only: Literal["move", "capture"]
    from_zone: ZoneNames
    side: Literal["white", "black"]


Moves = Annotated[list[MoveTable], Field(max_length=16)]


@_STRICT
class BoardTable(TypedDict, total=False):
    grid: Annotated[str, Field(max_length=8192)]
    lines: Annotated[str, Field(max_length=8192)]
    reconstruction: bool
    chequered: bool


@_STRICT
class ZoneTable(TypedDict):
    white: list[str]
    black: list[str]


@_STRICT
class FigureTable(TypedDict):
    name: Name
    symbol: NotRequired[Symbol]
    look: NotRequired[FigureLook]
    arrows: NotRequired[list[Compass]]
    moves: NotRequired[Moves]
    shelters: NotRequired[Letters]


@_STRICT
class PromotionTable(TypedDict):
    zone: ZoneNames
    to: Annotated[list[KindLetter], Field(min_length=1, max_length=MAX_PROMOTIONS)]
    optional: NotRequired[bool]
    on_leaving: NotRequired[bool]


@_STRICT
class PieceTable(TypedDict):
    name: Name
    letter: NotRequired[dict[Literal["nl", "de"], Letter]]
    unlettered: NotRequired[bool]
    symbol: NotRequired[Symbol]
    look: NotRequired[PieceLook]
    moves: NotRequired[Moves]
    moves_as_figure: NotRequired[bool]
    promotion: NotRequired[PromotionTable]
    never_on: NotRequired[ZoneNames]
    en_passant: NotRequired[bool]
    resets_clock: NotRequired[bool]
    value: NotRequired[Annotated[int, Field(ge=1, le=MAX_PIECE_VALUE)]]


@_STRICT
class SideTable(TypedDict):
    name: Name
    colour: NotRequired[Annotated[str, Field(pattern=COLOUR_PATTERN)]]


@_STRICT
class WingTable(TypedDict):
    king: FileLetter
    partner: FileLetter


@_STRICT
class CastlingTable(TypedDict):
    partner: Letter
    short: WingTable
    long: WingTable
    from_any_file: NotRequired[bool]


@_STRICT
class RotationTable(TypedDict, total=False):
    half_on_reaching: ZoneNames
    blockable: Letters
    release: bool
    blocked_screen: Literal["screen", "stop", "pass"]


@_STRICT
class ReturnTable(TypedDict):
    piece: Letter
    when_both_have: Count
    zone: ZoneNames
    once: NotRequired[bool]


@_STRICT
class PutBackTable(TypedDict):
    by: Letters
    on_reaching: ZoneNames
    zone: NotRequired[ZoneNames]


@_STRICT
class GiveBackTable(TypedDict):
    at_capture: Count
    zone: ZoneNames


@_STRICT
class DropTable(TypedDict, total=False):
    zone: ZoneNames
    one_per_file: Letters
    never_mates: Letters


ReserveTable = TypedDict(
    "ReserveTable",
    {
        "return": ReturnTable,
        "put_back": PutBackTable,
        "give_back": GiveBackTable,
        "drop": DropTable,
    },
    total=False,
)
_STRICT(ReserveTable)


@_STRICT
class MaterialTable(TypedDict, total=False):
    at_most: Count
    on_one_colour: bool
    unless_opponent_has: Letters


@_STRICT
class PointsTable(TypedDict):
    white: Points
    black: Points


@_STRICT
class DeclarationTable(TypedDict):
    zone: ZoneNames
    pieces: NotRequired[Annotated[int, Field(ge=0, le=MAX_CELLS)]]
    points: NotRequired[PointsTable]
    worth: NotRequired[dict[KindLetter, Points]]


@_STRICT
class EndingTable(TypedDict, total=False):
    king: Letter
    win_by: Literal["mate", "capture", "capture or mate"]
    bare_king: bool
    no_moves: Literal["draw", "loss"]
    insufficient_material: dict[KindLetter, MaterialTable]
    fifty_moves: bool
    repetition: Annotated[int, Field(ge=2, le=10)]
    perpetual_check: Literal["draw", "loss"]
    declaration: DeclarationTable


@_STRICT
class DrawTable(TypedDict):
    piece: Letter
    count: NotRequired[Count]
    on: NotRequired[Literal["light", "dark"]]


@_STRICT
class ShuffleTable(TypedDict):
    draws: Annotated[list[DrawTable], Field(max_length=MAX_FILES)]
    rest: Letters


@_STRICT
class DefinitionTable(TypedDict):
    format: Literal[1]
    id: Annotated[str, Field(pattern=ID_PATTERN)]
    revision: NotRequired[Annotated[int, Field(ge=1, le=1_000_000)]]
    name: Name
    summary: NotRequired[Sentence]
    credit: NotRequired[Sentence]
    start: str
    sides: NotRequired[dict[Literal["white", "black"], SideTable]]
    board: BoardTable
    zones: NotRequired[Annotated[dict[ShortText, ZoneTable], Field(max_length=64)]]
    figures: NotRequired[
        Annotated[
            dict[Annotated[str, Field(pattern=CODE_PATTERN)], FigureTable],
            Field(max_length=MAX_CELLS),
        ]
    ]
    pieces: Annotated[dict[KindLetter, PieceTable], Field(min_length=1, max_length=MAX_KINDS)]
    castling: NotRequired[CastlingTable]
    rotation: NotRequired[RotationTable]
    reserve: NotRequired[ReserveTable]
    ending: EndingTable
    shuffle: NotRequired[ShuffleTable]
