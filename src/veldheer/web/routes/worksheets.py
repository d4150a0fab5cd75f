"""The page on which a teacher chooses a worksheet."""

from collections import Counter, defaultdict

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from veldheer.board.games import loaded_game
from veldheer.guide.wording import sentence
from veldheer.i18n import Message
from veldheer.printing.choices import MOST_WORKSHEET_NUMBER, PUZZLES_A_PAGE
from veldheer.printing.worksheet.selection import themes_among
from veldheer.render.faces import piece_sets_of
from veldheer.tactics.puzzle import EASIEST, HARDEST
from veldheer.web.context import Context, render
from veldheer.web.puzzles.stock import game_puzzles
from veldheer.web.routes.printing import MOST_PUZZLES

router = APIRouter(include_in_schema=False)


@router.get("/worksheets/{game}")
def worksheet_page(context: Context, game: str, theme: str = "") -> HTMLResponse:
    rules, puzzles = context.catalogue.rules(game), game_puzzles(context, game)
    titles = {"": Message("All puzzles"), **themes_among(rules, puzzles)}
    counts = defaultdict[str, Counter[int]](Counter)
    for puzzle in puzzles:
        for name in ("", *puzzle.themes):
            counts[name][puzzle.difficulty] += 1
    sizes = PUZZLES_A_PAGE // 2, *range(PUZZLES_A_PAGE, MOST_PUZZLES + 1, PUZZLES_A_PAGE)
    return render(
        context,
        "worksheet.html",
        game=game,
        name=rules.name(context.language),
        theme=theme,
        themes={name: sentence(title, context.language) for name, title in titles.items()},
        counts=counts,
        difficulties={number: number for number in range(EASIEST, HARDEST + 1)},
        sizes={size: size for size in sizes},
        usual_size=PUZZLES_A_PAGE,
        most_number=MOST_WORKSHEET_NUMBER,
        piece_sets=piece_sets_of(loaded_game(rules).definition),
    )
