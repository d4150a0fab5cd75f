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
from veldheer.play.names import MAX_NAME_LENGTH
from veldheer.play.seats import digest
from veldheer.play.service import GameService
from veldheer.play.storage.backend import StorageError
from veldheer.play.storage.browsers import Browsers
from veldheer.play.storage.design_puzzles import DesignPuzzles
from veldheer.play.storage.progress.own_puzzles import OwnPuzzles
from veldheer.play.storage.progress.path_stars import PathStars
from veldheer.play.storage.progress.puzzle_results import PuzzleResults
from veldheer.play.storage.room import Payer
from veldheer.play.storage.teachings import Teachings
from veldheer.play.workers.engine_threads import EngineThreads
from veldheer.play.workers.fair_queue import Asker
from veldheer.web.guards.rates import Limits, address_of
from veldheer.web.live.updates import LiveUpdates
from veldheer.web.strings import language_of, script_strings

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals["command"] = os.environ.get("VELDHEER_COMMAND", "veldheer")
_TEMPLATES.globals["max_name_length"] = MAX_NAME_LENGTH


@dataclass
class RequestContext:
    request: HTTPConnection
    language: str
    service: GameService
    updates: LiveUpdates
    limits: Limits

    @property
    def visitor(self) -> str:
        """The secret in this browser's cookie. Its `digest` says whose things it has."""
        visitor: str | StorageError = self.request.state.visitor
        if isinstance(visitor, StorageError):
            raise visitor
        return visitor

    @property
    def browsers(self) -> Browsers:
        return Browsers(self.service.storage.database)

    @property
    def is_public(self) -> bool:
        """Whether the server is for strangers, and not for its owner's household."""
        return bool(self.request.app.state.addresses.public_url)

    @property
    def catalogue(self) -> Catalogue:
        return self.service.catalogue

    @property
    def designs(self) -> Designs:
        return Designs(self.service, self.payer, self.count_new_thing)

    @property
    def teachings(self) -> Teachings:
        return Teachings(self.service.storage.database)

    @property
    def path_stars(self) -> PathStars:
        return PathStars(self.service.storage.database, self.payer, self.now)

    @property
    def puzzle_results(self) -> PuzzleResults:
        return PuzzleResults(self.service.storage.database, self.payer, self.now)

    @property
    def own_puzzles(self) -> OwnPuzzles:
        return OwnPuzzles(self.service.storage.database, self.payer, self.now)

    @property
    def design_puzzles(self) -> DesignPuzzles:
        return DesignPuzzles(self.service.storage.database, self.payer)

    def now(self) -> float:
        return self.service.timekeeper.wall_time()

    @property
    def payer(self) -> Payer:
        """Who is charged for what this request stores."""
        return Payer(digest(self.visitor), address_of(self.request))

    @property
    def asker(self) -> Asker:
        """Whose share of the server's threads this request takes."""
        return Asker(self.payer.address, self.payer.visitor)

    @property
    def engine(self) -> EngineThreads:
        threads: EngineThreads = self.request.app.state.engine
        return threads.asked_by(self.asker)

    def count_new_thing(self) -> None:
        self.limits.count_new_thing(address_of(self.request))

    async def require_fair_play(self, board: Board) -> None:
        """Call before the engine is asked for advice."""
        await self.service.require_fair_play(self.visitor, board)


async def _visitor_of(request: HTTPConnection) -> str | StorageError:
    """Without the database nobody is known, but what needs no visitor still works."""
    cookie: str = request.state.cookie
    browsers = Browsers(request.app.state.service.storage.database)
    try:
        return cookie if request.state.is_new else await browsers.visitor(cookie)
    except StorageError as error:
        return error


async def context_of(request: HTTPConnection) -> RequestContext:
    shared = request.app.state
    if not hasattr(request.state, "visitor"):
        request.state.visitor = await _visitor_of(request)
    own = (request, language_of(request))
    return RequestContext(*own, shared.service, shared.updates, shared.limits)


Context = Annotated[RequestContext, Depends(context_of)]


def render(context: RequestContext, template: str, /, **values: object) -> HTMLResponse:
    language = context.language

    def translate(text: str, /, **parts: object) -> str:
        return Message(text, **parts).render(language)

    common = {"language": language, "strings": script_strings(language), "request": context.request}
    return HTMLResponse(_TEMPLATES.get_template(template).render(common | values, t=translate))
