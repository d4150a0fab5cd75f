"""What a book prints for the NAGs and the commands in a game's comments."""

import re
from collections.abc import Collection

_JOINED = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "□", 8: "□", 9: "??", 146: "N"}
_BEFORE = {140: "∆", 141: "∇", 142: "≥", 143: "≤", 144: "=", 145: "RR"}
_AFTER = {
    **dict.fromkeys((10, 11, 12), "="),
    **{13: "∞", 14: "⩲", 15: "⩱", 16: "±", 17: "∓"},
    **dict.fromkeys((18, 20), "+\u2212"),
    **dict.fromkeys((19, 21), "\u2212+"),
    **dict.fromkeys((22, 23), "⊙"),
    **dict.fromkeys(range(24, 30), "○"),
    **dict.fromkeys(range(30, 36), "⟳"),
    **dict.fromkeys(range(36, 40), "↑"),
    **dict.fromkeys((40, 41), "→"),
    **dict.fromkeys(range(44, 48), "=/∞"),
    **dict.fromkeys(range(130, 136), "⇆"),
    **dict.fromkeys(range(136, 140), "⊕"),
}
DIAGRAM_FROM_BLACK = 221
_DIAGRAMS = frozenset({201, 220, DIAGRAM_FROM_BLACK})
# As ChessBase, older programs and people write it.
_DIAGRAM_MARK = re.compile(r"\[#\]|\(D\)|\bDiagramm? #(?!\S)|^(?:Diagramm?|#)$", re.IGNORECASE)
# Clocks, evaluations and arrows are meant for programs.
_COMMAND = re.compile(r"\[%[^\]\[]*\]")


def signed(san: str, nags: Collection[int]) -> tuple[str, str]:
    """What goes before the move's number, and the move with all that follows it."""
    ordered = sorted(set(nags))
    before = "".join(f"{_BEFORE[nag]} " for nag in ordered if nag in _BEFORE)
    joined = "".join(_JOINED.get(nag, "") for nag in ordered)
    after = (_AFTER[nag] for nag in ordered if nag in _AFTER)
    return before, " ".join((san + joined, *after))


def asks_for_diagram(comment: str, nags: Collection[int] = ()) -> bool:
    return not _DIAGRAMS.isdisjoint(nags) or bool(_DIAGRAM_MARK.search(_without_commands(comment)))


def readable(comment: str) -> str:
    return " ".join(_DIAGRAM_MARK.sub("", _without_commands(comment)).split())


def _without_commands(comment: str) -> str:
    return _COMMAND.sub("", comment).strip()
