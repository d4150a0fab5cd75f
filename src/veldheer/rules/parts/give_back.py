"""Giving back: at a certain capture, a side must give the opponent a piece back."""

from collections.abc import Iterator
from typing import Final

from veldheer.i18n import Listing, Message, Phrase
from veldheer.rules.fault import Faults
from veldheer.rules.geometry import cells_in
from veldheer.rules.keys import (
    Count,
    ZoneName,
)
from veldheer.rules.part import Facts, Part, RulesPage, RuleText
from veldheer.rules.primitives import Counter, Phase, Primitive
from veldheer.rules.report import NO_TOPIC, Ask, Firing, NamedEffect, Report, TurnState
from veldheer.rules.scene import Attempt, Scene, facing_choices
from veldheer.rules.travel import Placing, Travel
from veldheer.rules.wording import count_word, occupied_words, ordinal_word, zone_words

_COMING: Final = ("coming to white", "coming to black")


class GiveBack(Part):
    path = ("reserve", "give_back")
    title = Message("giving a piece back")
    meaning = "A certain capture gives a piece back. Put Gg in the start's third field."
    label = Message("The opponent has to give one back")
    section, order = "captured", 180
    effect_names = ("give_back", "waiting", "waiting_blocked")
    keeps_reserve = adds_steps = True

    at_capture = Count(
        "The number of the capture at which a side gives a piece back.",
        Message("At capture number"),
        example=5,
    )
    zone = ZoneName(
        "Where its owner places it.", Message("Its owner puts it on"), example="first rank"
    )

    def faults(self) -> Faults:
        if "G" in self.definition.kind_lettered:
            cause = Message(
                "with give_back, the FEN needs the letter G; choose another for this piece"
            )
            yield ("pieces", "G"), cause

    def primitives(self) -> Iterator[Primitive]:
        yield Phase("entries", -10)
        yield Phase("gifts", 20)
        yield from (Counter(name, len(self.definition.kinds) + 1) for name in _COMING)

    def placings(self, side: Travel) -> Iterator[Placing]:
        return ((kind, self.zone[side.color]) for kind in side.once_captured())

    def uses_first_capture(self) -> bool:
        return self.at_capture == 1

    def facts(self) -> Facts:
        return {"give_back": [self.at_capture, self.zone]}

    def step_refusal(self, scene: Scene, step: Attempt) -> Phrase | None:
        kind = step.kind
        if step.action != "place" or kind is None or kind.number != scene.waiting:
            return None
        if scene.phase == "entries":
            if facings := scene.legal_facings(step):
                return facing_choices(kind.name.definite, facings)
            is_free = step.cell in scene.free_cells(kind, self.zone)
            return Message("no move could follow") if is_free else None
        allowed = self.zone[scene.color] & ~kind.barred(scene.color)
        if scene.is_step_owed or scene.phase == "put-backs" or not allowed:
            return None
        zone = scene.zone((allowed, allowed))
        return Message("the waiting piece needs room on {zone} at the start of a turn", zone=zone)

    def step_due(self, scene: Scene) -> Phrase | None:
        if scene.phase == "entries" and scene.waiting is not None:
            return Message(
                "{piece} is waiting, and must first be placed on {cells}",
                piece=self.definition.kinds[scene.waiting].name.definite,
                cells=scene.choice_of(step.cell for step in scene.legal("place")),
            )
        if gifts := [step.kind.name.definite for step in scene.legal("give") if step.kind]:
            return Message(
                "after this capture you must give a piece back: {pieces}",
                pieces=Listing(gifts, choices=True),
            )
        return None

    def step_form(self, scene: Scene) -> Phrase | None:
        gifts = [f"give:{step.kind.letter}" for step in scene.legal("give") if step.kind]
        return Listing(gifts, choices=True) if gifts else None

    def texts(self, page: RulesPage) -> Iterator[RuleText]:
        text = Message(
            "Keep count of the pieces that you capture. As soon as you have captured {count}, "
            "you must give one back to your opponent. You choose which.",
            count=count_word(self.at_capture),
        )
        detail = Message(
            "You choose straight away, and it happens only once for each player. "
            "If that capture wins the game, you give nothing back."
        )
        yield RuleText("give-back", Message("Giving a piece back"), [text], [detail])
        text = Message(
            "Have you been given a piece? Put it on {zone}. That does not cost you your turn. "
            "If there is no room, the piece waits until there is.",
            zone=zone_words(self.definition, self.zone),
        )
        detail = Message(
            "If there is room at the start of your turn, you must place the piece first. "
            "Then you move, with that piece or another."
        )
        yield RuleText("waiting", Message("Getting a piece back"), [text], [detail])

    def reminders(self, scene: Scene) -> Iterator[Phrase]:
        for color, side in enumerate(self.definition.sides):
            if (kind := scene.counters.get(_COMING[color])) is not None:
                piece = self.definition.kinds[kind].name.indefinite
                yield Message(
                    "{side} was given {piece} back, and has yet to place it.",
                    side=side.name,
                    piece=piece,
                )
            elif color in scene.owed_a_piece:
                yield Message("{side} has not had a piece back yet.", side=side.name)

    def named_effects(self) -> Iterator[NamedEffect]:
        yield NamedEffect("give_back", Message("A piece is given back"))

    def effects(self, report: Report) -> Iterator[Firing]:
        other = 1 - report.color
        coming = report.counters.get(_COMING[other])
        kind = None if coming is None else self.definition.kinds[coming]
        zone = list(cells_in(self.zone[other] & ~kind.barred(other))) if kind else []
        free = [cell for cell in zone if not report.cells[cell]]
        if report.action == "give" and kind:
            words = {"nth": ordinal_word(self.at_capture), "piece": kind.name.definite}
            sentence = Message(
                "That was {side}'s {nth} capture, so {side} gives {piece} back.",
                side=report.side,
                **words,
            )
            deed = Message("gives back {piece}", **words)
            yield Firing("give_back", free, sentence, deed, is_news=True)
        elif report.phase == "entries":
            placed = Message("{side} was given {piece} back, and places it on {cell}.")
            yield report.placing("waiting", placed)
        if kind and not free and report.ends_turn and not report.ending:
            sentence = Message(
                "{side} cannot place {piece} yet: {why}. It has to wait beside the board.",
                side=self.definition.sides[other].name,
                piece=kind.name.definite,
                why=occupied_words(list(map(report.name, zone))),
            )
            # It is said before each turn for as long as that lasts, and is news only at first.
            is_news = report.action == "give"
            yield Firing(
                "waiting_blocked", zone, sentence, topic=NO_TOPIC, is_news=is_news, barred=zone
            )

    def asks(self, turn: TurnState) -> Iterator[Ask]:
        if turn.phase == "gifts":
            yield Ask(
                "give_back",
                "give",
                Message("Choose a captured piece to give back."),
                Message(
                    "That was your {nth} capture, so you must give a piece back.",
                    nth=ordinal_word(self.at_capture),
                ),
                Message("Give a captured piece back: {letters}."),
            )
        elif turn.phase == "entries" and turn.piece:
            yield Ask(
                "waiting",
                "place",
                Message("First put your waiting piece on the board."),
                Message("You were given {piece} back.", piece=turn.piece.kind.name.definite),
                Message("First place your waiting piece: {choices}."),
            )
