"""Which parts a draft cannot take on, and why. The loader's own checks are asked, pair by pair."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import cache
from itertools import combinations
from typing import NamedTuple

from veldheer.i18n import Message, Phrase
from veldheer.rules.checks import check_definition
from veldheer.rules.fault import DefinitionFault
from veldheer.rules.pieces import TURNED
from veldheer.workshop.draft import Table
from veldheer.workshop.sample import NAME, sample_definition


class _Part(NamedTuple):
    name: Phrase
    # Where it stands in a definition, and what it is in the smallest game that has it.
    path: tuple[str, ...]
    example: object
    counts: Callable[[object, Table], bool] = lambda value, _: value is not False


_PIECE = {"name": NAME, "moves": [{"directions": "all"}]}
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
    "drop": _Part(Message("dropping captured pieces"), ("reserve", "drop"), {}),
    "turned": _Part(Message("pieces with another side"), ("pieces", "+A"), _PIECE),
    "unlettered": _Part(
        Message("a piece that is written without a letter"), ("pieces", "A", "unlettered"), True
    ),
    "declaration": _Part(
        Message("declaring a win"), ("ending", "declaration"), {"zone": "anywhere"}
    ),
    "en_passant": _Part(Message("capturing en passant"), ("pieces", "A", "en_passant"), True),
    "insufficient_material": _Part(
        Message("a draw with too few pieces"), ("ending", "insufficient_material"), {}
    ),
}
# These need a king that may not stay attacked.
_PARTS_WITH_CHECK = {
    "never_mates": _Part(
        Message("a drop that may not give mate"),
        ("reserve", "drop", "never_mates"),
        ["A"],
        lambda letters, _: bool(letters),
    ),
    "perpetual_check": _Part(
        Message("losing by perpetual check"),
        ("ending", "perpetual_check"),
        "loss",
        lambda result, _: result == "loss",
    ),
}


def refused_parts(table: Table) -> dict[str, Phrase]:
    used = {key for key, part in _PARTS.items() if _is_used(part, table)}
    return dict(_refused_for_check(table)) | {
        key: _not_with(_PARTS[other], reason)
        for (key, other), reason in reversed(_conflicts().items())
        if other in used and key not in used
    }


def _refused_for_check(table: Table) -> Iterator[tuple[str, Phrase]]:
    has_check = table["ending"].get("win_by") == "mate"
    for key, part in _PARTS_WITH_CHECK.items():
        if not has_check:
            yield key, Message("Only in a game that is won by checkmate alone.")
        elif _is_used(part, table):
            yield "capture", _not_with(part, Message("that rule needs check"))


def _not_with(part: _Part, reason: object) -> Phrase:
    return Message("Not together with {part}: {reason}.", part=part.name, reason=reason)


def _is_used(part: _Part, table: Table) -> bool:
    *parents, last = part.path
    if parents == ["pieces"]:
        return any(letter.startswith(TURNED) for letter in table["pieces"])
    if parents == ["pieces", "A"]:
        return any(piece.get(last) for piece in table["pieces"].values())
    holder = table
    for parent in parents:
        holder = holder.get(parent, {})
    return last in holder and part.counts(holder[last], table)


@cache
def _conflicts() -> dict[tuple[str, str], object]:
    conflicts = {}
    for first, second in combinations(_PARTS, 2):
        if reason := _reason_against(_PARTS[first], _PARTS[second]):
            conflicts[first, second] = conflicts[second, first] = reason
    return conflicts


def _reason_against(*parts: _Part) -> object:
    cause = _refusal(*parts)
    if isinstance(cause, Message) and "reason" in cause.values:
        return cause.values["reason"]
    return None if cause is None or any(map(_refusal, parts)) else cause


def _refusal(*parts: _Part) -> Phrase | None:
    table: Table = {
        "pieces": {letter: deepcopy(_PIECE) for letter in "KA"},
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
        return fault.cause
    return None
