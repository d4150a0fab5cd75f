"""For a proxy or a monitor: can this server read its games, and store a turn?"""

from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from veldheer.web.context import Context

_FRESH_SECONDS = 1.0

router = APIRouter(tags=["server"])


class Health(BaseModel):
    status: Literal["ok"]
    sockets: int
    games: int = Field(description="Those with a socket.")


@router.get("/health")
async def health(context: Context) -> Health:
    """503 while the database takes no write, or cannot read all that it holds."""
    await context.service.timekeeper.beat(unless_within=_FRESH_SECONDS)
    await context.service.storage.database.examine()
    return Health(
        status="ok", sockets=context.limits.socket_count, games=len(context.updates.rooms)
    )
