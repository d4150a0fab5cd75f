"""A review in the words and signs of an annotated game."""

import re
from collections.abc import Iterable
from typing import Final

from veldheer.board.move import Move
from veldheer.engine.review import Evaluation, Mark, TurnReview
from veldheer.errors import checked_language
from veldheer.i18n import Message, Phrase
from veldheer.records.comments import evaluation_command
from veldheer.records.game import Game
from veldheer.records.node import GameNode

SIGNS: Final = {Mark.INACCURACY: "?!", Mark.MISTAKE: "?", Mark.BLUNDER: "??"}
_NAGS: Final = {Mark.INACCURACY: 6, Mark.MISTAKE: 2, Mark.BLUNDER: 4}
# From ! to ?!. A move has at most one of these.
_JUDGING_NAGS: Final = frozenset(range(1, 7))
_VERDICTS: Final = {
    Mark.INACCURACY: Message("An inaccuracy."),
    Mark.MISTAKE: Message("A mistake."),
    Mark.BLUNDER: Message("A blunder."),
}
# The far end of a line is searched too lightly to be advice.
_MOST_TURNS: Final = 8
_EVAL: Final = re.compile(r"\[%eval [^\]\[]*\]")


def verdict(review: TurnReview) -> Phrase:
    """For a marked turn."""
    assert review.mark is not None
    if review.allows_win:
        return Message("A blunder: now the opponent can force a win.")
    if review.misses_win:
        return Message("A blunder: there was a forced win.")
    return _VERDICTS[review.mark]


def better_line(review: TurnReview) -> tuple[Move, ...]:
    """Empty unless the turn is marked."""
    return review.best.moves[:_MOST_TURNS] if review.mark else ()


def annotate(game: Game, reviews: Iterable[TurnReview], language: str = "en") -> None:
    """Write the reviews of its main line into the game. Of what it has, only `[%eval]` goes."""
    checked_language(language)
    for node, review in zip(game.mainline(), reviews, strict=False):
        own = _EVAL.sub("", node.comment)
        words = verdict(review).render(language) if review.mark else ""
        node.comment = f"{_eval_command(review.after)} {'' if words in own else words} {own}"
        if review.mark:
            _mark(node, review)
    game.headers.setdefault("Annotator", "Veldheer")


def _eval_command(evaluation: Evaluation) -> str:
    if evaluation.wins_in is None:
        return evaluation_command(evaluation.score)
    return f"[%eval #{evaluation.wins_in}]" if evaluation.wins_in else ""


def _mark(node: GameNode, review: TurnReview) -> None:
    assert review.mark is not None
    assert node.parent is not None
    if not node.nags & _JUDGING_NAGS:
        node.nags.add(_NAGS[review.mark])
    line = better_line(review)
    if all(sibling.move != line[0] for sibling in node.parent.variations):
        node.parent.add_line(line)
