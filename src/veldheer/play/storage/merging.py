"""Makes one visitor of two, in every table that has a column marked `visitor`."""

from collections.abc import Callable

import sqlalchemy as sa

from veldheer.play.storage import room
from veldheer.play.storage.games import listed_for
from veldheer.play.storage.stored_game import Key, Seat
from veldheer.play.storage.tables import BROWSERS, GAMES, METADATA


def visitor_columns() -> list[sa.Column[str]]:
    columns = (column for table in METADATA.sorted_tables for column in table.columns)
    return [column for column in columns if column.info.get("visitor")]


def thing_columns() -> list[sa.Column[str]]:
    """Those that say whose a thing is, and not whose a browser is."""
    return [column for column in visitor_columns() if column.table is not BROWSERS]


def merge(connection: sa.Connection, old: str, new: str) -> None:
    """The things and the browsers of the first hash go to the second."""
    move_things(connection, old, new)
    connection.execute(BROWSERS.update().where(BROWSERS.c.visitor == old).values(visitor=new))


def move_things(connection: sa.Connection, old: str, new: str) -> None:
    """Also past a limit. Tokens stay valid."""

    def handed_over(seat: Seat) -> Seat:
        keys = (Key(new, key.token_hash) if key.visitor_hash == old else key for key in seat.keys)
        return seat._replace(keys=tuple(keys))

    change_seats(connection, listed_for(old), handed_over)
    for column in thing_columns():
        if column.primary_key:
            _drop_doubles(connection, column, old, new)
        connection.execute(column.table.update().where(column == old).values({column: new}))
    room.combine(connection, "progress", old, new)


def _drop_doubles(connection: sa.Connection, column: sa.Column[str], old: str, new: str) -> None:
    """Where both have a row with the same key, such as for a game between them, one stays."""
    table, kept = column.table, column.table.alias()
    same = [kept.c[part.name] == part for part in table.primary_key if part is not column]
    for measure in (each for each in table.columns if each.info.get("decides_merge")):
        is_beaten = sa.exists().where(
            kept.c[column.name] == old, kept.c[measure.name] > measure, *same
        )
        connection.execute(table.delete().where(column == new, is_beaten))
    is_double = sa.exists().where(kept.c[column.name] == new, *same)
    connection.execute(table.delete().where(column == old, is_double))


def change_seats(
    connection: sa.Connection, games: sa.ColumnElement[bool], change: Callable[[Seat], Seat]
) -> None:
    """The games keep their dates. A write that read one of them earlier will read it again."""
    # Waits for the writes under way, so that the next query sees a rematch that one of them adds.
    connection.execute(sa.select(GAMES.c.id).where(games).order_by(GAMES.c.id).with_for_update())
    if changed := changed_seats(connection, games, change):
        update = GAMES.update().where(GAMES.c.id == sa.bindparam("game"))
        connection.execute(update.values(event=GAMES.c.event + 1), changed)


def changed_seats(
    connection: sa.Connection, games: sa.ColumnElement[bool], change: Callable[[Seat], Seat]
) -> list[dict[str, object]]:
    """What `change_seats` would write."""
    query = sa.select(GAMES.c.id, GAMES.c.white, GAMES.c.black).where(games)
    changed = []
    for game_id, *stored in connection.execute(query).all():
        try:
            seats = [Seat(level, salt, tuple(map(Key._make, keys))) for level, salt, keys in stored]
        except (ValueError, TypeError):
            continue  # One damaged game must not hold up the rest.
        white, black = map(change, seats)
        if [white, black] != seats:
            changed.append({"game": game_id, "white": white, "black": black})
    return changed
