"""The return: captured pieces of one kind come back by themselves, for both sides at once."""

from collections.abc import Iterator

from veldheer.i18n import Joined, Listing, Message, Phrase
from veldheer.rules.fault import Faults
from veldheer.rules.geometry import cells_in
from veldheer.rules.keys import (
    COMMONER,
    Count,
    Flag,
    Form,
    PieceName,
    ZoneName,
)
from veldheer.rules.part import Facts, Part, RulesPage, RuleText
from veldheer.rules.pieces import Kind
from veldheer.rules.primitives import Counter, Primitive
from veldheer.rules.report import Firing, NamedEffect, Report
from veldheer.rules.settings import Exclusion
from veldheer.rules.travel import Placing, Travel
from veldheer.rules.wording import (
    cell_word,
    kind_names,
    zone_words,
)


class Return(Part):
    path = ("reserve", "return")
    title = Message("pieces that come back")
    meaning = "Captured pieces of one kind return by themselves."
    label = Message("They come back by themselves")
    section, order = "captured", 160
    excludes = (
        Exclusion(("give_back",), Message("the piece to give could have returned already")),
    )
    keeps_reserve, reserve_share = True, 0.15

    piece = PieceName(
        "The letter of the piece that returns.",
        Message("Which piece"),
        example=COMMONER,
        form=Form(without=("king",)),
    )
    when_both_have = Count(
        "How many of them both sides must have off the board.",
        Message("When both sides have lost this many"),
        example=3,
    )
    zone = ZoneName(
        "Each empty cell here gets one.", Message("On each empty cell of"), example="first rank"
    )
    once = Flag(
        "They return only once in a game.",
        Message("Captured pieces come back"),
        form=Form(
            section="readings",
            options={
                False: Message("As often as it happens"),
                True: Message("Only once in a game"),
            },
        ),
    )

    def faults(self) -> Faults:
        if self.piece == self.definition.king:
            yield self.at("piece"), Message("a captured king never comes back")

    def primitives(self) -> Iterator[Primitive]:
        if self.once:
            yield Counter("returned", 1)

    def placings(self, side: Travel) -> Iterator[Placing]:
        if self.piece in side.once_captured():
            yield self.piece, self.zone[side.color]

    def facts(self) -> Facts:
        return {"returning": [self.when_both_have, self.zone], "returns_once": self.once}

    def kind_facts(self, kind: Kind) -> Facts:
        return {"returns": kind.number == self.piece}

    def texts(self, page: RulesPage) -> Iterator[RuleText]:
        definition = self.definition
        text = Message(
            "Captured pieces wait beside the board. Have both players lost {piece} {count} times "
            "or more? Then some come back at once, for both of you: one on each empty {cell} "
            "among {zone}.",
            piece=kind_names(definition, [self.piece]),
            count=self.when_both_have,
            cell=cell_word(definition),
            zone=zone_words(definition, self.zone),
        )
        detail = Message(
            "Only the pieces that are beside the board now count. We look again each time such "
            "a piece is captured, so it can happen more than once. It goes by itself."
        )
        once = [Message("This happens only once in a game.")] if self.once else []
        if once:
            detail = Message(
                "It goes by itself. If there is no room for any piece at all, we look again the "
                "next time such a piece is captured. As soon as one has come back, it is over "
                "for both players."
            )
        yield RuleText("return", Message("Pieces come back"), [text, *once], [detail])

    def named_effects(self) -> Iterator[NamedEffect]:
        yield NamedEffect("return", Message("Captured pieces return"))

    def effects(self, report: Report) -> Iterator[Firing]:
        if not (report.reserves and (returned := report.added("return"))):
            return
        kind = self.definition.kinds[self.piece]
        sentences: list[Phrase] = [self._why_returned()]
        for color, side in enumerate(self.definition.sides):
            if own := [
                report.name(cell) for cell, piece in returned.items() if piece.color == color
            ]:
                words = {"side": side.name, "count": len(own), "cells": Listing(own)}
                sentences.append(Message("{side} gets {count} back, on {cells}.", **words))
            zone = cells_in(self.zone[color] & ~kind.barred(color))
            taken = [report.name(cell) for cell in zone if report.name(cell) not in own]
            if taken and report.reserves[color][self.piece]:
                words = {"side": side.name, "cells": Listing(taken, choices=True)}
                sentences.append(
                    Message("{side} gets none on {cells}: a piece was there.", **words)
                )
        yield Firing("return", list(returned), Joined(sentences))

    def _why_returned(self) -> Phrase:
        kind, count = self.definition.kinds[self.piece], self.when_both_have
        if count == 1:
            return Message("Both sides have now lost {piece}.", piece=kind.name.definite)
        if self.definition.commoners == [kind]:
            return Message("Both sides have now lost at least {count} pieces.", count=count)
        return Message(
            "Both sides have now lost at least {count} pieces of one kind: {piece}.",
            count=count,
            piece=kind.name.definite,
        )
