"""What a route knows about its request, and how it renders a page."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import jinja2
from fastapi import Depends
from fastapi.responses import HTMLResponse
from starlette.requests import HTTPConnection

from veldheer.board.board import Board
from veldheer.i18n import Message
from veldheer.play.catalogue import Catalogue
from veldheer.play.designs import Designs
from veldheer.play.service import GameService
from veldheer.web.limits import Limits, address_of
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
_TEMPLATES.globals["command"] = os.environ.get("VELDHEER_COMMAND", "veldheer")


@dataclass
class RequestContext:
    request: HTTPConnection
    language: str
    # The secret in this browser's cookie.
    visitor: str
    service: GameService
    engine: EngineThreads
    table: Table
    limits: Limits

    @property
    def catalogue(self) -> Catalogue:
        return self.service.catalogue

    @property
    def designs(self) -> Designs:
        return Designs(self.service, self.visitor, self.count_new_thing)

    def count_new_thing(self) -> None:
        self.limits.count_new_thing(address_of(self.request))

    async def require_fair_play(self, board: Board) -> None:
        """Call before the engine is asked for advice."""
        await self.service.require_fair_play(self.visitor, board)


async def context_of(request: HTTPConnection) -> RequestContext:
    shared = request.app.state
    own = (request, language_of(request), request.state.visitor)
    return RequestContext(*own, shared.service, shared.engine, shared.table, shared.limits)


Context = Annotated[RequestContext, Depends(context_of)]


def render(context: RequestContext, template: str, /, **values: object) -> HTMLResponse:
    language = context.language

    def translate(text: str, /, **parts: object) -> str:
        return Message(text, **parts).render(language)

    common = {"language": language, "strings": script_strings(language), "request": context.request}
    return HTMLResponse(_TEMPLATES.get_template(template).render(common | values, t=translate))
