"""`veldheer print`: its arguments."""

from pathlib import Path
from typing import Annotated

import typer

from veldheer.cli.common import (
    LanguageOption,
    Pieces,
    PiecesOption,
    argument,
    choose_language,
    files_among,
    help_text,
    option,
    output_option,
    usage_error,
)
from veldheer.cli.files.inputs import STANDARD_STREAM
from veldheer.cli.files.kinds import COMPRESSED_ENDINGS
from veldheer.cli.files.reading_options import (
    EncodingOption,
    ReadLettersOption,
    numbers_and_designs,
    read_options,
)
from veldheer.i18n import quoted
from veldheer.printing.choices import MAX_CELL, MIN_CELL, USUAL_INTERVAL, Part
from veldheer.printing.paper import Paper, usual_paper

_RECORD_ENDINGS = (
    *(".pgn", ".txt", ".kif", ".kifu", ".ki2", ".ki2u", ".csa", ".epd", ".fen", ".sfen"),
    *COMPRESSED_ENDINGS,
)


def print_(
    context: typer.Context,
    source: Annotated[
        str,
        argument(
            "A game's id or definition file, or a PGN, KIF or CSA file. - is standard input.",
            metavar="GAME|FILE",
        ),
    ],
    output: Annotated[
        str | None, output_option("The PDF to write. Default: named after the input, or to a pipe.")
    ] = None,
    paper: Annotated[Paper | None, option("Default: your country's.", case_sensitive=False)] = None,
    cell: Annotated[
        float | None,
        option("A cell's width in mm. Default: as fits on one sheet.", min=MIN_CELL, max=MAX_CELL),
    ] = None,
    only: Annotated[
        list[Part] | None, option("Only this part of the set. Repeatable.", case_sensitive=False)
    ] = None,
    pieces: PiecesOption = Pieces.SYMBOLS,
    game: Annotated[
        list[str] | None,
        option(
            "Only these games of the file, such as 3 or 3-10; "
            "or a definition file or id that the records may be of. Repeatable.",
            metavar="N[-M]|FILE",
        ),
    ] = None,
    every: Annotated[
        int | None,
        typer.Option(
            min=0,
            help=help_text(
                "Moves between diagrams; 0 for only the marked ones. Default: {count}.",
                count=USUAL_INTERVAL,
            ),
        ),
    ] = None,
    input_letters: ReadLettersOption = None,
    encoding: EncodingOption = None,
    language: LanguageOption = None,
) -> None:
    is_record = source == STANDARD_STREAM or Path(source).suffix.lower() in _RECORD_ENDINGS
    if is_record and (cell is not None or only):
        raise usage_error("--cell and --only go with a game, not with a record")
    if not is_record and (game or None, every, encoding, input_letters) != (None,) * 4:
        raise usage_error("--game, --every, --encoding and --input-letters go with a record")
    if Path(output or "").suffix.lower() not in ("", ".pdf"):
        raise usage_error("{file} must end in .pdf", file=quoted(output))
    chosen, designs = numbers_and_designs(game)
    numbers = None if chosen is None else _numbers(chosen)

    from veldheer.cli.commands.print.running import Order, print_games, print_set

    order = Order(
        source,
        output,
        paper or usual_paper(),
        choose_language(context, language),
        pieces.value,
        files_among(source, *designs),
    )
    if not is_record:
        print_set(order, cell, only or ())
        return
    interval = USUAL_INTERVAL if every is None else every
    options = read_options(input_letters, encoding, designs)
    raise typer.Exit(print_games(order, numbers, interval, options))


def _numbers(text: str) -> range:
    first, dash, last = text.partition("-")
    try:
        numbers = range(int(first), int(last if dash else first) + 1)
    except ValueError:
        numbers = range(0)
    if not numbers or numbers.start < 1:
        raise usage_error("write --game as 3 or 3-10, not {text}", text=quoted(text))
    return numbers
