"""The commands for a server's database: `backup`, `restore` and `export`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from veldheer.cli.common import argument, option, output_option
from veldheer.cli.files.kinds import FileKind
from veldheer.cli.files.output import check_output, open_output
from veldheer.cli.language import tell
from veldheer.files import data_folder
from veldheer.i18n import Message, Phrase

DatabaseOption = Annotated[
    str | None,
    option("An SQLite file, or a postgresql:// URL. Default: a file in your data folder."),
]


def database_location(given: str | None) -> str:
    """The variable keeps a URL with a password out of the list of processes."""
    return given or os.environ.get("VELDHEER_DB") or str(data_folder() / "games.db")


def backup(
    context: typer.Context,
    file: Annotated[Path, argument("The new file to write.")],
    db: DatabaseOption = None,
) -> None:
    from veldheer.play.storage.backup import back_up

    check_output(file, FileKind.DATABASE, ())
    count = back_up(database_location(db), file)
    print(Message("Games copied to {file}: {count}.", file=file, count=count).render(context.obj))


def restore(
    context: typer.Context,
    file: Annotated[Path, argument("A backup, or an SQLite file.")],
    db: DatabaseOption = None,
) -> None:
    from veldheer.play.storage.backup import restore

    count = restore(file, database_location(db))
    print(Message("Games restored: {count}.", count=count).render(context.obj))


def export(
    context: typer.Context,
    output: Annotated[
        str | None, output_option("The file to write. Default: standard output.")
    ] = None,
    db: DatabaseOption = None,
) -> None:
    from veldheer.play.storage.backup import every_record

    def warn(fault: Phrase) -> None:
        faults.append(fault)
        print(f"veldheer: {fault.render(context.obj)}", file=sys.stderr)

    location, count, faults = database_location(db), 0, list[Phrase]()
    file = os.path.expanduser(location.removeprefix("sqlite:///"))  # noqa: PTH111
    with open_output(output, FileKind.PGN, [file]) as stream:
        for record in every_record(location, context.obj, warn):
            stream.write(f"{record}\n".encode())
            count += 1
    tell(Message("Games exported: {count}.", count=count), context.obj)
    raise typer.Exit(1 if faults else 0)
