"""The draw when a position keeps coming back."""

from collections.abc import Iterator

from veldheer.i18n import Message
from veldheer.rules.keys import Count, Form, Toml
from veldheer.rules.part import Facts, Part, RulesPage, RuleText
from veldheer.rules.primitives import EndCondition, EndReason, Primitive, Result
from veldheer.rules.primitives import Repetition as Repeated

# Unless the definition gives another count.
_USUAL_REPETITION = 3
_COUNTS = range(2, 11)

FIVEFOLD_REPETITION = EndReason("FIVEFOLD_REPETITION", 8, Message("the same position five times"))
THREEFOLD_REPETITION = EndReason(
    "THREEFOLD_REPETITION", 10, Message("the same position three times")
)
REPETITION = EndReason("REPETITION", 11, Message("the same position keeps coming back"))


class Repetition(Part):
    path = ("ending", "repetition")
    title = Message("a count of repetitions")
    section, order = "drawing", 50
    end_reasons = (FIVEFOLD_REPETITION, THREEFOLD_REPETITION, REPETITION)

    repetition = Count(
        "The game ends once a position has stood so many times. "
        "Without this key, three allow a claim and five end it.",
        Message("The same position"),
        least=_COUNTS[0],
        most=_COUNTS[-1],
        form=Form(
            options={n: Message("Ends the game at {count} times", count=n) for n in _COUNTS},
            unset=Message("Ends the game at 3 times, as in chess"),
            hint=Message(
                "Only in a game that is started with “Tournament draws” does a player have to "
                "claim it. That game ends by itself at 5 times."
            ),
        ),
    )

    @classmethod
    def is_in(cls, table: Toml) -> bool:
        return True

    def primitives(self) -> Iterator[Primitive]:
        if self.repetition:
            yield EndCondition(REPETITION, Repeated(self.repetition), Result.DRAW, 100)
            return
        yield EndCondition(FIVEFOLD_REPETITION, Repeated(5), Result.DRAW, 100)
        yield EndCondition(THREEFOLD_REPETITION, Repeated(3), Result.DRAW, 120, needs_claim=True)

    def facts(self) -> Facts:
        return {"repetition": self.repetition}

    def texts(self, page: RulesPage) -> Iterator[RuleText]:
        title = Message("Three times the same")
        text = Message(
            "When exactly the same position appears for the third time, with the same player to "
            "move, you are going round in circles. The game is drawn."
        )
        if (count := self.repetition) not in (0, _USUAL_REPETITION):
            title = Message("The same position {count} times", count=count)
            text = Message(
                "When exactly the same position has appeared {count} times, with the same player "
                "to move, you are going round in circles. The game is drawn.",
                count=count,
            )
        yield RuleText("repetition", title, [text], section="draws")
