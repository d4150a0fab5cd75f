"""The arguments and options that every command has for reading records."""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from veldheer.cli.common import help_text, named_rules
from veldheer.cli.files.inputs import STANDARD_STREAM
from veldheer.i18n import Message
from veldheer.records.options import ReadOptions, checked_options


class Letters(StrEnum):
    EN = "en"
    NL = "nl"
    DE = "de"


ReadLettersOption = Annotated[
    Letters | None,
    typer.Option(
        help=help_text(Message("The piece letters of the input. Default: found game by game."))
    ),
]
EncodingOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help=help_text(Message("The encoding of the input, such as cp1251. Default: detected.")),
    ),
]
DesignsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--game",
        metavar="FILE",
        help=help_text(Message("A definition file or id that the records may be of. Repeatable.")),
    ),
]


def named_files(files: list[str] | None) -> list[str]:
    if not files and (sys.stdin is None or sys.stdin.isatty()):
        raise typer.BadParameter(help_text(Message("name a file, or - for standard input")))
    return files or [STANDARD_STREAM]


def read_options(letters: Letters | None, encoding: str | None, designs: list[str]) -> ReadOptions:
    return checked_options(letters and letters.value, encoding, map(named_rules, designs))


def numbers_and_designs(values: list[str] | None) -> tuple[str | None, list[str]]:
    """Where `--game` also chooses games by number. What has no letter in it is a number."""
    designs = [value for value in values or () if any(map(str.isalpha, value))]
    numbers = [value for value in values or () if value not in designs]
    if len(numbers) > 1:
        raise typer.BadParameter(help_text(Message("give --game with a number only once")))
    return numbers[0] if numbers else None, designs
