"""Turns every refusal into a status and a sentence in the reader's language."""

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from starlette.exceptions import HTTPException

from veldheer.errors import UnknownGameError, VeldheerError
from veldheer.i18n import Message, Phrase, quoted
from veldheer.play.live import StaleError
from veldheer.play.seats import SeatError
from veldheer.play.service import NoSuchGameError
from veldheer.play.storage import StorageError
from veldheer.web.context import context_of, render
from veldheer.web.thinking import BusyError


class NoTokenError(VeldheerError):
    """The request has no bearer token."""


_STATUS: dict[type[Exception], int] = {
    NoTokenError: 401,
    SeatError: 403,
    NoSuchGameError: 404,
    StaleError: 409,
    BusyError: 429,
    StorageError: 503,
}
_HTTP_CAUSES = {
    400: Message("the request is not valid JSON"),
    404: Message("there is no such page"),
    405: Message("this address does not take that kind of request"),
}


def install_refusals(app: FastAPI) -> None:
    for kind in (VeldheerError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _answer)


def _status_and_cause(request: Request, error: Exception) -> tuple[int, Phrase]:
    if isinstance(error, HTTPException):
        unknown = Message("the request was refused ({reason})", reason=error.detail)
        return error.status_code, _HTTP_CAUSES.get(error.status_code, unknown)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        if first["type"] == "json_invalid":
            return 400, _HTTP_CAUSES[400]
        field = quoted(".".join(map(str, first["loc"][1:] or first["loc"])))
        if first["loc"] == ("body",):
            return 422, Message("send a JSON object, with Content-Type: application/json")
        return 422, Message("{field} is not right: {reason}", field=field, reason=_wanted(first))
    assert isinstance(error, VeldheerError)
    if isinstance(error, UnknownGameError) and request.method == "GET":
        return 404, error.message
    return _STATUS.get(type(error), 422), error.message


def _wanted(fault: Mapping[str, Any]) -> Phrase:
    limits = fault.get("ctx", {})
    if fault["type"] == "missing":
        return Message("it is missing")
    if fault["type"] == "extra_forbidden":
        return Message("no such setting exists")
    if "ge" in limits:
        return Message("at least {least}", least=limits["ge"])
    if "le" in limits or "max_length" in limits:
        return Message("at most {most}", most=limits.get("le", limits.get("max_length")))
    if "expected" in limits:
        return Message("one of {choices}", choices=limits["expected"].replace("' or '", "', '"))
    return Message("it is the wrong kind of value; see /openapi.json")


async def _answer(request: Request, error: Exception) -> Response:
    context = await context_of(request)
    status, cause = _status_and_cause(request, error)
    detail = cause.render(context.language).encode(errors="replace").decode()
    if request.scope["path"].startswith(("/api/", "/static/")):
        response: Response = JSONResponse({"detail": detail})
    else:
        response = render(context, "error.html", detail=detail)
    response.status_code = status
    response.headers.update(getattr(error, "headers", None) or {})
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
