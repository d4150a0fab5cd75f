"""How a played game has ended: as it is stored, and in words."""

from typing import NamedTuple

from veldheer.board.games import Rules, loaded_game
from veldheer.board.outcome import ENDINGS, Termination, result_sentence, result_text
from veldheer.i18n import Message, Phrase


class StoredEnding(NamedTuple):
    winner: bool | None
    # A kind of `Stoppage` other than "claim", or the name of a `Termination`.
    cause: str
    # The side that resigned, aborted, or ran out of time.
    color: bool | None = None


class Result(NamedTuple):
    winner: bool | None
    reason: Phrase
    # It ended before it had started, so it is neither won nor drawn.
    is_aborted: bool = False

    @property
    def score(self) -> str:
        return "*" if self.is_aborted else result_text(self.winner)


def side_name(rules: Rules, color: bool) -> Phrase:
    return loaded_game(rules).definition.sides[not color].name


def result_of(rules: Rules, ending: StoredEnding) -> Result:
    winner, cause, color = ending
    if cause == "agreement":
        return Result(None, Message("by agreement"))
    if cause == "length":
        return Result(None, Message("the game is as long as the server allows"))
    if cause == "expiry":
        return Result(None, Message("the game was not started in time"), is_aborted=True)
    if color is None:
        return Result(winner, ENDINGS[Termination[cause]])
    side = side_name(rules, color)
    if cause == "abort":
        return Result(None, Message("{side} aborted the game", side=side), is_aborted=True)
    if cause == "resignation" and winner is None:
        return Result(None, Message("{side} resigns, but the opponent cannot mate", side=side))
    if cause == "resignation":
        return Result(winner, Message("{side} resigns", side=side))
    if winner is None:
        reason = Message("{side} is out of time, but the opponent cannot mate", side=side)
        return Result(None, reason)
    return Result(winner, Message("{side} is out of time", side=side))


def ending_sentence(rules: Rules, result: Result) -> Phrase:
    if result.is_aborted:
        return Message("No result: {reason}.", reason=result.reason)
    winner = None if result.winner is None else side_name(rules, result.winner)
    return result_sentence(winner, result.reason)
