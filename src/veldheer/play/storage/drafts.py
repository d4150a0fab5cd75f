"""The workshop's drafts in the database. Every call blocks its thread.

A draft's content is the page's own text, kept unread, so that no unfinished game is ever refused.
"""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

import sqlalchemy as sa

from veldheer.i18n import Message
from veldheer.play.designs import NotMakerError
from veldheer.play.live import StaleError
from veldheer.play.service import NoSuchGameError, TooManyError
from veldheer.play.storage import room
from veldheer.play.storage.backend import Database
from veldheer.play.storage.tables import DRAFTS

MOST_DRAFTS = 500
MAX_DRAFT_BYTES = 1_000_000

_IS_DELETED = DRAFTS.c.content.is_(None)


class StoredDraft(NamedTuple):
    id: str
    # In milliseconds, by the browser's clock. It also tells a draft's versions apart.
    updated: float
    # What a list shows of it.
    cover: dict[str, Any]
    content: str


class ListedDraft(NamedTuple):
    id: str
    updated: float
    cover: dict[str, Any]
    is_deleted: bool


class Drafts:
    """Those of one visitor. `count_new` is called before a draft is added, and may refuse."""

    def __init__(
        self, database: Database, payer: room.Payer, count_new: Callable[[], None]
    ) -> None:
        self._database, self._payer, self._count_new = database, payer, count_new
        self._maker = payer.visitor
        self._is_mine = DRAFTS.c.maker == self._maker

    def listed(self) -> list[ListedDraft]:
        query = sa.select(DRAFTS.c.id, DRAFTS.c.updated, DRAFTS.c.cover, _IS_DELETED)
        return list(map(ListedDraft._make, self._database.rows(query.where(self._is_mine))))

    def content(self, draft_id: str) -> str:
        query = sa.select(DRAFTS.c.content).where(self._is_mine, DRAFTS.c.id == draft_id)
        content: str | None = self._database.value(query)
        if content is None:
            raise NoSuchGameError(Message("there is no such draft; it may have been deleted"))
        return content

    def keep(self, draft: StoredDraft, bases: Collection[float]) -> None:
        """It only replaces a version that it was made from, one of `bases`. Safe to send again."""
        has_its_id = DRAFTS.c.id == draft.id
        if not self._database.value(sa.select(sa.exists().where(has_its_id))):
            self._count_new()

        def write(connection: sa.Connection) -> None:
            old = connection.execute(DRAFTS.select().where(has_its_id)).first()
            if old and old.maker != self._maker:
                raise NotMakerError(Message("this draft belongs to another browser"))
            if old and old.updated == draft.updated and old.content in (None, draft.content):
                return
            if old and old.content is not None:
                if old.updated not in bases:
                    raise StaleError(Message("this draft was changed elsewhere meanwhile"))
            elif self._count(connection) >= MOST_DRAFTS:
                raise TooManyError(Message("you have {most} drafts; delete one", most=MOST_DRAFTS))
            statement = DRAFTS.update().where(has_its_id) if old else DRAFTS.insert()
            connection.execute(statement.values(maker=self._maker, **draft._asdict()))
            size = room.size_of(draft.cover, draft.content)
            room.charge(connection, "draft", draft.id, size, self._payer)

        self._database.write_locked(self._maker, write)

    def delete(self, draft_id: str) -> None:
        """Its row stays for a while, for the browsers that still have a copy."""
        emptying = DRAFTS.update().where(self._is_mine, DRAFTS.c.id == draft_id)
        deleted = sa.select(DRAFTS.c.id).where(self._is_mine, _IS_DELETED)
        newest = deleted.order_by(DRAFTS.c.updated.desc()).limit(MOST_DRAFTS).correlate(None)
        forgetting = DRAFTS.delete().where(self._is_mine, _IS_DELETED, DRAFTS.c.id.not_in(newest))

        def write(connection: sa.Connection) -> None:
            connection.execute(forgetting)
            if connection.execute(emptying.values(content=None, cover={})).rowcount:
                room.release(connection, "draft", draft_id)

        self._database.write_locked(self._maker, write)

    def _count(self, connection: sa.Connection) -> int:
        query = sa.select(sa.func.count()).where(self._is_mine, ~_IS_DELETED)
        return connection.scalars(query).one()
