"""What a part of the rules declares. Each module in `parts/` has one subclass of `Part`.

The class says what the rule is in any game. An instance is the rule as one game has it. Code above
`rules/` walks `definition.parts`, and does not ask for a part by name.

A part needs a `path`, `title`, `section`, `order` and `texts`. All else has a default. For a small
example, see `parts/goal.py`.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from veldheer.i18n import Message, Phrase
from veldheer.rules.fault import Doubt, Faults, KeyPath
from veldheer.rules.geometry import NOWHERE, Zone
from veldheer.rules.keys import (
    EACH,
    BySide,
    Each,
    Key,
    Names,
    PieceName,
    PieceNames,
    Table,
    Toml,
    ZoneName,
)
from veldheer.rules.pieces import Figure, Kind, State
from veldheer.rules.primitives import EndCondition, EndReason, PieceCount, Primitive, Result
from veldheer.rules.reach import Reach
from veldheer.rules.report import Ask, Firing, NamedEffect, Report, Tally, TurnState
from veldheer.rules.scene import Attempt, Scene
from veldheer.rules.settings import Exclusion, Need, Setting
from veldheer.rules.travel import Placing, Travel
from veldheer.rules.wording import kind_names, side_names, zone_cells

if TYPE_CHECKING:
    from veldheer.rules.definition import Definition

# Facts that decide play. See `digest.py`.
Facts = dict[str, object]


class RuleText(NamedTuple):
    """One topic on a game's rules page."""

    key: str
    title: Phrase
    text: Sequence[Phrase]
    # The finer points. In a game whose source is silent on them, they are our rulings.
    details: Sequence[Phrase] = ()
    section: Literal["winning", "special", "draws"] = "special"
    # The keys of other parts' topics that cannot come up in a game with this rule.
    rules_out: Sequence[str] = ()
    # Whether it matters in nearly every turn, so that its section should start with it.
    comes_first: bool = False


class RulesPage(NamedTuple):
    """What a rule's text can depend on, beside the definition."""

    start_fen: str
    is_on_screen: bool


class Staging(NamedTuple):
    """A position with White to play. The guide adds what else a game needs, like kings."""

    pieces: dict[int, State]
    # The cell of the piece that it is about.
    origin: int
    # A regular expression for the first step of the turns that do the task.
    step: str
    task: Phrase
    result: Phrase | None = None
    # A move that the task says is not allowed.
    refused: str | None = None
    # Black's move that leads from these pieces to the position.
    before: str | None = None
    # The cells of the partners that White may still castle with, short and long.
    castling: tuple[int | None, int | None] = (None, None)


class Drill(NamedTuple):
    """A step of the learning path, with more exercises than the rules page has room for."""

    key: str
    title: Phrase
    # For each exercise, the positions to try.
    stagings: Iterable[Iterable[Staging]]


