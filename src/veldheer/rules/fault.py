"""A fault in a definition, before its line is known."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from veldheer.i18n import Phrase

KeyPath = tuple[str | int, ...]
# Each with the cells that it is about, if any.
Faults = Iterator[tuple[KeyPath, Phrase, *tuple[str, ...]]]


class Doubt(NamedTuple):
    """A warning: the game can be played, but may not be as its designer meant."""

    path: KeyPath
    cause: Phrase
    # A sentence that says what to do, in words that fit both the editor and a file.
    remedy: Phrase
    cells: Sequence[str] = ()


class DefinitionFault(Exception):  # noqa: N818 - becomes a DefinitionError
    """`path` leads to the faulty value; `row` counts lines inside a multi-line string."""

    def __init__(
        self, path: KeyPath, cause: Phrase, row: int | None = None, *, cells: Iterable[str] = ()
    ) -> None:
        super().__init__(cause)
        self.path = path
        self.cause = cause
        self.row = row
        self.cells = tuple(cells)
