"""A fault in a definition, before its line is known."""

from collections.abc import Iterable, Iterator

from veldheer.i18n import Phrase

KeyPath = tuple[str | int, ...]
# Each with the cells that it is about, if any.
Faults = Iterator[tuple[KeyPath, Phrase, *tuple[str, ...]]]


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
