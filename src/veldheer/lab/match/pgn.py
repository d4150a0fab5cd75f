"""A match's game as PGN, and what the standings need of it."""

from datetime import date
from typing import NamedTuple

from veldheer.lab.match.players.player import Forfeit
from veldheer.lab.match.referee import ADJUDICATION, UNFINISHED, PlayedGame, Turn
from veldheer.lab.match.setup import MatchSetup, seat_of
from veldheer.records.game import Game

EVENT = "veldheer match"
# The PGN standard's words. Any other ending is "normal".
_TERMINATIONS = {
    ADJUDICATION: "adjudication",
    UNFINISHED: "unterminated",
    Forfeit.CRASH: "abandoned",
    Forfeit.HANG: "abandoned",
    Forfeit.TIME: "time forfeit",
    Forfeit.ILLEGAL: "rules infraction",
}


class GameResult(NamedTuple):
    number: int
    result: str
    ending: str
    # The side whose flag fell, if that was a draw.
    drawn_flag: bool | None = None


def game_text(setup: MatchSetup, played: PlayedGame) -> str:
    record = Game.from_board(played.board)
    white, black = (setup.players[seat_of(color, played.number)] for color in (True, False))
    nodes = record.mainline()
    record.headers.update(
        Event=EVENT,
        Date=f"{date.today():%Y.%m.%d}",
        Round=str(played.number + 1),
        White=white.name,
        Black=black.name,
        Result=played.result,
        Termination=_TERMINATIONS.get(played.ending, "normal"),
        Ending=played.ending,
        PlyCount=str(len(nodes)),
    )
    if played.drawn_flag is not None:
        record.headers["OutOfTime"] = "White" if played.drawn_flag else "Black"
    if white.budget.clock and white.budget.clock == black.budget.clock:
        record.headers["TimeControl"] = str(white.budget.clock)
    else:
        for side, spec in (("White", white), ("Black", black)):
            if spec.budget.clock:
                record.headers[f"{side}TimeControl"] = str(spec.budget.clock)
    opening_length = len(nodes) - len(played.turns)
    if opening_length:
        nodes[opening_length - 1].comment = "book"
    for node, turn in zip(nodes[opening_length:], played.turns, strict=True):
        node.comment = _comment(turn)
        node.set_clock(turn.clock_left)
    end = record.end()
    end.comment = ", ".join(filter(None, [end.comment, str(played.reason)]))
    return f"{record}\n"


def _comment(turn: Turn) -> str:
    """As Cute Chess writes it, which other tools read: `+0.31/12 0.104s`."""
    reply, seconds = turn.reply, f"{turn.seconds:.3f}s"
    if reply.wins_in is not None:
        # UCI counts the mover's own turns, and Cute Chess those of both sides.
        score = f"+M{2 * reply.wins_in - 1}" if reply.wins_in > 0 else f"-M{-2 * reply.wins_in}"
    elif reply.score is not None:
        score = f"{reply.score / 100:+.2f}"
    else:
        return seconds
    return f"{score}/{reply.depth or 0} {seconds}"
