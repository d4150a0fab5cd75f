"""All that decides what a playtest finds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from veldheer.board.board import Board
from veldheer.board.games import Rules, loaded_game
from veldheer.engine.knowledge import DERIVED, TRAINED, shipped_weights_path, weights_path
from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.rules.definition import Definition

_FEWEST_DEPTH_GAMES, _MOST_DEPTH_GAMES = 20, 200
_MOST_PROOF_STARTS = 8


@dataclass(frozen=True)
class Playtest:
    rules: Rules
    # Without one, the game's own start, or its shuffled starts.
    fen: str | None
    games: int
    nodes: int
    seed: int = 0
    max_turns: int = 600
    # As for `Engine`. `prepared` settles it.
    weights: str = TRAINED

    @property
    def definition(self) -> Definition:
        return loaded_game(self.rules).definition

    @property
    def evaluation(self) -> str:
        return DERIVED if self.weights == DERIVED else TRAINED

    @property
    def weak_nodes(self) -> int:
        return max(self.nodes // 4, 1)

    @property
    def depth_games(self) -> int:
        """The extra games against a quarter of the nodes, which come in pairs."""
        games = min(max(self.games // 5, _FEWEST_DEPTH_GAMES), _MOST_DEPTH_GAMES, self.games)
        return games + games % 2

    @property
    def start_count(self) -> int:
        return self.rules.start_count if self.fen is None else 1

    def board(self) -> Board:
        return Board(self.fen, game=self.rules)

    def start_fen(self, number: int) -> str:
        return self.fen or self.rules.random_start_fen(Random(f"start {self.seed} {number}"))

    def proof_starts(self) -> list[str]:
        """Those in which a forced win is looked for."""
        if self.start_count == 1:
            return [self.board().fen()]
        count = min(self.start_count, _MOST_PROOF_STARTS)
        numbers = Random(f"proofs {self.seed}").sample(range(self.start_count), count)
        return [self.rules.start_fen(number) for number in numbers]


def prepared(playtests: Sequence[Playtest]) -> list[Playtest]:
    """Refuses a start that is over. Networks play only if each game has one, to be fair."""
    if any(playtest.board().is_game_over(claim_draw=True) for playtest in playtests):
        raise VeldheerError(Message("the game is over before it starts"))
    paths = [weights_path(playtest.rules, playtest.weights) for playtest in playtests]
    if not all(paths):
        return [replace(playtest, weights=DERIVED) for playtest in playtests]
    # A cluster's worker that lacks the user's own file must say so, and not play without it.
    return [
        playtest
        if path == shipped_weights_path(playtest.rules)
        else replace(playtest, weights=str(path))
        for playtest, path in zip(playtests, paths, strict=True)
    ]
