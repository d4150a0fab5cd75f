"""`veldheer perft`."""

from typing import Annotated

import typer

from veldheer.cli.common import (
    FenOption,
    GameArgument,
    LanguageOption,
    help_text,
    named_rules,
    new_board,
    refusals,
)
from veldheer.i18n import Message
from veldheer.rules.limits import MAX_PERFT_DEPTH


def perft(
    context: typer.Context,
    game: GameArgument,
    depth: Annotated[int, typer.Argument(min=0, max=MAX_PERFT_DEPTH)],
    fen: FenOption = None,
    divide: Annotated[
        bool,
        typer.Option("--divide", help=help_text(Message("First give the count for each turn."))),
    ] = False,
    language: LanguageOption = None,
) -> None:
    with refusals(language or context.obj):
        board = new_board(named_rules(game), fen, language or context.obj)
    if not (divide and depth):
        print(board.perft(depth))
        return
    total = 0
    for move in board.legal_moves:
        board.push(move)
        count = board.perft(depth - 1)
        board.pop()
        print(f"{move}: {count}")
        total += count
    print(total)
