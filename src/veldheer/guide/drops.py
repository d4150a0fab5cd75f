"""Captured pieces that change sides, and the limits on dropping them."""

from collections.abc import Iterator

from veldheer.guide.content import Topic
from veldheer.guide.wording import cell_word, grouped, is_everywhere, kind_names, zone_words
from veldheer.i18n import Message
from veldheer.rules.definition import Definition
from veldheer.rules.geometry import BLACK, WHITE
from veldheer.rules.parts import Drop


def drops(definition: Definition) -> Iterator[Topic]:
    if drop := definition.drop:
        yield _hand(definition)
        yield _dropping(definition, drop)
        yield from _barred(definition)
        yield from _limits(definition, drop)


def _hand(definition: Definition) -> Topic:
    text = Message(
        "A piece that you capture becomes yours. Keep it beside the board, where both players "
        "can see it. It is now in your hand."
    )
    details = []
    if definition.has_turned_kinds:
        details.append(Message("If it was turned over, you turn it back first."))
    return Topic("hand", Message("Pieces in hand"), [text], details)


def _dropping(definition: Definition, drop: Drop) -> Topic:
    text = [
        Message(
            "Instead of moving, you may put a piece from your hand on an empty {cell}. "
            "That is called a drop, and it takes your whole turn.",
            cell=cell_word(definition),
        )
    ]
    if not is_everywhere(definition, drop.zone):
        text.append(Message("You may only drop on {zone}.", zone=zone_words(definition, drop.zone)))
    if any(kind.promotions for kind in definition.kinds):
        text.append(Message("A piece never promotes as you drop it. It has to move first."))
    return Topic("drop", Message("Dropping a piece"), text)


def _barred(definition: Definition) -> Iterator[Topic]:
    held = [k for k in definition.kinds if not k.is_turned and k.number != definition.ending.king]
    by_zone = grouped(held, lambda kind: (kind.barred(WHITE), kind.barred(BLACK)))
    text = [
        Message(
            "You may not drop {piece} on {zone}.",
            piece=kind_names(definition, (kind.number for kind in alike)),
            zone=zone_words(definition, zone),
        )
        for zone, alike in by_zone.items()
        if any(zone)
    ]
    if text:
        yield Topic("drop-barred", Message("Where you may not drop"), text)


def _limits(definition: Definition, drop: Drop) -> Iterator[Topic]:
    if drop.one_per_file:
        text = [
            Message(
                "You may not drop {piece} in a column where you already have one.",
                piece=kind_names(definition, drop.one_per_file),
            )
        ]
        if any(definition.kinds[number].promotions for number in drop.one_per_file):
            text.append(Message("One that has promoted does not count."))
        yield Topic("drop-file", Message("No second one in a column"), text)
    if drop.never_mates:
        text = [
            Message(
                "You may not give checkmate by dropping {piece}. Such a drop may give check, "
                "though, and checkmate with a move on the board is always allowed.",
                piece=kind_names(definition, drop.never_mates),
            )
        ]
        yield Topic("drop-mate", Message("A drop that may not give checkmate"), text)
