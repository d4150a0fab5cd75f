"""How a record says that play stopped, and the tags that follow from that."""

from enum import Enum, auto
from typing import NamedTuple

from veldheer.board.board import Board
from veldheer.board.outcome import ENDINGS, result_text
from veldheer.i18n import Message
from veldheer.records.shogi.notes import Notes


class Fate(Enum):
    """Of the side to move."""

    WINS = auto()
    LOSES = auto()
    DRAWS = auto()
    OPEN = auto()


class StopReason(NamedTuple):
    # The values of the tags Ending and Termination.
    name: str
    termination: str
    fate: Fate


RESIGNATION = StopReason("resignation", "normal", Fate.LOSES)
CHECKMATE = StopReason("checkmate", "normal", Fate.LOSES)
DECLARATION = StopReason("declaration", "normal", Fate.WINS)
# The last move took the king to the other king's first cell.
TRY = StopReason("try", "normal", Fate.LOSES)
REPETITION = StopReason("repetition", "normal", Fate.DRAWS)
IMPASSE = StopReason("impasse", "normal", Fate.DRAWS)
DRAW = StopReason("draw", "normal", Fate.DRAWS)
MOVE_LIMIT = StopReason("move_limit", "adjudication", Fate.DRAWS)
LOSS_ON_TIME = StopReason("time", "time forfeit", Fate.LOSES)
WIN_BY_FOUL = StopReason("illegal", "rules infraction", Fate.WINS)
LOSS_BY_FOUL = WIN_BY_FOUL._replace(fate=Fate.LOSES)
WIN_BY_DEFAULT = StopReason("default", "abandoned", Fate.WINS)
LOSS_BY_DEFAULT = WIN_BY_DEFAULT._replace(fate=Fate.LOSES)
UNFINISHED = StopReason("unfinished", "unterminated", Fate.OPEN)
NO_MATE = StopReason("no_mate", "unterminated", Fate.OPEN)
FOULS = (WIN_BY_FOUL, LOSS_BY_FOUL)


class Verdict(NamedTuple):
    """What a record says at the end of a line of play. It may give either part, or both."""

    ending: StopReason | None = None
    winner: bool | None = None
    line: int = 0

    def result(self, turn: bool) -> str:
        if self.winner is not None:
            return result_text(self.winner)
        if self.ending is None or self.ending.fate == Fate.OPEN:
            return "*"
        winners = {Fate.WINS: turn, Fate.LOSES: not turn, Fate.DRAWS: None}
        return result_text(winners[self.ending.fate])


def result_tags(verdict: Verdict, result: str, end: Board, notes: Notes) -> dict[str, str]:
    """The record counts before the board, as in PGN."""
    tags = {"Result": result}
    if verdict.ending:
        tags |= {"Termination": verdict.ending.termination, "Ending": verdict.ending.name}
    outcome = end.outcome()
    if outcome is None:
        return tags
    # Programs disagree about whose foul they name, and a problem's solution ends as "stopped".
    if result == "*" or (verdict.ending in FOULS and verdict.winner is None):
        name = outcome.termination.name.lower()
        return {"Result": outcome.result(), "Termination": "normal", "Ending": name}
    if result != outcome.result():
        cause = Message(
            "the result is {result}, but on the board it is {actual}: {ending}",
            result=result,
            ending=ENDINGS[outcome.termination],
            actual=outcome.result(),
        )
        notes.warn(cause, verdict.line)
    return tags
