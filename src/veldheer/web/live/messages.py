"""What a client may send over a game's socket."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from veldheer.web.live.actions import Deed
from veldheer.web.schemas.requests import AtVersion, PlayedTurn, Request, Version

Token = Annotated[str, Field(max_length=100)]
Number = Annotated[int, Field(ge=0, le=2**53)]


class Hello(Request):
    type: Literal["hello"]
    tokens: Annotated[tuple[Token, ...], Field(max_length=2)] = ()
    event: Version | None = None


class Pong(Request):
    type: Literal["pong"]
    number: Number


class Order(Request):
    ref: Number
    token: Token


class MoveOrder(Order, PlayedTurn):
    type: Literal["move"]


class TakebackOrder(Order, AtVersion):
    type: Literal["takeback"]


class PlainOrder(Order):
    type: Deed


Incoming = Hello | Pong | MoveOrder | TakebackOrder | PlainOrder
INCOMING: TypeAdapter[Incoming] = TypeAdapter(Annotated[Incoming, Field(discriminator="type")])
