"""Online games: seats on several devices, offers, deadlines, and the downtime as one sum."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    connection = op.get_bind()
    old = sa.Table("games", sa.MetaData(), autoload_with=connection)
    games = list(connection.execute(old.select()))
    op.add_column("heartbeat", sa.Column("downtime", sa.Double, nullable=False, server_default="0"))
    op.drop_index("ix_games_owner", "games")
    with op.batch_alter_table("games") as table:
        table.drop_column("owner")
        table.drop_column("draw_offer")
        table.alter_column("writes", new_column_name="event")
        for name in ("is_online", "is_open"):
            table.add_column(sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
        table.add_column(sa.Column("open_seat", sa.Boolean))
        table.add_column(sa.Column("offer", sa.JSON))
        table.add_column(sa.Column("rematch", sa.String(16)))
        table.add_column(sa.Column("deadline", sa.Double))
        table.add_column(sa.Column("position", sa.String(32)))
    op.create_index("ix_games_deadline", "games", ["deadline"])
    op.create_index("ix_games_position", "games", ["position"])
    listings = op.create_table(
        "listings",
        sa.Column("visitor", sa.String(64), primary_key=True),
        sa.Column("game", sa.String(16), sa.ForeignKey("games.id"), primary_key=True, index=True),
    )
    new = sa.Table("games", sa.MetaData(), autoload_with=connection)
    for game in games:
        connection.execute(new.update().where(new.c.id == game.id).values(_converted(game)))
        connection.execute(listings.insert().values(visitor=game.owner, game=game.id))


def _converted(game: sa.Row[Any]) -> dict[str, object]:
    values: dict[str, object] = {
        # With this salt, the tokens stay the same.
        side: [level, f"{game.id}/{side == 'white'}", [[game.owner, token]] if token else []]
        for side, (token, level) in (("white", game.white), ("black", game.black))
    }
    if game.draw_offer is not None:
        values["offer"] = ["draw", game.draw_offer, False]
    if game.clock and game.clock[3] is not None:
        mover = (len(game.turns) + (game.start_fen.split()[1] == "b")) % 2
        values["deadline"] = game.clock[3] + game.clock[mover]
    return values
