"""Judges a position by the terms of derived.py, by a network, or by the sum of both."""

from __future__ import annotations

from typing import Final

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.veldheer.core.shim import CellSet, prefetch

from veldheer.core.buffers import Arena
from veldheer.core.cellset import count_cells, lowest_cell, without_lowest
from veldheer.core.evaluation.derived import count_terms, mean_advance, weigh_sides
from veldheer.core.evaluation.network import UNSEEN, Accumulator, Network, network_score
from veldheer.core.evaluation.pawns import PAWN_ENTRIES, PawnEntry, Pawns, known_pawns
from veldheer.core.evaluation.survey import Survey
from veldheer.core.evaluation.terms import TermWeights
from veldheer.core.evaluation.worths import Worths
from veldheer.core.hot import hot
from veldheer.core.position import Position, draw_clock, occupied_cells, position_key
from veldheer.core.tables import StateFacts, scramble

MAX_PLY: Final = 128
MAX_EVALUATION: Final = 20000
# A piece of this worth can mate a lone king. Such a position gets the bonus below.
_MATING_WORTH: Final = 450
_CERTAIN_MATE: Final = 2000
_ACCUMULATORS: Final = MAX_PLY + 1
# A remembered score takes the place of the bits of its position's key that choose its slot.
_REMEMBERED: Final = 1 << 16


@cython.final
@cython.no_gc
@cython.cclass
class Evaluator:
    """Each thread has its own."""

    worths: Worths
    derived: TermWeights
    network: Network
    has_network: cython.bint
    # By ply + 1. The first stays blank, so that the root's is computed from scratch.
    accumulators: cython.pointer[Accumulator]
    # Counting the terms takes long enough that their scores are worth remembering.
    counts_terms: cython.bint
    remembered: cython.pointer[uint64_t]
    pawn_table: cython.pointer[PawnEntry]
    arena: Arena
    # By ply: the index of the latest accumulator that an earlier ply of this line has filled.
    bases: cython.int[_ACCUMULATORS]
    # By ply: the same, but including the ply's own.
    nearest: cython.int[_ACCUMULATORS]
    # Up to this many points are added or taken off, by a hash of the position and the seed.
    noise: cython.int
    noise_seed: uint64_t

    def __init__(self, worths: Worths, derived: TermWeights, network: Network | None) -> None:
        self.worths, self.derived, self.arena = worths, derived, Arena()
        self.counts_terms = network is None or network.has_terms
        self.remembered = cython.cast(cython.pointer[uint64_t], self.arena.allocate(_REMEMBERED, 8))
        self.pawn_table = cython.cast(
            cython.pointer[PawnEntry], self.arena.allocate(PAWN_ENTRIES, cython.sizeof(PawnEntry))
        )
        if network is not None:
            self.network, self.has_network = network, True
            self.accumulators = cython.cast(
                cython.pointer[Accumulator],
                self.arena.allocate(_ACCUMULATORS, cython.sizeof(Accumulator)),
            )
            self.accumulators[0].views[0] = self.accumulators[0].views[1] = UNSEEN

    def score(self, position: Position) -> int:
        return self.scores_along([position])[0]

    def scores_along(self, positions: list[Position]) -> list[int]:
        """Each is updated from the one before, as in a search. They must be of its game."""
        ply: cython.int
        scores = []
        for ply in range(min(len(positions), MAX_PLY)):
            scores.append(evaluate(self, positions[ply], ply))
            step_down(self, ply)
        return scores


@hot(inline=True)
def step_down(evaluator: Evaluator, ply: cython.int) -> cython.void:
    """Call after a step is made at this ply."""
    evaluator.bases[ply + 1] = evaluator.nearest[ply + 1] = evaluator.nearest[ply]


@hot(inline=True)
def prefetch_evaluation(evaluator: Evaluator, key: uint64_t) -> cython.void:
    if evaluator.counts_terms:
        prefetch(evaluator.remembered + key % _REMEMBERED)


