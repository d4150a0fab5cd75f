"""The primitives that a definition's rules compile to."""

from collections.abc import Iterator

from veldheer.i18n import Message
from veldheer.rules.definition import Definition
from veldheer.rules.primitives import (
    Counter,
    DeadMaterial,
    Declared,
    EndCondition,
    EndReason,
    NoProgress,
    NoSteps,
    PerpetualCheck,
    Phase,
    PieceCount,
    Primitive,
    Repetition,
    Result,
)

END_REASONS = (
    CHECKMATE := EndReason("CHECKMATE", 1, Message("checkmate"), "mate"),
    STALEMATE := EndReason("STALEMATE", 2, Message("stalemate")),
    NO_MOVES := EndReason("NO_MOVES", 3, Message("the opponent cannot move")),
    KING_CAPTURED := EndReason("KING_CAPTURED", 4, Message("the king is captured"), "king-capture"),
    BARE_KING := EndReason("BARE_KING", 5, Message("the opponent has only the king left")),
    MATERIAL := EndReason(
        "INSUFFICIENT_MATERIAL", 6, Message("too little material is left to mate"), "material"
    ),
    SEVENTYFIVE := EndReason(
        "SEVENTYFIVE_MOVES", 7, Message("seventy-five moves without progress")
    ),
    FIVEFOLD := EndReason("FIVEFOLD_REPETITION", 8, Message("the same position five times")),
    FIFTY := EndReason("FIFTY_MOVES", 9, Message("fifty moves without progress")),
    THREEFOLD := EndReason("THREEFOLD_REPETITION", 10, Message("the same position three times")),
    REPETITION := EndReason("REPETITION", 11, Message("the same position keeps coming back")),
    PERPETUAL := EndReason("PERPETUAL_CHECK", 12, Message("the opponent gave perpetual check")),
    DECLARATION := EndReason(
        "DECLARATION", 13, Message("the king got through, and the win was declared")
    ),
)


def primitives_of(definition: Definition) -> Iterator[Primitive]:
    if definition.give_back:
        yield Phase("entries", -10)
        yield Phase("gifts", 20)
        yield Counter("coming to white", len(definition.kinds) + 1)
        yield Counter("coming to black", len(definition.kinds) + 1)
    if definition.put_back:
        yield Phase("put-backs", 30, is_optional=True)
    if definition.rotation:
        yield Phase("rotations", 40, is_optional=True)
        if definition.rotation.release:
            yield Phase("releases", 10)
    if definition.returns_once:
        yield Counter("returned", 1)
    yield from _end_conditions(definition)


def _end_conditions(definition: Definition) -> Iterator[EndCondition]:
    ending = definition.ending
    if ending.king is not None and not ending.has_check:
        yield EndCondition(KING_CAPTURED, PieceCount((ending.king,), at_most=0), Result.LOSS, 10)
    if ending.bare_king:
        others = tuple(kind.number for kind in definition.kinds if kind.number != ending.king)
        yield EndCondition(BARE_KING, PieceCount(others, at_most=0), Result.LOSS, 20)
    if ending.declaration:
        yield EndCondition(DECLARATION, Declared(), Result.WIN, 30)
    if ending.has_mate:
        yield EndCondition(CHECKMATE, NoSteps(only_in_check=True), Result.LOSS, 40)
    if ending.no_moves_loses:
        yield EndCondition(NO_MOVES, NoSteps(), Result.LOSS, 50)
    else:
        yield EndCondition(STALEMATE, NoSteps(), Result.DRAW, 80)
    if ending.weak_material is not None:
        yield EndCondition(MATERIAL, DeadMaterial(), Result.DRAW, 70)
    if ending.has_fifty_moves:
        yield EndCondition(SEVENTYFIVE, NoProgress(150), Result.DRAW, 90)
        yield EndCondition(FIFTY, NoProgress(100), Result.DRAW, 110, needs_claim=True)
    if ending.repetition is None:
        yield EndCondition(FIVEFOLD, Repetition(5), Result.DRAW, 100)
        yield EndCondition(THREEFOLD, Repetition(3), Result.DRAW, 120, needs_claim=True)
    else:
        yield EndCondition(REPETITION, Repetition(ending.repetition), Result.DRAW, 100)
        if ending.perpetual_check_loses:
            yield EndCondition(PERPETUAL, PerpetualCheck(ending.repetition), Result.LOSS, 60)
