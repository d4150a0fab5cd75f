"""Which parts a draft cannot take on, and why. The loader's own checks are asked, pair by pair."""

from collections.abc import Callable
from copy import deepcopy
from functools import cache
from itertools import combinations
from typing import NamedTuple

from veldheer.i18n import Message, Phrase
from veldheer.rules.checks import check_definition
from veldheer.rules.fault import DefinitionFault
from veldheer.workshop.draft import Table
from veldheer.workshop.sample import NAME, sample_definition


class _Part(NamedTuple):
    name: Phrase
    # Where it stands in a definition, and what it is in the smallest game that has it.
    path: tuple[str, ...]
    example: object
    counts: Callable[[object, Table], bool] = lambda value, _: value is not False


_WINGS = {"short": {"king": "a", "partner": "b"}, "long": {"king": "b", "partner": "a"}}
_PARTS = {
    "mate": _Part(
        Message("winning by mate"), ("ending", "win_by"), "mate", lambda way, _: way != "capture"
    ),
    "castling": _Part(Message("castling"), ("castling",), {"partner": "A"} | _WINGS),
    "rotation": _Part(Message("rotating pieces"), ("rotation",), {}),
    "release": _Part(Message("releasing by a jump"), ("rotation", "release"), True),
    "blockable king": _Part(
        Message("a king that can be blocked"),
        ("rotation", "blockable"),
        ["K"],
        lambda letters, table: isinstance(letters, list) and table["ending"].get("king") in letters,
    ),
    "return": _Part(
        Message("pieces that come back"),
        ("reserve", "return"),
        {"piece": "A", "when_both_have": 1, "zone": "anywhere"},
    ),
    "put_back": _Part(
        Message("putting a piece back"),
        ("reserve", "put_back"),
        {"by": ["A"], "on_reaching": "anywhere"},
    ),
    "give_back": _Part(
        Message("giving a piece back"),
        ("reserve", "give_back"),
        {"at_capture": 1, "zone": "anywhere"},
    ),
    "en_passant": _Part(Message("capturing en passant"), ("pieces", "A", "en_passant"), True),
    "insufficient_material": _Part(
        Message("a draw with too few pieces"), ("ending", "insufficient_material"), {}
    ),
}


def refused_parts(table: Table) -> dict[str, Phrase]:
    used = {key for key in _PARTS if _is_used(key, table)}
    return {
        key: Message("Not together with {part}: {reason}.", part=_PARTS[other].name, reason=reason)
        for (key, other), reason in reversed(_conflicts().items())
        if other in used and key not in used
    }


def _is_used(key: str, table: Table) -> bool:
    if key == "en_passant":
        return any(piece.get(key) for piece in table["pieces"].values())
    *parents, last = _PARTS[key].path
    holder = table
    for parent in parents:
        holder = holder.get(parent, {})
    return last in holder and _PARTS[key].counts(holder[last], table)


@cache
def _conflicts() -> dict[tuple[str, str], object]:
    conflicts = {}
    for first, second in combinations(_PARTS, 2):
        if reason := _reason_against(_PARTS[first], _PARTS[second]):
            conflicts[first, second] = conflicts[second, first] = reason
    return conflicts


def _reason_against(*parts: _Part) -> object:
    table: Table = {
        "pieces": {letter: {"name": NAME, "moves": [{"directions": "all"}]} for letter in "KA"},
        "figures": {},
        "ending": {"king": "K", "win_by": "capture"},
    }
    for part in parts:
        holder = table
        for key in part.path[:-1]:
            holder = holder.setdefault(key, {})
        holder[part.path[-1]] = deepcopy(part.example)
    try:
        check_definition(sample_definition(board={"grid": ". .\n. ."}, **table))
    except DefinitionFault as fault:
        return fault.cause.values.get("reason") if isinstance(fault.cause, Message) else None
    return None
