"""How easily one move is written for another. One wrong sign costs 1."""

import re
from functools import lru_cache
from string import ascii_lowercase, digits

_DECORATION = re.compile(r"[x:=+#()!?\s-]")
_PIECE_MOVE = re.compile(r"([A-Z]?)([a-w]?[0-9]{0,2}?)([a-w][0-9]{1,2}.*)")
_ORIGIN = re.compile("([a-w][0-9]{1,2})[a-w][0-9]")
_CAPTURE = re.compile("[x:]")
_LONGEST = 40


def distance(word: str, san: str, uci: str) -> float:
    """To the nearest way of writing the move: as it is, without its origin, or with all of it."""
    written, plain = _bare(word), _bare(san)
    cost = _edits(written, plain)
    if parts := _PIECE_MOVE.fullmatch(plain):
        origin = _ORIGIN.search(uci)
        for start in {"", origin[1] if origin else ""} - {parts[2]}:
            cost = min(cost, 0.2 + _edits(written, parts[1] + start + parts[3]))
    return cost + 0.3 * (bool(_CAPTURE.search(word)) != bool(_CAPTURE.search(san)))


def _bare(word: str) -> str:
    bare = _DECORATION.sub("", word[:_LONGEST])
    return bare.replace("0", "O") if bare.startswith("0") else bare


@lru_cache(maxsize=4096)
def _edits(one: str, other: str) -> float:
    """The Damerau-Levenshtein distance, in which some changes are cheaper than others."""
    rows = [[float(length) for length in range(len(other) + 1)]]
    for i, sign in enumerate(one):
        row = [i + 1.0]
        for j, meant in enumerate(other):
            cost = min(rows[i][j] + _change(sign, meant), rows[i][j + 1] + 1, row[j] + 1)
            if i and j and (sign, one[i - 1]) == (other[j - 1], meant):
                cost = min(cost, rows[i - 1][j - 1] + 0.8)
            row.append(cost)
        rows.append(row)
    return rows[-1][-1]


def _change(sign: str, meant: str) -> float:
    if sign.lower() == meant.lower():
        return 0 if sign == meant else 0.3
    is_alike = any(sign in signs and meant in signs for signs in (digits, ascii_lowercase))
    return 0.8 if is_alike and abs(ord(sign) - ord(meant)) == 1 else 1
