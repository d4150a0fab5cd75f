"""The routes of visitors' own games. None is `async`, so definitions load on worker threads."""

from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from veldheer.board.games import loaded_game
from veldheer.i18n import Localized
from veldheer.play.storage.designs import Design
from veldheer.rules.reading.json_schema import schema_text
from veldheer.web.context import Context, RequestContext
from veldheer.web.schemas.requests import Request, Version

router = APIRouter(tags=["designs"])


class DefinitionText(Request):
    text: Annotated[str, Field(description="A definition in TOML, of at most 128 KB.")]


class NewDesign(DefinitionText):
    idempotency_key: Annotated[
        str | None,
        Field(
            pattern="^[ -~]{16,64}$",
            description="A random text. Sent again with it, the request makes no second design.",
        ),
    ] = None


class EditedText(DefinitionText):
    revision: Annotated[Version, Field(description="The revision that was edited.")]


class DefinitionKey(BaseModel):
    key: str


class DesignView(BaseModel):
    id: str
    key: str
    name: str
    revision: int
    text: str
    is_mine: bool
    updated: str


class RevisionView(BaseModel):
    revision: int
    key: str
    created: str
    is_recovered: bool


def _views(context: RequestContext, *designs: Design) -> list[DesignView]:
    return [
        DesignView(
            id=design.id,
            key=design.definition,
            name=Localized(design.cover.name).render(context.language),
            revision=design.revision,
            text=text,
            is_mine=context.designs.is_mine(design),
            updated=datetime.fromtimestamp(design.updated, UTC).isoformat(),
        )
        for design, text in zip(designs, context.designs.texts(list(designs)), strict=True)
    ]


@router.post("/api/definitions", status_code=201)
def add_definition(context: Context, body: DefinitionText) -> DefinitionKey:
    """Makes a text playable without saving it as a design. The key goes where a game's id goes."""
    return DefinitionKey(key=context.designs.make_playable(body.text))


@router.get("/api/rules/{game}/definition.toml", response_class=Response)
def download_definition(context: Context, game: str) -> Response:
    rules = context.catalogue.rules(game)
    return Response(
        loaded_game(rules).source.text,
        media_type="application/toml; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{rules.id}.toml"'},
    )


@router.get("/definition.schema.json", response_class=Response)
def download_schema() -> Response:
    """The JSON Schema of a definition file."""
    return Response(schema_text(), media_type="application/schema+json")


@router.get("/api/designs")
def list_designs(context: Context) -> list[DesignView]:
    """This cookie's, the one saved last first."""
    return _views(context, *context.designs.mine())


@router.post("/api/designs", status_code=201)
def create_design(context: Context, body: NewDesign) -> DesignView:
    return _views(context, context.designs.create(body.text, body.idempotency_key))[0]


@router.get("/api/designs/{id}")
def get_design(context: Context, id: str) -> DesignView:
    return _views(context, context.designs.find(id))[0]


@router.get("/api/designs/{id}/revisions")
def list_revisions(context: Context, id: str) -> list[RevisionView]:
    """For its maker only, the newest first."""
    return [
        RevisionView(
            revision=revision.revision,
            key=revision.definition,
            created=datetime.fromtimestamp(revision.created, UTC).isoformat(),
            is_recovered=revision.is_recovered,
        )
        for revision in context.designs.revisions(id)
    ]


@router.put("/api/designs/{id}")
def revise_design(context: Context, id: str, body: EditedText) -> DesignView:
    """A changed text becomes a new revision, with a key of its own."""
    return _views(context, context.designs.revise(id, body.text, body.revision))[0]


@router.delete("/api/designs/{id}", status_code=204)
def delete_design(context: Context, id: str) -> None:
    """Games played under it stay, and so do its keys."""
    context.designs.delete(id)
