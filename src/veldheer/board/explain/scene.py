"""Shows the core's position to the parts, and asks them about it."""

from collections.abc import Callable
from functools import cache, partial

from veldheer.board.fen.pieces import king_cell
from veldheer.core.counters import COMING, IMITATED, OWED_A_PIECE, UNSET
from veldheer.core.position import Position
from veldheer.core.report import PHASE_NAMES, counters_set
from veldheer.core.setup import (
    Setup,
    attackers_in,
    cells_after,
    checks_in,
    position_from,
    progress_of,
    setup_of,
    steps_in,
    tables_of,
)
from veldheer.i18n import Phrase
from veldheer.rules.definition import Definition
from veldheer.rules.part import Part
from veldheer.rules.scene import Attempt, Scene


def scene_of(definition: Definition, position: Position) -> Scene:
    setup, progress = setup_of(position), progress_of(position)
    return Scene(
        definition,
        setup.color,
        setup.cells,
        setup.reserves,
        setup.castling,
        progress.rights_lost_by,
        progress.passed,
        progress.passer,
        progress.half_rotation,
        progress.next_release,
        progress.is_mid_turn,
        progress.is_optional,
        phase=PHASE_NAMES[progress.phase],
        king=king_cell(definition, setup.cells, setup.color),
        waiting=setup.waiting_kind(setup.color),
        counters=counters_set(position),
        owed_a_piece=[side for side in (0, 1) if setup.counters.get(COMING + side) == OWED_A_PIECE],
        promoted=setup.promoted,
        attackers=partial(_attackers, definition, position),
        checks=partial(_checks, definition, position),
        cells_after=partial(cells_after, position),
        legal_steps=cache(partial(_legal_steps, definition, position)),
    )


def _legal_steps(definition: Definition, position: Position) -> list[Attempt]:
    return [
        Attempt(action, origin, cell, None if kind is None else definition.kinds[kind], facing)
        for action, origin, cell, kind, facing in steps_in(position)
    ]


def _attackers(
    definition: Definition, position: Position, cell: int, changes: dict[int, int]
) -> list[int]:
    cells = [changes.get(other, state) for other, state in enumerate(setup_of(position).cells)]
    return attackers_in(_with_cells(definition, position, cells), cell)


def _checks(
    definition: Definition, position: Position, cells: list[int], color: int
) -> dict[int, list[int]]:
    return checks_in(_with_cells(definition, position, cells), color)


def _with_cells(definition: Definition, position: Position, cells: list[int]) -> Position:
    setup = setup_of(position)
    _imitate_mover(definition, setup, cells)
    setup = setup._replace(cells=cells, castling=[None] * 4, en_passant=None)
    return position_from(tables_of(position), setup)


def _imitate_mover(definition: Definition, setup: Setup, cells: list[int]) -> None:
    """The opponent's imitators copy the piece that has moved: in castling, the king."""
    arrived = (
        definition.states[new]
        for old, new in zip(setup.cells, cells, strict=True)
        if new not in (0, old)
    )
    own = [state for state in arrived if state.color == setup.color]
    if mover := max(own, key=definition.is_king, default=None):
        shown = setup.counters.get(IMITATED, UNSET) if mover.kind.imitates else mover.kind.number
        setup.counters[IMITATED + 1] = shown


def answers(scene: Scene, ask: Callable[[Part], Phrase | None]) -> list[Phrase]:
    """The last part's first: a piece that cannot be captured matters more than how to promote."""
    return [answer for part in reversed(scene.definition.parts) if (answer := ask(part))]


def first_answer(scene: Scene, ask: Callable[[Part], Phrase | None]) -> Phrase | None:
    return next(iter(answers(scene, ask)), None)
