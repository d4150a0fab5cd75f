"""What the search learns from a node: which steps are good, and how far the evaluation was off."""

from typing import Final

import cython

from veldheer.core.hot import hot
from veldheer.core.position import Position
from veldheer.core.search.corrections import learn_from_miss
from veldheer.core.search.exchange import is_tactical
from veldheer.core.search.history import adjust_history
from veldheer.core.search.ordering import reward_step
from veldheer.core.search.pruning import Visit
from veldheer.core.search.state import NO_SCORE, USES_HISTORY, Node, SearchState, is_decided
from veldheer.core.search.transpositions import AT_LEAST, AT_MOST, Entry
from veldheer.core.steps import NO_STEP, StepCode

MOST_PENALISED: Final = 32


@hot(inline=True)
def look_back(search: SearchState, visit: cython.pointer[Visit]) -> cython.void:
    """The evaluation now shows what the opponent's quiet step was worth.

    If that was little, and the step is reduced already, it gets still less depth.
    """
    before: cython.pointer[Node] = search.nodes + visit.ply - 1
    if not before.own_history or visit.is_threatened or before.static_eval == NO_SCORE:
        return
    gain: cython.int = -visit.static_eval - before.static_eval
    if search.techniques & USES_HISTORY:
        change: cython.int = 6 * (max(-150, min(gain, 150)) + 25)
        adjust_history(before.own_history, change)
    if before.reduction and visit.depth >= 2 and gain < -120:
        visit.depth -= 1


@hot
def learn_from_cutoff(
    search: SearchState,
    position: Position,
    visit: cython.pointer[Visit],
    best: StepCode,
    tried: cython.pointer[StepCode],
) -> cython.void:
    index: cython.int
    search.nodes[visit.ply].cutoffs += 1
    bonus: cython.int = min(460 * visit.depth - 220, 2800)
    malus: cython.int = min(400 * visit.depth - 160, 3000)
    reward_step(search, position, best, bonus, visit.ply)
    is_best_quiet: cython.bint = not is_tactical(position, best)
    for index in range(min(visit.tried, MOST_PENALISED) - 1):
        if is_best_quiet or is_tactical(position, tried[index]):
            reward_step(search, position, tried[index], -malus, visit.ply)


@hot(inline=True)
def learn_from_failure(search: SearchState, visit: cython.pointer[Visit]) -> cython.void:
    """A cutoff that fails to come speaks for the opponent's quiet step before it."""
    before: cython.pointer[Node] = search.nodes + visit.ply - 1
    if before.own_history != cython.NULL and search.techniques & USES_HISTORY:
        depth: cython.int = min(visit.depth, 8) * visit.expects_cutoff
        adjust_history(before.own_history, 100 * depth)
        adjust_history(before[-1].continuations + before.slot, 120 * depth)


@hot(inline=True)
def correct_static_eval(
    search: SearchState, position: Position, visit: cython.pointer[Visit], best: Entry
) -> cython.void:
    """Learn from the evaluation's error, unless a capture explains it or the bound hides it."""
    miss: cython.int = visit.best_score - visit.static_eval
    if (
        search.techniques & USES_HISTORY
        and not (visit.is_threatened or is_decided(visit.best_score))
        and (best.step == NO_STEP or not is_tactical(position, best.step))
        and best.bound & (AT_LEAST if miss > 0 else AT_MOST)
    ):
        learn_from_miss(search.corrections, position, miss, visit.depth)
