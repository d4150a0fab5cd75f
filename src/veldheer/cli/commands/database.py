"""The commands for a server's database: `backup`, `restore` and `export`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from veldheer.cli.common import help_text, output_option, refusals
from veldheer.cli.files.kinds import FileKind
from veldheer.cli.files.output import check_output, open_output
from veldheer.files import data_folder
from veldheer.i18n import Message, Phrase

DatabaseOption = Annotated[
    str | None,
    typer.Option(
        help=help_text(
            Message("An SQLite file, or a postgresql:// URL. Default: a file in your data folder.")
        )
    ),
]


def database_location(given: str | None) -> str:
    """The variable keeps a URL with a password out of the list of processes."""
    return given or os.environ.get("VELDHEER_DB") or str(data_folder() / "games.db")


def backup(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help=help_text(Message("The new file to write.")))],
    db: DatabaseOption = None,
) -> None:
    from veldheer.play.storage.backup import back_up

    with refusals(context.obj):
        check_output(file, FileKind.DATABASE, ())
        count = back_up(database_location(db), file)
    print(Message("Games copied to {file}: {count}.", file=file, count=count).render(context.obj))


def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help=help_text(Message("A backup, or an SQLite file.")))],
    db: DatabaseOption = None,
) -> None:
    from veldheer.play.storage.backup import restore

    with refusals(context.obj):
        count = restore(file, database_location(db))
    print(Message("Games restored: {count}.", count=count).render(context.obj))


def export(
    context: typer.Context,
    output: Annotated[
        str | None, output_option(Message("The file to write. Default: standard output."))
    ] = None,
    db: DatabaseOption = None,
) -> None:
    from veldheer.play.storage.backup import every_record

    def warn(fault: Phrase) -> None:
        faults.append(fault)
        print(f"veldheer: {fault.render(context.obj)}", file=sys.stderr)

    location, count, faults = database_location(db), 0, list[Phrase]()
    with refusals(context.obj):
        file = os.path.expanduser(location.removeprefix("sqlite:///"))  # noqa: PTH111
        with open_output(output, FileKind.PGN, [file]) as stream:
            for record in every_record(location, context.obj, warn):
                stream.write(f"{record}\n".encode())
                count += 1
    print(Message("Games exported: {count}.", count=count).render(context.obj), file=sys.stderr)
    raise typer.Exit(1 if faults else 0)
