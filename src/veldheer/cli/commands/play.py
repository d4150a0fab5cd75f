"""`veldheer play`."""

import random
from enum import StrEnum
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
    seconds_option,
    usage_error,
)
from veldheer.engine.levels import FULL_STRENGTH, LEVELS


class Player(StrEnum):
    HUMAN = "human"
    COMPUTER = "computer"


def play(
    context: typer.Context,
    game: GameArgument = "",
    white: Annotated[Player, option("Who starts.")] = Player.HUMAN,
    black: Annotated[
        Player | None, option("The other side. Default: the opposite of --white.")
    ] = None,
    level: Annotated[
        int | None,
        option("How well the computer plays. Default: its best.", min=min(LEVELS), max=max(LEVELS)),
    ] = None,
    time: Annotated[float | None, seconds_option("The computer's seconds a turn.")] = None,
    fen: FenOption = None,
    start: Annotated[
        int | None, option("The number of a shuffled start. Default: at random.")
    ] = None,
    tournament: Annotated[
        bool, option("Three repetitions and fifty moves draw only on a claim.", "--tournament")
    ] = False,
    seed: Annotated[int | None, option("Fixes the random choices.")] = None,
    language: LanguageOption = None,
) -> None:
    from veldheer.cli.terminal.game import Computer, TerminalGame
    from veldheer.cli.terminal.menu import ask_setup
    from veldheer.cli.terminal.screen import Screen
    from veldheer.play.game import Game

    if fen is not None and start is not None:
        raise usage_error("give --fen or --start, not both")
    chosen, dice = choose_language(context, language), random.Random(seed)
    if black is None:
        black = Player.COMPUTER if white == Player.HUMAN else Player.HUMAN
    computers = {color for color, who in ((True, white), (False, black)) if who == Player.COMPUTER}
    rules = named_rules(game) if game else None
    if rules is None:
        rules, computers, level = ask_setup(chosen, level)
    if fen is None:
        fen = rules.random_start_fen(dice) if start is None else rules.start_fen(start)
    played = Game(new_board(rules, fen, chosen), tournament=tournament)
    computer = Computer(computers, level or FULL_STRENGTH, time, dice.randrange(1, 2**62))
    TerminalGame(played, Screen(chosen), computer).run()
