"""`veldheer check` and `veldheer convert`."""

import sys
from collections.abc import Iterator
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from veldheer.cli.checking import check_files
from veldheer.cli.common import JsonOption, help_text, output_option, refusals
from veldheer.cli.inputs import STANDARD_STREAM, Inputs, refuse_output_over_input, show_note
from veldheer.cli.output import open_output
from veldheer.errors import LimitError, VeldheerError
from veldheer.i18n import Message
from veldheer.records import formats
from veldheer.records.game import Game

COMPRESSED_ENDINGS = (".gz", ".bz2", ".zst", ".zip", ".xz")


class Letters(StrEnum):
    EN = "en"
    NL = "nl"
    DE = "de"


class Format(StrEnum):
    PGN = "pgn"
    MOVES = "moves"
    FEN = "fen"
    EPD = "epd"
    JSONL = "jsonl"


_Files = Annotated[
    list[str] | None,
    typer.Argument(
        help=help_text(
            Message("PGN, KIF or CSA files, perhaps compressed. - or nothing is standard input.")
        ),
        show_default=False,
    ),
]
_FilesToCheck = Annotated[
    list[str] | None,
    typer.Argument(
        help=help_text(
            Message("Game records, definition files or games' ids. - or nothing is standard input.")
        ),
        show_default=False,
    ),
]
ReadLettersOption = Annotated[
    Letters | None,
    typer.Option(
        help=help_text(Message("The piece letters of the input. Default: found game by game."))
    ),
]


def named_files(files: list[str] | None) -> list[str]:
    if not files and (sys.stdin is None or sys.stdin.isatty()):
        raise typer.BadParameter(help_text(Message("name a file, or - for standard input")))
    return files or [STANDARD_STREAM]


def check_uncompressed(output: str | None) -> None:
    if Path(output or "").suffix.lower() in COMPRESSED_ENDINGS:
        raise typer.BadParameter(
            help_text(Message("the output is not compressed; pipe it instead"))
        )


def check(
    context: typer.Context,
    files: _FilesToCheck = None,
    language: ReadLettersOption = None,
    as_json: JsonOption = False,
) -> None:
    letters = language.value if language else None
    raise typer.Exit(check_files(named_files(files), letters, context.obj, as_json=as_json))


def convert(
    context: typer.Context,
    files: _Files = None,
    output: Annotated[
        str | None, output_option(Message("The file to write. Default: standard output."))
    ] = None,
    to: Annotated[
        Format | None,
        typer.Option(help=help_text(Message("Default: by the output's suffix, or pgn."))),
    ] = None,
    letters: Annotated[
        Letters | None,
        typer.Option(help=help_text(Message("The piece letters to write in moves and jsonl."))),
    ] = None,
    every_position: Annotated[
        bool,
        typer.Option(
            "--every-position",
            help=help_text(Message("With fen and epd: every position, not only the last.")),
        ),
    ] = False,
    language: ReadLettersOption = None,
) -> None:
    files, suffix = named_files(files), Path(output or "").suffix[1:].lower()
    form = to or (Format(suffix) if suffix in set(Format) else Format.PGN)
    if letters not in (None, Letters.EN) and form not in (Format.MOVES, Format.JSONL):
        raise typer.BadParameter(help_text(Message("--letters goes with --to moves or jsonl")))
    if every_position and form not in (Format.FEN, Format.EPD):
        raise typer.BadParameter(help_text(Message("--every-position goes with --to fen or epd")))
    check_uncompressed(output)
    inputs = Inputs(language and language.value, partial(show_note, context.obj))
    with refusals(context.obj):
        refuse_output_over_input(output, files)
        with open_output(output) as stream:
            for game in inputs.games(files):
                texts = _texts(game, form, (letters or Letters.EN).value, every_position)
                try:
                    stream.writelines(text.encode() for text in texts)
                except LimitError as error:
                    inputs.refuse_last_game(error.message)
            # Part of a file, or nothing at all, must not take the place of an earlier output.
            if output and (inputs.unreadable or (inputs.faulty and not inputs.sound)):
                raise VeldheerError(Message("nothing is written to {file}", file=output))
    if not (inputs.sound or inputs.faulty or inputs.unreadable):
        print(Message("The input has no games.").render(context.obj), file=sys.stderr)
    if inputs.faulty:
        left_out = Message("Faulty games left out: {count}.", count=inputs.faulty)
        print(left_out.render(context.obj), file=sys.stderr)
    raise typer.Exit(1 if inputs.faulty or inputs.unreadable else 0)


def _texts(game: Game, form: Format, letters: str, every_position: bool) -> Iterator[str]:
    if form == Format.PGN:
        yield f"{game}\n"
    elif form == Format.MOVES:
        yield f"{formats.move_list(game, letters)}\n"
    elif form == Format.JSONL:
        yield f"{formats.json_line(game, letters)}\n"
    else:
        for board in formats.positions(game, every=every_position):
            yield f"{board.fen() if form == Format.FEN else formats.epd(board)}\n"
