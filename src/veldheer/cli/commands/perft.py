"""`veldheer perft`."""

from typing import Annotated

import typer

from veldheer.cli.common import (
    FenOption,
    GameArgument,
    LanguageOption,
    choose_language,
    named_rules,
    new_board,
    option,
)
from veldheer.rules.limits import MAX_PERFT_DEPTH


def perft(
    context: typer.Context,
    game: GameArgument,
    depth: Annotated[int, typer.Argument(min=0, max=MAX_PERFT_DEPTH)],
    fen: FenOption = None,
    divide: Annotated[bool, option("First give the count for each turn.", "--divide")] = False,
    language: LanguageOption = None,
) -> None:
    spoken = choose_language(context, language)
    board = new_board(named_rules(game), fen, spoken)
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
