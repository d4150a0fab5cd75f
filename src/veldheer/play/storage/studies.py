"""One visitor's studies in the database. Every call blocks its thread.

No save overwrites work that its writer has not seen, and every write is safe to send again.
"""

from collections.abc import Callable
from typing import Any, Final, NamedTuple

import sqlalchemy as sa

from veldheer.i18n import Message
from veldheer.play.service import NoSuchGameError, TooManyError
from veldheer.play.storage import room
from veldheer.play.storage.backend import Answer, Database, Work
from veldheer.play.storage.tables import STUDIES, STUDY_GAMES

# docs/studies.md states these. Deleted ones count until they are forgotten.
MOST_STUDIES: Final = 1000
MOST_GAMES: Final = 1000
DAYS_TO_RESTORE: Final = 30

_ROW_BYTES: Final = 200
_GAME = STUDY_GAMES.c


class Label(NamedTuple):
    """What a study is made with, if a write finds that it is not there."""

    id: str
    name: str
    origin: str | None


class Study(NamedTuple):
    id: str
    name: str
    origin: str | None
    updated: float
    deleted: float | None
    game_count: int


class Content(NamedTuple):
    definition: str
    # What a list shows of the game.
    heading: dict[str, Any]
    tree: str

    @property
    def size(self) -> int:
        return room.size_of(self.tree, self.heading) + _ROW_BYTES


class StoredTree(NamedTuple):
    definition: str
    tree: str
    revision: int


class Edit(NamedTuple):
    """A writer is one page with one game open. It numbers its changes, as they may come late."""

    writer: str
    change: int
    # The game and the revision that the writer began from; None for a new game.
    number: int | None
    revision: int | None
    # Closed pages whose unconfirmed work it goes on with, and the last change of each.
    inherited: tuple[tuple[str, int], ...] = ()


class Saved(NamedTuple):
    number: int
    revision: int
    # The game or its study had been deleted.
    is_revived: bool = False


def _no_study() -> NoSuchGameError:
    return NoSuchGameError(Message("there is no such study; it may have been deleted"))


