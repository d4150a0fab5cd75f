"""Iterative-deepening alpha-beta over steps.

Depth counts whole turns. The score changes sign only after a step that ends the turn.
"""

from typing import Final

import cython
from cython.cimports.cpython.time import perf_counter
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memcpy
from cython.cimports.veldheer.core.shim import CellSet

from veldheer.core.attacks import attackers, is_king_attacked
from veldheer.core.cellset import NO_CELL, all_cells, only
from veldheer.core.endings import ending_without_steps, is_dead_draw, occurrences
from veldheer.core.evaluate import MAX_EVALUATION, Evaluator, evaluate, worth_on
from veldheer.core.generate import as_written, generate_steps, has_legal_step
from veldheer.core.make import make_step, unmake_step
from veldheer.core.moves import generate_moves
from veldheer.core.ordering import (
    MAX_PLY,
    NOISY,
    Ordering,
    captures_king,
    material_gain,
    pick_step,
    rank_step,
    reward_step,
)
from veldheer.core.position import (
    MOVING,
    STALEMATE,
    Position,
    copy_position,
    ensure_room,
    occupied_cells,
    position_key,
)
from veldheer.core.steps import NO_STEP, StepCode, step_origin, step_target
from veldheer.core.tables import allocate
from veldheer.core.transpositions import (
    AT_LEAST,
    AT_MOST,
    EXACT,
    Entry,
    Transpositions,
    recall,
    remember,
)
from veldheer.rules.limits import MAX_TURN_STEPS

# A win in n turns of either side scores WIN - n.
WIN: Final = 30000
_INFINITE: Final = 31000
_REPETITION_REACH: Final = 200
_NODES_BETWEEN_CLOCK_READINGS: Final = 64
# Quiescence tries every answer to an attack on the king only this many turns deep.
_EVASION_TURNS: Final = 3
_WIDE_TURNS: Final = 4
_FUTILITY_MARGIN: Final = 130
_LINE_STEPS: Final = MAX_TURN_STEPS * MAX_TURN_STEPS


