"""The workshop's drafts, and the list of each design's revisions."""

import tomllib

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"

_REVISED = sa.text("""
    SELECT id, maker, designs.revision, text
    FROM designs JOIN definitions ON definitions.key = designs.definition
    WHERE designs.revision > 1
""")
_PLAYED = sa.text("""
    SELECT definitions.key, definitions.text, played.since
    FROM definitions JOIN (
        SELECT definition, MIN(created) AS since
        FROM games JOIN listings ON listings.game = games.id
        WHERE visitor = :maker GROUP BY definition
    ) AS played ON played.definition = definitions.key
    WHERE builtin_id IS NULL ORDER BY played.since
""")


def upgrade() -> None:
    op.create_table(
        "drafts",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("maker", sa.String(64), nullable=False, index=True),
        sa.Column("updated", sa.Double, nullable=False),
        sa.Column("cover", sa.JSON, nullable=False),
        sa.Column("content", sa.Text),
    )
    revisions = op.create_table(
        "design_revisions",
        sa.Column("design", sa.String(16), sa.ForeignKey("designs.id"), primary_key=True),
        sa.Column("revision", sa.Integer, primary_key=True),
        sa.Column("definition", sa.String(40), sa.ForeignKey("definitions.key"), nullable=False),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("is_recovered", sa.Boolean, nullable=False),
    )
    op.execute(
        "INSERT INTO design_revisions SELECT id, revision, definition, updated, FALSE FROM designs"
    )
    for design in op.get_bind().execute(_REVISED).all():
        op.bulk_insert(revisions, _recovered(design))


def _recovered(design: sa.Row[tuple[str, str, int, str]]) -> list[dict[str, object]]:
    """Earlier texts name no maker, and only those that this one played are theirs to see."""
    found: dict[int, dict[str, object]] = {}
    game, _ = _id_and_revision(design.text)
    for key, text, since in op.get_bind().execute(_PLAYED, {"maker": design.maker}):
        played, number = _id_and_revision(text)
        if game and played == game and number < design.revision:
            row = {"design": design.id, "revision": number, "definition": key, "created": since}
            found.setdefault(number, row | {"is_recovered": True})
    return list(found.values())


def _id_and_revision(text: str) -> tuple[str | None, int]:
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        # A damaged row must not keep the server from starting.
        return None, 0
    return table.get("id"), table.get("revision", 1)
