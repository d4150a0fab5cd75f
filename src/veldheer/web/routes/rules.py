"""The page that teaches a game."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from veldheer.board.games import loaded_game
from veldheer.guide.own_words import own_paragraphs, own_words_title
from veldheer.guide.page import guide_for
from veldheer.rules.source import featured_ids
from veldheer.rules.titles import title_of
from veldheer.web.context import Context, render
from veldheer.web.views.topics import topic_helpers

router = APIRouter(include_in_schema=False)


@router.get("/rules/{game}")
def rules_page(context: Context, game: str) -> HTMLResponse:
    rules, language = context.catalogue.rules(game), context.language
    loaded = loaded_game(rules)
    return render(
        context,
        "rules.html",
        game=game,
        definition=loaded.definition,
        guide=guide_for(rules, is_builtin=loaded.is_builtin),
        others={other: title_of(other).name for other in featured_ids() if other != game},
        design=next((own for own in context.designs.mine() if own.definition == game), None),
        own_title=own_words_title(rules),
        own_paragraphs=own_paragraphs(loaded.definition, language),
        **topic_helpers(rules, language),
    )
