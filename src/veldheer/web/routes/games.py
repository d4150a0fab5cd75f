"""The routes of stored games."""

import random
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from veldheer.board.board import Board
from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.play.catalogue import current_id
from veldheer.play.export import as_record
from veldheer.play.fair_play import FairPlayError
from veldheer.play.live import LiveGame
from veldheer.play.names import clean_name
from veldheer.play.seats import SeatError, tokens_of
from veldheer.play.starts import Settings, start_board
from veldheer.play.storage.games import MOST_LISTED, Page
from veldheer.render.diagram import board_picture
from veldheer.web.context import Context, RequestContext
from veldheer.web.description import INTERNAL
from veldheer.web.live import actions
from veldheer.web.routes.rules import rules_page
from veldheer.web.schemas.requests import (
    AtVersion,
    Color,
    Joining,
    NewGame,
    PendingSteps,
    PlayedTurn,
    color_name,
)
from veldheer.web.schemas.responses import Hint, NewState, State, Summary
from veldheer.web.statuses import NoTokenError
from veldheer.web.views.games import state_view
from veldheer.web.views.steps import hint_view
from veldheer.web.views.summaries import summary_view

_HINT_SECONDS = 0.6
_FRAMED_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'self'"
)

router = APIRouter(prefix="/api/games", tags=["games"])
_bearer = HTTPBearer(auto_error=False, description="A seat's token, as given with a new game.")


Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]


async def _token(given: Bearer) -> str:
    if given is None:
        raise NoTokenError(Message("this needs the token of a seat"))
    return given.credentials


Token = Annotated[str, Depends(_token)]


def _state(context: RequestContext, live: LiveGame) -> State:
    context.updates.notice(live)
    return state_view(live, context.language)


def _by_name(tokens: dict[bool, str]) -> dict[Color, str]:
    return {color_name(color): token for color, token in tokens.items()}


def _new_state(context: RequestContext, live: LiveGame) -> NewState:
    tokens = _by_name(tokens_of(live.stored, context.visitor))
    return NewState(**dict(_state(context, live)), tokens=tokens)


@router.post("", status_code=201)
async def create_game(context: Context, body: NewGame) -> NewState:
    """A game on one device has both tokens; any other has only the creator's."""

    def start() -> Board:
        return start_board(context.catalogue.rules(body.game), body.fen, body.start, body.odds)

    own_name, other_name = clean_name(body.name), clean_name(body.other_name)
    if other_name and body.opponent != "friend":
        raise VeldheerError(Message("you can name the other player only on one device"))
    side = "white" if body.opponent == "friend" else body.side
    board = await run_in_threadpool(start)
    settings = Settings(
        own_color=random.random() < 0.5 if side == "random" else side == "white",
        level=body.level if body.opponent == "computer" else None,
        is_online=body.opponent == "online",
        time_control=(60 * body.clock.minutes, body.clock.increment) if body.clock else None,
        tournament=body.tournament,
        own_name=own_name,
        other_name=other_name,
    )
    context.count_new_thing()
    live = await context.service.create(context.visitor, board, settings, context.payer)
    return _new_state(context, live)


@router.get("", tags=[INTERNAL])
def list_games(
    context: Context,
    response: Response,
    finished: bool | None = None,
    offset: Annotated[int, Query(ge=0, le=2**31 - 1)] = 0,
    limit: Annotated[int, Query(ge=1, le=MOST_LISTED)] = MOST_LISTED,
) -> list[Summary]:
    """Those in which this cookie has a seat, the one played last first.

    If there are more, the header `Link` gives the next page.
    """
    page = Page(None if finished is None else not finished, offset, limit + 1)
    games = context.service.games_of(context.visitor, page)
    if len(games) > limit:
        games.pop()
        following = context.request.url.include_query_params(offset=offset + limit)
        response.headers["Link"] = f'<{following.path}?{following.query}>; rel="next"'
    return [summary_view(game, context.visitor, context.language) for game in games]


@router.get("/{id}")
async def get_game(context: Context, id: str, after: Annotated[int, Query(ge=-1)] = -1) -> State:
    """With `after`, waits up to 20 seconds for a higher version."""
    return _state(context, await context.updates.after(id, after))


@router.delete("/{id}", status_code=204)
async def delete_game(context: Context, id: str, given: Bearer) -> None:
    """An online game stays until both players have deleted it.

    For a damaged game the cookie will do, because its tokens may be lost.
    """
    try:
        await context.service.delete(id, given.credentials if given else "", context.visitor)
    except SeatError:
        await _token(given)
        raise


