"""Ends a game early when both players' scores agree on its result."""

from collections.abc import Sequence
from dataclasses import dataclass

from veldheer.board.outcome import result_text
from veldheer.lab.match.players.player import Reply

_WON = 100_000


@dataclass(frozen=True)
class Adjudication:
    """A score of None turns that rule off. The turns are those of both sides together."""

    resign_score: int | None = None
    resign_turns: int = 6
    draw_score: int | None = None
    draw_turns: int = 16
    draw_from: int = 70

    def result(self, white_scores: Sequence[int | None], ply: int) -> str | None:
        """From the scores so far, and the number of turns since move 1."""
        resign, draw = self.resign_score, self.draw_score
        if resign is not None and (scores := _last(white_scores, self.resign_turns)):
            if min(scores) >= resign:
                return result_text(True)
            if max(scores) <= -resign:
                return result_text(False)
        if draw is not None and ply >= self.draw_from:
            scores = _last(white_scores, self.draw_turns)
            if scores and max(map(abs, scores)) <= draw:
                return result_text(None)
        return None


def white_score(reply: Reply, mover: bool) -> int | None:
    score = reply.score if reply.wins_in is None else _WON if reply.wins_in > 0 else -_WON
    return score if score is None or mover else -score


def _last(scores: Sequence[int | None], count: int) -> list[int]:
    """Empty unless there is a score for each of these turns."""
    known = [score for score in scores[-count:] if score is not None]
    return known if len(known) == count else []
