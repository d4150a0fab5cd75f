"""The state of one thread's search, and what every kind of node does with it."""

from typing import Any, Final

import cython
from cython.cimports.cpython.time import perf_counter
from cython.cimports.libc.stdint import int16_t, int64_t, uint64_t
from cython.cimports.libc.stdlib import abs as c_abs
from cython.cimports.veldheer.core.shim import CellSet, prefetch

from veldheer.core.attacks import is_king_attacked
from veldheer.core.buffers import Arena
from veldheer.core.cellset import all_cells
from veldheer.core.counters import CHECKS_LEFT
from veldheer.core.dead_material import is_dead_draw
from veldheer.core.declaration import may_declare
from veldheer.core.endings import end_without_steps, occurrences, perpetual_checker
from veldheer.core.evaluation.evaluate import (
    MAX_EVALUATION,
    MAX_PLY,
    Evaluator,
    evaluate,
    prefetch_evaluation,
    step_down,
)
from veldheer.core.evaluation.worths import Worths
from veldheer.core.generate import has_legal_step
from veldheer.core.hot import hot
from veldheer.core.make import make_step, unmake_step
from veldheer.core.moves.legal import generate_moves, is_capture_due
from veldheer.core.piece_counts import winner_by
from veldheer.core.position import (
    MOVING,
    Position,
    ensure_room,
    position_key,
)
from veldheer.core.search.corrections import Corrections, corrected
from veldheer.core.search.history import History, continuation_history, slot_of
from veldheer.core.search.transpositions import (
    AT_LEAST,
    AT_MOST,
    Entry,
    Transpositions,
    bucket_of,
    probe_entry,
)
from veldheer.core.steps import DECLARE, NO_STEP, StepCode, bare_code
from veldheer.core.tables import NOBODY, Condition, Tables, scramble

# A win in n turns of either side scores WIN - n.
WIN: Final = 30000
INFINITE: Final = 31000
NO_SCORE: Final = 32000
# The turns before the root in which a repetition is looked for.
REPETITION_REACH: Final = 100
# Groups of techniques, which a match can turn off to measure them.
USES_HISTORY: Final = 1
USES_PRUNING: Final = 2
USES_REDUCTIONS: Final = 4
USES_ROTATIONS: Final = 8
_WINS_BEYOND_DEPTH: Final = 16
_NODES_BETWEEN_CLOCK_READINGS: Final = 128
# A first depth that takes more nodes is hurried. In the built-in games it took at most about 2,000.
_UNHURRIED_NODES: Final = 5000
# A node looks back at the four before it, and ahead at the next two.
_NODES_BEFORE_ROOT: Final = 4
_NODE_COUNT: Final = _NODES_BEFORE_ROOT + MAX_PLY + 2

Node: Any = cython.struct(
    # The history scores of the steps that follow the one made here.
    continuations=cython.pointer[int16_t],
    # The main history score of the step made here. Null unless that is quiet and is searched.
    own_history=cython.pointer[int16_t],
    step=StepCode,
    slot=cython.int,
    # By how many steps the search of that step is reduced.
    reduction=cython.int,
    # How often a step has refuted a line at this ply, under the node two plies up.
    cutoffs=cython.int,
    # The quiet step that last refuted a line at this ply.
    killer=StepCode,
    # The step that a singular extension leaves out, to see how the others do without it.
    excluded=StepCode,
    # The corrected static evaluation, or NO_SCORE if the king is attacked.
    static_eval=cython.int,
    line_length=cython.int,
    line=StepCode[MAX_PLY],
)