@router.get("/{id}/tokens", tags=[INTERNAL])
async def get_tokens(context: Context, id: str) -> dict[Color, str]:
    """The tokens that go with this cookie."""
    tokens = await context.service.tokens(id, context.visitor)
    await context.browsers.hand_out_keys(id, context.visitor)
    return _by_name(tokens)


@router.post("/{id}/join")
async def join(context: Context, id: str, body: Joining | None = None) -> NewState:
    """Take the open seat of an online game."""
    name = clean_name(body.name if body else None)
    live = await context.service.change(id, lambda live: live.join(context.visitor, name))
    return _new_state(context, live)


@router.post("/{id}/carry", tags=[INTERNAL])
async def carry_seat(context: Context, id: str, token: Token) -> NewState:
    """Give this cookie the token's seat too."""
    live = await context.service.act(id, token, lambda live, me: live.carry(me, context.visitor))
    return _new_state(context, live)


@router.post("/{id}/moves")
async def play_turn(context: Context, id: str, token: Token, body: PlayedTurn) -> State:
    """Answers once the turn is stored, and again for an exact repeat."""
    return _state(context, await actions.play(context, id, token, body.version, body.move))


@router.post("/{id}/takeback")
async def take_back(context: Context, id: str, token: Token, body: AtVersion) -> State:
    """Online, it accepts the other side's request or makes one."""
    return _state(context, await actions.take_back(context, id, token, body.version))


@router.post("/{id}/resign")
async def resign(context: Context, id: str, token: Token) -> State:
    return _state(context, await actions.do(context, id, token, "resign"))


@router.post("/{id}/abort")
async def abort(context: Context, id: str, token: Token) -> State:
    """Ends the game without a result, until both sides have moved."""
    return _state(context, await actions.do(context, id, token, "abort"))


@router.post("/{id}/draw")
async def seek_draw(context: Context, id: str, token: Token) -> State:
    """Claims a draw, accepts an offer, or makes one. The computer answers at once."""
    return _state(context, await actions.do(context, id, token, "draw"))


@router.post("/{id}/rematch")
async def seek_rematch(context: Context, id: str, token: Token) -> State:
    """Online, it accepts an offer or makes one. The tokens hold in the new game too."""
    return _state(context, await actions.do(context, id, token, "rematch"))


@router.post("/{id}/decline")
async def decline(context: Context, id: str, token: Token) -> State:
    """Declines the other side's offer, or withdraws your own."""
    return _state(context, await actions.do(context, id, token, "decline"))


@router.post("/{id}/hint", tags=[INTERNAL])
async def hint(context: Context, id: str, token: Token, body: PendingSteps) -> Hint:
    """How the computer would finish this turn."""
    live, color = await context.service.seated(id, token)
    if live.stored.is_online:
        raise FairPlayError(Message("there are no hints in an online game"))
    live.require_under_way()
    board = live.board
    for step in body.steps:
        board.push_step(step)
    if board.turn != color:
        raise SeatError(Message("it is not your turn"))
    await context.require_fair_play(board)
    steps = (await context.engine.choose(board, seconds=_HINT_SECONDS)).steps
    return hint_view(board, steps, context.language)


@router.get("/{id}/pgn", response_class=Response)
async def download_pgn(context: Context, id: str) -> Response:
    live = await context.service.game(id)
    name = f"{live.board.rules.id}-{live.stored.id}.pgn"
    return Response(
        await run_in_threadpool(lambda: str(as_record(live, context.language))),
        media_type="application/x-chess-pgn; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


@router.get("/{id}/rules", include_in_schema=False)
async def rules_in_a_frame(context: Context, id: str) -> Response:
    """The rules page, which the game's page may show inside itself."""
    live = await context.service.game(id)
    key = current_id(live.board.rules) or live.stored.definition
    page = await run_in_threadpool(rules_page, context, key)
    page.headers["Content-Security-Policy"] = _FRAMED_POLICY
    return page


@router.get("/{id}/picture.svg", response_class=Response, tags=[INTERNAL])
async def game_picture(context: Context, id: str) -> Response:
    board = (await context.service.game(id)).board
    picture = await run_in_threadpool(board_picture, board, context.language)
    return Response(picture, media_type="image/svg+xml")