class Part(Table):
    # Its own table in a file. Or, if it has none, the one of its keys that switches it on.
    path: ClassVar[tuple[str, ...]]
    # What it is called inside a sentence.
    title: ClassVar[Phrase]
    # For its own table: the JSON Schema's description, and the label of the editor's tick box.
    meaning: ClassVar[str] = ""
    label: ClassVar[Phrase | None] = None
    # The heading that it stands under in the editor.
    section: ClassVar[Literal["winning", "drawing", "turn", "captured", "start", "piece", "figure"]]
    # Parts are read, checked and shown in this order.
    order: ClassVar[int]
    needs: ClassVar[tuple[Need, ...]] = ()
    excludes: ClassVar[tuple[Exclusion, ...]] = ()
    # Those of its options that need or exclude something, or that are needed or excluded.
    options: ClassVar[tuple[Setting, ...]] = ()
    end_reasons: ClassVar[tuple[EndReason, ...]] = ()
    # The names of all that `effects` can give.
    effect_names: ClassVar[tuple[str, ...]] = ()

    # What a reader of printed puzzles must assume where `reminders` says nothing.
    paper_convention: ClassVar[Phrase | None] = None

    # What it brings to a game. `Definition` gathers these for all code that draws or counts.
    keeps_reserve: ClassVar[bool] = False
    fills_hands: ClassVar[bool] = False
    gives_facings: ClassVar[bool] = False
    adds_steps: ClassVar[bool] = False
    keeps_captured_on_board: ClassVar[bool] = False
    # The share of its value that a piece in the reserve keeps, for the engine.
    reserve_share: ClassVar[float] = 0

    # How many numbered starts it gives.
    start_count = 1

    def __init__(self, definition: "Definition", table: Toml, names: Names) -> None:
        """The definition has its board by now, and gets its pieces after this."""
        self.definition = definition
        path = tuple(key for key in self.home() if key != EACH)
        for key in path:
            table = table.get(key, {})
        super().__init__(table, names, path)
        self._given = table

    # Read from what it declares.

    @classmethod
    def name(cls) -> str:
        return cls.path[-1]

    @classmethod
    def home(cls) -> tuple[str, ...]:
        """The table that holds its keys."""
        return cls.path[:-1] if cls.name() in cls.keys else cls.path

    @classmethod
    def setting(cls) -> Setting:
        default = cls.keys[cls.name()].default if cls.name() in cls.keys else None
        return Setting(
            cls.name(),
            cls.title,
            cls.path,
            lambda value, _: value != default and value != [],
            cls.needs,
            cls.excludes,
        )

    @classmethod
    def is_in(cls, table: Toml) -> bool:
        return cls.setting().place_in(table) is not None

    def at(self, *keys: str) -> KeyPath:
        """The path of one of its keys, for a fault."""
        return (*self.home(), *keys)

    def zones(self) -> Iterator[Zone]:
        """All that its keys name."""
        return (value for key, value in _nested(self.values()) if isinstance(key, ZoneName))

    def goals(self) -> Iterator[tuple[tuple[int, ...], Zone]]:
        """The kinds that end the game by standing in a zone, read from its end conditions."""
        for primitive in self.primitives():
            match primitive:
                case EndCondition(_, PieceCount(kinds, zone), Result.WIN) if kinds and zone:
                    yield kinds, zone

    # Building the game.

    def amend_kind(self, kind: Kind) -> Kind:
        return kind

    def keeps(self, kind: Kind) -> bool:
        """Whether it has a piece that was captured as this kind go to a reserve."""
        return self.keeps_reserve

    def royal_kinds(self) -> tuple[int, ...]:
        """Those that it makes royal."""
        return ()

    def amend_figure(self, code: str, figure: Figure) -> Figure:
        return figure

    def amend_start(self, cells: list[int], number: int) -> None:
        """Turns the states of the usual start into those of a numbered one."""

    def start_number(self, cells: Sequence[int]) -> int | None:
        """The first numbered start that these states fit, if some pieces may be missing."""
        return None

    def primitives(self) -> Iterator[Primitive]:
        """The end conditions, phases and counters that the core needs for it."""
        return iter(())

    def amend_ending(self, condition: EndCondition) -> EndCondition:
        """Is given every end condition of the game, and may change its result."""
        return condition

    def crowns(self, color: int) -> bool:
        """Whether it lets that side have a king."""
        return True

    # Checking a design.

    def faults(self) -> Faults:
        """What is wrong with it, now that the definition is whole."""
        return iter(())

    def why_over(self, scene: Scene) -> tuple[Phrase, list[str]] | None:
        """Why it ends the game in its start already, if its end reason does not say enough."""
        return None

    @cached_property
    def telling_starts(self) -> list[int]:
        """The numbers of a few starts that together show whatever is wrong with any."""
        return []

    def warnings(self, sides: Sequence[Travel]) -> Iterator[Doubt]:
        """What may not be as the designer meant. By default, a goal that is out of reach."""
        for kinds, zone in self.goals():
            failing = [side for side in sides if not side.can_reach(kinds, zone[side.color])]
            # A goal may well be meant for one side only.
            if len(failing) < len(sides):
                failing = [s for s in failing if zone[s.color] and s.can_reach(kinds, ~0)]
            if colors := [side.color for side in failing]:
                message = Message(
                    "{piece} of {sides} can never reach the zone where it ends the game",
                    piece=kind_names(self.definition, kinds),
                    sides=side_names(self.definition, colors),
                )
                remedy = Message("Move the zone, or give the piece a move that leads there.")
                yield Doubt(self.path, message, remedy, zone_cells(self.definition, zone, colors))

    def empty_list_warnings(self, name: str) -> Iterator[Doubt]:
        """For a list of pieces that stands for all of them if it is left out."""
        if self._given.get(name) == []:
            message = Message(
                "the list of pieces for {rule} is empty, which counts as all pieces",
                rule=self.title,
            )
            remedy = Message("Choose the pieces that you mean, or leave the list out.")
            yield Doubt(self.at(name), message, remedy)

    def amend_travel(self, side: Travel) -> None:
        """Adds the starting cells and the moves that it gives a side's pieces."""

    def placings(self, side: Travel) -> Iterable[Placing]:
        """Where it can put a side's pieces. This is asked again until they get no further."""
        return ()

    # The engine and its weights.

    def facts(self) -> Facts:
        """By default all of its keys, but for those that name pieces."""
        plain = {
            f"{self.name()}.{name}": getattr(self, name)
            for name, key in self.keys.items()
            if not isinstance(key, PieceName | PieceNames | Each)
        }
        return plain if EACH in self.path else {self.name(): True, **plain}

    def kind_facts(self, kind: Kind) -> Facts:
        """By default, which of its keys name this kind."""
        return {
            f"{self.name()}.{name}": kind.number in (value if isinstance(value, tuple) else [value])
            for name, (key, value) in zip(self.keys, self.values(), strict=True)
            if isinstance(key, PieceName | PieceNames)
        }

    def related_kinds(self, kind: Kind) -> dict[str, Iterable[int]]:
        """Facts about one kind that name others."""
        return {}

    def is_even(self) -> bool:
        """Whether, zones aside, it treats the sides so alike that they can share weights."""
        by_side = (value for key, value in _nested(self.values()) if isinstance(key, BySide))
        return all(white == black for white, black in by_side)

    def reward_zone(self, kind: Kind) -> Zone:
        """Where such a piece earns something by arriving, for the engine."""
        return NOWHERE

    # Telling a player what happened, and what is due.

    def effects(self, report: Report) -> Iterable[Firing]:
        """What it did in a step, or was due to do and could not. Its endings fire without this."""
        return ()

    def named_effects(self) -> Iterable[NamedEffect]:
        """Those of its effects that a playtest counts. Its end reasons are counted without this."""
        return ()

    def asks(self, turn: TurnState) -> Iterable[Ask]:
        """What it asks of the player now, and why."""
        return ()

    def tallies(self, scene: Scene, color: int) -> Iterable[Tally]:
        """What it remembers for a side."""
        return ()

    def reminders(self, scene: Scene) -> Iterable[Phrase]:
        """What else it remembers. A page shows that by the moves that it allows; paper cannot."""
        return ()

    def typing_help(self) -> Iterable[Phrase]:
        """How a player in the terminal types its steps."""
        return ()

    # Why a step is refused. The core has decided that it is. None leaves it to another part.

    def amend_reach(self, scene: Scene, cell: int, reach: Reach) -> Reach:
        """Adds the moves that the piece on this cell has for now."""
        return reach

    def forces_captures(self) -> bool:
        """Whether a side that can capture must."""
        return False

    def takes_own_pieces(self) -> bool:
        """Whether a move may end on a piece of the mover's own side."""
        return False

    def step_refusal(self, scene: Scene, step: Attempt) -> Phrase | None:
        """Asked before anything is said about how the piece moves."""
        return None

    def jump_refusal(self, scene: Scene, origin: int, in_the_way: list[int]) -> Phrase | None:
        """For a move over one piece, which has these cells' pieces in its way."""
        return None

    def arrival_refusal(self, scene: Scene, move: Attempt) -> Phrase | None:
        """For a move that the piece has, and whose way is free."""
        return None

    def safety_refusal(self, scene: Scene, cells: list[int], step: Attempt) -> Phrase | None:
        """For a step with nothing wrong but the board that it would leave, which is `cells`."""
        return None

    def victim(self, scene: Scene, move: Attempt) -> int | None:
        """Where the move would capture, if that is not where it ends."""
        return None

    def step_due(self, scene: Scene) -> Phrase | None:
        """The step that must come first, if the turn is at a phase of this part."""
        return None

    def step_form(self, scene: Scene) -> Phrase | None:
        """How to write its step, by a legal one, if that can be made now."""
        return None

    # The rules page and its exercises.

    def texts(self, page: RulesPage) -> Iterator[RuleText]:
        raise NotImplementedError

    def topic_of(self, reason: EndReason, page: RulesPage) -> str:
        """The key of the text that tells of an ending: the one that it names, or else the first."""
        keys = [text.key for text in self.texts(page)]
        named = reason.topic or reason.name.lower().replace("_", "-")
        return named if named in keys or not keys else keys[0]

    def remarks(self) -> Iterator[tuple[str, Phrase]]:
        """Sentences for other places on the rules page, each with that topic's or section's key."""
        return iter(())

    def stagings(self) -> Iterable[Staging]:
        """Positions to try for its first text's exercise. A win by a piece count needs none."""
        return ()

    def drills(self) -> Iterable[Drill]:
        """The steps of the path that follow the one about its first text."""
        return ()

    def uses_first_capture(self) -> bool:
        """Whether the first piece that is captured must be shown in its tray."""
        return self.fills_hands

    def closed_cells(self, report: Report, allowed: Container[str | None]) -> dict[str, str]:
        """By topic, an empty cell that it closes to the piece just placed."""
        return {}


def _nested(values: Iterator[tuple[Key[Any], Any]]) -> Iterator[tuple[Key[Any], Any]]:
    for key, value in values:
        if value is not None:
            yield key, value
            yield from _nested(key.inner(value))
