"""What the commands share: arguments, help texts, and how a refusal is shown."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from veldheer.board.board import Board, board_with_warnings
from veldheer.board.games import Rules, games, load_rules, rules_for
from veldheer.cli.language import user_language
from veldheer.errors import VeldheerError
from veldheer.i18n import Message


def help_text(message: Message) -> str:
    return message.render(user_language())


class Language(StrEnum):
    EN = "en"
    NL = "nl"


LanguageOption = Annotated[
    Language | None,
    typer.Option(
        help=help_text(Message("For messages and piece letters. Default: your system's."))
    ),
]
GameArgument = Annotated[
    str,
    typer.Argument(
        help=help_text(
            Message("{games}, or the path of a definition file.", games=", ".join(games()))
        ),
    ),
]
FenOption = Annotated[
    str | None, typer.Option(help=help_text(Message("Start from this position.")))
]


JsonOption = Annotated[
    bool, typer.Option("--json", help=help_text(Message("Print only a JSON report.")))
]


class Pieces(StrEnum):
    SYMBOLS = "symbols"
    MOVES = "moves"


PiecesOption = Annotated[
    Pieces,
    typer.Option(
        case_sensitive=False,
        help=help_text(Message("What pieces such as those of shogi show: kanji, or their moves.")),
    ),
]


def output_option(description: Message) -> Any:
    return typer.Option("--output", "-o", help=help_text(description))


def seconds_option(description: Message) -> Any:
    return typer.Option(min=0.001, max=3600, help=help_text(description))


@contextmanager
def refusals(language: str) -> Iterator[None]:
    try:
        yield
    except VeldheerError as error:
        print(f"veldheer: {error.describe(language)}", file=sys.stderr)
        raise typer.Exit(1) from None


def named_rules(game: str) -> Rules:
    """On the command line, and only here, what is not an id may be a path."""
    is_path = Path(game).suffix or Path(game).name != game or os.path.isfile(game)  # noqa: PTH113
    return load_rules(game) if is_path and game not in games() else rules_for(game)


def files_among(*names: str | None) -> list[str]:
    """Of a command's arguments, those that are not a game's id."""
    return [name for name in names if name is not None and name not in games()]


def new_board(rules: Rules, fen: str | None, language: str) -> Board:
    board, warnings = (Board(game=rules), []) if fen is None else board_with_warnings(fen, rules)
    for warning in warnings:
        print(f"veldheer: {warning.render(language)}", file=sys.stderr)
    return board
