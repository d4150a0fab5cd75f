"""Promotion: a piece that reaches a zone may or must become another."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from veldheer.i18n import Listing, Message, Phrase
from veldheer.rules.fault import Doubt, Faults
from veldheer.rules.geometry import BLACK, WHITE, Zone, cells_in
from veldheer.rules.keys import (
    COMMONER,
    EACH,
    Each,
    Flag,
    Form,
    PieceNames,
    SubTable,
    Table,
    ZoneName,
)
from veldheer.rules.limits import MAX_PROMOTIONS
from veldheer.rules.part import Part, RulesPage, RuleText
from veldheer.rules.parts.king import KINGS_STAY
from veldheer.rules.pieces import Kind
from veldheer.rules.report import NO_TOPIC, Firing, NamedEffect, Report
from veldheer.rules.scene import Attempt, Scene
from veldheer.rules.travel import Travel
from veldheer.rules.wording import (
    any_of_kinds,
    grouped,
    side_names,
    zone_cells,
    zone_words,
)

if TYPE_CHECKING:
    from veldheer.rules.definition import Definition


class PromotionTable(Table):
    """How one kind of piece promotes."""

    zone = ZoneName("Where it promotes.", Message("On reaching"), example="last rank")
    to = PieceNames(
        "The letters of the pieces that it can become.",
        Message("It becomes"),
        least=1,
        most=MAX_PROMOTIONS,
        example=[COMMONER],
        form=Form(without=("king", "turned", "itself")),
    )
    optional = Flag(
        "It may decline, except on a cell of its never_on.", Message("The player may decline")
    )
    on_leaving = Flag(
        "With optional: it may also promote on a move that starts in the zone.",
        Message("Also on a move that starts in the zone"),
        form=Form(
            goes_with="optional",
            hint=Message(
                "It still has to promote where it never stands; see “More about this piece”."
            ),
        ),
    )


class Promotion(Part):
    path = ("pieces", EACH, "promotion")
    title = Message("promotion")
    section, order = "piece", 120
    effect_names = ("promotion", "declined_promotion")

    promotion = Each(
        SubTable(
            PromotionTable,
            "Where it promotes, and to what.",
            Message("It promotes"),
            form=Form(without=("king",)),
        )
    )

    def amend_kind(self, kind: Kind) -> Kind:
        if not (choices := self.promotion.get(kind.letter)):
            return kind
        return kind._replace(
            promotion_zone=choices.zone,
            promotions=choices.to,
            promotion_is_optional=choices.optional,
            promotes_on_leaving=choices.on_leaving,
        )

    def faults(self) -> Faults:
        definition = self.definition
        for kind in (kind for kind in definition.kinds if kind.promotions):
            path = ("pieces", kind.letter, "promotion")
            if definition.king in (kind.number, *kind.promotions):
                yield path, KINGS_STAY
            if kind.promotes_on_leaving and not kind.promotion_is_optional:
                yield path, Message("on_leaving needs optional = true")
            ends = [_promotion_cells(definition, kind, color) for color in (WHITE, BLACK)]
            for promoted in (definition.kinds[number] for number in kind.promotions):
                white, black = (ends[color] & promoted.barred(color) for color in (WHITE, BLACK))
                if cells := [definition.geometry.names[cell] for cell in cells_in(white | black)]:
                    cause = Message(
                        "the piece {letter} may not stand where this promotion can end",
                        letter=promoted.letter,
                    )
                    yield path, cause, *cells
                if promoted.is_turned and promoted.base != kind.letter:
                    cause = Message(
                        "only {base} can promote to {letter}",
                        base=promoted.base,
                        letter=promoted.letter,
                    )
                    yield path, cause

    def arrival_refusal(self, scene: Scene, move: Attempt) -> Phrase | None:
        origin, target, chosen = move.origin, move.cell, move.kind
        kind = scene.state_on(origin).kind
        if not kind.may_promote(scene.color, origin, target):
            return None
        legal = [other.kind for other in scene.legal_moves(origin, target)]
        if not legal or chosen in legal:
            return None
        values = {"piece": kind.name.definite, "cell": scene.name(target)}
        must_promote = None not in legal
        kinds = Listing((choice.name for choice in legal if choice), choices=True)
        if not must_promote:
            return Message("{piece} can only promote to {kinds}", kinds=kinds, **values)
        if (
            not chosen
            and kind.promotion_is_optional
            and scene.is_dead_end(scene.state_on(origin), target)
        ):
            return Message("on {cell} {piece} could never move again, so it must promote", **values)
        return Message("on {cell} {piece} must promote; choose {kinds}", kinds=kinds, **values)

    def warnings(self, sides: Sequence[Travel]) -> Iterator[Doubt]:
        definition = self.definition
        for kind in (kind for kind in definition.kinds if kind.promotions):
            having = (side for side in sides if side.stands[kind.number])
            if failing := [side.color for side in having if kind.number not in side.promoting]:
                message = Message(
                    "{piece} of {sides} can never reach the zone where it promotes",
                    piece=kind.name.definite,
                    sides=side_names(definition, failing),
                )
                cells = zone_cells(definition, kind.promotion_zone, failing)
                remedy = Message("Move the zone, or give the piece a move that leads there.")
                yield Doubt(("pieces", kind.letter, "promotion"), message, remedy, cells)

    def texts(self, page: RulesPage) -> Iterator[RuleText]:
        definition = self.definition
        promoting = [kind for kind in definition.kinds if kind.promotions]
        optional = [kind for kind in promoting if kind.promotion_is_optional]
        text: list[Phrase] = [
            Message(
                "When {piece} reaches {zone}, it turns into another piece: {choices}.",
                piece=kind.name.indefinite,
                zone=zone_words(definition, kind.promotion_zone),
                choices=any_of_kinds(definition, kind.promotions),
            )
            for kind in promoting
            if not kind.promotion_is_optional
        ]
        details: list[Phrase] = []
        if text:
            # Among the details it would seem to be about the optional ones too.
            (text if optional else details).append(
                Message("This always happens: the piece cannot stay what it was.")
            )
        text += _choices(definition, optional)
        if all(definition.kinds[to].is_turned for kind in promoting for to in kind.promotions):
            details.append(
                Message("To promote a piece, you turn it over. You cannot turn it back.")
            )
        yield RuleText("promotion", Message("Promotion"), text, details)
        yield from _on_leaving(definition, optional)
        yield from _forced(definition, optional)

    def named_effects(self) -> Iterator[NamedEffect]:
        yield NamedEffect("promotion", Message("A promotion"))
        if any(kind.promotion_is_optional for kind in self.definition.kinds):
            yield NamedEffect("declined_promotion", Message("A promotion is declined"))

    def effects(self, report: Report) -> Iterator[Firing]:
        if not (report.mover and report.piece and report.action in {"move", "en_passant"}):
            return
        kind, color, cell = report.mover.kind, report.color, report.target
        if not kind.may_promote(color, report.origin, cell):
            return
        words = {"side": report.side, "piece": kind.name.definite, "cell": report.name(cell)}
        if not report.added("promotion"):
            sentence = Message("{side} chooses not to promote {piece} on {cell}.", **words)
            yield Firing("declined_promotion", [cell], sentence, topic=NO_TOPIC)
            return
        topic = "forced-promotion" if kind.never_on[color] >> cell & 1 else "promotion"
        if not kind.promotion_zone[color] >> cell & 1:
            topic = "promotion-on-leaving"
        new = report.piece.kind.name
        sentence = Message("{side} promotes {piece} on {cell} to {kind}.", kind=new, **words)
        deed = Message("promotes to {kind}", kind=new)
        yield Firing("promotion", [cell], sentence, deed, topic=topic, is_news=True)

    def typing_help(self) -> Iterator[Phrase]:
        if self.definition.has_turned_kinds:
            yield Message("To promote a piece, type + after the two cells of its move.")


def _promotion_cells(definition: "Definition", kind: Kind, color: int) -> int:
    """Where a move that promotes can end."""
    cells = zone = kind.promotion_zone[color]
    for number, state in definition.states.items() if kind.promotes_on_leaving else ():
        for origin in cells_in(zone) if state.kind is kind and state.color == color else ():
            cells |= definition.reach[number][origin].targets
    return cells


def _choices(definition: "Definition", kinds: list[Kind]) -> Iterator[Phrase]:
    def change(kind: Kind) -> Phrase:
        choices = Listing((definition.kinds[to].name for to in kind.promotions), choices=True)
        return Message("{piece} to {choices}", piece=kind.name, choices=choices)

    for zone, alike in grouped(kinds, lambda kind: kind.promotion_zone).items():
        yield Message(
            "After a move that ends on {zone}, you may promote the piece that moved: {changes}.",
            zone=zone_words(definition, zone),
            changes=Listing(map(change, alike)),
        )
    if kinds:
        yield Message("You choose whether to do so. If not, you may get another chance later.")


def _on_leaving(definition: "Definition", optional: list[Kind]) -> Iterator[RuleText]:
    leaving = [kind for kind in optional if kind.promotes_on_leaving]
    by_zone = grouped(leaving, lambda kind: kind.promotion_zone)
    is_for_all = len(by_zone) == 1 and leaving == [k for k in definition.kinds if k.promotions]
    text = [
        Message(
            "You may also promote {piece} after a move that starts on {zone}, wherever it ends.",
            piece=Message("such a piece")
            if is_for_all
            else any_of_kinds(definition, (kind.number for kind in alike)),
            zone=zone_words(definition, zone),
        )
        for zone, alike in by_zone.items()
    ]
    if text:
        yield RuleText("promotion-on-leaving", Message("Promoting on the way out"), text)


def _forced(definition: "Definition", optional: list[Kind]) -> Iterator[RuleText]:
    def forced_on(kind: Kind) -> Zone:
        white, black = (kind.never_on[side] & kind.promotion_zone[side] for side in (WHITE, BLACK))
        return white, black

    text = [
        Message(
            "When {piece} reaches {zone}, it must promote.",
            piece=any_of_kinds(definition, (kind.number for kind in alike)),
            zone=zone_words(definition, zone),
        )
        for zone, alike in grouped(optional, forced_on).items()
        if any(zone)
    ]
    if text:
        yield RuleText("forced-promotion", Message("When you must promote"), text)
