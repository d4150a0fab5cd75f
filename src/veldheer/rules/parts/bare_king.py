"""A side that has only its king left loses."""

from collections.abc import Iterator

from veldheer.i18n import Message, Phrase
from veldheer.rules.keys import Flag
from veldheer.rules.part import Facts, Part, RulesPage, RuleText
from veldheer.rules.parts.king import NEEDS_KING
from veldheer.rules.primitives import EndCondition, EndReason, PieceCount, Primitive, Result
from veldheer.rules.scene import Scene

BARE_KING = EndReason("BARE_KING", 5, Message("the opponent has only the king left"))


class BareKing(Part):
    path = ("ending", "bare_king")
    title = Message("losing with only the king")
    section, order = "winning", 20
    end_reasons = (BARE_KING,)
    needs = (NEEDS_KING,)

    bare_king = Flag(
        "A side with only its king on the board loses, whatever it has in hand or in reserve.",
        Message("A side with only its king on the board loses"),
    )

    def primitives(self) -> Iterator[Primitive]:
        others = tuple(kind.number for kind in self.definition.commoners)
        yield EndCondition(BARE_KING, PieceCount(others, at_most=0), Result.LOSS, 20)

    def facts(self) -> Facts:
        return {"bare_king": True}

    def why_over(self, scene: Scene) -> tuple[Phrase, list[str]] | None:
        for color, side in enumerate(self.definition.sides):
            if len(army := scene.army(color)) == 1:
                return Message("{side} has only a king", side=side.name), army
        return None

    def texts(self, page: RulesPage) -> Iterator[RuleText]:
        king = self.definition.king_name
        text = Message("You also win when the other side has nothing left but {king}.", king=king)
        detail = Message("The game stops right there: your opponent gets no last move.")
        hand = [Message("Pieces in hand do not count.")] if self.definition.has_hands else []
        yield RuleText(
            "bare-king", Message("Capture all the others"), [text, *hand], [detail], "winning"
        )
