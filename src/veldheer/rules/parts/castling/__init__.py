"""Castling: once in a game, the king and a partner move together."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from veldheer.i18n import Listing, Message, Phrase
from veldheer.rules.fault import DefinitionFault, Doubt, Faults
from veldheer.rules.geometry import BLACK, WHITE, cell_set, cells_in
from veldheer.rules.keys import (
    COMMONER,
    IN_CORNER,
    Count,
    FileName,
    Flag,
    Form,
    Names,
    PieceName,
    PieceNames,
    SubTable,
    Table,
    Toml,
)
from veldheer.rules.limits import MAX_RANKS
from veldheer.rules.part import Drill, Facts, Part, RulesPage, RuleText, Staging
from veldheer.rules.parts.castling.checks import TWO_KINDS, castling_faults, castling_warnings
from veldheer.rules.parts.castling.exercises import CastlingScenes
from veldheer.rules.parts.castling.refusals import wing_meant, wing_refusal
from veldheer.rules.parts.castling.rights import LONG, SHORT
from veldheer.rules.parts.castling.texts import castling_text
from veldheer.rules.parts.drop import NEEDS_DROPS
from veldheer.rules.parts.king import NEEDS_KING
from veldheer.rules.pieces import Kind
from veldheer.rules.report import Firing, NamedEffect, Report
from veldheer.rules.scene import Attempt, Scene
from veldheer.rules.settings import Exclusion, Setting
from veldheer.rules.travel import Travel

if TYPE_CHECKING:
    from veldheer.rules.definition import Definition


class Wing(Table):
    king = FileName("The file where the king ends.", Message("King to"), example="a")
    partner = FileName("The file where its partner ends.", Message("Partner to"), example="b")


class Homes(Table):
    king = FileName("The file where the king must stand.", Message("King on"), example="b")
    short = FileName(
        "The file of its partner for short castling.", Message("Short: partner on"), example="c"
    )
    long = FileName(
        "The file of its partner for long castling.", Message("Long: partner on"), example="a"
    )


class Castling(Part):
    path = ("castling",)
    title = Message("castling")
    meaning = "Lets the king castle with a partner."
    label = Message("Castling")
    paper_convention = Message("Castling is allowed only where it says so.")
    section, order = "turn", 110
    effect_names = ("castling",)
    excludes = (
        Exclusion(("rotation",), Message("a rotated piece would keep its castling right")),
        Exclusion(("give_back",), Message("both use the third field of the FEN")),
    )

    partner = PieceName(
        "The letter of the piece that the king castles with.",
        Message("The king’s partner"),
        example=COMMONER,
        form=Form(suggestion=IN_CORNER),
    )
    short = SubTable(
        Wing,
        "Where the two pieces end in short castling.",
        Message("Short"),
        example={"king": "g", "partner": "f"},
        form=Form(suggestion={"king": -2, "partner": -3}),
    )
    long = SubTable(
        Wing,
        "Where the two pieces end in long castling.",
        Message("Long"),
        example={"king": "c", "partner": "d"},
        form=Form(suggestion={"king": 2, "partner": 3}),
    )
    from_any_file = Flag(
        "They may start on any file, as in Chess960. For at most ten files.",
        Message("From any file, as in Chess960"),
    )
    piece = PieceName(
        "The letter of the piece that castles, in a game without a king.",
        Message("The piece that castles, if there is no king"),
        form=Form(unset=Message("The king")),
    )
    rank = Count(
        "The rank where it happens, counted from each side's own edge; 1 by default.",
        Message("On which rank, from a side’s own edge"),
        default=1,
        most=MAX_RANKS,
    )
    other_partners = PieceNames(
        "The letters of more kinds of piece that the king can castle with.",
        Message("Other partners"),
        form=Form(without=("king", "turned")),
    )
    after_drops = SubTable(
        Homes,
        "A drop gives the right to castle if it brings the king and a partner to these files.",
        Message("Dropped pieces can castle"),
        form=Form(suggestion={"king": 4, "short": -1, "long": 0}),
    )

    options = (
        Setting(
            "castling_king",
            title,
            path,
            lambda castling, _: "piece" not in castling,
            needs=(NEEDS_KING._replace(cause=TWO_KINDS, path=(*path, "partner")),),
        ),
        Setting(
            "after_drops",
            Message("castling with dropped pieces"),
            (*path, "after_drops"),
            needs=(NEEDS_DROPS,),
        ),
    )

    def __init__(self, definition: "Definition", table: Toml, names: Names) -> None:
        super().__init__(definition, table, names)
        self.partners = tuple(dict.fromkeys((self.partner, *self.other_partners)))
        if self.rank > 1 and 2 * self.rank > definition.geometry.height:
            cause = Message("each side must castle in its own half of the board")
            raise DefinitionFault(self.at("rank"), cause)
        # By colour, the cells of the rank where it happens.
        self.ranks = [definition.geometry.own_rank(c, self.rank - 1) for c in (WHITE, BLACK)]
        wings = {"short": self.short, "long": self.long}
        rights = [(color, name, wing) for color in (WHITE, BLACK) for name, wing in wings.items()]
        # Where the two pieces end, for each right.
        self.king_targets = tuple(self._cell(c, wing.king, name) for c, name, wing in rights)
        self.partner_targets = tuple(self._cell(c, wing.partner, name) for c, name, wing in rights)
        # With after_drops: where the two must stand, for each right.
        self.homes: list[tuple[int, int]] = []
        for color in (WHITE, BLACK) if (files := self.after_drops) else ():
            king, short, long = (
                self._cell(color, file, "after_drops")
                for file in (files.king, files.short, files.long)
            )
            self.homes += [(king, short), (king, long)]

    def _cell(self, color: int, file: str, key: str) -> int:
        geometry = self.definition.geometry
        name = f"{file}{self.rank if color == WHITE else geometry.height + 1 - self.rank}"
        if name not in geometry.cell_named:
            raise DefinitionFault(self.at(key), Message("the board has no cell {cell}", cell=name))
        return geometry.cell_named[name]

    def ends(self, right: int) -> dict[int, int]:
        """By kind, where the king and each possible partner end."""
        partners = dict.fromkeys(self.partners, self.partner_targets[right])
        return {self.castler.number: self.king_targets[right], **partners}

    def is_partner(self, state: int, color: int) -> bool:
        found = self.definition.states.get(state)
        return found is not None and found.color == color and found.kind.number in self.partners

    @property
    def castler(self) -> Kind:
        """The kind that castles, which is called the king here."""
        number = self.definition.king if self.piece is None else self.piece
        assert number is not None
        return self.definition.kinds[number]

    @cached_property
    def castler_homes(self) -> list[int | None]:
        """By colour: where it starts, or must be dropped."""
        if self.homes:
            return [king for king, _ in self.homes[::2]]
        starts = (self.start_rank(color).items() for color in (WHITE, BLACK))
        return [next((c for c, kind in start if kind is self.castler), None) for start in starts]

    def castler_cell(self, cells: Sequence[int], color: int) -> int | None:
        """Where it stands on the rank of castling. Of several, that is the one at home."""
        state, home = self.definition.upright(color, self.castler.number), self.castler_homes[color]
        found = [cell for cell in self.ranks[color] if cells[cell] == state.number]
        return home if home in found else next(iter(found), None)

    def usual_partner(self, right: int) -> Kind:
        """The kind that the start has for that right: of several, the outermost on its wing."""
        kinds = [k for k in self.start_rank(right // 2).values() if k.number in self.partners]
        return kinds[-(right % 2 == SHORT)] if kinds else self.definition.kinds[self.partner]

    def start_rank(self, color: int) -> dict[int, Kind]:
        """By cell, that side's pieces on its rank of castling. The start is not yet checked."""
        ranks = self.definition.start.strip().partition(" ")[0].partition("[")[0].split("/")
        text = "".join((ranks if color == BLACK else ranks[::-1])[self.rank - 1 : self.rank])
        text = re.sub("[0-9]{1,2}", lambda gap: "." * int(gap[0]), text)
        letters = re.findall(r"\+?[A-Za-z.]", text.swapcase() if color == BLACK else text)
        kinds = zip(
            self.ranks[color], map(self.definition.kind_lettered.get, letters), strict=False
        )
        return {cell: kind for cell, kind in kinds if kind}

    def faults(self) -> Faults:
        return castling_faults(self)

    def warnings(self, sides: Sequence[Travel]) -> Iterator[Doubt]:
        return castling_warnings(self, sides)

    def amend_travel(self, side: Travel) -> None:
        for right in (2 * side.color + SHORT, 2 * side.color + LONG):
            if side.start.castling[right] is None and not self.homes:
                continue
            homes = cell_set(self.homes[right]) if self.homes else 0
            for kind, target in self.ends(right).items():
                for cell in cells_in((homes | self.at_home(side, kind)) & ~(1 << target)):
                    side.targets[kind][cell] |= 1 << target

    def at_home(self, side: Travel, kind: int) -> int:
        return side.starts[kind] & cell_set(self.ranks[side.color])

    def facts(self) -> Facts:
        return {
            "castling": [self.king_targets, self.partner_targets],
            "castles_from_any_file": self.from_any_file,
            "castles_after_drops": self.homes,
        }

    def kind_facts(self, kind: Kind) -> Facts:
        is_castler = kind is self.castler and kind.number != self.definition.king
        return {"is_partner": kind.number in self.partners, "castles": is_castler}

    def step_refusal(self, scene: Scene, step: Attempt) -> Phrase | None:
        if step.action != "move" or step.kind:
            return None
        wing = wing_meant(self, scene, step.origin, step.cell)
        return None if wing is None else self.wing_refusal(scene, step.origin, wing)

    def wing_refusal(self, scene: Scene, king: int, wing: int) -> Phrase:
        return wing_refusal(self, scene, king, wing)

    def texts(self, page: RulesPage) -> Iterator[RuleText]:
        yield castling_text(self, page)

    def reminders(self, scene: Scene) -> Iterator[Phrase]:
        if partners := [scene.name(cell) for cell in scene.castling if cell is not None]:
            yield Message("Castling is still allowed with {cells}.", cells=Listing(partners))

    def stagings(self) -> Iterator[Staging]:
        return CastlingScenes(self).plain()

    def drills(self) -> Iterator[Drill]:
        title = Message("When you may not castle")
        yield Drill("castling-conditions", title, CastlingScenes(self).conditions())

    def named_effects(self) -> Iterator[NamedEffect]:
        yield NamedEffect("castling", Message("Castling"))

    def effects(self, report: Report) -> Iterator[Firing]:
        if report.action == "castle" and report.mover:
            (start,), ((end, partner),) = (
                report.removed("castling"),
                report.added("castling").items(),
            )
            sentence = Message(
                "{side} castles, with {king} on {cell} and {partner} on {other}.",
                side=report.side,
                king=report.mover.kind.name.definite,
                cell=report.name(report.target),
                partner=partner.kind.name.definite,
                other=report.name(end),
            )
            cells = report.origin, report.target, start, end
            yield Firing("castling", cells, sentence, Message("castles"), is_news=True)
