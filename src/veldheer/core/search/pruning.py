"""Which steps the search leaves out, and which it looks at less deeply."""

from typing import Any, Final

import cython
from cython.cimports.libc.math import log
from cython.cimports.libc.stdint import int16_t, uint64_t
from cython.cimports.veldheer.core.shim import CellSet

from veldheer.core.cellset import count_cells, lowest_cell, without_lowest
from veldheer.core.evaluation.evaluate import MAX_EVALUATION
from veldheer.core.hot import hot
from veldheer.core.position import MOVING, PUTTING_BACK, Position, is_phase_optional
from veldheer.core.search.exchange import material_gain, wins_exchange
from veldheer.core.search.ordering import Picker, drop_quiet_steps
from veldheer.core.search.quiescence import FEW_PIECES
from veldheer.core.search.state import (
    USES_PRUNING,
    USES_REDUCTIONS,
    USES_ROTATIONS,
    SearchState,
    is_decided,
    step_key,
)
from veldheer.core.search.transpositions import EXACT, Entry
from veldheer.core.steps import StepCode
from veldheer.core.tables import StateFacts

# A side whose pieces that cannot promote are worth this much is taken not to be in zugzwang.
_SPARE_MOVE_WORTH: Final = 250
_REDUCTION_SIDE: Final = 64
_REDUCTION_COUNT: Final = _REDUCTION_SIDE * _REDUCTION_SIDE
# Reductions are counted in fractions: this many make one step.
_PARTS: Final = 64

# By depth * _REDUCTION_SIDE + the number of steps tried.
_reductions = cython.declare(cython.short[_REDUCTION_COUNT])

# One visit to a node.
Visit: Any = cython.struct(
    key=uint64_t,
    known=Entry,
    ply=cython.int,
    # The turns played since the root.
    turns=cython.int,
    depth=cython.int,
    alpha=cython.int,
    beta=cython.int,
    static_eval=cython.int,
    best_score=cython.int,
    tried=cython.int,
    # Whether the window is open, so that this may be the best line.
    is_principal=cython.bint,
    expects_cutoff=cython.bint,
    # Whether its king is attacked, or it must capture.
    is_threatened=cython.bint,
    # Whether the evaluation has risen since this side's last turn.
    is_improving=cython.bint,
    # Whether the hash step captures or promotes.
    expects_tactics=cython.bint,
)
# A step that is considered at a node.
Candidate: Any = cython.struct(
    step=StepCode,
    is_quiet=cython.bint,
    history=cython.pointer[int16_t],
    history_score=cython.int,
    is_losing=cython.bint,
    is_check=cython.bint,
)


def _fill_reductions() -> None:
    for depth in range(1, _REDUCTION_SIDE):
        for tried in range(1, _REDUCTION_SIDE):
            steps = 0.83 + log(depth) * log(tried) / 2.37
            _reductions[depth * _REDUCTION_SIDE + tried] = int(_PARTS * steps)


_fill_reductions()


@hot(inline=True)
def _usual_reduction(visit: cython.pointer[Visit]) -> cython.int:
    row: cython.int = min(visit.depth, _REDUCTION_SIDE - 1) * _REDUCTION_SIDE
    return _reductions[row + min(visit.tried + 1, _REDUCTION_SIDE - 1)]


@hot
def allows_null_move(search: SearchState, position: Position) -> cython.bint:
    """A null move proves nothing in zugzwang, where every real move is worse than none."""
    pieces: CellSet = position.army.sides[position.status.color]
    if position.tables.has_drops and position.army.reserve_size[position.status.color]:
        return not position.tables.has_compulsory_drops
    if position.tables.has_decisive_stalemate and count_cells(pieces) < FEW_PIECES:
        return False
    officers: cython.int = 0
    while pieces and officers < _SPARE_MOVE_WORTH:
        piece: cython.pointer[StateFacts] = cython.address(
            position.tables.states[position.army.at[lowest_cell(pieces)]]
        )
        if not piece.promotion_count:
            officers += search.worths.kinds[piece.kind]
        pieces = without_lowest(pieces)
    return officers >= _SPARE_MOVE_WORTH


@hot
def is_barred(search: SearchState, position: Position, step: StepCode) -> cython.bint:
    """Whether the caller has ruled out this step of the root's turn."""
    index: cython.int
    key: uint64_t = step_key(position, step)
    for index in range(search.barred_count):
        if search.barred[index] == key:
            return True
    for index in range(search.allowed_count):
        if search.allowed[index] == key:
            return False
    return search.allowed_count != 0