@hot
def evaluate(evaluator: Evaluator, position: Position, ply: cython.int) -> cython.int:
    """For the side to move."""
    score: cython.int
    if evaluator.counts_terms:
        key: uint64_t = position_key(position)
        slot: cython.pointer[uint64_t] = evaluator.remembered + key % _REMEMBERED
        if (slot[0] ^ key) >= _REMEMBERED:
            slot[0] = key - key % _REMEMBERED + MAX_EVALUATION + _judge(evaluator, position, ply)
        score = cython.cast(cython.int, slot[0] % _REMEMBERED) - MAX_EVALUATION
    else:
        score = _judge(evaluator, position, ply)
    if evaluator.noise:
        dice: cython.int = scramble(position.status.hash ^ evaluator.noise_seed) & 0xFFFF
        misjudged: cython.int = (dice - 0x8000) * evaluator.noise // 0x8000
        score += -misjudged if position.status.color else misjudged
        score = max(-MAX_EVALUATION, min(score, MAX_EVALUATION))
    # A lead fades as the draw by the clock comes near, which asks for progress.
    return score * (256 - min(draw_clock(position), 100)) // 256


@hot(inline=True)
def _judge(evaluator: Evaluator, position: Position, ply: cython.int) -> cython.int:
    score: cython.int
    color: cython.int = position.status.color
    if not evaluator.has_network:
        score = _derived_score(evaluator, position)
    # Self-play stops before the mate, so the network has not learned to drive a king to the edge.
    elif _hunts_lone_king(evaluator.worths, position, color):
        score = _derived_score(evaluator, position) + _CERTAIN_MATE
    elif _hunts_lone_king(evaluator.worths, position, color ^ 1):
        score = _derived_score(evaluator, position) - _CERTAIN_MATE
    elif evaluator.counts_terms:
        score = _trained_score(evaluator, position, ply)
    else:
        score = _lanes_score(evaluator, position, ply, count_cells(occupied_cells(position)))
    return max(-MAX_EVALUATION, min(score, MAX_EVALUATION))


@hot
def _survey(evaluator: Evaluator, position: Position, sides: cython.pointer[Survey]) -> cython.void:
    pawns: cython.pointer[Pawns] = known_pawns(evaluator.worths, position, evaluator.pawn_table)
    count_terms(evaluator.worths, position, pawns, sides)


@hot
def _derived_score(evaluator: Evaluator, position: Position) -> cython.int:
    sides = cython.declare(Survey[2])
    _survey(evaluator, position, sides)
    return weigh_sides(evaluator.derived, sides, position.status.color)


@hot
def _trained_score(evaluator: Evaluator, position: Position, ply: cython.int) -> cython.int:
    sides = cython.declare(Survey[2])
    _survey(evaluator, position, sides)
    measure: cython.int = count_cells(occupied_cells(position))
    if evaluator.network.is_staged_by_advance:
        measure = mean_advance(sides)
    score: cython.int = weigh_sides(evaluator.network.terms, sides, position.status.color)
    return score + _lanes_score(evaluator, position, ply, measure)


@hot(inline=True)
def _lanes_score(
    evaluator: Evaluator, position: Position, ply: cython.int, measure: cython.int
) -> cython.int:
    base: cython.pointer[Accumulator] = evaluator.accumulators + evaluator.bases[ply]
    now: cython.pointer[Accumulator] = evaluator.accumulators + ply + 1
    evaluator.nearest[ply] = ply + 1
    return network_score(evaluator.network, position, measure, base, now)


@hot(inline=True)
def _hunts_lone_king(worths: Worths, position: Position, color: cython.int) -> cython.bint:
    if without_lowest(position.army.sides[color ^ 1]) or not position.tables.has_check:
        return False
    may_drop: cython.bint = position.tables.has_drops and (
        position.tables.kept_kinds != 0 or position.army.reserve_size[color ^ 1] != 0
    )
    if may_drop or worths.kings[color ^ 1] or position.tables.has_other_aims:
        return False
    pieces: CellSet = position.army.sides[color]
    while pieces:
        piece: cython.pointer[StateFacts] = cython.address(
            position.tables.states[position.army.at[lowest_cell(pieces)]]
        )
        if worths.kinds[piece.kind] >= _MATING_WORTH:
            return True
        pieces = without_lowest(pieces)
    return False
