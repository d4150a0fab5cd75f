"""Judges each turn of a game by the share of the point that it gave away."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Final, NamedTuple

from veldheer.board.board import Board
from veldheer.board.move import Move
from veldheer.engine.analysis import Line
from veldheer.engine.engine import Engine
from veldheer.engine.limit import Limit
from veldheer.errors import LimitError
from veldheer.i18n import Message
from veldheer.records.game import Game
from veldheer.records.node import push_recorded

USUAL_LIMIT: Final = Limit(nodes=300_000)
# A turn takes two searches, and two more of twice the length before it is marked.
MOST_LIMITS_A_TURN: Final = 6


class Mark(StrEnum):
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# From a level game of chess, these are about half a pawn, a pawn, and two pawns.
_LEAST_LOSS: Final = {Mark.BLUNDER: 0.24, Mark.MISTAKE: 0.12, Mark.INACCURACY: 0.07}
# Below an inaccuracy, so that a second try does not pass by being a hair better than the first.
_GOOD_LOSS: Final = 0.05
# With less than this share of the point, a side is lost whatever it does.
_HOPELESS: Final = 0.03
_WON_SCORE: Final = 30_000


class Evaluation(NamedTuple):
    """How a position stands, from White's side."""

    score: int
    # The winner's turns to come, negative if that is Black; 0 once the game is won.
    wins_in: int | None
    expectation: float


@dataclass(frozen=True)
class TurnReview:
    """`best` and `played` start from the same position, and are scored for the side that moved."""

    # The number of turns since move 1, before this one.
    ply: int
    best: Line
    played: Line

    @property
    def color(self) -> bool:
        return self.ply % 2 == 0

    @property
    def move(self) -> Move:
        return self.played.moves[0]

    @property
    def loss(self) -> float:
        """The share of the point that the turn gave away."""
        return max(0.0, self.best.expectation - self.played.expectation)

    @property
    def mark(self) -> Mark | None:
        if self.misses_win or self.allows_win:
            return Mark.BLUNDER
        return next((mark for mark, least in _LEAST_LOSS.items() if self.loss >= least), None)

    @property
    def misses_win(self) -> bool:
        """There was a forced win, and after this turn the game is open again."""
        return (self.best.wins_in or 0) > 0 and self.played.expectation < 1 - _HOPELESS

    @property
    def allows_win(self) -> bool:
        """The opponent can now force a win, in a game that was still open."""
        return (self.played.wins_in or 0) < 0 and self.best.expectation > _HOPELESS

    @property
    def is_good(self) -> bool:
        """About as good as the best turn."""
        return self.mark is None and self.loss < _GOOD_LOSS

    @property
    def before(self) -> Evaluation:
        return self._for_white(self.best, self.best.wins_in)

    @property
    def after(self) -> Evaluation:
        wins_in = self.played.wins_in
        return self._for_white(self.played, wins_in - 1 if wins_in and wins_in > 0 else wins_in)

    def _for_white(self, line: Line, wins_in: int | None) -> Evaluation:
        if self.color:
            return Evaluation(line.score, wins_in, line.expectation)
        return Evaluation(-line.score, wins_in and -wins_in, 1 - line.expectation)


def review_game(
    game: Game | Board, limit: Limit = USUAL_LIMIT, *, engine: Engine | None = None
) -> Iterator[TurnReview]:
    """Each turn of a record's main line, or each finished turn of a board, once it is judged.

    Nothing is searched ahead, so to cancel, stop asking.
    """
    _require_bound(limit)
    if isinstance(game, Board):
        return _reviews(game.root(), game.move_stack, limit, engine or Engine())
    return _reviews(game.board(), game.mainline_moves(), limit, engine or Engine())


def _reviews(board: Board, moves: list[Move], limit: Limit, engine: Engine) -> Iterator[TurnReview]:
    engine.new_game()
    for move in moves:
        yield review_turn(board, move, limit, engine=engine)
        push_recorded(board, move)


def review_turn(
    board: Board, move: Move, limit: Limit = USUAL_LIMIT, *, engine: Engine | None = None
) -> TurnReview:
    """Judge a legal or null turn from this position. `limit` is for one search of several."""
    _require_bound(limit)
    engine, after = engine or Engine(), board.copy()
    push_recorded(after, move)
    # As the board writes it, since castling has two spellings.
    move = after.peek()
    if not move:
        # A record skips a turn that it does not know, so nobody is to blame.
        line = _line_of_null_turn(after, limit, engine)
        return TurnReview(board.ply(), line, line)
    review = _compare(board, move, limit, engine)
    return review if review.is_good else _compare(board, move, _doubled(limit), engine)


def _compare(board: Board, move: Move, limit: Limit, engine: Engine) -> TurnReview:
    analysis = engine.analyse(board, limit)
    best = analysis.lines[0]
    if analysis.move == move:
        return TurnReview(board.ply(), best, best)
    if best.wins_in is None:
        # Alone, the turn would be searched deeper, and be blamed for trouble that all turns have.
        limit = replace(limit, depth=max(analysis.depth, 1))
    played = engine.analyse(board, limit, root_moves=[move]).lines[0]
    return TurnReview(board.ply(), best if best.score > played.score else played, played)


def _line_of_null_turn(after: Board, limit: Limit, engine: Engine) -> Line:
    if outcome := after.outcome():
        sign = 0 if outcome.winner is None else -1 if outcome.winner == after.turn else 1
        return Line(sign * _WON_SCORE, sign or None, (Move.null(),), ())
    reply = engine.analyse(after, limit).lines[0]
    # A win now takes the null turn too.
    wins_in = reply.wins_in and (reply.wins_in < 0) - reply.wins_in
    return Line(-reply.score, wins_in, (Move.null(), *reply.moves), ())


def _doubled(limit: Limit) -> Limit:
    return replace(
        limit,
        time=limit.time and 2 * limit.time,
        nodes=limit.nodes and 2 * limit.nodes,
        depth=limit.depth and limit.depth + 1,
    )


def _require_bound(limit: Limit) -> None:
    if limit.time is None and limit.nodes is None and limit.depth is None:
        raise LimitError(Message("a review needs a limit on time, nodes or depth"))
