"""`veldheer ceilings`: how much may be stored in a server's database, and how much is."""

from contextlib import closing
from typing import Annotated

import typer

from veldheer.cli.commands.database import DatabaseOption, database_location
from veldheer.cli.common import option
from veldheer.i18n import Message

_MEGABYTES = {"min": 0, "max": 2**31 - 1, "metavar": "MB"}


def ceilings(
    context: typer.Context,
    visitor: Annotated[int | None, option("The most for one visitor.", **_MEGABYTES)] = None,
    address: Annotated[int | None, option("The most for one address.", **_MEGABYTES)] = None,
    server: Annotated[int | None, option("The most for all together.", **_MEGABYTES)] = None,
    db: DatabaseOption = None,
) -> None:
    from veldheer.play.storage import room
    from veldheer.play.storage.connecting import open_database, open_existing

    given = {"visitor": visitor, "address": address, "server": server}
    chosen = {name: most for name, most in given.items() if most is not None}
    # A mistyped name must not become a new database, whose ceilings no server heeds.
    open_existing(location := database_location(db))[0].close()
    with closing(open_database(location)) as database:
        if chosen:
            database.write(lambda connection: room.set_ceilings(connection, **chosen)).result()
        most, use = database.read(room.ceilings_and_use, is_long=True).result()
    lines = (
        Message("A visitor: at most {most} MB; the fullest has {used} MB."),
        Message("An address: at most {most} MB; the fullest has {used} MB."),
        Message("The server: at most {most} MB; it has {used} MB."),
    )
    for line, ceiling, used in zip(lines, most, use, strict=True):
        print(line.filled(most=ceiling, used=round(used / room.MB)).render(context.obj))
