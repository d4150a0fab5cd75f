"""What stands between any website and this server: Host, Origin, rate, size and cookies."""

import asyncio
import ipaddress
import re
import secrets
import time
from typing import Any

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event
from starlette.websockets import WebSocketClose

from veldheer.i18n import Message, Phrase, quoted
from veldheer.play.logs import note
from veldheer.play.service import TooManyError
from veldheer.web.addresses import Addresses
from veldheer.web.guards.rates import Limits, address_of
from veldheer.web.strings import LANGUAGE_COOKIE, chosen_language, language_of

MAX_BODY_BYTES = 2_000_000
_UPLOAD_SECONDS = 60
VISITOR_COOKIE = "veldheer_visitor"
# Browsers keep a cookie for 400 days at most, so each visit renews it.
_COOKIE = "{}={}; Path=/; Max-Age=34560000; HttpOnly; SameSite=Lax"
_POLICY = "Content-Security-Policy"
_HEADERS = {
    _POLICY: (
        "default-src 'self'; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_TOO_LARGE = Message("a request may have at most {most} MB", most=MAX_BODY_BYTES // 10**6)
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([^:\[\]]+))(?::[0-9]{1,5})?")


class Guards:
    def __init__(self, app: ASGIApp, addresses: Addresses, limits: Limits) -> None:
        self._app, self._limits = app, limits
        self._names = {"localhost", *map(str.lower, addresses.host_names)}
        self._public_origin = addresses.public_url and addresses.public_url.rstrip("/")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        request, began = HTTPConnection(scope), time.perf_counter()
        visitor = request.cookies.get(VISITOR_COOKIE, "")
        is_new = not re.fullmatch("[0-9a-f]{64}", visitor)
        request.state.cookie = secrets.token_hex(32) if is_new else visitor
        request.state.is_new = is_new
        refusal = self._refusal(request)
        if scope["type"] == "websocket":
            # A browser shows a page no more of a refused handshake than that it failed.
            await (WebSocketClose() if refusal else self._app)(scope, receive, send)
            return

        async def send_with_headers(event: Event) -> None:
            if event["type"] == "http.response.start":
                _add_headers(request, headers := MutableHeaders(scope=event))
                if not refusal:
                    _add_cookies(request, headers)
                _log(scope, event["status"], time.perf_counter() - began)
            await send(event)

        body = refusal or await self._body(request, receive)
        if not isinstance(body, bytes):
            status, cause = body
            answer = JSONResponse({"detail": cause.render(language_of(request))}, status)
            await answer(scope, receive, send_with_headers)
            return
        unread = [{"type": "http.request", "body": body}]

        async def receive_again() -> Event:
            return unread.pop() if unread else await receive()

        await self._app(scope, receive_again, send_with_headers)

    def _refusal(self, request: HTTPConnection) -> tuple[int, Phrase] | None:
        if cause := self._foreign(request):
            return 403, cause
        try:
            self._limits.count_request(address_of(request))
        except TooManyError as error:
            return 429, error.message
        return None

    async def _body(self, request: HTTPConnection, receive: Receive) -> bytes | tuple[int, Phrase]:
        body, event = bytearray(), dict[str, Any](more_body=True)
        try:
            with self._limits.upload(address_of(request)):
                async with asyncio.timeout(_UPLOAD_SECONDS):
                    while event.get("more_body") and len(body) <= MAX_BODY_BYTES:
                        event = dict(await receive())
                        body += event.get("body", b"")
        except TooManyError as error:
            return 429, error.message
        except TimeoutError:
            return 408, Message("this connection has stopped answering")
        return bytes(body) if len(body) <= MAX_BODY_BYTES else (413, _TOO_LARGE)

    def _foreign(self, request: HTTPConnection) -> Phrase | None:
        host = request.headers.get("host", "").lower()
        match = _HOST.fullmatch(host)
        # Another site can point its own name at this machine, but not make that name an address.
        if not (match and ((name := match[1] or match[2]) in self._names or _is_address(name))):
            return Message("this server does not answer to the name {host}", host=quoted(host))
        origin = request.headers.get("origin", f"://{host}").lower()
        is_other_origin = origin.partition("://")[2] != host and origin != self._public_origin
        is_other_site = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if is_other_origin or (is_other_site and request.scope["path"].startswith("/api/")):
            return Message("another website may not use this server")
        return None


def _log(scope: Scope, status: int, seconds: float) -> None:
    """By its route, because the path may hold a game's id."""
    route = getattr(scope.get("route"), "path", None)
    if status >= 400 or route not in (None, "/static", "/health"):
        note("request", method=scope["method"], route=route, status=status, ms=round(1e3 * seconds))


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def _add_headers(request: HTTPConnection, headers: MutableHeaders) -> None:
    if re.fullmatch(r"[A-Za-z0-9.:-]+", host := request.headers.get("host", "")):
        # To an older Safari, 'self' does not cover sockets.
        policy = f"{_HEADERS[_POLICY]}; connect-src 'self' ws://{host} wss://{host}"
        headers.setdefault(_POLICY, policy)
    for name, value in _HEADERS.items():
        headers.setdefault(name, value)


def _add_cookies(request: HTTPConnection, headers: MutableHeaders) -> None:
    is_page = headers.get("content-type", "").startswith("text/html")
    # A request from another site comes without the cookie, and must not replace it.
    is_own = request.headers.get("sec-fetch-site", "none") in ("none", "same-origin")
    is_visit = (
        request.scope["method"] == "GET" and request.headers.get("sec-fetch-dest") == "document"
    )
    cookie = f"{_COOKIE}; Secure" if request.scope["scheme"] == "https" else _COOKIE
    if request.state.is_new:
        is_due = (is_own or is_visit) and (is_page or request.scope["method"] in ("POST", "PUT"))
    else:
        # Not with a file that is the same for everybody, which a proxy may keep.
        is_due = not request.scope["path"].startswith("/static/")
    if is_due:
        headers.append("Set-Cookie", cookie.format(VISITOR_COOKIE, request.state.cookie))
    if is_page and (language := chosen_language(request)):
        headers.append("Set-Cookie", cookie.format(LANGUAGE_COOKIE, language))
