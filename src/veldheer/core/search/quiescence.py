"""The quiescence search: it plays out the captures, so that only quiet positions are evaluated.

In a game where nearly every move captures, that would never end. So each such search earns a few
nodes, and saves what it does not use for later ones. With none left, it follows only recaptures.
"""

from typing import Final

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.veldheer.core.shim import lowest_bit

from veldheer.core.attacks import attackers
from veldheer.core.cellset import count_cells
from veldheer.core.evaluation.evaluate import MAX_EVALUATION, MAX_PLY, evaluate
from veldheer.core.generate import has_legal_step
from veldheer.core.hot import hot
from veldheer.core.make import unmake_step
from veldheer.core.phases import rotations_of
from veldheer.core.position import MOVING, ROTATING, Position, occupied_cells, position_key
from veldheer.core.search.exchange import (
    BLOCKED_FACINGS,
    is_tactical,
    material_gain,
    wins_exchange,
)
from veldheer.core.search.ordering import Picker, drop_quiet_steps, pick_step, start_picking
from veldheer.core.search.state import (
    INFINITE,
    NO_SCORE,
    USES_PRUNING,
    USES_ROTATIONS,
    SearchState,
    bound_decides,
    count_node,
    descend,
    is_decided,
    is_forced,
    is_hurried,
    overlooks,
    probe_from_root,
    score_by_rule,
    score_without_steps,
    shift_win_distance,
    static_evaluation,
    tempered,
    turns_played,
)
from veldheer.core.search.transpositions import AT_LEAST, AT_MOST, Entry, store_entry
from veldheer.core.steps import (
    END,
    NO_KIND,
    NO_STEP,
    NULL_TURN,
    ROTATE,
    StepCode,
    bare_code,
    step_code,
    step_target,
)

# After this many turns an attack on the king is ignored, and only one capture is tried.
_WIDE_TURNS: Final = 8
# The nodes that each quiescence search earns, and the most that can be saved up. In samples of
# the built-in games, the largest shortfall was about 1,600.
_CREDIT_A_SEARCH: Final = 16
MOST_CAPTURE_CREDIT: Final = 4000
# For delta pruning: what a capture may gain besides the piece.
_CAPTURE_MARGIN: Final = 210
# With more pieces than this, a side is taken to have a move.
FEW_PIECES: Final = 4


@hot
def quiesce(
    search: SearchState,
    position: Position,
    turns_deep: cython.int,
    alpha: cython.int,
    beta: cython.int,
    ply: cython.int,
) -> cython.int:
    if search.is_stopped or ply >= MAX_PLY - 1:
        return evaluate(search.evaluator, position, ply)
    if position.status.phase != MOVING:
        return _quiesce_around_move(search, position, turns_deep, alpha, beta, ply)
    color: cython.int = position.status.color
    if turns_deep == 0:
        search.capture_credit = min(search.capture_credit + _CREDIT_A_SEARCH, MOST_CAPTURE_CREDIT)
    only_recaptures: cython.bint = turns_deep != 0 and _is_short_of_nodes(search)
    is_wide: cython.bint = turns_deep < _WIDE_TURNS and not only_recaptures
    is_threatened: cython.bint = is_wide and is_forced(position)
    static_eval: cython.int = -INFINITE
    if not is_threatened:
        if (
            position.tables.has_decisive_stalemate
            and count_cells(position.army.sides[color]) <= FEW_PIECES
            and not has_legal_step(position)
        ):
            return score_without_steps(search)
        static_eval = static_evaluation(search, position, ply)
        if turns_deep >= _WIDE_TURNS and is_hurried(search):
            return static_eval

    key: uint64_t = position_key(position)
    known: Entry = probe_from_root(search, key)
    if beta - alpha == 1 and bound_decides(known, beta):
        return known.score
    best: Entry = Entry(NO_STEP, static_eval, 0, AT_MOST)
    if not is_threatened and bound_decides(known, static_eval) and not is_decided(known.score):
        best.score = known.score
    if best.score >= beta:
        return tempered(best.score, beta, 4)
    alpha = max(alpha, best.score)

    picker = cython.declare(Picker)
    if not (is_threatened or is_tactical(position, known.step)):
        known.step = NO_STEP
    start_picking(search, cython.address(picker), known.step, ply, not is_threatened)
    picker.wants_quiet = is_threatened
    # After a null move, checks reveal a threat of mate. Elsewhere they cost more than they find.
    picker.wants_checks = search.nodes[ply - 1].step == bare_code(NULL_TURN)
    while best.score < beta:
        step: StepCode = pick_step(search, position, cython.address(picker))
        if step == NO_STEP or (picker.is_losing and best.score >= -MAX_EVALUATION):
            break
        if not is_threatened:
            if overlooks(search, step) or (
                only_recaptures and step_target(step) != _last_target(search, position, ply)
            ):
                continue
            if not picker.is_check and _may_prune_captures(search, position):
                at_best: cython.int = _most_from(search, position, step, static_eval, alpha)
                if at_best <= alpha:
                    best.score = max(best.score, at_best)
                    continue
        score: cython.int = _quiesce_after(
            search, position, step, turns_deep, alpha, beta, ply, is_threatened
        )
        if search.is_stopped:
            return 0
        best.score = max(best.score, score)
        if score > alpha:
            alpha, best.step = score, step
        if not is_wide or (not is_threatened and _is_short_of_nodes(search)):
            break
        if picker.wants_quiet and best.score >= -MAX_EVALUATION:
            drop_quiet_steps(cython.address(picker))
    if best.score == -INFINITE:
        return score_without_steps(search)
    score = best.score
    best.bound = AT_LEAST if score >= beta else AT_MOST
    best.score = shift_win_distance(score, turns_played(search))
    store_entry(search.transpositions, key, best)
    return score


