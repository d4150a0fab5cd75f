"""Positions in which a piece is one move from its promotion."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from veldheer.i18n import Message
from veldheer.rules.geometry import WHITE, cells_in
from veldheer.rules.part import Staging

if TYPE_CHECKING:
    from veldheer.rules.definition import Definition


def promotion_stagings(definition: "Definition") -> Iterator[Staging]:
    """The shortest moves come first, and of those the ones in the middle."""
    geometry, moves = definition.geometry, []
    for kind in (kind for kind in definition.kinds if kind.promotions):
        state, zone = definition.facing_forward(WHITE, kind.number), kind.promotion_zone[WHITE]
        for origin, reach in enumerate(definition.reach[state.number]):
            if not (zone | kind.never_on[WHITE]) >> origin & 1:
                off_centre = abs(geometry.places[origin][0] - geometry.columns // 2)
                for target in cells_in(reach.moves & ~reach.screened & zone):
                    moves.append(((reach.moves.bit_count(), off_centre), state, origin, target))
    for _, state, origin, target in sorted(moves, key=lambda move: move[0]):
        task = Message(
            "Take {piece} to {cell}, and promote it.",
            piece=state.kind.name.definite,
            cell=geometry.names[target],
        )
        step = f"{geometry.names[origin]}{geometry.names[target]}[a-z+]"
        yield Staging({origin: state}, origin, step, task)
