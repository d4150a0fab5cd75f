"""The routes through which the workshop's page keeps its drafts."""

from typing import Annotated

from fastapi import APIRouter, Path
from pydantic import BaseModel, Field

from veldheer.errors import LimitError
from veldheer.i18n import Message
from veldheer.play.storage.drafts import MAX_DRAFT_BYTES, Drafts, StoredDraft
from veldheer.web.context import Context, RequestContext
from veldheer.web.description import INTERNAL
from veldheer.web.schemas.requests import Request, Version

router = APIRouter(prefix="/api/workshop", tags=["workshop", INTERNAL])

DraftId = Annotated[str, Path(pattern="^[0-9a-z]{1,32}$")]
Language = Annotated[str, Field(max_length=16)]


class DesignAtRevision(Request):
    id: Annotated[str, Field(max_length=16)]
    revision: Version


class DraftCover(Request):
    name: Annotated[dict[Language, Annotated[str, Field(max_length=200)]], Field(max_length=8)]
    # The saved design that it continues.
    design: DesignAtRevision | None = None


class SentDraft(Request):
    updated: float
    # The earlier versions of it that the server may have.
    bases: Annotated[list[float], Field(max_length=64)]
    cover: DraftCover
    content: Annotated[str, Field(pattern=r"^[^\x00]*$")]


class DraftEntry(DraftCover):
    id: str
    updated: float


class Shelf(BaseModel):
    drafts: list[DraftEntry]
    # By id: the last version of each deleted draft, and the newest revision of each design.
    deleted: dict[str, float]
    designs: dict[str, int]


class DraftContent(BaseModel):
    content: str


def _drafts(context: RequestContext) -> Drafts:
    return Drafts(context.service.storage.database, context.payer, context.count_new_thing)


@router.get("/shelf")
def get_shelf(context: Context) -> Shelf:
    """Enough for a page to see what has changed elsewhere."""
    listed = _drafts(context).listed()
    return Shelf(
        drafts=[
            DraftEntry(id=draft.id, updated=draft.updated, **draft.cover)
            for draft in listed
            if not draft.is_deleted
        ],
        deleted={draft.id: draft.updated for draft in listed if draft.is_deleted},
        designs={design.id: design.revision for design in context.designs.mine()},
    )


@router.get("/drafts/{id}")
def get_draft(context: Context, id: DraftId) -> DraftContent:
    return DraftContent(content=_drafts(context).content(id))


# A POST, because only that gives a cookie to a browser that has lost its own.
@router.post("/drafts/{id}", status_code=204)
def keep_draft(context: Context, id: DraftId, body: SentDraft) -> None:
    """409 if it was changed elsewhere, and 403 if the id is somebody else's."""
    if len(body.content.encode()) > MAX_DRAFT_BYTES:
        raise LimitError(
            Message("a draft may have at most {most} MB", most=MAX_DRAFT_BYTES // 10**6)
        )
    draft = StoredDraft(id, body.updated, body.cover.model_dump(), body.content)
    _drafts(context).keep(draft, body.bases)


@router.delete("/drafts/{id}", status_code=204)
def delete_draft(context: Context, id: DraftId) -> None:
    _drafts(context).delete(id)
