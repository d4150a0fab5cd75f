"""The list of games that have puzzles, and the page on which they are solved."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from veldheer.guide.gallery import grouped
from veldheer.i18n import Joined, Message
from veldheer.play.storage.progress.keys import progress_key
from veldheer.rules.source import featured_ids
from veldheer.web.context import Context, render
from veldheer.web.puzzles.stock import Stock

router = APIRouter(include_in_schema=False)


@router.get("/puzzles")
def puzzle_games_page(context: Context) -> HTMLResponse:
    mined = context.design_puzzles.designs_with_any()
    keys = [design.definition for design in context.designs.mine() if design.id in mined]
    keys += [key for *_, group in grouped(featured_ids()) for key in group]
    games: dict[str, dict[str, object]] = {}
    for key in dict.fromkeys([*keys, *context.own_puzzles.games()]):
        if stock := Stock(context, key):
            rating = Message("Your rating: {rating}.", rating=round(stock.rating.value))
            tally = Joined([stock.tally(), *[rating] * bool(stock.memories)])
            card = {
                "key": key,
                "name": stock.rules.name(context.language),
                "tally": tally.render(context.language),
                "own": len(stock.own),
            }
            games.setdefault(progress_key(stock.rules), card)
    return render(context, "puzzle_games.html", games=games.values())


@router.get("/puzzles/{game}")
def next_puzzle_page(context: Context, game: str) -> HTMLResponse:
    return puzzle_page(context, game, "")


@router.get("/puzzles/{game}/{puzzle}")
def puzzle_page(context: Context, game: str, puzzle: str) -> HTMLResponse:
    """The page's script asks for the puzzle, and offers another if it is gone."""
    name = context.catalogue.rules(game).name(context.language)
    return render(context, "puzzle.html", game=game, name=name, puzzle=puzzle)
