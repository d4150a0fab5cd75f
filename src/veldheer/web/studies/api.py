"""The routes of studies. None is `async`, so a large one holds up nobody."""

from collections.abc import Iterator
from typing import Annotated

from fastapi import APIRouter, Depends, Path
from fastapi.responses import StreamingResponse

from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.play.storage.backend import DamageError, StorageError
from veldheer.play.storage.studies import Content, Edit, Label, Study, StudyStorage
from veldheer.web.analysis.models import Note, Pgn
from veldheer.web.analysis.reading import read_upload
from veldheer.web.context import Context
from veldheer.web.description import INTERNAL
from veldheer.web.studies.models import (
    MAX_NAME,
    TOKEN,
    Change,
    Deletion,
    Heading,
    ListedGame,
    Opened,
    Opening,
    Renaming,
    ReviewedTree,
    SavedGame,
    StudyContents,
    StudyGame,
    StudyView,
)
from veldheer.web.studies.trees import (
    content_of,
    reviewed_record,
    shown_tree,
    stored_heading,
    stored_tree,
    tree_from,
)

router = APIRouter(tags=["studies", INTERNAL])


async def _storage_of(context: Context) -> StudyStorage:
    service = context.service
    database, now = service.storage.database, service.timekeeper.wall_time()
    return StudyStorage(database, context.payer, now, context.count_new_thing)


Studies = Annotated[StudyStorage, Depends(_storage_of)]
Id = Annotated[str, Path(pattern=TOKEN)]
Number = Annotated[int, Path(ge=1, le=2**31 - 1)]


def _view(study: Study) -> StudyView:
    return StudyView(**study._asdict(), is_deleted=study.deleted is not None)


@router.get("/api/studies")
def list_studies(studies: Studies) -> list[StudyView]:
    """This visitor's, the one changed last first."""
    return [_view(study) for study in studies.studies()]


@router.get("/api/studies/{id}")
def get_study(studies: Studies, id: Id) -> StudyContents:
    study = studies.study(id)
    games = [
        ListedGame(number=number, **dict(stored_heading(text)))
        for number, text in studies.headings(study).items()
    ]
    return StudyContents(**dict(_view(study)), games=games)


@router.put("/api/studies/{id}/name", status_code=204)
def rename_study(studies: Studies, id: Id, body: Renaming) -> None:
    studies.rename(id, body.name)


@router.put("/api/studies/{id}/deleted", status_code=204)
def delete_or_restore_study(studies: Studies, id: Id, body: Deletion) -> None:
    studies.set_deleted(id, None, body.is_deleted)


@router.delete("/api/studies/{id}", status_code=204)
def forget_study(studies: Studies, id: Id) -> None:
    """Frees the room of a deleted study."""
    studies.forget(id)


@router.post("/api/studies/{id}/files")
def open_file(context: Context, studies: Studies, id: Id, body: Opening) -> Opened:
    """Adds what can be read to a study, which may be new."""
    reading, contents = read_upload(body.upload, context), dict[int, Content]()
    for game in reading.games:
        try:
            contents[game.number] = content_of(tree_from(game), context.catalogue)
        except StorageError:
            raise
        except VeldheerError as error:
            cause = error.message.render(context.language)
            reading.notes.append(Note(is_fault=True, game=game.number, cause=cause))
    if not contents:
        return Opened(first=None, notes=reading.notes)
    headings = [Heading(**content.heading) for content in contents.values()]
    label = Label(id, body.name or _name_for(headings, context.language), None)
    first = studies.add(label, body.writer, contents)
    return Opened(first=first, offset=first - min(contents), notes=reading.notes)


def _name_for(headings: list[Heading], language: str) -> str:
    """One game is known by its players, and several by their event."""
    tags = {name: value for name, value in headings[0].tags.items() if value.strip("?")}
    players = " \N{EN DASH} ".join(tags[side] for side in ("White", "Black") if side in tags)
    event = tags.get("Event", "")
    name = (players or event) if len(headings) == 1 else (event or players)
    name = name or headings[0].opening[language] or Message("Position").render(language)
    return name[:MAX_NAME]


@router.post("/api/studies/{id}/games")
def save_game(context: Context, studies: Studies, id: Id, body: Change) -> SavedGame:
    """Stores one game whole. Its study is made, or restored, if need be."""
    edit = Edit(body.writer, body.change, body.number, body.revision, tuple(body.inherited))
    content = content_of(body.tree, context.catalogue)
    return SavedGame(**studies.save(Label(id, body.name, body.origin), edit, content)._asdict())


@router.get("/api/studies/{id}/games/{number}")
def get_game(context: Context, studies: Studies, id: Id, number: Number) -> StudyGame:
    stored = studies.game(id, number)
    tree = shown_tree(stored, context.catalogue, context.language)
    return StudyGame(revision=stored.revision, tree=tree)


@router.put("/api/studies/{id}/games/{number}/deleted", status_code=204)
def delete_or_restore_game(studies: Studies, id: Id, number: Number, body: Deletion) -> None:
    studies.set_deleted(id, number, body.is_deleted)


@router.get("/api/studies/{id}/pgn", response_class=StreamingResponse)
def export_study(context: Context, studies: Studies, id: Id) -> StreamingResponse:
    """All its games with their reviews, one in memory at a time.

    In place of a game that cannot be read stands a line that says so. It starts with %, which
    makes PGN readers pass over it.
    """
    numbers = list(studies.headings(studies.study(id)))

    def records() -> Iterator[str]:
        for number in numbers:
            try:
                stored = studies.game(id, number)
                rules = context.catalogue.rules(stored.definition)
                text = str(reviewed_record(stored_tree(stored.tree), rules, context.language))
            except VeldheerError as error:
                if isinstance(error, StorageError) and not isinstance(error, DamageError):
                    raise
                gap = Message(
                    "Game {number} cannot be read, and is not in the file.", number=number
                )
                text = f"% {gap.render(context.language)}"
            yield text.rstrip("\n") + "\n\n"

    return StreamingResponse(records(), media_type="application/x-chess-pgn; charset=utf-8")


@router.post("/api/analysis/pgn")
def export_game(context: Context, tree: ReviewedTree) -> Pgn:
    """A tree as the page has it, so that also work that could not be saved can be taken away."""
    rules = context.catalogue.rules(tree.game)
    return Pgn(pgn=str(reviewed_record(tree, rules, context.language)))
