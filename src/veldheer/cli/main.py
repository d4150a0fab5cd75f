"""The commands. Exit status: 0 for success, 1 for faulty input, 2 for wrong usage."""

import math
import random
from enum import StrEnum
from typing import Annotated

import typer

from veldheer.board.board import Board
from veldheer.cli.common import FenOption, GameArgument, help_text, named_rules, new_board, refusals
from veldheer.cli.diagram import diagram
from veldheer.cli.language import user_language
from veldheer.cli.records import check, convert
from veldheer.cli.serve import serve
from veldheer.i18n import Message
from veldheer.rules.limits import MAX_PERFT_DEPTH

_DEFAULT_SECONDS = 1.0


class Language(StrEnum):
    EN = "en"
    NL = "nl"


class Player(StrEnum):
    HUMAN = "human"
    COMPUTER = "computer"


_LanguageOption = Annotated[
    Language | None,
    typer.Option(
        help=help_text(Message("For messages and piece letters. Default: your system's."))
    ),
]

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    help=help_text(Message("Chess and its variants. Without a command, starts the web app.")),
)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"veldheer {version('veldheer')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    language: _LanguageOption = None,
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_show_version, help=help_text(Message("Show the version."))
        ),
    ] = False,
) -> None:
    context.obj = language or user_language()
    if not context.invoked_subcommand:
        serve(context)


app.command(help=help_text(Message("Start the web app, and open it in the browser.")))(serve)


@app.command(help=help_text(Message("Play a game in the terminal.")))
def play(
    context: typer.Context,
    game: GameArgument = "",
    white: Annotated[Player, typer.Option(help=help_text(Message("Who starts.")))] = Player.HUMAN,
    black: Annotated[
        Player | None,
        typer.Option(
            help=help_text(Message("The other side. Default: the opposite of --white.")),
        ),
    ] = None,
    time: Annotated[
        float,
        typer.Option(
            min=0.001, max=3600, help=help_text(Message("The computer's seconds a turn."))
        ),
    ] = _DEFAULT_SECONDS,
    fen: FenOption = None,
    start: Annotated[
        int | None,
        typer.Option(
            help=help_text(Message("The number of a shuffled start. Default: at random."))
        ),
    ] = None,
    tournament: Annotated[
        bool,
        typer.Option(
            "--tournament",
            help=help_text(Message("Three repetitions and fifty moves draw only on a claim.")),
        ),
    ] = False,
    seed: Annotated[
        int | None, typer.Option(help=help_text(Message("Fixes the random choices.")))
    ] = None,
    language: _LanguageOption = None,
) -> None:
    if fen is not None and start is not None:
        raise typer.BadParameter(help_text(Message("give --fen or --start, not both")))
    if math.isnan(time):
        raise typer.BadParameter(help_text(Message("--time needs a number")))
    chosen, dice = language or context.obj, random.Random(seed)
    if black is None:
        black = Player.COMPUTER if white == Player.HUMAN else Player.HUMAN
    computers = {color for color, who in ((True, white), (False, black)) if who == Player.COMPUTER}
    with refusals(chosen):
        rules = named_rules(game) if game else None
        if rules is None:
            from veldheer.cli.menu import ask_game_and_computers

            rules, computers = ask_game_and_computers(chosen)
        if fen is None:
            fen = rules.random_start_fen(dice) if start is None else rules.start_fen(start)
        _play(new_board(rules, fen, chosen), chosen, computers, time, dice, tournament=tournament)


def _play(
    board: Board,
    language: str,
    computers: set[bool],
    seconds: float,
    dice: random.Random,
    *,
    tournament: bool,
) -> None:
    from veldheer.cli.screen import Screen
    from veldheer.cli.terminal_game import TerminalGame
    from veldheer.play.game import Game

    game = Game(board, tournament=tournament)
    TerminalGame(game, Screen(language), computers, seconds, dice.getrandbits(64)).run()


@app.command(help=help_text(Message("Count the sequences of DEPTH whole turns.")))
def perft(
    context: typer.Context,
    game: GameArgument,
    depth: Annotated[int, typer.Argument(min=0, max=MAX_PERFT_DEPTH)],
    fen: FenOption = None,
    divide: Annotated[
        bool,
        typer.Option("--divide", help=help_text(Message("First give the count for each turn."))),
    ] = False,
    language: _LanguageOption = None,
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


app.command(help=help_text(Message("Draw a position as SVG or PNG.")))(diagram)


app.command(help=help_text(Message("Replay every game, and report each faulty one.")))(check)
app.command(help=help_text(Message("Write games as clean PGN, or in another format.")))(convert)
