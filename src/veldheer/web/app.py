"""Puts the web app together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware

from veldheer.play.service import GameService
from veldheer.play.storage.teachings import Teachings
from veldheer.play.workers.engine_threads import EngineThreads
from veldheer.web import sharing
from veldheer.web.addresses import Addresses
from veldheer.web.analysis import api as analysis_api
from veldheer.web.analysis import review, slips
from veldheer.web.description import REFUSALS, TAGS
from veldheer.web.guards.large_bodies import LargeBodies
from veldheer.web.guards.middleware import Guards
from veldheer.web.guards.owner_keys import OwnerKeys
from veldheer.web.guards.rates import Limits
from veldheer.web.live import socket
from veldheer.web.live.updates import LiveUpdates
from veldheer.web.path import api as path_api
from veldheer.web.path import practice
from veldheer.web.puzzles import api as puzzles_api
from veldheer.web.puzzles import finding, mistakes
from veldheer.web.puzzles import pages as puzzle_pages
from veldheer.web.refusals import install_refusals
from veldheer.web.routes import (
    designs,
    devices,
    drafts,
    games,
    health,
    pages,
    playtests,
    positions,
    printing,
    rules,
    worksheets,
    workshop,
)
from veldheer.web.static_files import PackedFiles
from veldheer.web.studies import api as studies_api
from veldheer.web.teaching import api as teaching_api

ROUTE_MODULES = (
    pages,
    rules,
    path_api,
    practice,
    games,
    socket,
    sharing,
    devices,
    positions,
    printing,
    worksheets,
    designs,
    analysis_api,
    slips,
    review,
    studies_api,
    playtests,
    teaching_api,
    puzzle_pages,
    puzzles_api,
    mistakes,
    finding,
    workshop,
    drafts,
    health,
)


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    await app.state.updates.open()
    yield
    app.state.updates.close()


def end_streams(app: FastAPI) -> None:
    """A server that is stopping waits for its open answers, and these would go on."""
    app.state.updates.close()
    app.state.playtests.close()


def create_app(service: GameService, addresses: Addresses, limits: Limits) -> FastAPI:
    app = FastAPI(
        title="Veldheer",
        version="1",
        # FastAPI's own pages would load scripts from the internet.
        docs_url=None,
        redoc_url=None,
        lifespan=_lifespan,
        openapi_tags=TAGS,
        responses=REFUSALS,
    )
    app.state.service = service
    app.state.engine = EngineThreads(Teachings(service.storage.database).best_weights)
    app.state.updates = LiveUpdates(service, app.state.engine)
    app.state.addresses, app.state.limits = addresses, limits
    app.state.owner_keys = OwnerKeys()
    # Windows may have another type for these in its registry, and browsers then refuse them.
    mimetypes.add_type("text/javascript", ".js")
    # Routes are tried in order, and most requests are for these files.
    app.mount("/static", PackedFiles(Path(__file__).parent / "static"))
    for module in ROUTE_MODULES:
        app.include_router(module.router)
    install_refusals(app)
    app.add_middleware(LargeBodies)
    app.add_middleware(GZipMiddleware, compresslevel=4)
    app.add_middleware(Guards, addresses=addresses, limits=limits)
    return app