@cython.final
@cython.no_gc
@cython.cclass
class Search:
    """One search of one position, on its own copy of it."""

    position: Position
    evaluator: Evaluator
    ordering: Ordering
    transpositions: Transpositions
    # By ply * tables.most_steps + index.
    steps: cython.pointer[StepCode]
    ranks: cython.p_int
    # By ply * MAX_TURN_STEPS + index: the best way found to finish the first turn from that ply.
    lines: StepCode[_LINE_STEPS]
    line_lengths: cython.int[MAX_TURN_STEPS]
    root_turn: cython.int
    root_score: cython.int
    nodes: int64_t
    node_limit: int64_t
    deadline: cython.double
    is_stopped: cython.bint

    def __init__(self, position: Position, evaluator: Evaluator) -> None:
        self.position = copy_position(position, True)
        ensure_room(self.position, MAX_PLY)
        self.evaluator = evaluator
        self.ordering = Ordering()
        self.transpositions = Transpositions()
        size: cython.int = MAX_PLY * position.tables.most_steps
        self.steps = cython.cast(cython.pointer[StepCode], allocate(size, cython.sizeof(StepCode)))
        self.ranks = cython.cast(cython.p_int, allocate(size, cython.sizeof(cython.int)))
        self.root_turn = position.status.turn_count
        _choose_any_turn(self)

    def __dealloc__(self) -> None:
        free(self.steps)
        free(self.ranks)

    def deepen(self, depth: int, seconds: float, node_limit: int) -> bool:
        """Search to this depth, and say whether the limits allowed all of it."""
        turns: cython.int = max(1, min(depth, MAX_PLY))
        self.deadline = perf_counter() + seconds
        self.node_limit = node_limit
        with cython.nogil:
            _search(self, turns, -_INFINITE, _INFINITE, 0)
        return not self.is_stopped

    def stop(self) -> None:
        """May be called from another thread."""
        self.is_stopped = True

    def best_steps(self) -> list[int]:
        """The best way so far to finish the turn, as written; empty if there is none."""
        color: cython.int = self.position.status.color
        return [
            as_written(self.position.tables, self.lines[index], color)
            for index in range(self.line_lengths[0])
        ]

    def remembered_step(self, position: Position) -> int | None:
        """The best step that the search knows in a position, as written."""
        step: StepCode = recall(self.transpositions, position_key(position)).step
        return None if step == NO_STEP else as_written(position.tables, step, position.status.color)

    def score(self) -> int:
        return self.root_score

    def node_count(self) -> int:
        return self.nodes


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _choose_any_turn(search: Search) -> cython.void:
    """So that there is an answer, however soon the search is stopped."""
    length: cython.int = 0
    while search.position.status.turn_count == search.root_turn and generate_steps(
        search.position, search.steps, True
    ):
        search.lines[length] = search.steps[0]
        make_step(search.position, search.steps[0])
        length += 1
    search.line_lengths[0] = length
    for _ in range(length):
        unmake_step(search.position)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _turns_played(search: Search) -> cython.int:
    return search.position.status.turn_count - search.root_turn


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _must_stop(search: Search) -> cython.bint:
    search.nodes += 1
    if search.nodes >= search.node_limit or (
        search.nodes % _NODES_BETWEEN_CLOCK_READINGS == 0 and perf_counter() >= search.deadline
    ):
        search.is_stopped = True
    return search.is_stopped


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _score_without_steps(search: Search) -> cython.int:
    return 0 if ending_without_steps(search.position) == STALEMATE else _turns_played(search) - WIN


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_drawn(position: Position) -> cython.bint:
    """One repetition is enough: what was best once is best again."""
    if position.status.clock >= 100 and has_legal_step(position):
        return True
    return occurrences(position, 2, _REPETITION_REACH) >= 2 or is_dead_draw(position)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _shift_wins(score: cython.int, turns: cython.int) -> cython.int:
    """The table counts a win from its own position, the search from the root."""
    if score > MAX_EVALUATION:
        return score + turns
    return score - turns if score < -MAX_EVALUATION else score


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _rank_steps(
    search: Search, count: cython.int, remembered: StepCode, ply: cython.int
) -> cython.void:
    index: cython.int
    first: cython.int = ply * search.position.tables.most_steps
    for index in range(first, first + count):
        search.ranks[index] = rank_step(
            search.ordering, search.evaluator, search.position, search.steps[index], remembered, ply
        )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _search_on(
    search: Search, depth: cython.int, alpha: cython.int, beta: cython.int, ply: cython.int
) -> cython.int:
    """The score after the step just made, for the side that made it."""
    if search.position.status.is_mid_turn:
        if depth > 0:
            return _search(search, depth, alpha, beta, ply + 1)
        return _quiesce(search, depth, alpha, beta, ply + 1)
    if search.position.status.ending:
        return WIN - _turns_played(search)
    if _is_drawn(search.position):
        return 0
    if depth > 1:
        return -_search(search, depth - 1, -beta, -alpha, ply + 1)
    return -_quiesce(search, depth - 1, -beta, -alpha, ply + 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _search(
    search: Search, depth: cython.int, alpha: cython.int, beta: cython.int, ply: cython.int
) -> cython.int:
    index: cython.int
    if _must_stop(search) or ply >= MAX_PLY - 1:
        return evaluate(search.evaluator, search.position)
    turns: cython.int = _turns_played(search)
    is_scouting: cython.bint = beta - alpha == 1 and turns > 0
    key: uint64_t = position_key(search.position)
    known: Entry = recall(search.transpositions, key)
    score: cython.int = _shift_wins(known.score, -turns)
    if (
        is_scouting
        and known.depth >= depth
        and known.bound & (AT_LEAST if score >= beta else AT_MOST)
    ):
        return score

    steps: cython.pointer[StepCode] = search.steps + ply * search.position.tables.most_steps
    ranks: cython.p_int = search.ranks + ply * search.position.tables.most_steps
    count: cython.int = generate_steps(search.position, steps, True)
    if count == 0:
        return _score_without_steps(search)
    color: cython.int = search.position.status.color
    is_threatened: cython.bint = is_king_attacked(search.position, color)
    if is_scouting and depth <= 3 and not is_threatened and beta > -MAX_EVALUATION:
        score = evaluate(search.evaluator, search.position) - _FUTILITY_MARGIN * depth
        if score >= beta and not search.position.status.is_mid_turn:
            return score
    _rank_steps(search, count, known.step, ply)

    best: Entry = Entry(key, NO_STEP, -_INFINITE, depth, AT_MOST)
    for index in range(count):
        step: StepCode = pick_step(steps, ranks, index, count)
        make_step(search.position, step)
        is_last: cython.bint = not search.position.status.is_mid_turn
        # Late quiet steps get a shallower look first. Within a turn, a depth of 1 must remain.
        reduction: cython.int = 0
        if index >= 3 and ranks[index] < NOISY and not is_threatened and turns > 0:
            reduction = min(1 + (index >= 10) + (depth >= 7), depth - 1)
            if reduction and is_king_attacked(search.position, color ^ 1):
                reduction = 0
        score = alpha + 1
        if reduction:
            score = _search_on(search, depth - reduction, alpha, alpha + 1, ply)
        if score > alpha and index > 0 and beta - alpha > 1:
            score = _search_on(search, depth, alpha, alpha + 1, ply)
        if score > alpha:
            score = _search_on(search, depth, alpha, beta, ply)
        unmake_step(search.position)
        if search.is_stopped:
            return 0
        best.score = max(best.score, score)
        if score > alpha:
            alpha, best.step, best.bound = score, step, EXACT
            if turns == 0:
                _extend_line(search, step, is_last, score, ply)
            if score >= beta:
                best.bound = AT_LEAST
                if ranks[index] < NOISY:
                    reward_step(search.ordering, search.position, step, depth, ply)
                break
    score = best.score
    best.score = _shift_wins(score, turns)
    remember(search.transpositions, best)
    return score


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _extend_line(
    search: Search, step: StepCode, is_last: cython.bint, score: cython.int, ply: cython.int
) -> cython.void:
    line: cython.pointer[StepCode] = search.lines + ply * MAX_TURN_STEPS
    rest: cython.int = 0 if is_last else search.line_lengths[ply + 1]
    line[0] = step
    memcpy(line + 1, line + MAX_TURN_STEPS, rest * cython.sizeof(StepCode))
    search.line_lengths[ply] = rest + 1
    if ply == 0:
        search.root_score = score


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _quiesce(
    search: Search, depth: cython.int, alpha: cython.int, beta: cython.int, ply: cython.int
) -> cython.int:
    """Play out the captures. `depth` is 0 or less."""
    index: cython.int
    count: cython.int
    if _must_stop(search) or ply >= MAX_PLY - 1:
        return evaluate(search.evaluator, search.position)
    steps: cython.pointer[StepCode] = search.steps + ply * search.position.tables.most_steps
    ranks: cython.p_int = search.ranks + ply * search.position.tables.most_steps
    color: cython.int = search.position.status.color
    is_moving: cython.bint = search.position.status.phase == MOVING
    is_calm: cython.bint = is_moving and not (
        depth > -_EVASION_TURNS and is_king_attacked(search.position, color)
    )
    best: cython.int = -_INFINITE
    standing: cython.int = 0
    if is_calm:
        if search.position.tables.no_moves_loses and not has_legal_step(search.position):
            return _score_without_steps(search)
        best = standing = evaluate(search.evaluator, search.position)
        if best >= beta:
            return best
        alpha = max(alpha, best)
        count = generate_moves(
            search.position, steps, True, all_cells(), _noisy_targets(search.position)
        )
    else:
        count = generate_steps(search.position, steps, True)
        if count == 0:
            return _score_without_steps(search)
    _rank_steps(search, count, NO_STEP, ply)

    # Of the steps around the move, and deep in an exchange, only the likeliest is tried.
    tries: cython.int = count if is_moving and depth > -_WIDE_TURNS else 1
    for index in range(count):
        step: StepCode = pick_step(steps, ranks, index, count)
        if is_calm and ranks[index] < NOISY:
            break
        if is_calm and not _may_pay(search, step, alpha - standing):
            continue
        make_step(search.position, step)
        best = max(best, _search_on(search, depth, alpha, beta, ply))
        unmake_step(search.position)
        tries -= 1
        if best >= beta or search.is_stopped or tries == 0:
            break
        alpha = max(alpha, best)
    return best


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _noisy_targets(position: Position) -> CellSet:
    color: cython.int = position.status.color
    targets: CellSet = position.army.sides[color ^ 1] | position.tables.sides[color].promotion_zones
    if position.status.en_passant != NO_CELL:
        targets |= only(position.status.en_passant)
    return targets


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _may_pay(search: Search, move: StepCode, needed: cython.int) -> cython.bint:
    """Not if it wins too little, or gives a dearer piece for a defended one."""
    if captures_king(search.position, move):
        return True
    gain: cython.int = material_gain(search.evaluator, search.position, move)
    if gain + 2 * _FUTILITY_MARGIN < needed:
        return False
    origin: cython.int = step_origin(move)
    if gain + _FUTILITY_MARGIN // 2 >= worth_on(search.evaluator, search.position, origin):
        return True
    enemy: cython.int = search.position.status.color ^ 1
    occupied: CellSet = occupied_cells(search.position) ^ only(origin)
    return not attackers(search.position, step_target(move), enemy, occupied)
