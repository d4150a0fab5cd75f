"""The terms of the derived evaluation: counts that can be taken in any game, and their weights.

A weights file holds a weight for each term, in this order. So the order, and what each term
counts, are part of its format.
"""

from typing import Any, Final

import cython
from cython.cimports.libc.string import memset
from cython.cimports.veldheer.core.evaluation.lanes import weigh_leads

from veldheer.core.hot import hot

# A piece's role follows from its worth, and is named after the chessman that has it.
PAWN_ROLE: Final = 0
KNIGHT_ROLE: Final = 1
ROOK_ROLE: Final = 2
QUEEN_ROLE: Final = 3
ROLES: Final = 4
# A weight of one point is stored as this.
TERM_UNIT: Final = 128
# How full the board is: from 0, with only pawns and kings, to this.
FULL_BOARD: Final = 16
TERM_COUNT: Final = 89
_WEIGHT_COUNT: Final = (FULL_BOARD + 1) * TERM_COUNT

# Of one side. Each array is by role, and an officer is any piece but a pawn or a king.
Terms: Any = cython.struct(
    tempo=cython.int,
    # The material, and what may put its worth right.
    worth=cython.int,
    pieces=cython.int[ROLES],
    reach=cython.int,
    leaps=cython.int,
    confinement=cython.int,
    confined_pairs=cython.int,
    lead_without_pawns=cython.int,
    # Where the pieces stand.
    scope=cython.int,
    centre=cython.int[ROLES],
    advance=cython.int[ROLES],
    undeveloped=cython.int,
    prospects=cython.int,
    near_own_king=cython.int[ROLES],
    near_enemy_king=cython.int[ROLES],
    # What they can do.
    mobility=cython.int[ROLES],
    open_files=cython.int,
    space=cython.int,
    outposts=cython.int,
    defended=cython.int[ROLES],
    loose=cython.int[ROLES],
    attacked=cython.int,
    attacked_by_lesser=cython.int[ROLES],
    attacked_while_waiting=cython.int,
    # The pawns.
    doubled=cython.int,
    isolated=cython.int,
    abreast=cython.int,
    chained=cython.int,
    passed=cython.int,
    passed_gain=cython.int,
    passed_and_free=cython.int,
    passed_and_escorted=cython.int,
    unstoppable=cython.int,
    # Its own king.
    king_centre=cython.int,
    king_advance=cython.int,
    king_shield=cython.int,
    king_exposure=cython.int,
    king_flights=cython.int,
    castling_rights=cython.int,
    spare_kings=cython.int,
    fuses=cython.int,
    attacked_fuses=cython.int,
    # Its attack on the other king.
    ring_attacks=cython.int,
    weak_ring_cells=cython.int,
    safe_checks=cython.int[ROLES],
    safe_drop_checks=cython.int,
    assault=cython.int,
    assault_on_cornered=cython.int,
    assault_to_move=cython.int,
    driving=cython.int,
    # Its reserve.
    reserve_worth=cython.int,
    pawns_in_hand=cython.int,
    officers_in_hand=cython.int,
    kinds_in_hand=cython.int,
    # Aims other than mate.
    near_goal=cython.int,
    king_near_goal=cython.int,
    near_last_check=cython.int,
    assault_for_checks=cython.int,
    scarcity=cython.int,
)


def term_names() -> list[str]:
    """In order. A term that is by role has the role after a dot."""
    terms = cython.declare(Terms)
    memset(cython.address(terms), 0, cython.sizeof(Terms))
    roles = ("pawn", "knight", "rook", "queen")
    names: list[str] = []
    for name, counts in cython.cast(object, terms).items():
        names += [f"{name}.{role}" for role in roles] if isinstance(counts, list) else [name]
    return names


@cython.final
@cython.no_gc
@cython.cclass
class TermWeights:
    # By fullness * TERM_COUNT + term.
    blended: cython.int[_WEIGHT_COUNT]

    def __init__(self, weights: Any) -> None:
        """Each term's weight on a full board, and then each one's on an empty board."""
        fullness: cython.int
        term: cython.int
        if len(weights) != 2 * TERM_COUNT:
            raise ValueError("an array has the wrong size")
        for term in range(TERM_COUNT):
            full, empty = weights[term], weights[TERM_COUNT + term]
            for fullness in range(FULL_BOARD + 1):
                blend = empty * FULL_BOARD + (full - empty) * fullness
                self.blended[fullness * TERM_COUNT + term] = blend


@hot(inline=True)
def term_lead(
    own: cython.pointer[Terms], enemy: cython.pointer[Terms], term: cython.int
) -> cython.int:
    return cython.cast(cython.p_int, own)[term] - cython.cast(cython.p_int, enemy)[term]


@hot(inline=True)
def weigh_terms(
    weights: TermWeights,
    own: cython.pointer[Terms],
    enemy: cython.pointer[Terms],
    fullness: cython.int,
) -> cython.int:
    total: cython.int = weigh_leads(
        cython.cast(cython.p_int, own),
        cython.cast(cython.p_int, enemy),
        weights.blended + fullness * TERM_COUNT,
        TERM_COUNT,
    )
    return total // (FULL_BOARD * TERM_UNIT)
