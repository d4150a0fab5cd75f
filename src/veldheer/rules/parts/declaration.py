"""The win that a side may declare once its king has got far enough, as in shogi."""

from collections.abc import Iterator, Sequence

from veldheer.i18n import Listing, Message, Phrase
from veldheer.rules.fault import Doubt
from veldheer.rules.geometry import BLACK, WHITE, cells_in
from veldheer.rules.keys import ByPiece, BySide, Count, Form, ZoneName
from veldheer.rules.part import Facts, Part, RulesPage, RuleText, Staging
from veldheer.rules.parts.king import NEEDS_KING
from veldheer.rules.parts.shuffle import Shuffle
from veldheer.rules.pieces import Kind
from veldheer.rules.primitives import Declared, EndCondition, EndReason, Primitive, Result
from veldheer.rules.report import NO_TOPIC, Ask, Firing, NamedEffect, Report, TurnState
from veldheer.rules.scene import Attempt, Scene
from veldheer.rules.settings import Exclusion
from veldheer.rules.travel import Travel
from veldheer.rules.wording import cell_names, grouped, side_names, zone_words

_MOST_POINTS = 1000
_LACKS = {
    "zone": Message("the king cannot reach the zone"),
    "pieces": Message("that many pieces can never stand in the zone"),
    "points": Message("the pieces are not worth that many points"),
}
_REMEDIES = {
    "zone": Message("Choose a zone that the king can reach."),
    "pieces": Message("Ask for fewer pieces, or make the zone larger."),
    "points": Message("Ask for fewer points, or make the pieces worth more."),
}

DECLARATION = EndReason(
    "DECLARATION", 13, Message("the king got through, and the win was declared")
)