class StudyStorage:
    """`count_new` is called before a study is added, and may refuse."""

    def __init__(
        self, database: Database, payer: room.Payer, now: float, count_new: Callable[[], None]
    ) -> None:
        self._database, self._payer, self._visitor = database, payer, payer.visitor
        self._now, self._count_new = now, count_new
        self._is_mine = STUDIES.c.visitor == payer.visitor

    def studies(self) -> list[Study]:
        """The one changed last comes first. Deleted ones are among them."""
        return self._studies(sa.true())

    def study(self, study_id: str) -> Study:
        if not (found := self._studies(STUDIES.c.id == study_id)):
            raise _no_study()
        return found[0]

    def _studies(self, condition: sa.ColumnElement[bool]) -> list[Study]:
        is_counted = (_GAME.study == STUDIES.c.id, _GAME.deleted.is_(None))
        count = sa.select(sa.func.count()).where(*is_counted).scalar_subquery()
        query = sa.select(*(STUDIES.c[name] for name in Study._fields[:-1]), count)
        query = query.where(self._is_mine, condition).order_by(STUDIES.c.updated.desc())
        return [Study._make(row) for row in self._database.rows(query)]

    def headings(self, study: Study) -> dict[int, str]:
        """By the number of the game. As JSON text, so that a damaged one spoils no other."""
        heading = sa.cast(_GAME.heading, sa.Text).label("heading")
        query = sa.select(_GAME.number, heading).order_by(_GAME.number)
        rows = self._database.rows(query.where(_GAME.study == study.id, _GAME.deleted.is_(None)))
        return {row.number: row.heading for row in rows}

    def game(self, study_id: str, number: int) -> StoredTree:
        query = sa.select(_GAME.definition, _GAME.tree, _GAME.revision).join(STUDIES)
        query = query.where(self._is_mine, _GAME.deleted.is_(None))
        for row in self._database.rows(
            query.where(_GAME.study == study_id, _GAME.number == number)
        ):
            return StoredTree._make(row)
        raise NoSuchGameError(Message("this study has no game {number}", number=number))

    def add(self, label: Label, writer: str, contents: dict[int, Content]) -> int:
        """Games by their number in a file, behind any others. Returns the first one's number."""

        def write(connection: sa.Connection) -> int:
            first = sa.select(sa.func.min(_GAME.number))
            known = connection.scalar(first.where(_GAME.study == label.id, _GAME.writer == writer))
            if known is not None:
                return int(known)
            last = self._prepare(connection, label, len(contents))
            rows = [
                _row(content, writer, 0) | {"study": label.id, "number": last + n, "revision": 1}
                for n, content in contents.items()
            ]
            connection.execute(STUDY_GAMES.insert(), rows)
            return last + min(contents)

        return self._write_in(label, write)

    def save(self, label: Label, edit: Edit, content: Content) -> Saved:
        """If somebody else changed the game meanwhile, this version is stored beside theirs."""
        values = _row(content, edit.writer, edit.change)

        def write(connection: sa.Connection) -> Saved:
            old = _replaced_by(connection, label.id, edit)
            if old and old.writer == edit.writer and old.change >= edit.change:
                return Saved(old.number, old.revision)
            study = connection.execute(STUDIES.select().where(STUDIES.c.id == label.id)).first()
            is_revived = any(row and row.deleted is not None for row in (study, old))
            last = self._prepare(connection, label, 0 if old else 1)
            if old is None:
                place = {"study": label.id, "number": last + 1, "revision": 1}
                connection.execute(STUDY_GAMES.insert(), values | place)
                return Saved(last + 1, 1, is_revived)
            update = STUDY_GAMES.update().where(_GAME.study == label.id, _GAME.number == old.number)
            connection.execute(update.values(values | {"revision": old.revision + 1}))
            return Saved(old.number, old.revision + 1, is_revived)

        return self._write_in(label, write)

    def rename(self, study_id: str, name: str) -> None:
        self._change(study_id, STUDIES.update().where(STUDIES.c.id == study_id).values(name=name))

    def set_deleted(self, study_id: str, number: int | None, is_deleted: bool) -> None:
        """Of one game, or else of the whole study."""
        update = (
            STUDIES.update().where(STUDIES.c.id == study_id)
            if number is None
            else STUDY_GAMES.update().where(_GAME.study == study_id, _GAME.number == number)
        )
        self._change(study_id, update.values(deleted=self._now if is_deleted else None))

    def forget(self, study_id: str) -> None:
        """For good, but only if it is still among the deleted ones."""
        is_meant = sa.and_(self._is_mine, STUDIES.c.id == study_id, STUDIES.c.deleted.is_not(None))
        self._write(lambda connection: _forget(connection, is_meant))

    def _change(self, study_id: str, statement: sa.Executable) -> None:
        def write(connection: sa.Connection) -> None:
            is_own = _visitor_of(connection, study_id) == self._visitor
            if not (is_own and connection.execute(statement).rowcount):
                raise _no_study()

        self._write(write)

    def _write_in(self, label: Label, work: Work[Answer]) -> Answer:
        if not self._database.rows(sa.select(STUDIES.c.id).where(STUDIES.c.id == label.id)):
            self._count_new()

        def write(connection: sa.Connection) -> Answer:
            if _visitor_of(connection, label.id) not in (None, self._visitor):
                raise _no_study()
            answer = work(connection)
            sizes = sa.select(sa.func.sum(_GAME.size)).where(_GAME.study == label.id)
            room.charge(connection, "study", label.id, connection.scalar(sizes) or 0, self._payer)
            return answer

        return self._write(write)

    def _write(self, work: Work[Answer]) -> Answer:
        def write(connection: sa.Connection) -> Answer:
            self._forget_old(connection)
            return work(connection)

        return self._database.write_locked(self._visitor, write)

    def _forget_old(self, connection: sa.Connection) -> None:
        oldest = self._now - DAYS_TO_RESTORE * 24 * 3600
        mine = sa.select(STUDIES.c.id).where(self._is_mine)
        connection.execute(
            STUDY_GAMES.delete().where(_GAME.deleted < oldest, _GAME.study.in_(mine))
        )
        _forget(connection, sa.and_(self._is_mine, STUDIES.c.deleted < oldest))

    def _prepare(self, connection: sa.Connection, label: Label, more: int) -> int:
        """Makes or restores the study, for `more` games. Returns its highest number so far."""
        games = sa.select(sa.func.count(), sa.func.max(_GAME.number)).where(_GAME.study == label.id)
        count, last = connection.execute(games).one()
        if count + more > MOST_GAMES:
            raise TooManyError(Message("a study has at most {most} games", most=MOST_GAMES))
        update = STUDIES.update().where(STUDIES.c.id == label.id)
        if not connection.execute(update.values(updated=self._now, deleted=None)).rowcount:
            studies = connection.scalars(sa.select(sa.func.count()).where(self._is_mine)).one()
            if studies >= MOST_STUDIES:
                cause = Message("you have {most} studies; delete one for good", most=MOST_STUDIES)
                raise TooManyError(cause)
            own = {"visitor": self._visitor, "updated": self._now}
            connection.execute(STUDIES.insert(), label._asdict() | own)
        return last or 0


def _row(content: Content, writer: str, change: int) -> dict[str, Any]:
    state = {"size": content.size, "writer": writer, "change": change, "deleted": None}
    return content._asdict() | state


def _visitor_of(connection: sa.Connection, study_id: str) -> str | None:
    query = sa.select(STUDIES.c.visitor).where(STUDIES.c.id == study_id)
    visitor: str | None = connection.scalar(query)
    return visitor


def _replaced_by(connection: sa.Connection, study_id: str, edit: Edit) -> sa.Row[Any] | None:
    """The writer's own last save, even if its answer was lost, or a revision that it has seen."""
    is_own = _GAME.writer == edit.writer
    is_as_read = sa.or_(
        sa.and_(_GAME.number == edit.number, _GAME.revision == edit.revision),
        *(sa.and_(_GAME.writer == writer, _GAME.change <= last) for writer, last in edit.inherited),
    )
    query = sa.select(*(column for column in _GAME if column.name not in ("tree", "heading")))
    query = query.where(_GAME.study == study_id, is_own | is_as_read).order_by(is_own.desc())
    return connection.execute(query).first()


def _forget(connection: sa.Connection, condition: sa.ColumnElement[bool]) -> None:
    if ids := list(connection.scalars(sa.select(STUDIES.c.id).where(condition))):
        connection.execute(STUDY_GAMES.delete().where(_GAME.study.in_(ids)))
        connection.execute(STUDIES.delete().where(STUDIES.c.id.in_(ids)))
    for study_id in ids:
        room.release(connection, "study", study_id)
