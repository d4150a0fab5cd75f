"""The start page and a game's page."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from veldheer.board.games import games, loaded_game, rules_for
from veldheer.engine.levels import LEVELS
from veldheer.web.context import Context, render

router = APIRouter(include_in_schema=False)


@router.get("/")
def start_page(context: Context) -> HTMLResponse:
    cards = [_card(game, context.language) for game in games()]
    return render(context, "start.html", games=cards, levels=len(LEVELS))


def _card(game: str, language: str) -> dict[str, object]:
    rules = rules_for(game)
    definition = loaded_game(rules).definition
    white, black = (side.name.render(language) for side in definition.sides)
    return {
        "id": game,
        "name": rules.name(language),
        "summary": definition.summary.render(language),
        "credit": definition.credit.render(language),
        "is_reconstruction": definition.is_reconstruction,
        "picture": f"/api/rules/{game}/picture.svg",
        "start_count": rules.start_count,
        "sides": {"white": white, "black": black},
    }


@router.get("/games/{game_id}")
async def game_page(context: Context, game_id: str) -> HTMLResponse:
    title = (await context.service.game(game_id)).board.rules.name(context.language)
    return render(context, "game.html", game_id=game_id, title=title)