class Declaration(Part):
    path = ("ending", "declaration")
    title = Message("declaring a win")
    meaning = "A side whose king has reached a zone may declare a win."
    label = Message("A king that gets through may declare a win")
    section, order = "winning", 80
    effect_names = ("declaration",)
    end_reasons = (DECLARATION,)
    needs = (NEEDS_KING,)
    excludes = (
        Exclusion(("rotation", "put_back", "give_back"), Message("a declaration is a whole turn")),
    )

    zone = ZoneName(
        "Where the king must stand, unattacked.",
        Message("The king stands unattacked on"),
        example="last rank",
    )
    pieces = Count(
        "How many of its other pieces must stand there too.",
        Message("With at least this many other pieces there"),
        least=0,
    )
    points = BySide[int](
        Count("", Message("Points needed by {side}"), least=0, most=_MOST_POINTS),
        "How many points those, and the pieces in hand, must be worth together.",
        Message("The pieces in the zone count, and those in hand."),
        default={"white": 0, "black": 0},
    )
    worth = ByPiece[int](
        Count("", least=0, most=_MOST_POINTS, default=1),
        "By letter: a piece's points, if not 1. Its other side counts the same.",
        Message("The points of each piece"),
        default={},
        form=Form(without=("king",)),
    )

    def worth_of(self, kind: Kind) -> int:
        base = self.definition.kind_lettered[kind.base]
        return self.worth.get(kind.number, self.worth.get(base.number, 1))

    def primitives(self) -> Iterator[Primitive]:
        yield EndCondition(DECLARATION, Declared(), Result.WIN, 30)

    def is_even(self) -> bool:
        """In shogi the sides need 28 and 27 points, and yet they share their weights."""
        return True

    def warnings(self, sides: Sequence[Travel]) -> Iterator[Doubt]:
        lacks = [self._key_out_of_reach(side) for side in sides]
        for key in dict.fromkeys(filter(None, lacks)):
            colors = [color for color, lack in enumerate(lacks) if lack == key]
            message = Message(
                "{sides} can never declare a win: {reason}",
                sides=side_names(self.definition, colors),
                reason=_LACKS[key],
            )
            cells = (cell for c in colors for cell in cell_names(self.definition, self.zone[c]))
            yield Doubt(self.at(key), message, _REMEDIES[key], list(dict.fromkeys(cells)))

    def _key_out_of_reach(self, side: Travel) -> str | None:
        king, zone = self.definition.king, self.zone[side.color]
        if king is None or not side.stands[king] & zone:
            return "zone"
        if self.pieces >= zone.bit_count():
            return "pieces"
        # A shuffle may bring other pieces than the start has.
        if self.definition.part(Shuffle):
            return None
        army = [kind for kind in self._army(side) if kind != king]
        if self.pieces > len(army):
            return "pieces"
        return "points" if sum(map(self._most_worth, army)) < self.points[side.color] else None

    def _army(self, side: Travel) -> Iterator[int]:
        """The kind of each piece that can ever be this side's."""
        owners = (WHITE, BLACK) if self.definition.has_hands else (side.color,)
        states = (self.definition.states[number] for number in side.start.cells if number)
        yield from (state.kind.number for state in states if state.color in owners)
        for owner in owners:
            for kind, count in enumerate(side.start.reserves[owner]):
                yield from [kind] * count

    def _most_worth(self, first: int) -> int:
        """Of all that a piece can become, by promotions and by being captured."""
        definition, forms = self.definition, [first]
        for number in forms:
            kind = definition.kinds[number]
            following = {*kind.promotions, definition.kind_lettered[kind.base].number}
            forms += following.difference(forms)
        return max(self.worth_of(definition.kinds[form]) for form in forms)

    def facts(self) -> Facts:
        return {"declaration": [self.zone, self.pieces, self.points]}

    def kind_facts(self, kind: Kind) -> Facts:
        return {"declared_worth": self.worth_of(kind)}

    def step_refusal(self, scene: Scene, step: Attempt) -> Phrase | None:
        if step.action != "declare":
            return None
        king = scene.king
        if king is None or not self.zone[scene.color] >> king & 1:
            return Message(
                "to declare a win, your king must stand on {zone}", zone=scene.zone(self.zone)
            )
        if scene.attackers(king, {}):
            return Message("you cannot declare a win while your king is attacked")
        pieces, points = self._counts(scene)
        if pieces < self.pieces:
            return Message(
                "to declare a win you need {needed} other pieces in the zone, and you have {count}",
                needed=self.pieces,
                count=pieces,
            )
        return Message(
            "to declare a win you need {needed} points, and you have {count}",
            needed=self.points[scene.color],
            count=points,
        )

    def _counts(self, scene: Scene) -> tuple[int, int]:
        """The pieces and the points that the side to move would declare."""
        zone, held = cells_in(self.zone[scene.color]), scene.reserves[scene.color]
        entered = [scene.state_on(c).kind for c in zone if scene.is_own(c) and c != scene.king]
        points = sum(map(self.worth_of, entered))
        if self.definition.has_hands:
            points += sum(held[kind.number] * self.worth_of(kind) for kind in self.definition.kinds)
        return len(entered), points

    def texts(self, page: RulesPage) -> Iterator[RuleText]:
        definition, king = self.definition, self.definition.king_name
        text: list[Phrase] = [
            Message(
                "Does {king} stand on {zone}, without being attacked? Then you may declare in your "
                "turn that you have won.",
                king=king,
                zone=zone_words(definition, self.zone),
            )
        ]
        if self.pieces:
            text.append(
                Message(
                    "You need at least {count} of your other pieces there too.",
                    count=self.pieces,
                )
            )
        if any(self.points):
            text += self._points_text()
        yield RuleText("declaration", Message("Declaring a win"), text, section="winning")

    def stagings(self) -> Iterator[Staging]:
        definition, task = self.definition, Message("You have all that it takes. Declare your win.")
        assert definition.king is not None
        zone = sorted(cells_in(self.zone[WHITE]), reverse=True)
        kinds = sorted(definition.commoners, key=lambda kind: -self.worth_of(kind))
        for origin in zone:
            pieces, points = {origin: definition.facing_forward(WHITE, definition.king)}, 0
            for cell in (cell for cell in zone if cell != origin):
                is_poor = points < self.points[WHITE]
                fitting = [kind for kind in kinds if not kind.barred(WHITE) >> cell & 1]
                if fitting and (is_poor or len(pieces) <= self.pieces):
                    kind = fitting[0 if is_poor else -1]
                    pieces[cell] = definition.facing_forward(WHITE, kind.number)
                    points += self.worth_of(kind)
            yield Staging(pieces, origin, "win", task)

    def _points_text(self) -> Iterator[Phrase]:
        definition, king = self.definition, self.definition.king_name
        yield Message(
            "You also need enough points: {white} at least {first}, and {black} at least {second}.",
            white=definition.sides[WHITE].name,
            black=definition.sides[BLACK].name,
            first=self.points[WHITE],
            second=self.points[BLACK],
        )
        if definition.has_hands:
            yield Message(
                "Count your pieces there and those in your hand, but not {king}.", king=king
            )
        else:
            yield Message("Count your pieces there, but not {king}.", king=king)
        others = [kind for kind in definition.kinds if kind.number != definition.king]
        by_worth = grouped(others, self.worth_of)
        worths = [
            Message(
                "{count} for {pieces}",
                count=worth,
                pieces=Listing((kind.name.definite for kind in kinds), choices=True),
            )
            for worth, kinds in by_worth.items()
            if worth != 1
        ]
        if 1 in by_worth:
            worths.append(
                Message("1 for any other piece") if worths else Message("1 for each piece")
            )
        if worths:
            yield Message("You get {worths}.", worths=Listing(worths))

    def named_effects(self) -> Iterator[NamedEffect]:
        yield NamedEffect("declaration", Message("A win is declared"))

    def effects(self, report: Report) -> Iterator[Firing]:
        if report.action == "declare":
            deed = Message("declares the win")
            yield Firing("declaration", (), None, deed, topic=NO_TOPIC)

    def asks(self, turn: TurnState) -> Iterator[Ask]:
        if "declare" in turn.actions:
            yield Ask(
                "declaration",
                "declare",
                Message("Your king got through: you may declare the win."),
                Message("Your king is in the zone, and you have enough pieces and points."),
                Message('Your king got through: type "win" to declare the win.'),
            )

    def typing_help(self) -> Iterator[Phrase]:
        yield Message('Once your king has got through, "win" declares the win.')
