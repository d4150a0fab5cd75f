"""Warnings about a win by declaration that a side can never earn."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from veldheer.core.setup import Setup
from veldheer.i18n import Message
from veldheer.rules.definition import Definition
from veldheer.rules.parts.declaration import Declaration
from veldheer.rules.parts.shuffle import Shuffle
from veldheer.workshop.findings.travel import Travel
from veldheer.workshop.findings.wording import Finding, cell_names, side_names, warning

_LACKS = {
    "zone": Message("the king cannot reach the zone"),
    "pieces": Message("that many pieces can never stand in the zone"),
    "points": Message("the pieces are not worth that many points"),
}


def declaration_warnings(
    definition: Definition, start: Setup, sides: Sequence[Travel]
) -> Iterator[Finding]:
    if not (part := definition.part(Declaration)):
        return
    failing = defaultdict[str, list[int]](list)
    for side in sides:
        if key := _key_out_of_reach(definition, part, start, side):
            failing[key].append(side.color)
    for key, colors in failing.items():
        message = Message(
            "{sides} can never declare a win: {reason}",
            sides=side_names(definition, colors),
            reason=_LACKS[key],
        )
        cells = [cell for color in colors for cell in cell_names(definition, part.zone[color])]
        yield warning(("ending", "declaration", key), message, list(dict.fromkeys(cells)))


def _key_out_of_reach(
    definition: Definition, part: Declaration, start: Setup, side: Travel
) -> str | None:
    king, zone = definition.king, part.zone[side.color]
    if king is None or not side.stands[king] & zone:
        return "zone"
    if part.pieces >= zone.bit_count():
        return "pieces"
    # A shuffle may bring other pieces than the start has.
    if definition.part(Shuffle):
        return None
    army = [kind for kind in _army(definition, start, side.color) if kind != king]
    if part.pieces > len(army):
        return "pieces"
    points = sum(
        max(part.worth_of(definition.kinds[form]) for form in _forms(definition, kind))
        for kind in army
    )
    return "points" if points < part.points[side.color] else None


def _army(definition: Definition, start: Setup, color: int) -> Iterator[int]:
    """The kind of each piece that can ever be this side's."""
    owners = (color, 1 - color) if definition.has_hands else (color,)
    states = (definition.states[number] for number in start.cells if number)
    yield from (state.kind.number for state in states if state.color in owners)
    for owner in owners:
        for kind, count in enumerate(start.reserves[owner]):
            yield from [kind] * count


def _forms(definition: Definition, first: int) -> list[int]:
    """All that a piece can become, by promotions and by being captured."""
    forms = [first]
    for number in forms:
        kind = definition.kinds[number]
        following = {*kind.promotions, definition.kind_lettered[kind.base].number}
        forms += following.difference(forms)
    return forms
