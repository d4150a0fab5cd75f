"""The start page and a game's page."""

from contextlib import suppress

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from veldheer.board.games import games, rules_for
from veldheer.engine.levels import LEVELS
from veldheer.errors import VeldheerError
from veldheer.i18n import Localized
from veldheer.play.storage.designs import Cover, cover_of
from veldheer.web.addresses import is_local
from veldheer.web.context import Context, RequestContext, render

router = APIRouter(include_in_schema=False)


@router.get("/")
def start_page(context: Context, game: str | None = None) -> HTMLResponse:
    """`game` may be the key of somebody else's game, which then gets the first card."""
    designs = context.designs.mine()
    cards = [_card(context, key, cover_of(rules_for(key))) for key in games()]
    cards += [_card(context, own.definition, own.cover) | {"design": own} for own in designs]
    if game and all(card["id"] != game for card in cards):
        # The page's script asks for it too, and shows the refusal.
        with suppress(VeldheerError):
            cover = cover_of(context.catalogue.rules(game))
            cards.insert(0, _card(context, game, cover) | {"is_linked": True})
    standing = context.browsers.standing(context.visitor)
    return render(
        context,
        "start.html",
        games=cards,
        levels=len(LEVELS),
        may_miss_things=not standing.has_things or (standing.has_strays and not context.is_public),
        may_be_owner=standing.misses_owners_things and is_local(str(context.request.base_url)),
    )


def _card(context: RequestContext, key: str, cover: Cover) -> dict[str, object]:
    return {
        "id": key,
        "name": Localized(cover.name).render(context.language),
        "summary": Localized(cover.summary).render(context.language),
        "credit": Localized(cover.credit).render(context.language),
        "is_reconstruction": cover.is_reconstruction,
        "picture": f"/api/rules/{key}/picture.svg",
        "start_count": cover.start_count,
        "design": None,
        "is_linked": False,
    }


@router.get("/games/{game_id}")
async def game_page(context: Context, game_id: str) -> HTMLResponse:
    title = (await context.service.game(game_id)).board.rules.name(context.language)
    return render(context, "game.html", game_id=game_id, title=title)
