"""Japanese text has wide forms of the digits and signs, and programs mix them freely."""

_WIDE_OFFSET = 0xFEE0
# The last is the narrow form of the dot for an empty cell.
_PLAIN = {code + _WIDE_OFFSET: code for code in range(ord("!"), ord("~") + 1)} | {0xFF65: ord("・")}


def plain(line: str) -> str:
    """With the usual forms, and single spaces."""
    return " ".join(line.translate(_PLAIN).split())
