"""`veldheer review`: its arguments."""

import re
from enum import StrEnum
from typing import Annotated

import typer

from veldheer.cli.common import (
    JsonOption,
    argument,
    files_among,
    option,
    output_option,
    seconds_option,
    usage_error,
)
from veldheer.cli.files.inputs import STANDARD_STREAM
from veldheer.cli.files.reading_options import (
    EncodingOption,
    ReadLettersOption,
    named_files,
    numbers_and_designs,
    read_options,
)
from veldheer.i18n import quoted


class Side(StrEnum):
    WHITE = "white"
    BLACK = "black"


def review(
    context: typer.Context,
    file: Annotated[
        str | None,
        argument(
            "A PGN, KIF or CSA file, perhaps compressed. - or nothing is standard input.",
            show_default=False,
        ),
    ] = None,
    game: Annotated[
        list[str] | None,
        option(
            "Only the game with this number in the file; "
            "or a definition file or id that the records may be of. Repeatable.",
            metavar="N|FILE",
        ),
    ] = None,
    time: Annotated[
        float | None, seconds_option("Seconds to find the best turn in each position.")
    ] = None,
    nodes: Annotated[
        int | None, option("Nodes instead of seconds. Default: 300,000.", min=100, max=10**12)
    ] = None,
    output: Annotated[
        str | None, output_option("Write annotated PGN to this file; - is standard output.")
    ] = None,
    as_json: JsonOption = False,
    try_again: Annotated[
        bool, option("Look for a better move at each mistake.", "--try-again")
    ] = False,
    side: Annotated[Side | None, option("List and try only this side's mistakes.")] = None,
    language: ReadLettersOption = None,
    encoding: EncodingOption = None,
) -> None:
    [file] = named_files(None if file is None else [file])
    number, designs = numbers_and_designs(game)
    if number is not None and not re.fullmatch(r"\s*\+?0*[1-9][0-9]{0,17}\s*", number):
        raise usage_error("a game's number is 1 or more, not {text}", text=quoted(number))
    if time is not None and nodes is not None:
        raise usage_error("give --time or --nodes, not both")
    if as_json + try_again + (output == STANDARD_STREAM) > 1:
        raise usage_error("only one of --json, --try-again and --output - can have standard output")
    if try_again and file == STANDARD_STREAM:
        raise usage_error("--try-again reads your moves from standard input, so name a file")

    from veldheer.cli.commands.review.running import Order, review_file
    from veldheer.engine.limit import Limit
    from veldheer.engine.review.searching import USUAL_LIMIT

    order = Order(
        file=file,
        options=read_options(language, encoding, designs),
        design_files=files_among(*designs),
        number=None if number is None else int(number),
        limit=Limit(time=time, nodes=nodes) if time or nodes else USUAL_LIMIT,
        output=output,
        as_json=as_json,
        try_again=try_again,
        colors=(True, False) if side is None else (side == Side.WHITE,),
        language=str(context.obj),
    )
    raise typer.Exit(review_file(order))
