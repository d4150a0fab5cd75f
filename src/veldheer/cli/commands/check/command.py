"""`veldheer check`: its arguments."""

from typing import Annotated

import typer

from veldheer.cli.commands.check.records import check_files
from veldheer.cli.common import JsonOption, argument
from veldheer.cli.files.reading_options import (
    DesignsOption,
    EncodingOption,
    ReadLettersOption,
    named_files,
    read_options,
)

_Files = Annotated[
    list[str] | None,
    argument(
        "Game records, definition files or games' ids. - or nothing is standard input.",
        show_default=False,
    ),
]


def check(
    context: typer.Context,
    files: _Files = None,
    language: ReadLettersOption = None,
    encoding: EncodingOption = None,
    designs: DesignsOption = None,
    as_json: JsonOption = False,
) -> None:
    options = read_options(language, encoding, designs or [])
    raise typer.Exit(check_files(named_files(files), options, context.obj, as_json=as_json))
