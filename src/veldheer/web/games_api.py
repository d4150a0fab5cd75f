"""The routes of stored games."""

import asyncio
import random
from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from veldheer.engine.draws import accepts_score
from veldheer.i18n import Message
from veldheer.play.export import as_record
from veldheer.play.live import LiveGame
from veldheer.play.seats import SeatError, tokens_of
from veldheer.play.starts import start_board
from veldheer.render.diagram import board_picture
from veldheer.web.answers import Hint, NewState, State, Summary
from veldheer.web.context import Context, RequestContext
from veldheer.web.models import AtVersion, Color, NewGame, PendingSteps, PlayedTurn, color_name
from veldheer.web.refusals import NoTokenError
from veldheer.web.step_views import steps_in_order
from veldheer.web.views import state_view, summary_view

_HINT_SECONDS = 0.6
_DRAW_SECONDS = 0.3

router = APIRouter(prefix="/api/games", tags=["games"])
_bearer = HTTPBearer(auto_error=False, description="A seat's token, as given with a new game.")


async def _token(given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> str:
    if given is None:
        raise NoTokenError(Message("this needs the token of a seat"))
    return given.credentials


Token = Annotated[str, Depends(_token)]


async def _state(context: RequestContext, live: LiveGame) -> State:
    context.table.notice(live)
    return await asyncio.to_thread(state_view, live, context.catalogue, context.language)


def _tokens(context: RequestContext, live: LiveGame) -> dict[Color, str]:
    return {color_name(c): token for c, token in tokens_of(live.stored, context.visitor).items()}


async def _new_state(context: RequestContext, live: LiveGame) -> NewState:
    return NewState(**dict(await _state(context, live)), tokens=_tokens(context, live))


async def _act(
    context: RequestContext, game_id: str, token: str, action: Callable[[LiveGame, bool], None]
) -> State:
    live = await asyncio.to_thread(context.service.act, game_id, token, action)
    return await _state(context, live)


@router.post("", status_code=201)
async def create_game(context: Context, body: NewGame) -> NewState:
    """A game on one device has both tokens; any other has only the creator's."""

    def create() -> LiveGame:
        start = start_board(context.catalogue.rules(body.game), body.fen, body.start, body.odds)
        plays_white = random.random() < 0.5 if body.side == "random" else body.side == "white"
        return context.service.create(
            context.visitor,
            start,
            {not plays_white: body.level} if body.opponent == "computer" else {},
            time_control=(60 * body.clock.minutes, body.clock.increment) if body.clock else None,
            tournament=body.tournament,
        )

    return await _new_state(context, await asyncio.to_thread(create))


@router.get("")
def list_games(context: Context) -> list[Summary]:
    """Those made with this cookie, the one played last first."""
    games = context.service.games_of(context.visitor)
    return [summary_view(live, context.language) for live in games]


@router.get("/{id}")
async def get_game(context: Context, id: str, after: Annotated[int, Query(ge=-1)] = -1) -> State:
    """With `after`, waits up to 20 seconds for a higher version."""
    return await _state(context, await context.table.after(id, after))


@router.delete("/{id}", status_code=204)
async def delete_game(context: Context, id: str, token: Token) -> None:
    await asyncio.to_thread(context.service.delete, id, token)
    context.table.announce(id)


@router.get("/{id}/tokens")
def get_tokens(context: Context, id: str) -> dict[Color, str]:
    """The tokens that go with this cookie."""
    return _tokens(context, context.service.game(id))


@router.post("/{id}/moves")
async def play_turn(context: Context, id: str, token: Token, body: PlayedTurn) -> State:
    """Answers once the turn is stored, and again for an exact repeat."""
    return await _act(context, id, token, lambda live, me: live.play(me, body.version, body.move))


@router.post("/{id}/takeback")
async def take_back(context: Context, id: str, token: Token, body: AtVersion) -> State:
    return await _act(context, id, token, lambda live, me: live.take_back(me, body.version))


@router.post("/{id}/resign")
async def resign(context: Context, id: str, token: Token) -> State:
    return await _act(context, id, token, LiveGame.resign)


@router.post("/{id}/draw")
async def seek_draw(context: Context, id: str, token: Token) -> State:
    """Claims a draw, accepts an offer, or makes one. The computer answers at once."""
    live, color = await asyncio.to_thread(context.service.seated, id, token)
    live.require_unfinished()
    accepts = False
    if live.stored.seat(not color).level and not live.game.can_claim_draw:
        analysis = await context.engine.choose(live.board, seconds=_DRAW_SECONDS)
        accepts = accepts_score(live.board, not color, analysis.score)
    return await _act(context, id, token, lambda now, me: now.seek_draw(me, is_accepted=accepts))


@router.post("/{id}/decline-draw")
async def decline_draw(context: Context, id: str, token: Token) -> State:
    return await _act(context, id, token, LiveGame.decline_draw)


@router.post("/{id}/hint")
async def hint(context: Context, id: str, token: Token, body: PendingSteps) -> Hint:
    """How the computer would finish this turn."""
    live, color = await asyncio.to_thread(context.service.seated, id, token)
    live.require_unfinished()
    board = live.board
    for step in body.steps:
        board.push_step(step)
    if board.turn != color:
        raise SeatError(Message("it is not your turn"))
    steps = (await context.engine.choose(board, seconds=_HINT_SECONDS)).steps
    views = steps_in_order(board, steps)
    for step in steps:
        board.push_step(step)
    move = board.pop()
    return Hint(steps=views, text=board.san(move, context.language))


@router.post("/{id}/rematch", status_code=201)
async def rematch(context: Context, id: str, token: Token) -> NewState:
    live = await asyncio.to_thread(context.service.rematch, context.visitor, id, token)
    return await _new_state(context, live)


@router.get("/{id}/pgn", response_class=Response)
def download_pgn(context: Context, id: str) -> Response:
    live = context.service.game(id)
    name = f"{live.board.rules.id}-{live.stored.id}.pgn"
    return Response(
        str(as_record(live, context.language)),
        media_type="application/x-chess-pgn; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


@router.get("/{id}/picture.svg", response_class=Response)
def game_picture(context: Context, id: str) -> Response:
    picture = board_picture(context.service.game(id).board, context.language)
    return Response(picture, media_type="image/svg+xml")
