"""A playtest's summary in the terminal."""

from collections.abc import Sequence

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from veldheer.i18n import Message, Phrase
from veldheer.lab.playtest.figures import Figures
from veldheer.lab.playtest.report.tables import (
    Cell,
    comparison_of,
    names_of,
    settings_of,
    tables_of,
)
from veldheer.lab.playtest.verdict import remarks_on, verdict_of


def print_summary(columns: Sequence[Figures], language: str) -> None:
    def text(phrase: Phrase, style: str = "") -> Text:
        # A definition's names must not steer the terminal.
        signs = phrase.render(language)
        return Text("".join(sign if sign.isprintable() else " " for sign in signs), style)

    def cell_text(cell: Cell | None) -> Text:
        if cell is None:
            return Text("-")
        words = text(cell.text)
        if cell.interval:
            words += Text.assemble(" (", text(cell.interval), ")", style="dim")
        return Text.assemble(words, "; ", text(cell.note)) if cell.note else words

    console, names = Console(highlight=False), names_of(columns)
    for line in [*settings_of(columns), Message("Brackets give 95% intervals.")]:
        console.print(text(line))
    grid = Table.grid(padding=(0, 2))
    for _ in range(len(columns) + 1):
        grid.add_column(overflow="fold")
    if len(columns) > 1:
        grid.add_row()
        grid.add_row("", *(text(name, "bold") for name in names))
    for table in tables_of(columns).values():
        if table.rows:
            grid.add_row()
            grid.add_row(text(table.title, "bold"))
        for row in table.rows:
            label = text(row.label).plain
            indented = Padding.indent(Text(label[:1].upper() + label[1:]), 2)
            grid.add_row(indented, *map(cell_text, row.cells))
    console.print(grid)
    for figures, name in zip(columns, names, strict=True):
        verdict = verdict_of(figures)
        console.print()
        console.print(Text.assemble(text(name), " - ", text(verdict.headline), style="bold"))
        for line in (verdict.reason, *remarks_on(figures)):
            console.print(text(line))
    if comparison := comparison_of(columns):
        console.print()
        for line in comparison:
            console.print(text(line))
