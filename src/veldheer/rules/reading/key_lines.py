"""Finds the line of a value in valid TOML."""

from itertools import takewhile
from operator import eq

from veldheer.rules.fault import KeyPath
from veldheer.rules.reading.toml_statements import members, statements


def line_of(text: str, path: KeyPath, row: int | None = None) -> int:
    """The line of the value at `path`, or of the nearest table around it; or of a row in it."""

    def nearness(other: KeyPath) -> tuple[int, bool]:
        shared = sum(takewhile(bool, map(eq, other, path)))
        return shared, shared == len(other)

    found = statements(text)
    nearest = max(found, key=lambda statement: nearness(statement.path))
    before = "".join(other.text for other in found[: found.index(nearest)]) + nearest.above
    if nearest.value:
        inside = members(nearest.value, len(path))
        _, token = max(inside, key=lambda member: nearness((*nearest.path, *member[0])))
        before += nearest.value[: token.start()]
        if row is not None and "\n" in token[0]:
            # TOML drops a line end that directly follows the opening quotes.
            before += "\n" * (row + (token[0][3] == "\n"))
    return before.count("\n") + 1