@hot(inline=True)
def _may_prune(visit: cython.pointer[Visit]) -> cython.bint:
    return visit.turns != 0 or not (visit.is_principal or visit.alpha > MAX_EVALUATION)


@hot(inline=True)
def _depth_left(visit: cython.pointer[Visit]) -> cython.int:
    """For the next quiet step, once it is reduced."""
    return max(0, visit.depth - 1 - _usual_reduction(visit) // _PARTS)


@hot(inline=True)
def are_quiet_moves_futile(
    search: SearchState, position: Position, visit: cython.pointer[Visit]
) -> cython.bint:
    """Those that are left, apart from checks. Asked early, this saves listing them."""
    if not (
        position.status.phase == MOVING and search.techniques & USES_PRUNING and _may_prune(visit)
    ):
        return False
    depth: cython.int = visit.depth
    if visit.best_score >= -MAX_EVALUATION:
        if visit.tried >= (4 + 5 * depth * depth // 4) >> (not visit.is_improving):
            return True
    elif (
        visit.tried
        or is_decided(visit.alpha)
        or count_cells(position.army.sides[position.status.color]) <= FEW_PIECES
    ):
        return False
    left: cython.int = _depth_left(visit)
    margin: cython.int = 75 + 100 * left
    if not visit.tried:
        margin += 25
    return not visit.is_threatened and left < 8 and visit.static_eval + margin <= visit.alpha


@hot(inline=True)
def is_futile(
    search: SearchState,
    position: Position,
    visit: cython.pointer[Visit],
    picker: cython.pointer[Picker],
    candidate: Candidate,
) -> cython.bint:
    """Whether the step is not worth a search. May also drop all the rotations that are left."""
    if visit.best_score < -MAX_EVALUATION or not _may_prune(visit):
        return False
    if is_phase_optional(position):
        if search.techniques & USES_ROTATIONS and _has_rotated_enough(position, visit):
            drop_quiet_steps(picker)
            return True
        return False
    if position.status.phase != MOVING or not search.techniques & USES_PRUNING:
        return False
    depth: cython.int = visit.depth
    if candidate.is_check:
        # A sacrifice with check is how most combinations start.
        least: cython.int = -100 - 400 * (depth - 1)
        return depth <= 4 and not wins_exchange(search.worths, position, candidate.step, least)
    if not candidate.is_quiet:
        gain: cython.int = material_gain(search.worths, position, candidate.step)
        if visit.static_eval + gain + 180 * depth <= visit.alpha:
            return True
        return candidate.is_losing and not wins_exchange(
            search.worths, position, candidate.step, -110 * depth
        )
    left: cython.int = _depth_left(visit)
    if left < 4 and candidate.history_score < -6000 * depth:
        return True
    return not wins_exchange(search.worths, position, candidate.step, -32 * left * left - 25)


@hot(inline=True)
def _has_rotated_enough(position: Position, visit: cython.pointer[Visit]) -> cython.bint:
    """Every move brings a list of rotations, and few of them mend a bad move."""
    depth: cython.int = visit.depth
    enough: cython.int = 2 + depth * depth // 2 + 4 * visit.is_principal
    if position.status.phase == PUTTING_BACK:
        return visit.tried >= 3 * enough
    margin: cython.int = 40 + 40 * depth
    if not visit.is_threatened and visit.static_eval + 2 * margin <= visit.alpha:
        return True
    return visit.tried >= enough or (visit.tried > 2 and visit.best_score + margin <= visit.alpha)


@hot(inline=True)
def reduction_for(
    search: SearchState, visit: cython.pointer[Visit], candidate: Candidate
) -> cython.int:
    """The late move reduction."""
    if visit.depth < 2 or not search.techniques & USES_REDUCTIONS:
        return 0
    if visit.tried < 1 + visit.is_principal + (visit.turns == 0):
        return 0
    parts: cython.int = _usual_reduction(visit)
    if candidate.is_quiet:
        parts += 60 * visit.expects_tactics - candidate.history_score * 120 // 16384
        parts -= 16 * (candidate.step == search.nodes[visit.ply].killer)
    else:
        parts -= 76 if candidate.is_losing else 120
    parts += 68 * visit.expects_cutoff - 56 * visit.is_principal
    parts += 38 * (not visit.is_improving) - 60 * candidate.is_check
    parts -= 36 * (visit.known.bound == EXACT)
    # Where the replies keep refuting, this step is likely to be refuted too.
    parts += 34 * (search.nodes[visit.ply + 1].cutoffs > 2)
    return max(0, parts // _PARTS)
