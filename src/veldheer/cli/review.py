"""The options of `veldheer review`."""

import math
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from veldheer.cli.common import help_text, refusals
from veldheer.cli.inputs import STANDARD_STREAM
from veldheer.cli.records import Letters
from veldheer.i18n import Message


class Side(StrEnum):
    WHITE = "white"
    BLACK = "black"


def review(
    context: typer.Context,
    file: Annotated[
        str | None,
        typer.Argument(
            help=help_text(
                Message("A PGN file, perhaps compressed. - or nothing is standard input.")
            ),
            show_default=False,
        ),
    ] = None,
    game: Annotated[
        int | None,
        typer.Option(min=1, help=help_text(Message("Only the game with this number in the file."))),
    ] = None,
    time: Annotated[
        float | None,
        typer.Option(
            min=0.001,
            max=3600,
            help=help_text(Message("Seconds to find the best turn in each position.")),
        ),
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
        typer.Option(
            "--output",
            "-o",
            help=help_text(Message("Write annotated PGN to this file; - is standard output.")),
        ),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help=help_text(Message("Print only a JSON report.")))
    ] = False,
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
    language: Annotated[
        Letters | None,
        typer.Option(
            help=help_text(Message("The piece letters of the input. Default: found game by game."))
        ),
    ] = None,
) -> None:
    is_piped = file in (None, STANDARD_STREAM)
    is_compressed = Path(output or "").suffix.lower() in (".gz", ".bz2", ".zst", ".zip", ".xz")
    faults = {
        Message("name a file, or - for standard input"): (
            file is None and (sys.stdin is None or sys.stdin.isatty())
        ),
        Message("give --time or --nodes, not both"): time is not None and nodes is not None,
        Message("--time needs a number"): time is not None and math.isnan(time),
        Message("only one of --json, --try-again and --output - can have standard output"): (
            as_json + try_again + (output == STANDARD_STREAM) > 1
        ),
        Message("--try-again reads your moves from standard input, so name a file"): (
            try_again and is_piped
        ),
        Message("the output is not compressed; pipe it instead"): is_compressed,
    }
    for fault, applies in faults.items():
        if applies:
            raise typer.BadParameter(help_text(fault))

    from veldheer.cli.reviewing import Order, review_file
    from veldheer.engine.limit import Limit
    from veldheer.engine.review import USUAL_LIMIT

    order = Order(
        file=STANDARD_STREAM if file is None else file,
        letters=language.value if language else None,
        number=game,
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
