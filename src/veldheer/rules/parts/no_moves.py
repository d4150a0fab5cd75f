"""A side that is not mated, but has no move: stalemate, or a loss."""

from collections.abc import Iterator

from veldheer.i18n import Message
from veldheer.rules.keys import Choice, Form, Toml
from veldheer.rules.part import Facts, Part, RulesPage, RuleText
from veldheer.rules.primitives import EndCondition, EndReason, NoSteps, Primitive, Result

STALEMATE = EndReason("STALEMATE", 2, Message("stalemate"))
NO_MOVES = EndReason("NO_MOVES", 3, Message("the opponent cannot move"))


class NoMoves(Part):
    path = ("ending", "no_moves")
    title = Message("losing without a move")
    section, order = "winning", 30
    end_reasons = (STALEMATE, NO_MOVES)

    no_moves = Choice(
        'What it means to have no move. "draw" by default.',
        Message("Whoever cannot move"),
        choices={"draw": Message("Has a draw"), "loss": Message("Loses")},
        default="draw",
        form=Form(stands_in_for="king", suggestion="loss"),
    )

    @classmethod
    def is_in(cls, table: Toml) -> bool:
        return True

    @property
    def loses(self) -> bool:
        return self.no_moves == "loss"

    def primitives(self) -> Iterator[Primitive]:
        if self.loses:
            yield EndCondition(NO_MOVES, NoSteps(), Result.LOSS, 50)
        else:
            yield EndCondition(STALEMATE, NoSteps(), Result.DRAW, 80)

    def facts(self) -> Facts:
        return {"no_moves_loses": self.loses}

    def texts(self, page: RulesPage) -> Iterator[RuleText]:
        if not self.loses:
            text = Message(
                "It is your turn, you have not lost, but there is no move that you may make. "
                "That is stalemate, and nobody wins."
            )
            yield RuleText("stalemate", Message("No move left: stalemate"), [text], section="draws")
            return
        text = Message(
            "You win when it is your opponent's turn and none of their pieces can move. "
            "So capture their pieces, or let them get stuck."
        )
        if self.definition.has_check:
            text = Message(
                "You also win when your opponent is not in check, but has no move that is "
                "allowed. So stalemate is not a draw in this game."
            )
        yield RuleText("no-moves", Message("Leave them without a move"), [text], section="winning")
