"""When a piece may or must promote, and to what."""

from collections.abc import Iterator

from veldheer.guide.content import Topic
from veldheer.guide.wording import grouped, kind_names, zone_words
from veldheer.i18n import Listing, Message, Phrase
from veldheer.rules.definition import Definition
from veldheer.rules.geometry import BLACK, WHITE, Zone
from veldheer.rules.pieces import Kind


def promotion(definition: Definition) -> Iterator[Topic]:
    promoting = [kind for kind in definition.kinds if kind.promotions]
    optional = [kind for kind in promoting if kind.promotion_is_optional]
    if not promoting:
        return
    text: list[Phrase] = [
        Message(
            "When {piece} reaches {zone}, it turns into another piece: {choices}.",
            piece=kind.name.definite,
            zone=zone_words(definition, kind.promotion_zone),
            choices=kind_names(definition, kind.promotions),
        )
        for kind in promoting
        if not kind.promotion_is_optional
    ]
    details: list[Phrase] = []
    if text:
        # Among the details it would seem to be about the optional ones too.
        (text if optional else details).append(
            Message("This always happens: the piece cannot stay what it was.")
        )
    text += _choices(definition, optional)
    if all(definition.kinds[to].is_turned for kind in promoting for to in kind.promotions):
        details.append(Message("To promote a piece, you turn it over. You cannot turn it back."))
    yield Topic("promotion", Message("Promotion"), text, details)
    yield from _on_leaving(definition, optional)
    yield from _forced(definition, optional)


def _choices(definition: Definition, kinds: list[Kind]) -> Iterator[Phrase]:
    def change(kind: Kind) -> Phrase:
        choices = Listing((definition.kinds[to].name for to in kind.promotions), choices=True)
        return Message("{piece} to {choices}", piece=kind.name, choices=choices)

    for zone, alike in grouped(kinds, lambda kind: kind.promotion_zone).items():
        yield Message(
            "After a move that ends on {zone}, you may promote the piece that moved: {changes}.",
            zone=zone_words(definition, zone),
            changes=Listing(map(change, alike)),
        )
    if kinds:
        yield Message("You choose whether to do so. If not, you may get another chance later.")


def _on_leaving(definition: Definition, optional: list[Kind]) -> Iterator[Topic]:
    leaving = [kind for kind in optional if kind.promotes_on_leaving]
    by_zone = grouped(leaving, lambda kind: kind.promotion_zone)
    is_for_all = len(by_zone) == 1 and leaving == [k for k in definition.kinds if k.promotions]
    text = [
        Message(
            "You may also promote {piece} after a move that starts on {zone}, wherever it ends.",
            piece=Message("such a piece")
            if is_for_all
            else kind_names(definition, (kind.number for kind in alike)),
            zone=zone_words(definition, zone),
        )
        for zone, alike in by_zone.items()
    ]
    if text:
        yield Topic("promotion-on-leaving", Message("Promoting on the way out"), text)


def _forced(definition: Definition, optional: list[Kind]) -> Iterator[Topic]:
    def forced_on(kind: Kind) -> Zone:
        white, black = (kind.never_on[side] & kind.promotion_zone[side] for side in (WHITE, BLACK))
        return white, black

    text = [
        Message(
            "When {piece} reaches {zone}, it must promote.",
            piece=kind_names(definition, (kind.number for kind in alike)),
            zone=zone_words(definition, zone),
        )
        for zone, alike in grouped(optional, forced_on).items()
        if any(zone)
    ]
    if text:
        yield Topic("forced-promotion", Message("When you must promote"), text)
