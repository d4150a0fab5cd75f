"""The arguments and options that every command has for reading records."""

import sys
from enum import StrEnum
from typing import Annotated

from veldheer.cli.common import named_rules, option, usage_error
from veldheer.cli.files.inputs import STANDARD_STREAM
from veldheer.records.options import ReadOptions, checked_options


class Letters(StrEnum):
    EN = "en"
    NL = "nl"
    DE = "de"


ReadLettersOption = Annotated[
    Letters | None, option("The piece letters of the input. Default: found game by game.")
]
EncodingOption = Annotated[
    str | None,
    option("The encoding of the input, such as cp1251. Default: detected.", metavar="NAME"),
]
DesignsOption = Annotated[
    list[str] | None,
    option(
        "A definition file or id that the records may be of. Repeatable.", "--game", metavar="FILE"
    ),
]


def named_files(files: list[str] | None) -> list[str]:
    if not files and (sys.stdin is None or sys.stdin.isatty()):
        raise usage_error("name a file, or - for standard input")
    return files or [STANDARD_STREAM]


def read_options(letters: Letters | None, encoding: str | None, designs: list[str]) -> ReadOptions:
    return checked_options(letters and letters.value, encoding, map(named_rules, designs))


def numbers_and_designs(values: list[str] | None) -> tuple[str | None, list[str]]:
    """Where `--game` also chooses games by number. What has no letter in it is a number."""
    designs = [value for value in values or () if any(map(str.isalpha, value))]
    numbers = [value for value in values or () if value not in designs]
    if len(numbers) > 1:
        raise usage_error("give --game with a number only once")
    return numbers[0] if numbers else None, designs
