"""The commands. Exit status: 0 for success, 1 for faulty input, 2 for wrong usage."""

import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from veldheer.cli.commands.balance.command import balance
from veldheer.cli.commands.bench import bench
from veldheer.cli.commands.ceilings import ceilings
from veldheer.cli.commands.check.command import check
from veldheer.cli.commands.convert import convert
from veldheer.cli.commands.database import backup, export, restore
from veldheer.cli.commands.diagram import diagram
from veldheer.cli.commands.games import games
from veldheer.cli.commands.match.command import match
from veldheer.cli.commands.perft import perft
from veldheer.cli.commands.play import play
from veldheer.cli.commands.print.command import print_
from veldheer.cli.commands.puzzles import puzzles
from veldheer.cli.commands.review.command import review
from veldheer.cli.commands.schema import schema
from veldheer.cli.commands.serve import serve
from veldheer.cli.commands.train import train
from veldheer.cli.commands.uci.command import uci
from veldheer.cli.common import LanguageOption, help_text, option
from veldheer.cli.language import user_language
from veldheer.cli.warning_lines import warnings_as_lines
from veldheer.errors import VeldheerError


class _Commands(TyperGroup):
    def invoke(self, context: Any) -> Any:
        try:
            return super().invoke(context)
        except VeldheerError as error:
            print(f"veldheer: {error.describe(context.obj)}", file=sys.stderr)
            raise typer.Exit(1) from None


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    pretty_exceptions_enable=False,
    help=help_text("Chess and its variants. Without a command, starts the web app."),
)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"veldheer {version('veldheer')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    language: LanguageOption = None,
    version: Annotated[
        bool, option("Show the version.", "--version", callback=_show_version)
    ] = False,
) -> None:
    context.obj = language or user_language()
    context.with_resource(warnings_as_lines(context.obj))
    if not context.invoked_subcommand:
        serve(context)


app.command(help=help_text("Start the web app, and open it in the browser."))(serve)
app.command(help=help_text("Play a game in the terminal."))(play)
app.command(help=help_text("List the games that come with Veldheer."))(games)
app.command(help=help_text("Count the sequences of DEPTH whole turns."))(perft)
app.command(help=help_text("Draw a position as SVG or PNG."))(diagram)
app.command("print", help=help_text("Make a PDF of a set, of recorded games, or of puzzles."))(
    print_
)
app.command(help=help_text("Find the faults in game records, or in a definition."))(check)
app.command(help=help_text("Print the JSON Schema of a definition file."))(schema)
app.command(help=help_text("Write games as clean PGN, or in another format."))(convert)
app.command(help=help_text("Be the engine of a chess GUI, over UCI."))(uci)
app.command(help=help_text("Mark the mistakes in a game, and show better moves."))(review)
app.command(help=help_text("Play a match between two engines, and give the Elo."))(match)
app.command(help=help_text("Playtest a game: is it fair, and how does it play?"))(balance)
app.command(help=help_text("Teach the engine a game, by self-play."))(train)
app.command(help=help_text("Find puzzles in self-play, or in recorded games."))(puzzles)
app.command(help=help_text("Print the search's node signature for each game."))(bench)
app.command(help=help_text("Copy the web app's database, also while it runs."))(backup)
app.command(help=help_text("Fill a new database from a backup."))(restore)
app.command(help=help_text("Write all the web app's games as PGN."))(export)
app.command(help=help_text("Show or set how much the web app may store."))(ceilings)
