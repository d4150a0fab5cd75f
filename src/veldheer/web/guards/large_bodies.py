"""Keeps large bodies within the server's memory. docs/hosting.md states these limits."""

import gc
import json
import re

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from veldheer.i18n import Message, Phrase
from veldheer.play.workers.crews import BusyError, Turnstile
from veldheer.web.context import context_of
from veldheer.web.strings import language_of

# Two bytes of JSON make a list of 90 bytes, and an object that is checked takes a kilobyte.
MOST_CONTAINERS = 100_000
LARGE_BYTES = 2 * MOST_CONTAINERS
_AT_ONCE, _MOST_WAITING = 2, 30
_BYTES_A_SECOND = 500_000
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_TOO_MANY = Message("a request may have at most {most} lists and objects", most=MOST_CONTAINERS)
_BUSY = Message("many large files are being read; try again in a moment")


class LargeBodies:
    """It stands behind the guards, which hand it each body whole."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._turnstile = Turnstile(_AT_ONCE, _AT_ONCE + _MOST_WAITING, _BUSY)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        size, collections = 0, gc.get_count()[2]

        def counted(event: Event) -> Event:
            nonlocal size
            size += len(event.get("body", b""))
            return event

        try:
            await self._serve(scope, counted(await receive()), receive, lambda e: send(counted(e)))
        finally:
            # A game's tree has cycles. One that was in use during a collection is left for a full
            # one, which the server puts off for as long as it can.
            if size >= LARGE_BYTES and gc.get_count()[2] != collections:
                gc.collect()

    async def _serve(self, scope: Scope, first: Event, receive: Receive, send: Send) -> None:
        unread = [first]
        request, body = HTTPConnection(scope), first.get("body", b"")

        async def receive_again() -> Event:
            return unread.pop() if unread else await receive()

        async def refuse(status: int, cause: Phrase) -> None:
            detail = cause.render(language_of(request))
            await JSONResponse({"detail": detail}, status)(scope, receive, send)

        if _has_too_many_containers(body):
            await refuse(413, _TOO_MANY)
            return
        if len(body) < LARGE_BYTES:
            await self._app(scope, receive_again, send)
            return
        asker = (await context_of(request)).asker
        try:
            ticket = await self._turnstile.enter(asker, len(body) / _BYTES_A_SECOND)
        except BusyError as error:
            await refuse(429, error.message)
            return

        async def send_and_leave(event: Event) -> None:
            # A slow reader, or a playtest that streams for minutes, must not keep its place.
            self._turnstile.leave(ticket)
            await send(event)

        try:
            await self._app(scope, receive_again, send_and_leave)
        finally:
            self._turnstile.leave(ticket)


def _has_too_many_containers(body: bytes) -> bool:
    if body.count(b"[") + body.count(b"{") <= MOST_CONTAINERS:
        return False
    outside_text = _STRING.sub("", body.decode(json.detect_encoding(body), "replace"))
    return outside_text.count("[") + outside_text.count("{") > MOST_CONTAINERS
