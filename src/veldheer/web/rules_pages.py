"""The page that teaches a game."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from veldheer.board.games import Rules, games, loaded_game, rules_for
from veldheer.board.step import Step, step_texts
from veldheer.guide.content import Example
from veldheer.guide.page import guide_for
from veldheer.i18n import Phrase
from veldheer.web.context import Context, render

router = APIRouter(include_in_schema=False)


@router.get("/rules/{game}")
def rules_page(context: Context, game: str) -> HTMLResponse:
    rules, language = context.catalogue.rules(game), context.language
    loaded = loaded_game(rules)

    def say(phrase: Phrase) -> str:
        text = phrase.render(language)
        return text[:1].upper() + text[1:]

    return render(
        context,
        "rules.html",
        game=game,
        definition=loaded.definition,
        guide=guide_for(rules, is_builtin=loaded.is_builtin),
        others={other: rules_for(other).name(language) for other in games() if other != game},
        design=next((own for own in context.designs.mine() if own.definition == game), None),
        say=say,
        exercise=_exercise,
        needs_trays=lambda example: _needs_trays(rules, example),
    )


def _needs_trays(rules: Rules, example: Example) -> bool:
    """Whether pieces beside the board can play a part in the reader's turn."""
    board, give_back = example.board(rules), loaded_game(rules).definition.give_back
    has_spare = any(board.reserve(color) or board.waiting_piece(color) for color in (True, False))
    return has_spare or bool(give_back and give_back.at_capture == 1)


def _exercise(example: Example) -> dict[str, object]:
    """What rules.js needs to know."""
    return {
        "fen": example.fen,
        "moves": example.before,
        "turn": example.turn,
        "accept": example.accept,
        "origin": Step(step_texts(example.turn)[0]).from_cell,
    }
