"""A game's WebSocket. docs/http.md gives the messages."""

import asyncio
import json
import secrets
import time
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.play.live import LiveGame, StaleError
from veldheer.play.logs import note
from veldheer.play.seats import SeatError, seat_of
from veldheer.play.service import TooManyError
from veldheer.web.context import RequestContext, context_of
from veldheer.web.guards.rates import MESSAGES_A_SOCKET, Bucket, address_of
from veldheer.web.live import actions
from veldheer.web.live.messages import (
    INCOMING,
    Hello,
    MoveOrder,
    PlainOrder,
    Pong,
    TakebackOrder,
)
from veldheer.web.live.rooms import Guest
from veldheer.web.refusals import field_fault
from veldheer.web.schemas.socket import Done, Ping
from veldheer.web.statuses import SilenceError

PING_SECONDS = 10.0
SILENCE_SECONDS = 20.0
_FAREWELL_SECONDS = 2.0
_MOST_UNREAD_REPLIES = 100
# Of the newest round trip, in the estimate of the lag.
_NEW_LAG_SHARE = 0.4

router = APIRouter()


@router.websocket("/api/games/{id}/socket")
async def game_socket(socket: WebSocket, id: str) -> None:
    await socket.accept()
    await _Conversation(socket, await context_of(socket), id).run()


class _Conversation:
    def __init__(self, socket: WebSocket, context: RequestContext, game_id: str) -> None:
        self._socket, self._context, self._game_id = socket, context, game_id
        self._guest = Guest(context.language)
        self._has_entered = False
        # The number of the ping that waits for its pong, and when it was sent.
        self._ping: tuple[int, float] | None = None
        self._lag: float | None = None
        self._timer = asyncio.get_running_loop().call_later(SILENCE_SECONDS, self._give_up)
        self._listening = asyncio.create_task(self._listen())

    async def run(self) -> None:
        sending = asyncio.create_task(self._send())
        try:
            await asyncio.wait([self._listening, sending], return_when=asyncio.FIRST_COMPLETED)
            self._context.updates.rooms.leave(self._game_id, self._guest)
            if self._guest.outbox.close_code:
                await asyncio.wait([sending], timeout=_FAREWELL_SECONDS)
        finally:
            self._context.updates.rooms.leave(self._game_id, self._guest)
            self._timer.cancel()
            for task in (self._listening, sending):
                if not (task.cancel() or task.cancelled()):
                    task.result()

    async def _send(self) -> None:
        outbox = self._guest.outbox
        # Starlette raises RuntimeError once it has seen that the other end is gone.
        with suppress(WebSocketDisconnect, RuntimeError):
            while (text := await outbox.take()) is not None:
                await self._socket.send_text(text)
            await self._socket.close(outbox.close_code or 1000)

    async def _listen(self) -> None:
        allowance = Bucket(*MESSAGES_A_SOCKET)
        try:
            with self._context.limits.socket(address_of(self._socket)):
                while (event := await self._socket.receive())["type"] == "websocket.receive":
                    if not allowance.take():
                        raise TooManyError(Message("too many messages; wait a moment"))
                    if self._guest.outbox.reply_count > _MOST_UNREAD_REPLIES:
                        raise _silence()
                    await self._hear(event.get("text") or event.get("bytes") or "")
                    # Nothing above need have waited, and the other sockets want their turn.
                    await asyncio.sleep(0)
        except VeldheerError as error:
            self._send_away(error)

    def _send_away(self, error: VeldheerError) -> None:
        self._guest.send_away(error)
        note("socket_closed", game=self._game_id, code=self._guest.outbox.close_code)

    def _give_up(self) -> None:
        self._send_away(_silence())
        self._listening.cancel()

    async def _hear(self, text: str | bytes) -> None:
        try:
            message = INCOMING.validate_json(text)
        except ValidationError as error:
            self._guest.refuse(_unreadable(error), _ref_in(text))
            return
        if isinstance(message, Pong):
            self._hear_pong(message.number)
        elif isinstance(message, Hello):
            self._context.limits.count_request(address_of(self._socket))
            await self._greet(message)
        else:
            await self._obey(message)

    async def _greet(self, hello: Hello) -> None:
        """A later hello changes the seats, as after accepting an invitation."""
        service, updates, guest = self._context.service, self._context.updates, self._guest
        live = await service.game(self._game_id)
        stored, colors = live.stored, set()
        for token in hello.tokens:
            with suppress(SeatError):
                colors.add(seat_of(stored, token))
        updates.rooms.leave(self._game_id, guest)
        guest.colors = frozenset(colors)
        # A clock has run on, and an event from the future is of a database since restored.
        is_up_to_date = hello.event == stored.event and not stored.clock
        guest.event = stored.event if is_up_to_date else -1
        updates.rooms.enter(self._game_id, guest)
        updates.notice(live)
        # A change while it was being read has passed this socket by.
        updates.doubt(self._game_id)
        if not self._has_entered:
            self._has_entered = True
            self._send_ping()

    async def _obey(self, order: MoveOrder | TakebackOrder | PlainOrder) -> None:
        try:
            if not self._has_entered:
                raise VeldheerError(Message("begin with a hello"))
            self._context.limits.count_request(address_of(self._socket))
            live = await self._carry_out(order)
        except VeldheerError as error:
            if isinstance(error, StaleError):
                with suppress(VeldheerError):
                    self._context.updates.notice(await self._context.service.game(self._game_id))
            self._guest.refuse(error, order.ref)
            return
        self._context.updates.notice(live)
        self._guest.outbox.add(Done(ref=order.ref, event=live.stored.event).model_dump_json())

    async def _carry_out(self, order: MoveOrder | TakebackOrder | PlainOrder) -> LiveGame:
        seat = (self._context, self._game_id, order.token)
        if isinstance(order, MoveOrder):
            return await actions.play(*seat, order.version, order.move, self._lag or 0.0)
        if isinstance(order, TakebackOrder):
            return await actions.take_back(*seat, order.version)
        return await actions.do(*seat, order.type)

    def _send_ping(self) -> None:
        # Not to be guessed, so that only a client that reads can answer.
        self._ping = (secrets.randbits(31), time.monotonic())
        self._guest.outbox.add(Ping(number=self._ping[0]).model_dump_json())
        self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(SILENCE_SECONDS, self._give_up)

    def _hear_pong(self, number: int) -> None:
        if not self._ping or number != self._ping[0]:
            return
        trip, self._ping = time.monotonic() - self._ping[1], None
        self._lag = trip if self._lag is None else self._lag + _NEW_LAG_SHARE * (trip - self._lag)
        self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(PING_SECONDS, self._send_ping)


def _silence() -> SilenceError:
    return SilenceError(Message("this connection has stopped answering"))


def _unreadable(error: ValidationError) -> VeldheerError:
    fault = error.errors()[0]
    if fault["loc"]:
        return VeldheerError(field_fault(fault))
    return VeldheerError(Message("send a JSON object with a known type; see docs/http.md"))


def _ref_in(text: str | bytes) -> int | None:
    """So that a client does not wait for ever on a faulty request."""
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        ref = json.loads(text)["ref"]
        return ref if type(ref) is int else None
    return None