@cython.final
@cython.no_gc
@cython.cclass
class SearchState:
    arena: Arena
    position: Position
    evaluator: Evaluator
    worths: Worths
    history: History
    corrections: Corrections
    transpositions: Transpositions
    node_storage: Node[_NODE_COUNT]
    # By ply.
    nodes: cython.pointer[Node]
    # By ply * tables.most_steps + index: a step, with its rank in the upper half.
    ranked: cython.pointer[int64_t]
    generated: cython.pointer[StepCode]
    techniques: cython.int

    root_turn: cython.int
    root_depth: cython.int
    # The turn after the latest null move. Repetitions are not looked for before it.
    earliest_turn: cython.int
    # Limits on the root's turn, as lists of `step_key`. If `allowed` is empty, all are allowed.
    allowed: cython.pointer[uint64_t]
    allowed_count: cython.int
    barred: cython.pointer[uint64_t]
    barred_count: cython.int
    # Of every 256 moves, how many a weak level does not see.
    oversight: cython.uint
    oversight_seed: uint64_t

    # The best line at the root so far, and the nodes that its first step took.
    best: Node
    best_score: cython.int
    best_effort: int64_t
    deepest_ply: cython.int
    node_count: int64_t
    node_limit: int64_t
    # The nodes that the quiescence search may spend before it follows only recaptures.
    capture_credit: cython.int
    deadline: cython.double
    # When half of the time to the deadline is gone.
    halftime: cython.double
    is_past_halftime: cython.bint
    is_stopped: cython.bint

    def __init__(self, tables: Tables, evaluator: Evaluator, table: Transpositions) -> None:
        index: cython.int
        self.position = Position(tables)
        ensure_room(self.position, REPETITION_REACH + MAX_PLY)
        self.evaluator, self.worths, self.transpositions = evaluator, evaluator.worths, table
        self.history, self.corrections = History(tables), Corrections(tables, self.worths)
        self.nodes = self.node_storage + _NODES_BEFORE_ROOT
        for index in range(_NODES_BEFORE_ROOT):
            self.node_storage[index].continuations = continuation_history(self.history, 0)
            self.node_storage[index].static_eval = NO_SCORE
        self.arena = Arena()
        self.ranked = cython.cast(
            cython.pointer[int64_t], self.arena.allocate(MAX_PLY * tables.most_steps, 8)
        )
        self.generated = cython.cast(
            cython.pointer[StepCode], self.arena.allocate(tables.most_steps, 4)
        )


@hot(inline=True)
def turns_played(search: SearchState) -> cython.int:
    return search.position.status.turn_count - search.root_turn


@hot(inline=True)
def static_evaluation(search: SearchState, position: Position, ply: cython.int) -> cython.int:
    return corrected(search.corrections, position, evaluate(search.evaluator, position, ply))


@hot(inline=True)
def is_decided(score: cython.int) -> cython.bint:
    return score > MAX_EVALUATION or score < -MAX_EVALUATION


@hot(inline=True)
def tempered(score: cython.int, beta: cython.int, sixteenths: cython.int) -> cython.int:
    """A cutoff by a guess is drawn that far towards `beta`, since the guess may be too high."""
    if is_decided(score) or is_decided(beta):
        return score
    return score - (score - beta) * sixteenths // 16


@hot(inline=True)
def shift_win_distance(score: cython.int, turns: cython.int) -> cython.int:
    """The table counts a win from its own position, the search from the root."""
    if score > MAX_EVALUATION:
        return score + turns
    return score - turns if score < -MAX_EVALUATION else score


@hot(inline=True)
def probe_from_root(search: SearchState, key: uint64_t) -> Entry:
    """What the table holds, as seen from the root.

    Entries that refer to each other in a circle can make a win's distance grow without end, and
    play would never get nearer to it. So a win far beyond its entry's depth is ignored.
    """
    known: Entry = probe_entry(search.transpositions, key)
    if is_decided(known.score) and WIN - c_abs(known.score) > 2 * known.depth + _WINS_BEYOND_DEPTH:
        known.bound = 0
    known.score = shift_win_distance(known.score, -turns_played(search))
    return known


@hot(inline=True)
def bound_decides(known: Entry, score: cython.int) -> cython.bint:
    """Whether the entry's bound shows that the true score is below `score`, or that it is not."""
    return known.bound & (AT_LEAST if known.score >= score else AT_MOST)


@hot(inline=True)
def step_key(position: Position, step: StepCode) -> uint64_t:
    return scramble(position_key(position) + step)


@hot(inline=True)
def overlooks(search: SearchState, step: StepCode) -> cython.bint:
    """The same moves stay unseen all through one search, as they would for a person."""
    return (
        search.oversight != 0
        and search.position.status.phase == MOVING
        and step != bare_code(DECLARE)
        and scramble(search.oversight_seed + step) & 255 < search.oversight
    )


@hot(inline=True)
def descend(
    search: SearchState, position: Position, step: StepCode, ply: cython.int
) -> cython.void:
    """Make the step, and prepare the next ply. `unmake_step` undoes it."""
    node: cython.pointer[Node] = search.nodes + ply
    node.step, node.slot, node.reduction = step, slot_of(position, step), 0
    node.continuations = continuation_history(search.history, node.slot)
    node.own_history = cython.NULL
    node[1].line_length, node[1].excluded = 0, NO_STEP
    make_step(position, step)
    key: uint64_t = position_key(position)
    prefetch(bucket_of(search.transpositions, key))
    prefetch_evaluation(search.evaluator, key)
    step_down(search.evaluator, ply)


