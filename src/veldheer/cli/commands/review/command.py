"""`veldheer review`: its arguments."""

import re
from enum import StrEnum
from typing import Annotated

import typer

from veldheer.cli.common import (
    JsonOption,
    files_among,
    help_text,
    output_option,
    refusals,
    seconds_option,
)
from veldheer.cli.files.inputs import STANDARD_STREAM
from veldheer.cli.files.reading_options import (
    EncodingOption,
    ReadLettersOption,
    named_files,
    numbers_and_designs,
    read_options,
)
from veldheer.i18n import Message, quoted


class Side(StrEnum):
    WHITE = "white"
    BLACK = "black"


def review(
    context: typer.Context,
    file: Annotated[
        str | None,
        typer.Argument(
            help=help_text(
                Message(
                    "A PGN, KIF or CSA file, perhaps compressed. - or nothing is standard input."
                )
            ),
            show_default=False,
        ),
    ] = None,
    game: Annotated[
        list[str] | None,
        typer.Option(
            metavar="N|FILE",
            help=help_text(
                Message(
                    "Only the game with this number in the file; "
                    "or a definition file or id that the records may be of. Repeatable."
                )
            ),
        ),
    ] = None,
    time: Annotated[
        float | None, seconds_option(Message("Seconds to find the best turn in each position."))
    ] = None,
    nodes: Annotated[
        int | None,
        typer.Option(
            min=100,
            max=10**12,
            help=help_text(Message("Nodes instead of seconds. Default: 300,000.")),
        ),
    ] = None,
    output: Annotated[
        str | None,
        output_option(Message("Write annotated PGN to this file; - is standard output.")),
    ] = None,
    as_json: JsonOption = False,
    try_again: Annotated[
        bool,
        typer.Option(
            "--try-again", help=help_text(Message("Look for a better move at each mistake."))
        ),
    ] = False,
    side: Annotated[
        Side | None,
        typer.Option(help=help_text(Message("List and try only this side's mistakes."))),
    ] = None,
    language: ReadLettersOption = None,
    encoding: EncodingOption = None,
) -> None:
    [file] = named_files(None if file is None else [file])
    number, designs = numbers_and_designs(game)
    faults = {
        Message("a game's number is 1 or more, not {text}", text=quoted(number)): (
            number is not None and not re.fullmatch(r"\s*\+?0*[1-9][0-9]{0,17}\s*", number)
        ),
        Message("give --time or --nodes, not both"): time is not None and nodes is not None,
        Message("only one of --json, --try-again and --output - can have standard output"): (
            as_json + try_again + (output == STANDARD_STREAM) > 1
        ),
        Message("--try-again reads your moves from standard input, so name a file"): (
            try_again and file == STANDARD_STREAM
        ),
    }
    for fault, applies in faults.items():
        if applies:
            raise typer.BadParameter(help_text(fault))

    from veldheer.cli.commands.review.running import Order, review_file
    from veldheer.engine.limit import Limit
    from veldheer.engine.review.judging import USUAL_LIMIT

    with refusals(context.obj):
        options = read_options(language, encoding, designs)
    order = Order(
        file=file,
        options=options,
        design_files=files_among(*designs),
        number=None if number is None else int(number),
        limit=Limit(time=time, nodes=nodes) if time or nodes else USUAL_LIMIT,
        output=output,
        as_json=as_json,
        try_again=try_again,
        colors=(True, False) if side is None else (side == Side.WHITE,),
        language=str(context.obj),
    )
    with refusals(order.language):
        status = review_file(order)
    raise typer.Exit(status)
