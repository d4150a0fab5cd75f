"""Drops: a captured piece changes sides, and may be placed instead of a move."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from veldheer.i18n import Message, Phrase
from veldheer.rules.fault import Doubt, Faults
from veldheer.rules.geometry import cells_in
from veldheer.rules.keys import Flag, Form, PieceNames, ZoneName
from veldheer.rules.part import Facts, Part, RulesPage, RuleText
from veldheer.rules.parts.drop.refusals import closed_cells, drop_refusal
from veldheer.rules.parts.drop.texts import drop_texts
from veldheer.rules.parts.king import NEEDS_CHECK
from veldheer.rules.pieces import Kind
from veldheer.rules.report import Firing, NamedEffect, Report
from veldheer.rules.scene import Attempt, Scene
from veldheer.rules.settings import Exclusion, Need, Setting
from veldheer.rules.travel import Placing, Travel
from veldheer.rules.wording import any_of_kinds

if TYPE_CHECKING:
    pass

_IN_HAND = Form(without=("king", "turned"))
NEEDS_DROPS = Need(
    "drop",
    Message("{key} needs [reserve.drop]"),
    Message("First let pieces be dropped."),
)


class Drop(Part):
    path = ("reserve", "drop")
    title = Message("dropping captured pieces")
    meaning = "A captured piece changes sides, and may be placed instead of a move."
    label = Message("They change sides, and may be dropped instead of a move")
    section, order = "captured", 190
    effect_names = ("drop", "hand")
    excludes = (
        Exclusion(
            ("return", "put_back", "give_back"),
            Message("a captured piece belongs to one side only"),
        ),
        Exclusion(("rotation",), Message("a drop is a whole turn")),
    )
    keeps_reserve = fills_hands = True
    # A piece in hand can go anywhere.
    reserve_share = 1.1

    zone = ZoneName(
        "Where a piece may be placed; anywhere by default.",
        Message("They may only be dropped on"),
        default="anywhere",
    )
    one_per_file = PieceNames(
        "These are not placed on a file where their side has one already.",
        Message("Not on a file where the side has one already"),
        form=_IN_HAND,
    )
    two_per_file = PieceNames(
        "These are not placed on a file where their side has two already.",
        Message("Not on a file where the side has two already"),
        form=_IN_HAND,
    )
    never_mates = PieceNames(
        "Placing one of these may not give mate.",
        Message("These may not be dropped to give mate"),
        form=_IN_HAND,
    )
    only = PieceNames(
        "Only these go to the hand when they are captured; by default all do.",
        Message("Only these go to the hand"),
        form=_IN_HAND,
    )
    start_only = Flag(
        "No captured piece goes to a hand, which holds only what the start puts there.",
        Message("The hand is filled at the start only"),
    )
    in_promotion_zone = Flag(
        "A piece that must promote in a zone may still be dropped there.",
        Message("Also where a move would have to promote the piece"),
    )
    compulsory = Flag(
        'A side that can drop must do so. With win_by = "mate", its king may start in hand.',
        Message("A side that can drop must do so"),
    )
    on_both_colours = PieceNames(
        "A side must share these evenly over light and dark cells, and leave room for that.",
        Message("These must be shared over light and dark cells"),
        form=_IN_HAND,
    )
    resets_clock = Flag(
        "A drop restarts the count for the fifty-move rule.",
        Message("A drop restarts the count of moves"),
    )

    options = (
        Setting(
            "never_mates",
            Message("a drop that may not give mate"),
            (*path, "never_mates"),
            needs=(NEEDS_CHECK,),
        ),
    )

    @property
    def may_hold_king(self) -> bool:
        """Where the king must be dropped at some point, and cannot be captured before that."""
        return self.compulsory and self.definition.has_check

    @cached_property
    def droppable(self) -> list[Kind]:
        """The kinds that the start or a capture can put in a hand."""
        definition = self.definition
        given = "".join(re.findall(r"\[(.*)\]", definition.start)).upper()
        return [
            kind
            for kind in definition.kinds
            if not kind.is_turned and (kind in definition.kept_kinds or kind.letter in given)
        ]

    def most_per_file(self, kind: Kind) -> int:
        """It is not dropped on a file that has this many; 0 if there is no such limit."""
        return 1 if kind.number in self.one_per_file else 2 * (kind.number in self.two_per_file)

    def amend_kind(self, kind: Kind) -> Kind:
        return kind._replace(is_dropped_in_zone=self.in_promotion_zone)

    def keeps(self, kind: Kind) -> bool:
        return not self.start_only and (not self.only or kind.number in self.only)

    def faults(self) -> Faults:
        definition = self.definition
        if self.only and self.start_only:
            yield self.at("only"), Message("with start_only, no captured piece goes to a hand")
        for key, numbers in (
            ("one_per_file", self.one_per_file),
            ("never_mates", self.never_mates),
            ("two_per_file", self.two_per_file),
            ("only", self.only),
            ("on_both_colours", self.on_both_colours),
        ):
            for kind in (definition.kinds[number] for number in numbers):
                if kind.is_turned:
                    cause = Message(
                        "{letter} is never dropped: once captured, it is {base}",
                        letter=kind.letter,
                        base=kind.base,
                    )
                    yield self.at(key), cause
        # If another drop could parry the check, whether it is mate might never be settled.
        path = self.at("never_mates")
        for number, state in definition.states.items() if self.never_mates else ():
            is_limited = state.kind.number in self.never_mates
            for reach in definition.reach[number]:
                if is_limited and reach.captures != reach.leap_captures:
                    yield (
                        path,
                        Message("a piece in never_mates must capture by single steps or leaps"),
                    )
                if reach.screen_captures or any(p.screen and p.captures for p in reach.paths):
                    yield path, Message("never_mates does not go with captures over one piece")

    def warnings(self, sides: Sequence[Travel]) -> Iterator[Doubt]:
        yield from self.empty_list_warnings("only")
        if self.definition.king in self.only:
            message = Message(
                "{king} is among the pieces that go to the hand, but never gets there",
                king=self.definition.king_name,
            )
            yield Doubt(self.at("only"), message, Message("Choose other pieces for the hand."))
        if not any(self.zone):
            message = Message("the zone for drops has no cells, so nothing can be dropped")
            yield Doubt(self.at("zone"), message, Message("Choose a zone that has cells."))

    def placings(self, side: Travel) -> Iterator[Placing]:
        return ((kind, self.zone[side.color]) for kind in side.off_board)

    def facts(self) -> Facts:
        return {
            "drop": self.zone,
            "hands_from_start_only": self.start_only,
            "drops_in_promotion_zone": self.in_promotion_zone,
            "drops_are_compulsory": self.compulsory,
            "drops_reset_clock": self.resets_clock,
        }

    def kind_facts(self, kind: Kind) -> Facts:
        return {
            "one_per_file": kind.number in self.one_per_file,
            "never_mates": kind.number in self.never_mates,
            "two_per_file": self.most_per_file(kind) == 2,
            "only_in_hand": kind.number in self.only,
            "on_both_colours": kind.number in self.on_both_colours,
        }

    def step_refusal(self, scene: Scene, step: Attempt) -> Phrase | None:
        if step.action == "place" and step.kind:
            return drop_refusal(self, scene, step.kind, step.cell)
        return self.move_refusal(scene) if step.action == "move" else None

    def move_refusal(self, scene: Scene) -> Phrase | None:
        """Why no piece on the board may move now."""
        if self.compulsory and scene.legal("place"):
            return Message("you must first drop the pieces in your hand")
        return None

    def texts(self, page: RulesPage) -> Iterator[RuleText]:
        return drop_texts(self)

    def remarks(self) -> Iterator[tuple[str, Phrase]]:
        capturing = Message(
            "What you capture goes into your hand. In a later turn you may, instead of "
            "moving, drop it on the board as a piece of your own."
        )
        if self.only:
            capturing = Message(
                "If you capture {piece}, it goes into your hand. In a later turn you may, "
                "instead of moving, drop it on the board as a piece of your own.",
                piece=any_of_kinds(self.definition, self.only),
            )
        if not self.start_only:
            yield "capturing", capturing
        yield "repetition", Message("The pieces in hand must be the same too.")

    def named_effects(self) -> Iterator[NamedEffect]:
        yield NamedEffect("drop", Message("A piece is dropped"))

    def effects(self, report: Report) -> Iterator[Firing]:
        if report.action == "place":
            yield report.placing("drop", Message("{side} drops {piece} on {cell}."), is_news=False)
        for _, cell, held, count in report.changes if report.captured else ():
            if cell is None and count > 0:
                words = {"side": report.side, "piece": held.kind.name.definite}
                sentence = Message("{side} takes {piece} in hand.", **words)
                yield Firing("hand", (), sentence)

    def reminders(self, scene: Scene) -> Iterator[Phrase]:
        for cell in cells_in(scene.promoted):
            assert self.definition.reverting_kind
            origin = self.definition.reverting_kind.name.indefinite
            yield Message("{piece} was {origin}.", piece=scene.piece(cell), origin=origin)

    def typing_help(self) -> Iterator[Phrase]:
        if not self.droppable:
            return
        last = self.droppable[-1]
        cells = self.definition.geometry.names
        example = f"{last.letter}@{cells[len(cells) // 2]}"
        yield Message("To drop a piece from your hand, type {example}.", example=example)

    def uses_first_capture(self) -> bool:
        return not self.start_only

    def closed_cells(self, report: Report, allowed: Container[str | None]) -> dict[str, str]:
        return closed_cells(self, report, allowed)
