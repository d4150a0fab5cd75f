"""Where the games of a match begin."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from veldheer.board.board import Board
from veldheer.board.games import Rules
from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.lab.match.players.own import push_random_turn

# Draws in a row without a new position, after which we take it that there is none.
_ATTEMPTS = 200


class Opening(NamedTuple):
    fen: str
    turns: tuple[str, ...] = ()

    @classmethod
    def of(cls, board: Board) -> "Opening":
        return cls(board.root().fen(), tuple(move.uci() for move in board.move_stack))

    def board(self, rules: Rules) -> Board:
        board = Board(self.fen, game=rules)
        for turn in self.turns:
            board.push_uci(turn)
        return board


@dataclass(frozen=True)
class OpeningPlan:
    """A line from the book, or else one of the game's starts, and then some random turns."""

    book: tuple[Opening, ...] = ()
    shuffle: bool = False
    random_turns: int = 0


def draw_openings(plan: OpeningPlan, rules: Rules, seed: int) -> Iterator[tuple[Opening, bool]]:
    """Without end, each with whether it came before. That happens when no new one is found."""
    dice = Random(f"openings {seed}")
    seen, this_round = set[int](), set[int]()
    misses = 0
    for board in _starts(plan, rules, dice):
        for _ in range(plan.random_turns):
            if not board.is_game_over(claim_draw=True):
                push_random_turn(board, dice)
        key = board.position_hash()
        if key not in this_round and not board.is_game_over(claim_draw=True):
            yield Opening.of(board), key in seen
            seen.add(key)
            this_round.add(key)
            misses = 0
        elif (misses := misses + 1) >= _ATTEMPTS:
            if not this_round:
                raise VeldheerError(Message("the game is already over after every opening"))
            this_round.clear()
            misses = 0


def _starts(plan: OpeningPlan, rules: Rules, dice: Random) -> Iterator[Board]:
    numbers = range(rules.start_count) if plan.shuffle else [None]
    book = list(plan.book) or [Opening(rules.start_fen(number)) for number in numbers]
    while True:
        dice.shuffle(book)
        yield from (opening.board(rules) for opening in book)
