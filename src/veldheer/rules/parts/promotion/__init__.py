"""Promotion: a piece that reaches a zone may or must become another."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from veldheer.i18n import Listing, Message, Phrase
from veldheer.rules.fault import Doubt, Faults
from veldheer.rules.geometry import BLACK, WHITE, cells_in
from veldheer.rules.keys import (
    COMMONER,
    EACH,
    ByPiece,
    Count,
    Each,
    Flag,
    Form,
    Names,
    PieceNames,
    SubTable,
    Table,
    Toml,
    ZoneName,
)
from veldheer.rules.limits import MAX_CELLS, MAX_PROMOTIONS
from veldheer.rules.part import Facts, Part, RulesPage, RuleText, Staging
from veldheer.rules.parts.drop import NEEDS_DROPS
from veldheer.rules.parts.king import KINGS_STAY
from veldheer.rules.parts.promotion.exercises import promotion_stagings
from veldheer.rules.parts.promotion.texts import promotion_texts
from veldheer.rules.pieces import Kind
from veldheer.rules.report import NO_TOPIC, Firing, NamedEffect, Report
from veldheer.rules.scene import Attempt, Scene
from veldheer.rules.settings import Setting
from veldheer.rules.travel import Travel
from veldheer.rules.wording import (
    side_names,
    zone_cells,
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
        "With optional, or drops in the zone: it also promotes on a move that starts there.",
        Message("Also on a move that starts in the zone"),
        form=Form(
            goes_with="optional",
            hint=Message(
                "It still has to promote where it never stands; see “More about this piece”."
            ),
        ),
    )
    black_to = PieceNames(
        "What Black's can become, if that differs. The key to is then for White's.",
        Message("The second player’s becomes, if that differs"),
        most=MAX_PROMOTIONS,
        form=Form(without=("king", "turned", "itself")),
    )
    only_captured = Flag(
        "Only to a kind of which the side has fewer on the board than at the start.",
        Message("Only to a piece that its side has lost"),
    )
    at_most = ByPiece[int](
        Count(""),
        "By letter: not to that kind while the side has this many on the board.",
        Message("Not while the side has this many on the board"),
        default={},
    )
    reverts = Flag(
        "What it has promoted to is this piece again once captured. A FEN marks it: Q~.",
        Message("Once captured, it is what it was before"),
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

    options = (
        Setting(
            "reverts",
            Message("promoted pieces that revert"),
            (*path, "reverts"),
            needs=(NEEDS_DROPS,),
        ),
    )

    def __init__(self, definition: "Definition", table: Toml, names: Names) -> None:
        super().__init__(definition, table, names)
        self._letters = names.letters

    def amend_kind(self, kind: Kind) -> Kind:
        if not (choices := self.promotion.get(kind.letter)):
            return kind
        white, black = choices.to, choices.black_to or choices.to
        return kind._replace(
            promotion_zone=choices.zone,
            promotions=tuple(dict.fromkeys(white + black)),
            promotions_by_side=() if set(white) == set(black) else (white, black),
            promotion_limits=(
                self._limits(choices, white, WHITE),
                self._limits(choices, black, BLACK),
            ),
            reverts=choices.reverts,
            promotion_is_optional=choices.optional,
            promotes_on_leaving=choices.on_leaving,
        )

    def _limits(self, choices: PromotionTable, kinds: Iterable[int], color: int) -> dict[int, int]:
        limits = {kind: choices.at_most[kind] for kind in kinds if kind in choices.at_most}
        if choices.only_captured:
            army = re.findall(r"\+?[A-Za-z]", self.definition.start.strip().partition(" ")[0])
            for kind in kinds:
                letter = self._letters[kind]
                count = army.count(letter if color == WHITE else letter.lower())
                limits[kind] = min(count, limits.get(kind, MAX_CELLS))
        return limits

    def kind_facts(self, kind: Kind) -> Facts:
        limits = [
            (color, limits[kind.number])
            for other in self.definition.kinds
            for color, limits in enumerate(other.promotion_limits)
            if kind.number in limits
        ]
        return {"reverts": kind.reverts, "promoted_at_most": sorted(limits)}

    def related_kinds(self, kind: Kind) -> dict[str, Iterable[int]]:
        related = zip(
            ("white_promotions", "black_promotions"), kind.promotions_by_side, strict=False
        )
        return {**dict(related), "limited_promotions": kind.promotion_limits[WHITE]}

    def is_even(self) -> bool:
        return not any(
            kind.promotions_by_side or kind.promotion_limits[WHITE] != kind.promotion_limits[BLACK]
            for kind in self.definition.kinds
        )

    def faults(self) -> Faults:
        definition = self.definition
        for kind in (kind for kind in definition.kinds if kind.promotions):
            path = ("pieces", kind.letter, "promotion")
            becomes_king = definition.king in kind.promotions and not definition.has_several_royals
            if kind.number == definition.king or becomes_king:
                yield path, KINGS_STAY
            can_stand_in_zone = kind.promotion_is_optional or kind.is_dropped_in_zone
            if kind.promotes_on_leaving and not can_stand_in_zone:
                yield path, Message("on_leaving needs optional = true")
            if kind.reverts and kind is not definition.reverting_kind:
                cause = Message(
                    "only one kind of piece can revert, since a FEN has one sign for it"
                )
                yield (*path, "reverts"), cause
            for stray in self.promotion[kind.letter].at_most.keys() - set(kind.promotions):
                letter = definition.kinds[stray].letter
                cause = Message("this piece does not promote to {letter}", letter=letter)
                yield (*path, "at_most", letter), cause
            ends = [_promotion_cells(definition, kind, color) for color in (WHITE, BLACK)]
            for promoted in (definition.kinds[number] for number in kind.promotions):
                white, black = (
                    ends[color] & promoted.barred(color)
                    if promoted.number in kind.promotions_for(color)
                    else 0
                    for color in (WHITE, BLACK)
                )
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
        values = {"piece": kind.name.definite, "cell": scene.name(target)}
        if not legal and _is_without_choice(scene, kind, target):
            return Message(
                "{piece} must promote on {cell}, and you have too many of all that it could become",
                **values,
            )
        if not legal or chosen in legal:
            return None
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
        return promotion_texts(self.definition)

    def stagings(self) -> Iterator[Staging]:
        return promotion_stagings(self.definition)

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


def _is_without_choice(scene: Scene, kind: Kind, target: int) -> bool:
    """Whether a move that may promote must do so, while every choice is at its limit."""
    if kind.promotion_is_optional and not kind.never_on[scene.color] >> target & 1:
        return False
    own = (cell for cell in range(len(scene.cells)) if scene.is_own(cell))
    counts = Counter(scene.state_on(cell).kind.number for cell in own)
    limits = kind.promotion_limits[scene.color]
    return all(counts[to] >= limits.get(to, MAX_CELLS) for to in kind.promotions_for(scene.color))


def _promotion_cells(definition: "Definition", kind: Kind, color: int) -> int:
    """Where a move that promotes can end."""
    cells = zone = kind.promotion_zone[color]
    for number, state in definition.states.items() if kind.promotes_on_leaving else ():
        for origin in cells_in(zone) if state.kind is kind and state.color == color else ():
            cells |= definition.reach[number][origin].targets
    return cells
