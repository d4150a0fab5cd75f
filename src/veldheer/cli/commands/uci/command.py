"""`veldheer uci`: its arguments."""

import typer

from veldheer.cli.common import GameArgument, named_rules


def uci(context: typer.Context, game: GameArgument = "") -> None:
    from veldheer.cli.commands.uci.console import run_uci

    rules = named_rules(game) if game else None
    run_uci(rules, context.obj)
