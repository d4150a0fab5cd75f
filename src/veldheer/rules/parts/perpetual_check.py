"""A side that repeats the position by giving check all along loses."""

from collections.abc import Iterator

from veldheer.i18n import Message, Phrase
from veldheer.rules.keys import Choice
from veldheer.rules.part import Facts, Part, RulesPage, RuleText
from veldheer.rules.parts.king import NEEDS_CHECK
from veldheer.rules.parts.repetition import Repetition
from veldheer.rules.primitives import EndCondition, EndReason, Primitive, Result
from veldheer.rules.primitives import PerpetualCheck as CheckedAllAlong
from veldheer.rules.settings import Need

PERPETUAL_CHECK = EndReason("PERPETUAL_CHECK", 12, Message("the opponent gave perpetual check"))


class PerpetualCheck(Part):
    path = ("ending", "perpetual_check")
    title = Message("losing by perpetual check")
    section, order = "drawing", 70
    end_reasons = (PERPETUAL_CHECK,)
    needs = (
        NEEDS_CHECK,
        Need(
            "repetition",
            Message("perpetual_check needs a count, such as repetition = 4"),
            Message("First choose how many times end the game."),
        ),
    )

    perpetual_check = Choice(
        'With repetition: "loss" if a side that checked all along loses.',
        choices={"draw": None, "loss": Message("Whoever repeats it by perpetual check loses")},
        default="draw",
    )

    @property
    def count(self) -> int:
        repetition = self.definition.part(Repetition)
        return repetition.repetition if repetition else 0

    def primitives(self) -> Iterator[Primitive]:
        yield EndCondition(PERPETUAL_CHECK, CheckedAllAlong(self.count), Result.LOSS, 60)

    def facts(self) -> Facts:
        return {"perpetual_check_loses": True}

    def texts(self, page: RulesPage) -> Iterator[RuleText]:
        text = Message(
            "Has the same position appeared {count} times, and did one player give check with "
            "every move since the first time? Then that player loses. So try something else "
            "before it is too late.",
            count=self.count,
        )
        yield RuleText(
            "perpetual-check", Message("Perpetual check loses"), [text], section="winning"
        )

    def remarks(self) -> Iterator[tuple[str, Phrase]]:
        yield "repetition", Message("But a player who gave check all that time loses.")
