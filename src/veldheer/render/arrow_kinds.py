"""The four arrows by which a piece that rotates shows its moves."""

from enum import Enum, auto

from veldheer.rules.movement import JUMP, SCREEN, Movement


class ArrowKind(Enum):
    SHORT = auto()
    DOUBLE = auto()
    LONG = auto()
    CROSSBAR = auto()


def arrow_kind(movement: Movement) -> ArrowKind:
    if movement.over == SCREEN:
        return ArrowKind.CROSSBAR
    if movement.farthest == 1:
        return ArrowKind.SHORT
    return ArrowKind.DOUBLE if movement.over == JUMP else ArrowKind.LONG
