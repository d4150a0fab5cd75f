"""Links for other devices, each with its QR code: the invitation, and a seat's private link."""

import segno
from fastapi import APIRouter
from pydantic import BaseModel, Field

from veldheer.web.addresses import is_local
from veldheer.web.context import Context, RequestContext
from veldheer.web.description import INTERNAL
from veldheer.web.routes.games import Token

router = APIRouter(prefix="/api/games", tags=["games", INTERNAL])


class Link(BaseModel):
    url: str
    qr: str = Field(description="As SVG.")
    is_local: bool = Field(description="Only the server's own computer can open it.")


@router.get("/{id}/invitation")
async def invitation(context: Context, id: str) -> Link:
    """The first to accept it takes the open seat, and later visitors watch."""
    await context.service.game(id)
    return link_to(context, f"games/{id}")


@router.post("/{id}/seat-link")
async def seat_link(context: Context, id: str, token: Token) -> Link:
    """The token is in the fragment, which no server or proxy gets to see."""
    await context.service.seated(id, token)
    return link_to(context, f"games/{id}#seat={token}")


def link_to(context: RequestContext, path: str) -> Link:
    base, shared = str(context.request.base_url), context.request.app.state.addresses
    if shared.public_url:
        base = shared.public_url
    elif is_local(base) and shared.network_urls:
        base = shared.network_urls[0]
    code = segno.make(base + path, error="l", micro=False)
    picture = code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return Link(url=base + path, qr=picture, is_local=is_local(base))
