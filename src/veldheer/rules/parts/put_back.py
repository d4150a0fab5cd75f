"""Putting back: reaching a zone lets a side place a captured piece of its own."""

from collections.abc import Iterator, Sequence

from veldheer.i18n import Listing, Message, Phrase
from veldheer.rules.fault import Doubt
from veldheer.rules.geometry import NOWHERE, Zone, cells_in
from veldheer.rules.keys import COMMONER, PieceNames, ZoneName
from veldheer.rules.part import Facts, Part, RulesPage, RuleText
from veldheer.rules.pieces import Kind
from veldheer.rules.primitives import Phase, Primitive
from veldheer.rules.report import NO_TOPIC, Ask, Firing, NamedEffect, Report, TurnState
from veldheer.rules.scene import Attempt, Scene, facing_choices
from veldheer.rules.travel import Placing, Travel
from veldheer.rules.wording import (
    any_of_kinds,
    cell_word,
    is_everywhere,
    side_names,
    zone_cells,
    zone_words,
)


class PutBack(Part):
    path = ("reserve", "put_back")
    title = Message("putting a piece back")
    meaning = "Reaching a zone lets a side place a captured piece of its own."
    label = Message("You may put one back by reaching a zone")
    section, order = "captured", 170
    effect_names = ("put_back", "put_back_blocked")
    keeps_reserve, adds_steps, reserve_share = True, True, 0.15

    by = PieceNames(
        "The letters of the pieces whose move earns it.",
        Message("With one of these pieces"),
        example=[COMMONER],
    )
    on_reaching = ZoneName("Where that move must end.", Message("On reaching"), example="last rank")
    zone = ZoneName(
        "Where the piece may be placed; anywhere by default.",
        Message("It may only be put on"),
        default="anywhere",
    )

    def reward_zone(self, kind: Kind) -> Zone:
        return self.on_reaching if kind.number in self.by else NOWHERE

    def primitives(self) -> Iterator[Primitive]:
        yield Phase("put-backs", 30, is_optional=True)

    def placings(self, side: Travel) -> Iterator[Placing]:
        if self._can_earn(side):
            yield from ((kind, self.zone[side.color]) for kind in side.once_captured())

    def warnings(self, sides: Sequence[Travel]) -> Iterator[Doubt]:
        if failing := [side.color for side in sides if not self._can_earn(side)]:
            message = Message(
                "{sides} can never put a piece back: no piece that earns this can reach the zone",
                sides=side_names(self.definition, failing),
            )
            remedy = Message("Move the zone, or let a piece earn this that can get there.")
            cells = zone_cells(self.definition, self.on_reaching, failing)
            yield Doubt(self.path, message, remedy, cells)

    def _can_earn(self, side: Travel) -> bool:
        return any(side.lands[kind] & self.on_reaching[side.color] for kind in self.by)

    def facts(self) -> Facts:
        return {"put_back": [self.on_reaching, self.zone]}

    def kind_facts(self, kind: Kind) -> Facts:
        return {"puts_back": kind.number in self.by}

    def step_refusal(self, scene: Scene, step: Attempt) -> Phrase | None:
        kind, captured = step.kind, scene.captured(scene.color)
        if step.action != "place" or kind is None or scene.is_step_owed or not captured:
            return None
        has_room = any(scene.free_cells(other, self.zone) for other in captured)
        if scene.phase != "put-backs" and has_room:
            return Message(
                "one piece may be put back, and only when {pieces} has just reached {zone}",
                pieces=Listing(
                    (self.definition.kinds[by].name.definite for by in self.by), choices=True
                ),
                zone=scene.zone(self.on_reaching),
            )
        piece, cell = kind.name.definite, scene.name(step.cell)
        if kind not in captured:
            return Message("{piece} is not among your captured pieces", piece=piece)
        if scene.cells[step.cell]:
            return Message("{cell} is not empty", cell=cell)
        if facings := scene.legal_facings(step):
            return facing_choices(piece, facings)
        return Message("{piece} cannot be placed on {cell}", piece=piece, cell=cell)

    def step_form(self, scene: Scene) -> Phrase | None:
        if scene.phase != "put-backs":
            return None
        step = scene.legal("place")[0]
        assert step.kind
        facing = f"={step.facing}" if self.definition.has_facings else ""
        example = f"{step.kind.letter}@{scene.name(step.cell)}{facing}"
        return Message("a piece to put back, as in {example}", example=example)

    def texts(self, page: RulesPage) -> Iterator[RuleText]:
        definition = self.definition
        text = Message(
            "When {piece} reaches {goal}, you get a reward: you may put a captured piece back "
            "on {zone}.",
            piece=any_of_kinds(definition, self.by),
            goal=zone_words(definition, self.on_reaching),
            zone=Message("an empty {cell} of your choice", cell=cell_word(definition))
            if is_everywhere(definition, self.zone)
            else zone_words(definition, self.zone),
        )
        details = [
            Message(
                "It must be one of your own pieces, and the {cell} must be empty. The piece that "
                "earned the reward stays on the board, and can earn it again if it leaves and "
                "comes back.",
                cell=cell_word(definition),
            )
        ]
        if definition.has_facings:
            details.append(Message("You choose how the piece faces. Rotating comes after that."))
        yield RuleText("put-back", Message("Putting a piece back"), [text], details)

    def named_effects(self) -> Iterator[NamedEffect]:
        yield NamedEffect("put_back", Message("A piece is put back"))

    def effects(self, report: Report) -> Iterator[Firing]:
        if report.phase == "put-backs" and report.action == "place":
            yield report.placing("put_back", Message("{side} puts {piece} back on {cell}."))
        elif why := self._why_no_reward(report):
            assert report.mover
            sentence = Message(
                "{side} reaches {cell} with {piece} and may put a piece back, but {why}.",
                side=report.side,
                cell=report.name(report.target),
                piece=report.mover.kind.name.definite,
                why=why,
            )
            yield Firing(
                "put_back_blocked", [report.target], sentence, topic=NO_TOPIC, is_news=True
            )

    def _why_no_reward(self, report: Report) -> Phrase | None:
        """For a move that earns a piece back, when none can be placed."""
        if report.action not in {"move", "en_passant"} or report.ending:
            return None
        if not (report.mover and report.reserves):
            return None
        color, kinds = report.color, self.definition.kinds
        goal = self.reward_zone(report.mover.kind)[color]
        if not goal >> report.target & 1 or goal >> report.origin & 1:
            return None
        captured = [kind for kind in kinds if report.reserves[color][kind.number]]
        if not captured:
            return Message("has no captured piece")
        cells = (
            cell for kind in captured for cell in cells_in(self.zone[color] & ~kind.barred(color))
        )
        return Message("has no room for it") if all(report.cells[c] for c in cells) else None

    def asks(self, turn: TurnState) -> Iterator[Ask]:
        if turn.phase == "put-backs" and turn.piece:
            piece = turn.piece.kind.name.definite
            yield Ask(
                "put_back",
                "place",
                Message("You may put a captured piece back on the board."),
                Message("You have reached {cell} with {piece}.", cell=turn.cell, piece=piece),
                Message("You may put {letters} back on an empty cell, as in {example}."),
            )