@hot(inline=True)
def _most_from(
    search: SearchState,
    position: Position,
    capture: StepCode,
    static_eval: cython.int,
    alpha: cython.int,
) -> cython.int:
    """The most that the capture is likely to score, as far as that matters for `alpha`."""
    level: cython.int = static_eval + _CAPTURE_MARGIN
    if level <= alpha and not wins_exchange(search.worths, position, capture, 1):
        return level
    gain: cython.int = material_gain(search.worths, position, capture)
    return min(static_eval + gain + _CAPTURE_MARGIN, MAX_EVALUATION)


@hot(inline=True)
def _is_short_of_nodes(search: SearchState) -> cython.bint:
    return search.capture_credit == 0 or is_hurried(search)


@hot(inline=True)
def _last_target(search: SearchState, position: Position, ply: cython.int) -> cython.int:
    """Where the move of the turn before went."""
    if position.tables.has_extra_steps:
        return position.status.landed
    return step_target(search.nodes[ply - 1].step)


@hot(inline=True)
def _may_prune_captures(search: SearchState, position: Position) -> cython.bint:
    """The last few pieces are worth more than their price: taking one may end the game."""
    enemies: cython.int = count_cells(position.army.sides[position.status.color ^ 1])
    return search.techniques & USES_PRUNING and enemies > 2


@hot(inline=True)
def _quiesce_after(
    search: SearchState,
    position: Position,
    step: StepCode,
    turns_deep: cython.int,
    alpha: cython.int,
    beta: cython.int,
    ply: cython.int,
    is_threatened: cython.bint,
) -> cython.int:
    descend(search, position, step, ply)
    count_node(search, ply)
    search.capture_credit -= search.capture_credit > 0
    score: cython.int = score_by_rule(search, position, is_threatened)
    if score == NO_SCORE and position.status.is_mid_turn:
        score = quiesce(search, position, turns_deep, alpha, beta, ply + 1)
    elif score == NO_SCORE:
        score = -quiesce(search, position, turns_deep + 1, -beta, -alpha, ply + 1)
    unmake_step(position)
    return score


@hot
def _quiesce_around_move(
    search: SearchState,
    position: Position,
    turns_deep: cython.int,
    alpha: cython.int,
    beta: cython.int,
    ply: cython.int,
) -> cython.int:
    """For the phases around the move: tries the likeliest step, and blocking the moved piece."""
    picker = cython.declare(Picker)
    step: StepCode = bare_code(END)
    if position.status.phase != ROTATING:
        start_picking(search, cython.address(picker), NO_STEP, ply, False)
        step = pick_step(search, position, cython.address(picker))
        if step == NO_STEP:
            return score_without_steps(search)
    best: cython.int = _quiesce_after(search, position, step, turns_deep, alpha, beta, ply, False)
    if best < min(beta, -MAX_EVALUATION):
        # A loss is proven only if no other step escapes it.
        start_picking(search, cython.address(picker), NO_STEP, ply, False)
        while best < min(beta, -MAX_EVALUATION) and not search.is_stopped:
            step = pick_step(search, position, cython.address(picker))
            if step == NO_STEP:
                break
            if _is_short_of_nodes(search):
                return -MAX_EVALUATION
            alpha = max(alpha, best)
            best = max(
                best, _quiesce_after(search, position, step, turns_deep, alpha, beta, ply, False)
            )
        return best
    if best >= beta or position.status.phase != ROTATING or not search.techniques & USES_ROTATIONS:
        return best
    cell: cython.int = position.status.landed
    blocked: cython.int = rotations_of(position, cell) & BLOCKED_FACINGS
    if blocked and attackers(position, cell, position.status.color ^ 1, occupied_cells(position)):
        step = step_code(ROTATE, cell, cell, NO_KIND, lowest_bit(blocked))
        alpha = max(alpha, best)
        best = max(
            best, _quiesce_after(search, position, step, turns_deep, alpha, beta, ply, False)
        )
    return best
