"""The goal zone: a side wins as soon as a certain piece of its own stands there."""

from collections.abc import Iterator

from veldheer.i18n import Message
from veldheer.rules.keys import COMMONER, PieceNames, ZoneName
from veldheer.rules.part import Part, RulesPage, RuleText
from veldheer.rules.primitives import EndCondition, EndReason, PieceCount, Primitive, Result
from veldheer.rules.settings import Exclusion
from veldheer.rules.wording import any_of_kinds, zone_words

GOAL = EndReason("GOAL", 14, Message("the goal is reached"))


class Goal(Part):
    path = ("ending", "goal")
    title = Message("a goal to reach")
    meaning = "A side wins as soon as one of these pieces stands in its zone."
    label = Message("Whoever reaches the goal wins")
    section, order = "winning", 25
    end_reasons = (GOAL,)
    excludes = (
        Exclusion(("insufficient_material",), Message("a single piece could still reach the goal")),
    )

    pieces = PieceNames(
        "The letters of the pieces that win there.",
        Message("With one of these pieces"),
        least=1,
        example=[COMMONER],
    )
    zone = ZoneName("Where such a piece must stand.", Message("On reaching"), example="last rank")

    def primitives(self) -> Iterator[Primitive]:
        yield EndCondition(GOAL, PieceCount(self.pieces, self.zone, at_least=1), Result.WIN, 25)

    def texts(self, page: RulesPage) -> Iterator[RuleText]:
        text = Message(
            "Reach {zone} with {piece}, and you win at once.",
            zone=zone_words(self.definition, self.zone),
            piece=any_of_kinds(self.definition, self.pieces),
        )
        detail = Message("Your opponent gets no last move, even if they could capture that piece.")
        yield RuleText("goal", Message("Reach the goal"), [text], [detail], "winning")
