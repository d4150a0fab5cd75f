"""Looks for a forced win from the start, and proves it by trying every defence."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from veldheer.board.board import Board
from veldheer.board.move import Move
from veldheer.lab.playtest.player import QuickPlayer
from veldheer.lab.worker_cache import stop_if_abandoned

_MOST_TURNS = 20
# A position that is tried here takes as long as about this many of the engine's nodes.
_NODES_A_POSITION = 2
_NODES_FOR_A_HINT = 20_000


class Proof(NamedTuple):
    """Turns are those of both sides together."""

    fen: str
    # Neither side can force a win within this many turns.
    safe_turns: int
    # Who the engine or the proof says can force a win.
    winner: bool | None = None
    # The proved win, against the defence that lasts longest. Empty if there is no proof.
    line: tuple[str, ...] = ()


class _OutOfEffortError(Exception):
    pass


_Tries = Callable[[int], Iterable[Move]]


def look_for_win(board: Board, player: QuickPlayer, effort: int) -> Proof:
    """Each of three stages may try `effort` positions: all lines, the engine, and its proof."""
    fen, mover, safe_turns = board.fen(), board.turn, 0
    prover = _Prover(board.copy(), effort)
    with suppress(_OutOfEffortError):
        for turns in range(1, _MOST_TURNS + 1):
            winner = mover if turns % 2 else not mover
            if line := prover.win(winner, turns, prover.every_turn):
                return Proof(fen, safe_turns, winner, line)
            safe_turns = turns
    player.new_game(board.rules, 0)
    best = player.search(board, _NODES_A_POSITION * effort)
    if best.turns_left is None:
        return Proof(fen, safe_turns)
    winner, prover = mover == (best.score > 0), _Prover(board.copy(), effort)
    with suppress(_OutOfEffortError):
        # The engine may have overlooked the defence that lasts longest.
        line = prover.win(winner, best.turns_left + 4, prover.hints_from(player))
        return Proof(fen, safe_turns, winner, line or ())
    return Proof(fen, safe_turns, winner)


class _Prover:
    """Only the library's rules decide here. The engine may suggest the winner's turns."""

    def __init__(self, board: Board, effort: int) -> None:
        self._board, self._effort = board, effort

    def every_turn(self, turns: int) -> Iterable[Move]:
        return self._board.legal_moves

    def hints_from(self, player: QuickPlayer) -> _Tries:
        def hint(turns: int) -> Iterable[Move]:
            best = player.search(self._board, _NODES_FOR_A_HINT)
            self._effort -= player.searcher.node_count() // _NODES_A_POSITION
            is_win = best.score > 0 and best.turns_left is not None
            return [Move(player.first_turn(self._board, best))] if is_win else []

        return hint

    def win(self, winner: bool, turns: int, tries: _Tries) -> tuple[str, ...] | None:
        """A line by which the winner wins within these turns, whatever the other does."""
        stop_if_abandoned()
        board, longest = self._board, None
        is_attacking = board.turn == winner
        for move in tries(turns) if is_attacking else board.legal_moves:
            self._effort -= 1
            if self._effort < 0:
                raise _OutOfEffortError
            board.push(move)
            rest: tuple[str, ...] | None
            if outcome := board.outcome(claim_draw=True):
                rest = () if outcome.winner == winner else None
            else:
                rest = self.win(winner, turns - 1, tries) if turns > 1 else None
            board.pop()
            if rest is None:
                if not is_attacking:
                    return None
            elif is_attacking:
                return move.uci(), *rest
            elif longest is None or len(rest) >= len(longest):
                longest = move.uci(), *rest
        return longest
