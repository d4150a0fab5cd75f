"""Games between a weak and a strong player, in which the weak one's mistakes are taken back."""

import random
from typing import NamedTuple

from veldheer.board.board import Board
from veldheer.board.games import Rules
from veldheer.board.move import Move
from veldheer.engine.deepening import Finding
from veldheer.engine.levels import Level
from veldheer.engine.puzzling.analyst import Analyst
from veldheer.lab.mining.sieve import Sieve
from veldheer.tactics.material import clear_gain
from veldheer.tactics.puzzle import Goal


class _Pairing(NamedTuple):
    weak: Level
    # The strong player's search is also the one that notices a puzzle.
    strong_nodes: int


# The web app's low levels mostly err by leaving a piece to be taken. These overlook no capture, so
# their mistakes take a combination to punish. Only the last pairing notices the hard puzzles.
_PAIRINGS = (
    _Pairing(Level(1, 250, 0, 0), 300),
    _Pairing(Level(1, 200, 0, 0), 400),
    _Pairing(Level(1, 120, 0, 0), 500),
    _Pairing(Level(1, 150, 0, 0), 1200),
)
# The share of moves that the weak player overlooks, for as long as free pieces are wanted.
_OVERSIGHT = 0.35
# This player cheaply gets a game to where its puzzles are.
_QUICK = Level(1, 40, 0, 0)
# Endings with few pieces have few puzzles, so only a game with half its pieces left goes on longer.
_USUAL_TURNS, _MOST_TURNS = 110, 250
# Where there is no material to win, the puzzles come near the end: in so many turns before it.
_LAST_TURNS = 14
# The weak player moves for a side that is not behind by more than this. A turn that leaves it
# further behind is looked at, and then taken back: that keeps the game open for the next mistake.
_BEHIND = 150
# Where it has just erred it is likely to err in other ways too, so for a while it tries more turns.
_MORE_TRIES, _TURNS_OF_MORE_TRIES = 4, 4
# A game is given up when a side has led by this score for so many turns.
_DECIDED_SCORE, _DECIDED_TURNS = 900, 16
# What a turn costs beside its searches.
_NODES_A_TURN = 100


class SelfPlay:
    def __init__(self, rules: Rules, sieve: Sieve, chance: random.Random, nodes: int) -> None:
        self._rules, self._sieve, self._chance, self._nodes = rules, sieve, chance, nodes
        self._player = Analyst(rules, sieve.maker.knowledge, hash_mb=1)
        self._is_uneven = sieve.maker.composer.is_uneven
        self._turns_of_more_tries = 0
        self._is_race = clear_gain(rules) is None

    @property
    def has_nodes_left(self) -> bool:
        return self._sieve.maker.node_count + self._player.node_count < self._nodes

    def play_one(self) -> None:
        board = Board(self._rules.random_start_fen(self._chance), game=self._rules)
        piece_count = len(board.piece_map())
        pairing, decided_for = self._chance.choice(_PAIRINGS), 0
        if self._is_race:
            self._play_quickly(board, _MOST_TURNS)
            for _ in board.move_stack[-_LAST_TURNS:]:
                board.pop()
        else:
            # The more pieces, the longer it takes them to meet.
            self._play_quickly(board, self._chance.randint(0, piece_count**2 // 40))
        self._sieve.new_game()
        best = self._sieve.look_at(board, pairing.strong_nodes, None)
        for turn in range(2 * _LAST_TURNS if self._is_race else _MOST_TURNS):
            if turn >= _USUAL_TURNS and 2 * len(board.piece_map()) < piece_count:
                return
            self._nodes -= _NODES_A_TURN
            if best is None or board.is_game_over(claim_draw=True) or not self.has_nodes_left:
                return
            is_decided = abs(best.score) >= _DECIDED_SCORE and not self._is_uneven
            decided_for = decided_for + 1 if is_decided else 0
            if decided_for == _DECIDED_TURNS:
                return
            best = self._play_turn(board, best, pairing)

    def _play_quickly(self, board: Board, turns: int) -> None:
        for _ in range(turns):
            if board.is_game_over(claim_draw=True):
                return
            board.push(self._turn_of(board, _QUICK))
            self._nodes -= _NODES_A_TURN

    def _turn_of(self, board: Board, level: Level) -> Move:
        return self._player.play(board, level, self._chance.getrandbits(63))

    def _play_turn(self, board: Board, best: Finding, pairing: _Pairing) -> Finding | None:
        """Returns the best line after it."""
        weak, sound = pairing.weak, []
        if not self._sieve.is_full((Goal.MATERIAL, 1)):
            weak = weak._replace(oversight=_OVERSIGHT)
        least = (best.score if self._is_uneven else 0) - _BEHIND
        tries = _MORE_TRIES if self._turns_of_more_tries > 0 else 1
        if best.score < least:
            tries = 0
        self._turns_of_more_tries -= 1
        for turn in dict.fromkeys(self._turn_of(board, weak) for _ in range(tries)):
            board.push(turn)
            answer = self._sieve.look_at(board, pairing.strong_nodes, best)
            board.pop()
            if answer and -answer.score >= least:
                sound.append((turn, answer))
            else:
                self._turns_of_more_tries = _TURNS_OF_MORE_TRIES
        if sound:
            board.push(sound[0][0])
            return sound[0][1]
        board.push(self._player.first_turn(board, best))
        return self._sieve.look_at(board, pairing.strong_nodes, best)
