"""The learning path's pages, and the route that stores its stars."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, HTTPException
from fastapi.responses import HTMLResponse
from pydantic import Field

from veldheer.board.games import Rules, loaded_game
from veldheer.errors import VeldheerError
from veldheer.guide.content import Topic
from veldheer.guide.path import LEVEL_STEPS, MOST_STARS, Chapter, path_for
from veldheer.i18n import Message, quoted
from veldheer.play.storage.room import NoRoomError
from veldheer.web.context import Context, RequestContext, render
from veldheer.web.description import INTERNAL
from veldheer.web.path.levels import LevelGame, level_games
from veldheer.web.schemas.requests import GameKey, Request
from veldheer.web.views.topics import topic_helpers

router = APIRouter(tags=["path", INTERNAL])


class EarnedStars(Request):
    game: GameKey
    step: Annotated[str, Field(max_length=120)]
    stars: Annotated[int, Field(ge=1, le=MOST_STARS)]


@router.get("/learn/{game}", include_in_schema=False)
def path_page(context: Context, game: str) -> HTMLResponse:
    rules = context.catalogue.rules(game)
    steps, stars = _steps(rules), _stars(context, rules, list(level_games(context, rules)))
    return _render(
        context,
        "path.html",
        game,
        chapters=_chapters(rules),
        steps=steps,
        stars={step.key: stars.get(step.key, 0) for step in steps},
        upcoming=next((step for step in steps if step.key not in stars), None),
    )


@router.get("/learn/{game}/{key:path}", include_in_schema=False)
def step_page(context: Context, game: str, key: str) -> HTMLResponse:
    rules = context.catalogue.rules(game)
    steps = _steps(rules)
    index = next((index for index, step in enumerate(steps) if step.key == key), None)
    if index is None:
        raise HTTPException(404)
    level = LEVEL_STEPS.get(key)
    games = [one for one in level_games(context, rules) if one.step == key] if level else []
    return _render(
        context,
        "path_step.html",
        game,
        step=steps[index],
        number=index + 1,
        count=len(steps),
        following=next(iter(steps[index + 1 :]), None),
        level=level,
        earned=_stars(context, rules, games).get(key, 0) if level else 0,
        unfinished=next((one.id for one in games if one.is_open), None),
    )


@router.post("/api/path/stars", status_code=204)
def earn_stars(context: Context, body: EarnedStars) -> None:
    """The most that a step has ever earned is kept."""
    rules = context.catalogue.rules(body.game)
    if body.step in LEVEL_STEPS:
        raise VeldheerError(Message("these stars are earned by winning a game"))
    if all(step.key != body.step for step in _steps(rules)):
        raise VeldheerError(Message("this game's path has no step {step}", step=quoted(body.step)))
    context.path_stars.earn(rules, body.step, body.stars)


def _chapters(rules: Rules) -> list[Chapter]:
    return path_for(rules, is_builtin=loaded_game(rules).is_builtin)


def _steps(rules: Rules) -> list[Topic]:
    return [step for chapter in _chapters(rules) for step in chapter.steps]


def _stars(context: RequestContext, rules: Rules, games: Sequence[LevelGame]) -> dict[str, int]:
    """Those for a won game are stored when they are first seen, so that they outlast the game."""
    stars = context.path_stars.of(rules)
    for game in games:
        if game.stars > stars.get(game.step, 0):
            stars[game.step] = game.stars
            # A visitor without room can still see the path.
            with suppress(NoRoomError):
                context.path_stars.earn(rules, game.step, game.stars)
    return stars


def _render(context: RequestContext, template: str, game: str, **values: object) -> HTMLResponse:
    rules, address = context.catalogue.rules(game), f"/learn/{quote(game, safe='')}"
    return render(
        context,
        template,
        game=game,
        definition=loaded_game(rules).definition,
        address=address,
        address_of=lambda step: f"{address}/{quote(step.key, safe='')}",
        most_stars=MOST_STARS,
        **topic_helpers(rules, context.language),
        **values,
    )
