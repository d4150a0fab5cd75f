"""`veldheer ceilings`: how much may be stored in a server's database, and how much is."""

from contextlib import closing
from typing import Annotated, Any

import typer

from veldheer.cli.commands.database import DatabaseOption, database_location
from veldheer.cli.common import help_text, refusals
from veldheer.i18n import Message


def _megabytes(explanation: Message) -> Any:
    return typer.Option(min=0, max=2**31 - 1, metavar="MB", help=help_text(explanation))


def ceilings(
    context: typer.Context,
    visitor: Annotated[int | None, _megabytes(Message("The most for one visitor."))] = None,
    address: Annotated[int | None, _megabytes(Message("The most for one address."))] = None,
    server: Annotated[int | None, _megabytes(Message("The most for all together."))] = None,
    db: DatabaseOption = None,
) -> None:
    from veldheer.play.storage import room
    from veldheer.play.storage.connecting import open_database, open_existing

    given = {"visitor": visitor, "address": address, "server": server}
    chosen = {name: most for name, most in given.items() if most is not None}
    with refusals(context.obj):
        # A mistyped name must not become a new database, whose ceilings no server heeds.
        open_existing(location := database_location(db))[0].close()
        with closing(open_database(location)) as database:
            if chosen:
                database.write(lambda connection: room.set_ceilings(connection, **chosen)).result()
            most, use = database.read(room.ceilings_and_use, is_long=True).result()
    by_visitor, by_address, by_all = (round(used / room.MB) for used in use)
    for line in (
        Message(
            "A visitor: at most {most} MB; the fullest has {used} MB.",
            most=most.visitor,
            used=by_visitor,
        ),
        Message(
            "An address: at most {most} MB; the fullest has {used} MB.",
            most=most.address,
            used=by_address,
        ),
        Message("The server: at most {most} MB; it has {used} MB.", most=most.server, used=by_all),
    ):
        print(line.render(context.obj))
