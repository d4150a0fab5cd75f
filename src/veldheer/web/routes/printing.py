"""PDFs of a set, a game and a worksheet. They are made one at a time, off the event loop."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Annotated, Any, Final, Literal

from fastapi import APIRouter, FastAPI, Query, Response
from pydantic import Field

from veldheer.board.games import Rules, rules_from_text
from veldheer.i18n import Message
from veldheer.play.export import as_record
from veldheer.play.workers.crews import Crew
from veldheer.printing.allowance import Allowance, Tally
from veldheer.printing.book import book_pdf
from veldheer.printing.choices import (
    MAX_CELL,
    MIN_CELL,
    MOST_WORKSHEET_NUMBER,
    PUZZLES_A_PAGE,
    Part,
)
from veldheer.printing.game_set import set_pdf
from veldheer.printing.paper import Paper
from veldheer.printing.typesetter_process import TypesetterProcess
from veldheer.printing.worksheet.selection import Selection, selected
from veldheer.printing.worksheet.sheets import worksheet_pdf
from veldheer.records.game import Game
from veldheer.render.faces import PieceSet
from veldheer.rules.source import text_source
from veldheer.tactics.puzzle import EASIEST, HARDEST
from veldheer.web.analysis.models import Tree
from veldheer.web.analysis.trees import record_of
from veldheer.web.context import Context
from veldheer.web.description import INTERNAL
from veldheer.web.puzzles.stock import game_puzzles
from veldheer.web.schemas.requests import Request

# docs/hosting.md states these limits.
MOST_JOBS: Final = 4
MOST_SHEETS: Final = 40
MOST_PUZZLES: Final = 48
ONE_GAME: Final = Allowance(games=1, turns=3000, signs=100_000, diagrams=120)
TYPESETTER: Final = TypesetterProcess(seconds=60, megabytes=768)
_SECONDS_A_PDF: Final = 1.0

_PDF: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {"application/pdf": {}}, "description": "The PDF."}},
}


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    # Its one thread draws the pictures, and then waits for the typesetter's process.
    busy = Message("many PDFs are being made; try again in a moment")
    app.state.press = Crew("printing", 1, MOST_JOBS, busy)
    yield
    app.state.press.close()


router = APIRouter(prefix="/api/print", tags=["printing"], lifespan=_lifespan)


class Printing(Request):
    paper: Paper = Paper.A4
    language: Literal["en", "nl"] | None = Field(default=None, description="Default: the reader's.")
    pieces: PieceSet = Field(default="symbols", description="What wedges and wooden discs show.")


class SetPrinting(Printing):
    cell: float | None = Field(
        default=None,
        ge=MIN_CELL,
        le=MAX_CELL,
        description="In millimetres. Default: as large as fits on one sheet.",
    )
    parts: list[Part] = Field(default=[], max_length=len(Part), description="Default: all.")


class DraftPrinting(SetPrinting):
    text: str = Field(description="A definition in TOML, of at most 128 KB.")


class WorksheetPrinting(Printing):
    themes: list[Annotated[str, Field(max_length=40)]] = Field(
        default=[], max_length=40, description="A puzzle needs one of these. Default: any."
    )
    easiest: int = Field(default=EASIEST, ge=EASIEST, le=HARDEST)
    hardest: int = Field(default=HARDEST, ge=EASIEST, le=HARDEST)
    count: int = Field(default=PUZZLES_A_PAGE, ge=1, le=MOST_PUZZLES)
    number: int = Field(
        default=1, ge=1, le=MOST_WORKSHEET_NUMBER, description="The next has other puzzles."
    )
    large: bool = Field(default=False, description="Six diagrams a page, and not twelve.")
    answers: bool = True


@router.get("/sets/{game}", **_PDF)
async def print_set(
    context: Context, game: str, order: Annotated[SetPrinting, Query()]
) -> Response:
    """The board, pieces and rule sheet of a game, by its id or key."""
    return await _run(context, lambda: _set(context, context.catalogue.rules(game), order))


@router.post("/sets", **_PDF)
async def print_draft(context: Context, order: DraftPrinting) -> Response:
    """The same for a definition's text, which is not kept."""

    def job() -> Response:
        return _set(context, rules_from_text(*text_source("definition", order.text)), order)

    return await _run(context, job)


@router.get("/games/{id}", **_PDF)
async def print_game(context: Context, id: str, order: Annotated[Printing, Query()]) -> Response:
    """A stored game as in a book."""
    live, language = await context.service.game(id), order.language or context.language
    name = f"{live.board.rules.id}-{live.stored.id}"
    return await _run(context, lambda: _book(as_record(live, language), name, language, order))


@router.post("/trees", tags=[INTERNAL], **_PDF)
async def print_tree(context: Context, tree: Tree, order: Annotated[Printing, Query()]) -> Response:
    """A tree of the analysis board as in a book."""
    Tally(ONE_GAME).count("turns", len(tree.turns))

    def job() -> Response:
        record = record_of(tree, context.catalogue.rules(tree.game))
        return _book(record, "veldheer", order.language or context.language, order)

    return await _run(context, job)


@router.get("/worksheets/{game}", **_PDF)
async def print_worksheet(
    context: Context, game: str, order: Annotated[WorksheetPrinting, Query()]
) -> Response:
    """Puzzles of a game, by its id or key, and then their answers."""

    def job() -> Response:
        rules = context.catalogue.rules(game)
        selection = Selection(order.themes, order.easiest, order.hardest, order.count, order.number)
        pdf = worksheet_pdf(
            selected(rules, game_puzzles(context, game), selection),
            selection,
            large=order.large,
            with_answers=order.answers,
            language=order.language or context.language,
            paper=order.paper,
            pieces=order.pieces,
            typesetter=TYPESETTER,
        )
        return _download(pdf, f"{rules.id}-puzzles-{order.number}")

    return await _run(context, job)


async def _run(context: Context, job: Callable[[], Response]) -> Response:
    press: Crew = context.request.app.state.press
    return await press.run(context.asker, _SECONDS_A_PDF, lambda _: job())


def _set(context: Context, rules: Rules, order: SetPrinting) -> Response:
    pdf = set_pdf(
        rules,
        language=order.language or context.language,
        paper=order.paper,
        cell=order.cell,
        parts=order.parts,
        pieces=order.pieces,
        most_sheets=MOST_SHEETS,
        typesetter=TYPESETTER,
    )
    return _download(pdf, rules.id)


def _book(record: Game, name: str, language: str, order: Printing) -> Response:
    pdf = book_pdf(
        [(None, record)],
        language=language,
        paper=order.paper,
        pieces=order.pieces,
        allowance=ONE_GAME,
        typesetter=TYPESETTER,
    )
    return _download(pdf, name)


def _download(pdf: bytes, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}.pdf"'}
    return Response(pdf, media_type="application/pdf", headers=headers)
