"""The pages and routes that bring one person's browsers together. Only a POST changes anything."""

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from veldheer.i18n import Message
from veldheer.play.storage.browsers import LinkError
from veldheer.web.context import Context, RequestContext, render
from veldheer.web.description import INTERNAL
from veldheer.web.guards.owner_keys import opening_link
from veldheer.web.sharing import Link, link_to

router = APIRouter(tags=[INTERNAL])


class GivenKey(BaseModel):
    key: str = Field(max_length=1000, description="From a link's fragment.")


class Preview(BaseModel):
    is_followed: bool = Field(description="This browser has the link's things already.")
    games: int = Field(description="How many come with the link.")
    has_own_things: bool


class ChosenStray(BaseModel):
    visitor_hash: str = Field(pattern="^[0-9a-f]{64}$")


class Onward(BaseModel):
    url: str


@router.get("/devices", include_in_schema=False)
def devices_page(context: Context) -> HTMLResponse:
    standing = context.browsers.standing(context.visitor)
    strays = [] if context.is_public else context.browsers.strays(context.visitor)
    return render(context, "devices.html", standing=standing, strays=strays)


@router.get("/link", include_in_schema=False)
def link_page(context: Context) -> HTMLResponse:
    return render(context, "link.html")


@router.post("/api/devices/link")
def private_link(context: Context) -> Link:
    """It gives another browser all that this one has, and stays the same until it is replaced."""
    if not (key := context.browsers.link(context.visitor)):
        context.count_new_thing()
        key = context.browsers.make_link(context.visitor)
    return _private_link(context, key)


@router.post("/api/devices/new-link")
def replace_link(context: Context) -> Link:
    """Withdraws the earlier links, and signs out the other browsers."""
    context.count_new_thing()
    return _private_link(context, context.browsers.replace_link(context.visitor))


def _private_link(context: RequestContext, key: str) -> Link:
    return link_to(context, f"link#key={key}")


@router.post("/api/devices/preview")
def preview_link(context: Context, body: GivenKey) -> Preview:
    """Changes nothing."""
    return Preview(**context.browsers.preview(context.visitor, body.key)._asdict())


@router.post("/api/devices/follow", status_code=204)
def follow_link(context: Context, body: GivenKey) -> None:
    """From then on, this browser and the link's maker share all that either has."""
    context.count_new_thing()
    context.browsers.follow(context.visitor, body.key)


@router.post("/api/devices/sign-out", status_code=204)
def sign_out(context: Context) -> None:
    """This browser starts afresh, and the others keep everything."""
    context.browsers.sign_out(context.visitor)


@router.post("/api/devices/take-over", status_code=204)
def take_over(context: Context, body: ChosenStray) -> None:
    """Whoever started the server gets what was made in a browser that has lost its cookie."""
    if context.is_public:
        raise LinkError(Message("on a public server, visitors' games stay their own"))
    context.browsers.take_over(context.visitor, body.visitor_hash)


@router.post("/api/devices/owner")
async def admit_owner(context: Context, body: GivenKey) -> Onward:
    """A browser has a cookie for each of the server's two names, so it is sent by the other too."""
    shared, visitor = context.request.app.state, context.visitor
    try:
        was_passing = shared.owner_keys.use(body.key)
    except LinkError:
        if (await run_in_threadpool(context.browsers.standing, visitor)).is_owner:
            return Onward(url="/")
        raise
    await run_in_threadpool(context.browsers.admit_owner, visitor)
    urls = {shared.addresses.own_url, shared.addresses.localhost_url}
    here = str(context.request.base_url)
    if None in urls or here not in urls:
        return Onward(url="/")
    (other,) = urls - {here}
    return Onward(
        url=other if was_passing else opening_link(other, shared.owner_keys.passing_key())
    )
