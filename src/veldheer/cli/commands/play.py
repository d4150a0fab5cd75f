"""`veldheer play`."""

import random
from enum import StrEnum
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
    seconds_option,
)
from veldheer.engine.levels import FULL_STRENGTH, LEVELS
from veldheer.i18n import Message


class Player(StrEnum):
    HUMAN = "human"
    COMPUTER = "computer"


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
    level: Annotated[
        int | None,
        typer.Option(
            min=min(LEVELS),
            max=max(LEVELS),
            help=help_text(Message("How well the computer plays. Default: its best.")),
        ),
    ] = None,
    time: Annotated[float | None, seconds_option(Message("The computer's seconds a turn."))] = None,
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
    language: LanguageOption = None,
) -> None:
    from veldheer.cli.terminal.game import Computer, TerminalGame
    from veldheer.cli.terminal.menu import ask_setup
    from veldheer.cli.terminal.screen import Screen
    from veldheer.play.game import Game

    if fen is not None and start is not None:
        raise typer.BadParameter(help_text(Message("give --fen or --start, not both")))
    chosen, dice = language or context.obj, random.Random(seed)
    if black is None:
        black = Player.COMPUTER if white == Player.HUMAN else Player.HUMAN
    computers = {color for color, who in ((True, white), (False, black)) if who == Player.COMPUTER}
    with refusals(chosen):
        rules = named_rules(game) if game else None
        if rules is None:
            rules, computers, level = ask_setup(chosen, level)
        if fen is None:
            fen = rules.random_start_fen(dice) if start is None else rules.start_fen(start)
        played = Game(new_board(rules, fen, chosen), tournament=tournament)
        computer = Computer(computers, level or FULL_STRENGTH, time, dice.randrange(1, 2**62))
        TerminalGame(played, Screen(chosen), computer).run()
