"""`veldheer balance`: its arguments. The work is imported only when it is asked for."""

from typing import Annotated

import typer

from veldheer.cli.common import (
    FenOption,
    GameArgument,
    JsonOption,
    LanguageOption,
    choose_language,
    files_among,
    named_rules,
    new_board,
    option,
    usage_error,
)
from veldheer.cli.worker_options import SchedulerOption, WorkersOption, worker_count


def balance(
    context: typer.Context,
    game: GameArgument,
    fen: FenOption = None,
    games: Annotated[
        int | None,
        option(
            "The games that the engine plays against itself. Default: 400, fewer if long.",
            min=1,
            max=10**9,
        ),
    ] = None,
    nodes: Annotated[int, option("Nodes a turn.", min=1, max=10**9)] = 2000,
    seed: Annotated[int, option("Fixes the random choices.")] = 0,
    as_json: JsonOption = False,
    html: Annotated[
        str | None, option("Also write a report with plots and sample games.", metavar="FILE")
    ] = None,
    against: Annotated[str | None, option("Compare with this other game.", metavar="GAME")] = None,
    against_fen: Annotated[
        str | None, option("Start the other game from this position.", metavar="FEN")
    ] = None,
    quick: Annotated[
        bool, option("Do not learn the game first; gives no verdict of fairness.", "--quick")
    ] = False,
    derived: Annotated[
        bool, option("As --quick, and use no trained evaluation either.", "--derived")
    ] = False,
    max_turns: Annotated[
        int, option("Leave a game unfinished after this many turns.", min=1, max=100_000)
    ] = 600,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    language: LanguageOption = None,
) -> None:
    from veldheer.cli.commands.balance.running import BalanceRun
    from veldheer.lab.playtest.plan import USUAL_GAMES, Playtest
    from veldheer.lab.playtest.preparing import Order

    spoken, count = choose_language(context, language), worker_count(workers, scheduler)
    if as_json and html == "-":
        raise usage_error("with --json, give --html a file")

    def playtest_of(name: str, start: str | None) -> Playtest:
        rules = named_rules(name)
        checked = None if start is None else new_board(rules, start, spoken).fen()
        size = games or USUAL_GAMES
        return Playtest(rules, checked, size, nodes, seed, max_turns, is_quick=quick or derived)

    playtests = [playtest_of(game, fen)]
    if against is not None or against_fen is not None:
        playtests.append(playtest_of(game if against is None else against, against_fen))
    BalanceRun(
        order=Order(playtests, may_play_fewer=games is None, may_use_networks=not derived),
        worker_count=count,
        scheduler=scheduler,
        language=spoken,
        as_json=as_json,
        html=html,
        inputs=files_among(game, against),
    ).run()
