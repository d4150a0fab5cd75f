"""Puts the web app together."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from veldheer.play.service import HEARTBEAT_SECONDS, GameService
from veldheer.play.storage import StorageError
from veldheer.web import analysis, games_api, pages, positions_api, review_api, rules_pages
from veldheer.web.answers import Problem
from veldheer.web.guards import Guards
from veldheer.web.refusals import install_refusals
from veldheer.web.table import Table
from veldheer.web.thinking import EngineThreads

_REFUSALS = {
    400: "The body is not JSON.",
    401: "A seat's token is needed.",
    403: "The wrong seat, or a request from another website.",
    404: "There is no such game.",
    409: "The version is stale.",
    413: "The body is too large.",
    422: "An illegal move or other faulty input, with the reason.",
    429: "The engine is busy.",
    503: "The database cannot be used; nothing was stored.",
}


async def _keep_beating(service: GameService) -> None:
    while True:
        await asyncio.sleep(HEARTBEAT_SECONDS)
        # The players' own requests report a failing database.
        with suppress(StorageError):
            await asyncio.to_thread(service.beat)


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    heartbeat = asyncio.create_task(_keep_beating(app.state.service))
    yield
    heartbeat.cancel()
    app.state.table.close()


def create_app(service: GameService, host_names: Collection[str] = ()) -> FastAPI:
    app = FastAPI(
        title="Veldheer",
        version="1",
        # FastAPI's own pages would load scripts from the internet.
        docs_url=None,
        redoc_url=None,
        lifespan=_lifespan,
        responses={code: {"model": Problem, "description": why} for code, why in _REFUSALS.items()},
    )
    app.state.service, app.state.engine = service, EngineThreads()
    app.state.table = Table(service, app.state.engine)
    for module in (pages, rules_pages, games_api, positions_api, analysis, review_api):
        app.include_router(module.router)
    # Windows may have another type for these in its registry, and browsers then refuse them.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    install_refusals(app)
    app.add_middleware(GZipMiddleware, compresslevel=4)
    app.add_middleware(Guards, names=host_names)
    return app
