"""Warnings about pieces with `en_passant` that can never capture or be captured so."""

from collections.abc import Iterator, Sequence

from veldheer.i18n import Message
from veldheer.rules.definition import Definition
from veldheer.rules.geometry import cell_set, cells_in
from veldheer.rules.parts.en_passant import double_steps
from veldheer.rules.pieces import State
from veldheer.workshop.findings.travel import Travel
from veldheer.workshop.findings.wording import Finding, warning


def passing_warnings(definition: Definition, sides: Sequence[Travel]) -> Iterator[Finding]:
    states = [state for state in definition.states.values() if state.kind.en_passant]
    stands = {state.number: _stands(definition, state, sides) for state in states}
    passes = {s.number: _passed_cells(definition, s, stands[s.number]) for s in states}
    attacks = {s.number: _attacked_cells(definition, s, stands[s.number]) for s in states}
    involved = {
        state.kind.number
        for passer in states
        for capturer in states
        if passer.color != capturer.color and passes[passer.number] & attacks[capturer.number]
        for state in (passer, capturer)
    }
    for kind in definition.kinds:
        if not kind.en_passant or kind.number in involved:
            continue
        if not any(passes.values()):
            cause = Message("no piece that has it can go two cells forward, straight or diagonally")
        elif any(passes[state.number] for state in states if state.kind is kind):
            cause = Message("no enemy piece that has it can capture on a cell that this one passes")
        else:
            cause = Message("it has no double step, and cannot capture on a cell that one passes")
        message = Message(
            "en passant never applies to {piece}: {cause}", piece=kind.name.definite, cause=cause
        )
        yield warning(("pieces", kind.letter, "en_passant"), message)


def _stands(definition: Definition, state: State, sides: Sequence[Travel]) -> int:
    """A side that lacks the piece is playing at odds, which is no fault of the rule."""
    everywhere = cell_set(range(len(definition.geometry.names)))
    return sides[state.color].stands[state.kind.number] or everywhere


def _passed_cells(definition: Definition, state: State, origins: int) -> int:
    shelter = definition.shelter(state)
    return cell_set(
        step.passed
        for step in double_steps(definition, state)
        if origins >> step.origin & 1 and not shelter >> step.target & 1
    )


def _attacked_cells(definition: Definition, state: State, origins: int) -> int:
    reaches = definition.reach[state.number]
    return cell_set(
        cell for origin in cells_in(origins) for cell in cells_in(reaches[origin].captures)
    )
