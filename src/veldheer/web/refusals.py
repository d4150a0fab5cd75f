"""Turns every refusal into a status and a sentence in the reader's language."""

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from starlette.exceptions import HTTPException

from veldheer.errors import UnknownGameError, VeldheerError
from veldheer.i18n import Message, Phrase, quoted
from veldheer.play.fair_play import FairPlayError
from veldheer.web.context import context_of, render
from veldheer.web.statuses import cause_of, detail_of, status_of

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
        if first["loc"] == ("body",):
            return 422, Message("send a JSON object, with Content-Type: application/json")
        return 422, field_fault(first)
    assert isinstance(error, VeldheerError)
    if isinstance(error, UnknownGameError) and request.method == "GET":
        return 404, error.message
    return status_of(error), cause_of(error)


def field_fault(fault: Mapping[str, Any]) -> Phrase:
    """Of one of pydantic's errors, whose place starts with the whole that was read."""
    field = quoted(".".join(map(str, fault["loc"][1:] or fault["loc"])))
    return Message("{field} is not right: {reason}", field=field, reason=_wanted(fault))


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
    detail = detail_of(cause, context.language)
    if request.scope["path"].startswith(("/api/", "/static/", "/health")):
        more = {"running_game": error.running_game} if isinstance(error, FairPlayError) else {}
        response: Response = JSONResponse({"detail": detail, **more})
    else:
        response = render(context, "error.html", detail=detail)
    response.status_code = status
    response.headers.update(getattr(error, "headers", None) or {})
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
