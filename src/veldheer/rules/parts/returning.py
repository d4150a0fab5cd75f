"""The return: captured pieces of one kind come back by themselves, for both sides at once."""

from collections.abc import Iterator

from veldheer.i18n import Joined, Listing, Message, Phrase
from veldheer.rules.cell_blocks import cell_words
from veldheer.rules.fault import Faults
from veldheer.rules.geometry import BLACK, WHITE, cells_in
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
from veldheer.rules.report import NO_TOPIC, Firing, NamedEffect, Report
from veldheer.rules.scene import Scene
from veldheer.rules.settings import Exclusion
from veldheer.rules.travel import Placing, Travel
from veldheer.rules.wording import cell_names, cell_word, count_word

# Up to this many cells are told one by one.
_FEW_CELLS = 3


class Return(Part):
    path = ("reserve", "return")
    title = Message("pieces that come back")
    meaning = "Captured pieces of one kind return by themselves."
    label = Message("They come back by themselves")
    section, order = "captured", 160
    effect_names = ("return", "return_blocked", "return_spent")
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
        definition, kind = self.definition, self.definition.kinds[self.piece]
        text = [
            Message(
                "Captured pieces wait beside the board. As soon as you have both lost {count} or "
                "more, pieces come back.",
                count=count_word(self.when_both_have),
            )
        ]
        if definition.commoners != [kind]:
            only = Message(
                "Only one kind counts, and comes back: {piece}.", piece=kind.name.definite
            )
            text.append(only)
        places = [self.zone[color] & ~kind.barred(color) for color in (WHITE, BLACK)]
        shares = [self._share(color, cells) for color, cells in enumerate(places) if cells]
        shares.append(Message("Where a piece stands already, none comes back."))
        if max(cells.bit_count() for cells in places) > self.when_both_have:
            shares.append(Message("You never get back more than you have lost."))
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
        yield RuleText(
            "return", Message("Pieces come back"), [Joined(text), Joined(shares), *once], [detail]
        )

    def _share(self, color: int, cells: int) -> Phrase:
        definition, side = self.definition, self.definition.sides[color].name
        if cells.bit_count() <= _FEW_CELLS:
            each = (Message("one on {cell}", cell=name) for name in cell_names(definition, cells))
            return Message("{side} gets {each}.", side=side, each=Listing(each))
        return Message(
            "{side} gets one on each {cell} here: {cells}.",
            side=side,
            cell=cell_word(definition),
            cells=Listing(cell_words(definition.geometry, cells)),
        )

    def reminders(self, scene: Scene) -> Iterator[Phrase]:
        if "returned" in scene.counters:
            yield Message("Pieces have come back once, and will not do so again.")

    def named_effects(self) -> Iterator[NamedEffect]:
        yield NamedEffect("return", Message("Captured pieces return"))

    def effects(self, report: Report) -> Iterator[Firing]:
        victim = next(iter(report.captured.values()), None)
        if not (report.reserves and victim):
            return
        kind, returned = self.definition.kinds[self.piece], report.added("return")
        back = [[cell for cell in returned if returned[cell].color == c] for c in (WHITE, BLACK)]
        lost = [len(back[color]) + report.reserves[color][self.piece] for color in (WHITE, BLACK)]
        if victim.kind.base != kind.letter or min(lost) < self.when_both_have:
            return
        sentences = [self._why_returned(lost)]
        if not returned and report.ending:
            return
        if not returned and "returned" in report.counters:
            # Said as the count is reached, and not at each capture beyond it.
            if lost[victim.color] == self.when_both_have:
                sentences.append(Message("But pieces come back only once in a game."))
                yield Firing("return_spent", (), Joined(sentences), topic=NO_TOPIC, is_news=True)
            return
        barred: list[int] = []
        for color, side in enumerate(self.definition.sides):
            if own := back[color]:
                words = {"count": count_word(len(own)), "cells": report.names(own)}
                sentences.append(
                    Message("{side} gets {count} back, on {cells}.", side=side.name, **words)
                )
            zone = cells_in(self.zone[color] & ~kind.barred(color))
            taken = [cell for cell in zone if cell not in own]
            if taken and report.reserves[color][self.piece]:
                barred += [cell for cell in taken if cell not in returned]
                words = {"side": side.name, "cells": Listing(map(report.name, taken), choices=True)}
                sentences.append(
                    Message("{side} gets none on {cells}: a piece was there.", **words)
                )
        firing = Firing("return", list(returned), Joined(sentences), is_news=True, barred=barred)
        if not returned:
            firing = firing._replace(name="return_blocked", cells=barred, topic=NO_TOPIC)
        yield firing

    def _why_returned(self, lost: list[int]) -> Phrase:
        kind, count = self.definition.kinds[self.piece], self.when_both_have
        words = {"count": count_word(count), "piece": kind.name.definite}
        if count == 1:
            return Message("Both sides have now lost {piece}.", **words)
        if max(lost) > count:
            words["count"] = Message("at least {count}", **words)
        if self.definition.commoners == [kind]:
            return Message("Both sides have now lost {count} pieces.", **words)
        return Message("Both sides have now lost {count} pieces of one kind: {piece}.", **words)
