"""Warnings about figures, zones and pieces that a file defines but never uses."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from veldheer.i18n import Message, quoted
from veldheer.rules.definition import Definition
from veldheer.workshop.findings.travel import Travel
from veldheer.workshop.findings.wording import Finding, short_listing, warning

_ZONE_KEYS = {"zone", "from_zone", "never_on", "on_reaching", "half_on_reaching"}


def unused_warnings(
    definition: Definition, table: Mapping[str, Any], sides: Sequence[Travel]
) -> Iterator[Finding]:
    for kind in definition.kinds:
        # A promotion that is out of reach has a warning of its own.
        is_promised = any(
            kind.number in other.promotions for other in definition.kinds if other is not kind
        )
        if not is_promised and not any(side.has(kind) for side in sides):
            message = Message(
                "{piece} is not in the start, and nothing promotes to it", piece=kind.name.definite
            )
            yield warning(("pieces", kind.letter), message)
    if codes := [code for code in definition.figures if code not in definition.geometry.figures]:
        figures = short_listing([quoted(code) for code in codes], choices=True)
        message = Message("no cell shows the figure {figures}", figures=figures)
        yield warning(("figures", codes[0]), message)
    named = set(_named_zones({key: part for key, part in table.items() if key != "zones"}))
    if idle := {name: zone for name, zone in table.get("zones", {}).items() if name not in named}:
        zones = short_listing([quoted(name) for name in idle], choices=True)
        cells = {cell: None for zone in idle.values() for cell in zone["white"] + zone["black"]}
        message = Message("no rule uses the zone {zones}", zones=zones)
        yield warning(("zones", next(iter(idle))), message, list(cells))


def _named_zones(value: object) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _named_zones(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            if key in _ZONE_KEYS:
                yield from [item] if isinstance(item, str) else item
            else:
                yield from _named_zones(item)
