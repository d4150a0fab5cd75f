"""Proves short wins by trying every step of both sides. Nothing is evaluated or pruned."""

from typing import Final

import cython
from cython.cimports.libc.stdint import int64_t, uint64_t

from veldheer.core.buffers import Arena
from veldheer.core.endings import GameEnd, game_end
from veldheer.core.generate import generate_steps
from veldheer.core.hot import hot
from veldheer.core.make import make_step, unmake_step
from veldheer.core.position import ONGOING, Position, ensure_room, restart_from
from veldheer.core.steps import StepCode
from veldheer.core.tables import Tables, scramble
from veldheer.rules.limits import MAX_TURN_STEPS

# Of both sides together.
MAX_PROOF_TURNS: Final = 10
_DECIDER_SLOTS: Final = 4096


@cython.final
@cython.no_gc
@cython.cclass
class Prover:
    position: Position
    arena: Arena
    steps: cython.pointer[StepCode]
    winner: cython.int
    nodes_left: int64_t
    # The step that last decided a position, which is tried first: by the number of steps made,
    # and by the step that led there.
    killers: cython.pointer[StepCode]
    answers: StepCode[_DECIDER_SLOTS]

    def __init__(self, tables: Tables) -> None:
        levels: cython.int = MAX_PROOF_TURNS * (MAX_TURN_STEPS if tables.has_extra_steps else 1)
        self.position, self.arena = Position(tables), Arena()
        self.steps = cython.cast(
            cython.pointer[StepCode],
            self.arena.allocate(levels * tables.most_steps, cython.sizeof(StepCode)),
        )
        self.killers = cython.cast(
            cython.pointer[StepCode], self.arena.allocate(levels, cython.sizeof(StepCode))
        )
        ensure_room(self.position, levels)

    def prove(
        self, position: Position, winner: cython.int, turns: cython.int, most_nodes: int64_t
    ) -> tuple[bool | None, int]:
        """Whether that colour can force a win within these turns, and the nodes that it took.

        A turn that is under way counts as one. The answer is None if the nodes ran out.
        """
        if position.tables is not self.position.tables:
            raise ValueError("the position is of another game")
        if not 0 <= turns <= MAX_PROOF_TURNS:
            raise ValueError("too many turns for a proof")
        restart_from(self.position, position)
        self.winner, self.nodes_left = winner, most_nodes
        with cython.nogil:
            is_won: cython.bint = _is_win_forced(self, self.position, turns, self.steps, 0)
        return None if self.nodes_left < 0 else is_won, most_nodes - self.nodes_left


@hot
def _is_win_forced(
    prover: Prover,
    position: Position,
    turns: cython.int,
    steps: cython.pointer[StepCode],
    last_step: StepCode,
) -> cython.bint:
    index: cython.int
    end: GameEnd = game_end(position, True)
    if end.termination != ONGOING or turns == 0:
        return end.winner == prover.winner
    is_attacking: cython.bint = position.status.color == prover.winner
    count: cython.int = generate_steps(position, steps, True)
    killer: cython.pointer[StepCode] = prover.killers + position.frame_count
    cause: uint64_t = last_step
    slot: cython.int = scramble(cause << 8 | turns) % _DECIDER_SLOTS
    _bring_forward(steps, count, killer[0], 0)
    _bring_forward(steps, count, prover.answers[slot], 1)
    for index in range(count):
        prover.nodes_left -= 1
        if prover.nodes_left < 0:
            return False
        make_step(position, steps[index])
        left: cython.int = turns if position.status.is_mid_turn else turns - 1
        is_won: cython.bint = _is_win_forced(prover, position, left, steps + count, steps[index])
        unmake_step(position)
        if is_won == is_attacking:
            killer[0] = steps[index]
            prover.answers[slot] = steps[index]
            return is_won
    return count != 0 and not is_attacking


@hot(inline=True)
def _bring_forward(
    steps: cython.pointer[StepCode], count: cython.int, step: StepCode, first: cython.int
) -> cython.void:
    """If the step is listed from `first` on, it comes to the front, and the front one next."""
    index: cython.int
    for index in range(first, count):
        if steps[index] == step:
            steps[index] = steps[first]
            steps[first] = steps[0]
            steps[0] = step
            return
