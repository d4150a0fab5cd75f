"""Warnings about figures, zones and pieces that a file defines but never uses."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from veldheer.i18n import Message, quoted
from veldheer.rules.definition import Definition
from veldheer.rules.travel import Travel
from veldheer.workshop.findings.wording import Finding, short_listing, warning


def unused_warnings(
    definition: Definition, table: Mapping[str, Any], sides: Sequence[Travel]
) -> Iterator[Finding]:
    # A goal or a promotion that is out of reach has a warning of its own.
    used = {kind for part in definition.parts for kinds, _ in part.goals() for kind in kinds}
    used |= {to for kind in definition.kinds for to in kind.promotions if to != kind.number}
    for kind in definition.kinds:
        if kind.number not in used and not any(side.has(kind) for side in sides):
            message = Message(
                "{piece} is not in the start, and nothing promotes to it", piece=kind.name.definite
            )
            remedy = Message("Put it in the set-up, let a piece promote to it, or delete it.")
            yield warning(("pieces", kind.letter), message, remedy)
    if codes := [code for code in definition.figures if code not in definition.geometry.figures]:
        figures = short_listing([quoted(code) for code in codes], choices=True)
        message = Message("no cell shows the figure {figures}", figures=figures)
        remedy = Message("Put the figure on the board, or delete it.")
        yield warning(("figures", codes[0]), message, remedy)
    if idle := {name: table["zones"][name] for name in definition.zones.unused}:
        zones = short_listing([quoted(name) for name in idle], choices=True)
        cells = {cell: None for zone in idle.values() for cell in zone["white"] + zone["black"]}
        message = Message("no rule uses the zone {zones}", zones=zones)
        remedy = Message("Choose the zone in a rule, such as promotion, or delete it.")
        yield warning(("zones", next(iter(idle))), message, remedy, list(cells))
