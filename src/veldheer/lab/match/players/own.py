"""The players that run inside the worker: our engine, and chance."""

from random import Random

from veldheer.board.board import Board
from veldheer.board.games import Rules
from veldheer.engine.engine import USUAL_OVERHEAD, Engine
from veldheer.engine.levels import FULL_STRENGTH
from veldheer.engine.limit import Limit
from veldheer.errors import WeightsWarning
from veldheer.i18n import Message, quoted
from veldheer.lab.match.players.player import Forfeit, PlayerFault, Reply
from veldheer.lab.match.players.spec import PlayerSpec


def push_random_turn(board: Board, dice: Random) -> None:
    """Step by step, so that a move with many rotations is no likelier than another.

    A seed gives the same turn in whatever order the core finds the steps.
    """
    mover = board.turn
    while board.turn == mover and (steps := board.legal_steps):
        board.push_step(dice.choice(sorted(steps)))


class RandomPlayer:
    def new_game(self, rules: Rules, seed: int) -> None:
        self._dice = Random(seed)

    def reply(self, board: Board, limit: Limit | None, deadline: float) -> Reply:
        push_random_turn(board, self._dice)
        return Reply(board.pop().uci())

    def discard(self) -> None:
        """Nothing outlives a game."""

    close = discard


class EnginePlayer:
    def __init__(self, spec: PlayerSpec) -> None:
        self._spec = spec
        self._engine: Engine | None = None
        # Kept for the match to report once, or every worker would print its own.
        self.warnings: list[WeightsWarning] = []

    def new_game(self, rules: Rules, seed: int) -> None:
        spec = self._spec
        if self._engine is None:
            self._engine = Engine(
                level=spec.level,
                threads=spec.threads,
                hash_mb=spec.hash_mb,
                weights=spec.weights,
                # The referee forgives a turn that takes a little more than its `time`.
                move_overhead=USUAL_OVERHEAD if spec.budget.clock else 0,
                without=spec.without,
                on_warning=self.warnings.append,
            )
        self._engine.seed = seed if spec.level < FULL_STRENGTH else 0
        self._engine.new_game(rules)

    def reply(self, board: Board, limit: Limit | None, deadline: float) -> Reply:
        assert self._engine is not None
        try:
            found = self._engine.analyse(board, limit)
            return Reply(found.move.uci(), found.score, found.wins_in, found.depth)
        except Exception as error:
            cause = Message("it failed with {error}", error=quoted(repr(error)))
            raise PlayerFault(Forfeit.CRASH, cause) from error

    def discard(self) -> None:
        self._engine = None

    def close(self) -> None:
        """A search that is under way ends at its limit."""