@hot(inline=True)
def count_node(search: SearchState, ply: cython.int) -> cython.void:
    # A stopped search may still make a step or two on its way out.
    search.node_count += not search.is_stopped
    search.deepest_ply = max(search.deepest_ply, ply + 1)
    if search.node_count >= search.node_limit:
        search.is_stopped = True
    elif search.node_count & (_NODES_BETWEEN_CLOCK_READINGS - 1) == 0:
        now: cython.double = perf_counter()
        # A first depth that was never hurried gets until the next reading to find a move.
        if now >= search.deadline and (search.is_past_halftime or search.root_depth > 1):
            search.is_stopped = True
        search.is_past_halftime = now >= search.halftime


@hot(inline=True)
def is_hurried(search: SearchState) -> cython.bint:
    """Whether the first depth takes so long that each move left gets only a quick look."""
    return search.root_depth == 1 and (
        search.is_past_halftime
        or search.node_count >= min(_UNHURRIED_NODES, search.node_limit // 2)
    )


@hot(inline=True)
def is_forced(position: Position) -> cython.bint:
    """Whether the side to move must act, so that its position says little as it stands."""
    return is_king_attacked(position, position.status.color) or (
        position.tables.must_capture and is_capture_due(position)
    )


@hot
def score_without_steps(search: SearchState) -> cython.int:
    """For the side to move."""
    winner: cython.int = end_without_steps(search.position).winner
    if winner == NOBODY:
        return 0
    score: cython.int = WIN - turns_played(search)
    return score if winner == search.position.status.color else -score


@hot
def can_reach_goal(position: Position) -> cython.bint:
    """Whether the side to move wins by reaching a goal, or by its last check.

    Pruning would miss so quiet a move.
    """
    if position.status.phase != MOVING:
        return False
    color: cython.int = position.status.color
    if position.status.ending:
        return position.status.winner == color
    goals: CellSet = position.tables.sides[color].goals
    if position.status.counters[CHECKS_LEFT + color] == 1:
        goals = all_cells()
    if not goals:
        return False
    if _wins_by_a_move(position, all_cells(), goals):
        return True
    # A piece that is already there can fetch one of its own by a swap.
    own: CellSet = position.army.sides[color]
    return (
        position.tables.swaps_own_pieces
        and own & goals != 0
        and _wins_by_a_move(position, own & goals, own & ~goals)
    )


@hot(inline=True)
def _wins_by_a_move(position: Position, origins: CellSet, targets: CellSet) -> cython.bint:
    index: cython.int
    color: cython.int = position.status.color
    for index in range(generate_moves(position, position.scratch, True, origins, targets)):
        make_step(position, position.scratch[index])
        is_won: cython.bint = position.status.ending and position.status.winner == color
        unmake_step(position)
        if is_won:
            return True
    return False


@hot(inline=True)
def _repeats(search: SearchState, position: Position) -> cython.bint:
    """Within the search, a position's second time counts: what was best once is best again."""
    reach: cython.int = position.status.turn_count - search.earliest_turn
    if not position.tables.has_drops:
        reach = min(reach, position.status.clock)
    if reach < 2:
        return False
    seen: cython.int = occurrences(position, 3, reach)
    if seen != 2 or position.tables.repetition_limit == 2:
        return seen > 1
    return occurrences(position, 2, min(reach, turns_played(search) - 1)) == 2


@hot(inline=True)
def _score_by(
    position: Position, condition: cython.pointer[Condition], win: cython.int
) -> cython.int:
    """For the side that has just moved, and so met the condition.

    A `win` that depends on the way to the position must not look proven, since it gets stored.
    """
    mover: cython.int = position.status.color ^ 1
    winner: cython.int = winner_by(condition, mover) if condition else NOBODY
    return 0 if winner == NOBODY else win if winner == mover else -win


@hot(inline=True)
def score_by_rule(
    search: SearchState, position: Position, was_threatened: cython.bint
) -> cython.int:
    """After a step: its score for the side that made it, or NO_SCORE if that needs a search."""
    if position.status.is_mid_turn:
        return NO_SCORE
    if position.status.ending:
        return -score_without_steps(search)
    if 0 < position.tables.clock_limit <= position.status.clock and has_legal_step(position):
        return _score_by(position, position.tables.by_clock, MAX_EVALUATION)
    if _repeats(search, position):
        checker: cython.int = perpetual_checker(position, 2)
        if checker == NOBODY:
            return _score_by(position, position.tables.by_repetition, MAX_EVALUATION)
        # Not a proven result, since the checks may yet stop in time.
        return MAX_EVALUATION if checker == position.status.color else -MAX_EVALUATION
    if is_dead_draw(position):
        return _score_by(position, position.tables.by_dead_material, WIN - turns_played(search))
    if (
        may_declare(position)
        or (position.tables.has_goals and can_reach_goal(position))
        or (
            was_threatened
            and not position.tables.has_check
            and is_king_attacked(position, position.status.color ^ 1)
        )
    ):
        return turns_played(search) + 1 - WIN
    return NO_SCORE
