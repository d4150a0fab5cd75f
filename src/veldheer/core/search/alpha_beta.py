"""Principal variation search over steps.

A move, a rotation and a put-back each cost a depth; the other steps are free. The score changes
sign only after a step that ends the turn.
"""

from typing import Final

import cython
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memcpy

from veldheer.core.evaluation.evaluate import MAX_EVALUATION, MAX_PLY, evaluate
from veldheer.core.hot import hot
from veldheer.core.make import unmake_step
from veldheer.core.position import MOVING, Position, draw_clock, is_phase_optional, position_key
from veldheer.core.search.exchange import is_tactical
from veldheer.core.search.hindsight import (
    MOST_PENALISED,
    correct_static_eval,
    learn_from_cutoff,
    learn_from_failure,
    look_back,
)
from veldheer.core.search.history import main_history, slot_of
from veldheer.core.search.ordering import (
    Picker,
    drop_quiet_steps,
    pick_step,
    quiet_history,
    start_picking,
)
from veldheer.core.search.pruning import (
    Candidate,
    Visit,
    allows_null_move,
    are_quiet_moves_futile,
    is_barred,
    is_futile,
    reduction_for,
)
from veldheer.core.search.quiescence import quiesce
from veldheer.core.search.state import (
    INFINITE,
    NO_SCORE,
    USES_PRUNING,
    USES_REDUCTIONS,
    WIN,
    Node,
    SearchState,
    bound_decides,
    can_reach_goal,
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
from veldheer.core.search.transpositions import AT_LEAST, AT_MOST, EXACT, Entry, store_entry
from veldheer.core.steps import NO_STEP, NULL_TURN, StepCode, bare_code

# Near the draw by the clock, a stored score may no longer hold.
_TRUSTED_CLOCK: Final = 90


@hot
def search_node(
    search: SearchState,
    position: Position,
    depth: cython.int,
    alpha: cython.int,
    beta: cython.int,
    ply: cython.int,
    expects_cutoff: cython.bint,
) -> cython.int:
    turns: cython.int = turns_played(search)
    if turns and depth <= 0:
        return quiesce(search, position, 0, alpha, beta, ply)
    if search.is_stopped or ply >= MAX_PLY - 1:
        return evaluate(search.evaluator, position, ply)
    visit = cython.declare(Visit)
    visit.is_principal, visit.expects_cutoff = beta - alpha > 1, expects_cutoff
    if turns:
        # No line from here can beat a quicker win.
        alpha, beta = max(alpha, turns - WIN), min(beta, WIN - turns - 1)
        if alpha >= beta:
            return alpha
    visit.ply, visit.turns, visit.alpha, visit.beta = ply, turns, alpha, beta
    visit.depth = max(1, min(depth, MAX_PLY - 1))
    # A cutoff by the table wastes this, but it runs while the entry is fetched from memory.
    _evaluate_node(search, position, cython.address(visit))
    visit.key = position_key(position)
    visit.known = probe_from_root(search, visit.key)
    tries_every_step: cython.bint = search.nodes[ply].excluded == NO_STEP
    may_cut: cython.bint = turns != 0 and tries_every_step and not visit.is_principal
    if (
        may_cut
        and visit.known.depth >= depth
        and bound_decides(visit.known, beta)
        and draw_clock(position) < _TRUSTED_CLOCK
    ):
        return visit.known.score

    search.nodes[ply + 2].killer, search.nodes[ply + 2].cutoffs = NO_STEP, 0
    if tries_every_step and not position.status.is_mid_turn:
        look_back(search, cython.address(visit))
    if may_cut and not visit.is_threatened and position.status.phase == MOVING:
        score: cython.int = _prune_node(search, position, cython.address(visit))
        if score != NO_SCORE:
            return score
    # Internal iterative reduction: without a hash step, a shallower search finds one more cheaply.
    if turns and depth >= 4 and visit.known.step == NO_STEP and search.techniques & USES_REDUCTIONS:
        visit.depth -= visit.is_principal or expects_cutoff
    return _try_steps(search, position, cython.address(visit))


@hot(inline=True)
def _evaluate_node(
    search: SearchState, position: Position, visit: cython.pointer[Visit]
) -> cython.void:
    node: cython.pointer[Node] = search.nodes + visit.ply
    visit.is_threatened = is_forced(position)
    if visit.is_threatened:
        node.static_eval = NO_SCORE
    elif node.excluded == NO_STEP:
        node.static_eval = static_evaluation(search, position, visit.ply)
    visit.static_eval = node.static_eval
    before: cython.int = node[-4 if position.tables.has_rotation else -2].static_eval
    visit.is_improving = not visit.is_threatened and (
        before == NO_SCORE or node.static_eval > before
    )


@hot(inline=True)
def _prune_node(
    search: SearchState, position: Position, visit: cython.pointer[Visit]
) -> cython.int:
    """The score by reverse futility, razoring or a null move; NO_SCORE if none of them applies."""
    if not search.techniques & USES_PRUNING or is_decided(visit.beta) or is_decided(visit.alpha):
        return NO_SCORE
    score: cython.int
    depth: cython.int = visit.depth
    guess: cython.int = visit.static_eval
    if bound_decides(visit.known, guess) and not is_decided(visit.known.score):
        guess = visit.known.score
    if depth <= 8 and guess - 84 * depth + 55 * visit.is_improving >= visit.beta:
        return tempered(guess, visit.beta, 5)
    if depth <= 3 and guess + 150 + 190 * depth <= visit.alpha:
        score = quiesce(search, position, 0, visit.alpha, visit.beta, visit.ply)
        if score <= visit.alpha:
            return score
    if (
        depth < 3
        or guess < visit.beta + 10
        or position.status.is_mid_turn
        or search.nodes[visit.ply - 1].step == bare_code(NULL_TURN)
        or not allows_null_move(search, position)
    ):
        return NO_SCORE
    depth -= 4 + depth // 3 + min((guess - visit.beta) // 190, 3)
    earliest_turn: cython.int = search.earliest_turn
    descend(search, position, bare_code(NULL_TURN), visit.ply)
    search.earliest_turn = position.status.turn_count
    score = -INFINITE
    if not (position.tables.has_goals and can_reach_goal(position)):
        score = _search_child(search, position, depth, visit.alpha, visit.beta, visit.ply, False)
    unmake_step(position)
    search.earliest_turn = earliest_turn
    if score < visit.beta:
        return NO_SCORE
    return visit.beta if is_decided(score) else score


@hot(inline=True)
def _search_child(
    search: SearchState,
    position: Position,
    depth: cython.int,
    alpha: cython.int,
    beta: cython.int,
    ply: cython.int,
    expects_gain: cython.bint,
) -> cython.int:
    """The score after the step just made, for the side that made it."""
    is_scouting: cython.bint = beta - alpha == 1
    if position.status.is_mid_turn:
        return search_node(
            search, position, depth, alpha, beta, ply + 1, is_scouting and expects_gain
        )
    return -search_node(
        search, position, depth, -beta, -alpha, ply + 1, is_scouting and not expects_gain
    )


@hot
def _try_steps(search: SearchState, position: Position, visit: cython.pointer[Visit]) -> cython.int:
    picker = cython.declare(Picker)
    tried_steps = cython.declare(StepCode[MOST_PENALISED])
    excluded: StepCode = search.nodes[visit.ply].excluded
    is_restricted: cython.bint = (
        visit.turns == 0 and search.allowed_count + search.barred_count != 0
    )
    # A turn that has begun must be finished.
    may_overlook: cython.bint = not (
        visit.is_threatened or is_restricted or (visit.turns == 0 and visit.ply != 0)
    )
    first: StepCode = visit.known.step
    if visit.ply == 0 and search.best.line[0] != NO_STEP:
        first = search.best.line[0]
    is_staged: cython.bint = visit.turns != 0 and not visit.is_threatened
    start_picking(search, cython.address(picker), first, visit.ply, is_staged)
    best: Entry = Entry(NO_STEP, -INFINITE, visit.depth, AT_MOST)
    visit.best_score, visit.tried = -INFINITE, 0
    visit.expects_tactics = first != NO_STEP and is_tactical(position, first)
    has_steps: cython.bint = False
    while visit.alpha < visit.beta:
        if picker.wants_quiet and are_quiet_moves_futile(search, position, visit):
            drop_quiet_steps(cython.address(picker))
            picker.wants_checks, picker.wants_sacrifices = True, visit.depth > 1
            # A side with so many pieces is taken to have a move.
            has_steps = True
        step: StepCode = pick_step(search, position, cython.address(picker))
        if step == NO_STEP:
            break
        has_steps = True
        if step == excluded or (is_restricted and is_barred(search, position, step)):
            continue
        if overlooks(search, step) and may_overlook:
            continue
        candidate: Candidate = Candidate(
            step, not is_tactical(position, step), cython.NULL, 0, picker.is_losing, picker.is_check
        )
        if candidate.is_quiet:
            candidate.history = main_history(
                search.history, position, step, slot_of(position, step)
            )
            candidate.history_score = quiet_history(search, position, step, visit.ply)
        if is_futile(search, position, visit, cython.address(picker), candidate):
            continue
        extension: cython.int = 0
        if step == visit.known.step and excluded == NO_STEP and picker.is_staged:
            extension = _singular_extension(search, position, visit)
            if extension == NO_SCORE:
                return visit.beta
        nodes_before: int64_t = search.node_count
        score: cython.int = _score_step(search, position, visit, candidate, extension)
        if search.is_stopped:
            return 0
        visit.best_score = max(visit.best_score, score)
        if score > visit.alpha:
            visit.alpha, best.step = score, step
            best.bound = AT_LEAST if score >= visit.beta else EXACT
            if visit.is_principal or visit.turns == 0:
                _extend_line(search, step, score, visit.ply, search.node_count - nodes_before)
        tried_steps[min(visit.tried, MOST_PENALISED - 1)] = step
        visit.tried += 1
        if visit.turns == 0 and visit.ply != 0 and is_hurried(search):
            # Only one way to finish the turn was tried, so a loss is not proven.
            visit.best_score = max(visit.best_score, -MAX_EVALUATION)
            break

    if not has_steps:
        return score_without_steps(search)
    if visit.tried == 0:
        return visit.alpha if excluded != NO_STEP or is_restricted else visit.static_eval
    if not picker.wants_quiet and (
        visit.best_score < -MAX_EVALUATION or visit.static_eval <= visit.alpha
    ):
        # The moves that were left out may well keep what there is.
        visit.best_score = max(visit.best_score, min(visit.static_eval, visit.alpha))
    if best.bound == AT_LEAST:
        learn_from_cutoff(search, position, visit, best.step, tried_steps)
    elif best.bound == AT_MOST and excluded == NO_STEP and not position.status.is_mid_turn:
        learn_from_failure(search, visit)
    if excluded == NO_STEP and not is_restricted:
        correct_static_eval(search, position, visit, best)
        best.score = shift_win_distance(visit.best_score, visit.turns)
        store_entry(search.transpositions, visit.key, best)
    return visit.best_score


@hot
def _singular_extension(
    search: SearchState, position: Position, visit: cython.pointer[Visit]
) -> cython.int:
    """More depth for the hash step if no other comes near it. NO_SCORE if others cut off too.

    It overwrites this ply's list of steps, so it must run before that list is generated.
    """
    if (
        visit.depth < 5
        or visit.known.depth < visit.depth - 3
        or not visit.known.bound & AT_LEAST
        or is_decided(visit.known.score)
        or visit.ply >= 2 * search.root_depth
        or not search.techniques & USES_REDUCTIONS
    ):
        return 0
    bar: cython.int = visit.known.score - 2 * visit.depth
    search.nodes[visit.ply].excluded = visit.known.step
    others: cython.int = search_node(
        search, position, (visit.depth - 1) // 2, bar - 1, bar, visit.ply, visit.expects_cutoff
    )
    search.nodes[visit.ply].excluded = NO_STEP
    if others < bar:
        return 1 + (not visit.is_principal and others < bar - 40 and visit.ply < search.root_depth)
    if bar >= visit.beta:
        return NO_SCORE
    return -1 if visit.known.score >= visit.beta or visit.expects_cutoff else 0


@hot(inline=True)
def _score_step(
    search: SearchState,
    position: Position,
    visit: cython.pointer[Visit],
    candidate: Candidate,
    extension: cython.int,
) -> cython.int:
    """A late step must beat the best so far at a lesser depth, before it gets a full search."""
    alpha: cython.int = visit.alpha
    ply: cython.int = visit.ply
    depth: cython.int = visit.depth + extension
    depth -= position.status.phase == MOVING or is_phase_optional(position)
    if visit.is_threatened and ply < 2 * search.root_depth and search.techniques & USES_REDUCTIONS:
        depth += position.status.phase == MOVING
    node: cython.pointer[Node] = search.nodes + ply
    descend(search, position, candidate.step, ply)
    node.own_history = candidate.history
    count_node(search, ply)
    score: cython.int = score_by_rule(search, position, visit.is_threatened)
    if score == NO_SCORE:
        score = alpha + 1
        node.reduction = max(0, min(reduction_for(search, visit, candidate), depth - 1))
        if node.reduction:
            score = _search_child(
                search, position, depth - node.reduction, alpha, score, ply, False
            )
            node.reduction = 0
            # The more it surprises, the closer the second look.
            lead: cython.int = score - visit.best_score
            depth += (lead > 80 and ply < search.root_depth) - (lead < 5 and visit.turns != 0)
        if score > alpha and (visit.tried or not visit.is_principal):
            score = _search_child(
                search, position, depth, alpha, alpha + 1, ply, visit.expects_cutoff
            )
        if score > alpha and visit.is_principal:
            score = _search_child(search, position, depth, alpha, visit.beta, ply, True)
    unmake_step(position)
    return score


@hot
def _extend_line(
    search: SearchState, step: StepCode, score: cython.int, ply: cython.int, effort: int64_t
) -> cython.void:
    node: cython.pointer[Node] = search.nodes + ply
    node.line[0], node.line_length = step, node[1].line_length + 1
    memcpy(node.line + 1, node[1].line, node[1].line_length * cython.sizeof(StepCode))
    if ply == 0:
        search.best, search.best_score, search.best_effort = node[0], score, effort
