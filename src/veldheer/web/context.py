"""What a route knows about its request, and how it renders a page."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import jinja2
from fastapi import Depends, Request
from fastapi.responses import HTMLResponse

from veldheer.i18n import Message
from veldheer.play.catalogue import Catalogue
from veldheer.play.service import GameService
from veldheer.web.strings import language_of, script_strings
from veldheer.web.table import Table
from veldheer.web.thinking import EngineThreads

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass
class RequestContext:
    request: Request
    language: str
    # The secret in this browser's cookie.
    visitor: str
    service: GameService
    engine: EngineThreads
    table: Table

    @property
    def catalogue(self) -> Catalogue:
        return self.service.catalogue


async def context_of(request: Request) -> RequestContext:
    shared = request.app.state
    visitor = request.state.visitor
    return RequestContext(
        request, language_of(request), visitor, shared.service, shared.engine, shared.table
    )


Context = Annotated[RequestContext, Depends(context_of)]


def render(context: RequestContext, template: str, /, **values: object) -> HTMLResponse:
    language = context.language

    def translate(text: str, /, **parts: object) -> str:
        return Message(text, **parts).render(language)

    common = {"language": language, "strings": script_strings(language), "request": context.request}
    return HTMLResponse(_TEMPLATES.get_template(template).render(common | values, t=translate))
