"""Exercises of a few pieces that are put down at random until the position makes its point."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from veldheer.board.board import Board
from veldheer.board.games import Rules, loaded_game
from veldheer.board.move import Move
from veldheer.guide.content import Example
from veldheer.guide.examples.staged import Pieces, Stage, army_of
from veldheer.rules.geometry import BLACK, WHITE, cells_in
from veldheer.rules.pieces import State

# These bound the search for one exercise.
_SCENES_AN_EXERCISE, _TURNS_AN_EXERCISE = 40, 1500
# A position with more turns than this is not one for a beginner.
_MOST_TURNS = 300


class Scene(NamedTuple):
    pieces: Pieces
    # The cell of the reader's piece that it is about.
    origin: int


def turns_in(board: Board) -> list[Move]:
    """The plainest first. None at all if there are too many."""
    turns = list(islice(board.legal_moves, _MOST_TURNS + 1))
    if len(turns) > _MOST_TURNS:
        return []
    return sorted(turns, key=lambda turn: (len(turn.steps), bool(turn.promotion)))


def boards_after(board: Board, turns: Iterable[Move]) -> Iterator[tuple[Move, Board]]:
    for turn in turns:
        after = board.copy()
        after.push(turn)
        yield turn, after


def accepting(turns: Iterable[Move]) -> str:
    return f"^({'|'.join(re.escape(turn.uci()) for turn in turns)})$"


class Arranger:
    def __init__(self, rules: Rules) -> None:
        self.definition = loaded_game(rules).definition
        self.names = self.definition.geometry.names
        self.random = Random(0)
        self._stage = Stage(rules)
        self._start = Board(game=rules).piece_map()
        # By colour, without the king.
        self.armies = [army_of(rules, color) for color in (WHITE, BLACK)]

    def example(
        self, arrange: Callable[[], Scene | None], judge: Callable[[Board, Scene], Example | None]
    ) -> Example | None:
        """From the first scene that the judge can use."""
        turns = 0
        for _ in range(_SCENES_AN_EXERCISE):
            scene = arrange()
            board = scene and self._stage.board_around(*scene)
            if scene and board and (example := judge(board, scene)):
                return example
            turns += len([*islice(board.legal_moves, _MOST_TURNS)]) if board else 0
            if turns > _TURNS_AN_EXERCISE:
                break
        return None

    def king(self, color: int) -> Pieces:
        """Where it starts, or one move from there."""
        assert self.definition.king is not None
        state = self.definition.facing_forward(color, self.definition.king)
        letter = state.kind.letter
        homes = [c for c, piece in self._start.items() if piece[:2] == (letter, color == WHITE)]
        if not homes:
            return self.anywhere([state], {})
        home = self.definition.geometry.cell_named[homes[0]]
        near = cells_in(self.definition.reach[state.number][home].leap_moves)
        return self.on_one_of([home, *near], [state], {})

    def fighters(self, color: int) -> list[State]:
        """That side's army, or its king if that is all that it has."""
        king = self.definition.king
        kings = [] if king is None else [self.definition.facing_forward(color, king)]
        return self.armies[color] or kings

    def anywhere(self, states: Sequence[State], taken: Pieces) -> Pieces:
        return self.on_one_of(range(len(self.names)), states, taken)

    def on_one_of(self, cells: Iterable[int], states: Sequence[State], taken: Pieces) -> Pieces:
        """One piece, or none if there is no room for it."""
        if not states:
            return {}
        state = self.random.choice(states)
        free = [cell for cell in cells if cell not in taken and self._suits(state, cell)]
        return {self.random.choice(free): state} if free else {}

    def aiming_at(self, target: int, color: int, taken: Pieces, *, captures: bool = True) -> Pieces:
        """One piece of that side that could go there on an empty board."""
        for state in self.random.sample(self.fighters(color), len(self.fighters(color))):
            reaches = enumerate(self.definition.reach[state.number])
            cells = (c for c, r in reaches if (r.captures if captures else r.moves) >> target & 1)
            if placed := self.on_one_of(cells, [state], taken):
                return placed
        return {}

    def _suits(self, state: State, cell: int) -> bool:
        """Whether it can move on from there, and is not about to promote."""
        closed = state.kind.never_on[state.color] | state.kind.promotion_zone[state.color]
        return bool(self.definition.reach[state.number][cell].targets) and not closed >> cell & 1
