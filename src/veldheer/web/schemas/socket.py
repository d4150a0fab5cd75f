"""What the server sends over a game's socket."""

from typing import Literal

from pydantic import BaseModel

from veldheer.web.schemas.responses import State


class StateMessage(BaseModel):
    type: Literal["state"] = "state"
    state: State


class Done(BaseModel):
    type: Literal["done"] = "done"
    ref: int
    event: int


class Refused(BaseModel):
    type: Literal["refused"] = "refused"
    ref: int | None
    status: int
    detail: str


class Presence(BaseModel):
    type: Literal["presence"] = "presence"
    white: bool
    black: bool
    spectators: int


class Ping(BaseModel):
    type: Literal["ping"] = "ping"
    number: int


Outgoing = StateMessage | Done | Refused | Presence | Ping
