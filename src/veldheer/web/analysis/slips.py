"""The routes that explain a slip in a game on the analysis board, and correct it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import APIRouter, FastAPI
from pydantic import BaseModel, Field

from veldheer.board.move import Move
from veldheer.i18n import Message, Phrase
from veldheer.play.workers.crews import Crew
from veldheer.records import formats
from veldheer.records.game import Game
from veldheer.records.node import GameNode
from veldheer.records.slips.guessing import MAX_GUESS_SECONDS, correction_with, likely_corrections
from veldheer.records.slips.slip import MAX_BACK, Correction, Slip
from veldheer.records.slips.unread import MAX_SLIP_SIGNS
from veldheer.records.wording import move_number
from veldheer.web.analysis.models import MAX_TREE_TURNS, SpelledTree, Tree
from veldheer.web.analysis.trees import record_of, spelled_tree, spelled_turns
from veldheer.web.context import Context
from veldheer.web.description import INTERNAL
from veldheer.web.schemas.requests import Request, TurnText

_MOST_JOBS = 32


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    busy = Message("many games are being corrected; try again in a moment")
    app.state.correctors = Crew("slips", 1, _MOST_JOBS, busy)
    yield
    app.state.correctors.close()


router = APIRouter(tags=["analysis", INTERNAL], lifespan=_lifespan)


class SlipPlace(Request):
    tree: Tree
    path: list[int] = Field(
        max_length=MAX_TREE_TURNS, description="For each turn up to the slip, which variation."
    )
    index: int = Field(default=0, ge=0, description="Among the unread rests at that position.")


class Replacement(Request):
    """From `back` turns before the slip, `moves` take the place of `drop` written ones."""

    back: int = Field(default=0, ge=0, le=MAX_BACK)
    drop: Annotated[int, Field(ge=0, le=MAX_SLIP_SIGNS)] | None = Field(
        default=None, description="Null leaves it to the server, for one move."
    )
    moves: list[TurnText] = Field(default=[], max_length=2)


class Mending(SlipPlace):
    change: Replacement | Annotated[str, Field(max_length=MAX_SLIP_SIGNS)] = Field(
        description="A text is read in place of the rest."
    )


class Suggestion(BaseModel):
    change: Replacement
    label: str
    outcome: str


class Advice(BaseModel):
    cause: str
    text: str
    # How many turns before the slip a correction may start.
    most_back: int
    suggestions: list[Suggestion]


class Mended(BaseModel):
    tree: SpelledTree
    # To the first turn that has changed.
    path: list[int]


@router.post("/api/analysis/slip")
async def explain_slip(place: SlipPlace, context: Context) -> Advice:
    """Why a line could not be read any further, and the likeliest corrections."""
    crew: Crew = context.request.app.state.correctors
    return await crew.run(context.asker, MAX_GUESS_SECONDS, lambda _: _advice(place, context))


def _advice(place: SlipPlace, context: Context) -> Advice:
    slip, language = _find(place, context)[1], context.language
    suggestions = []
    for correction, reach, is_whole, _ in likely_corrections(slip):
        back, drop, moves = correction
        outcome = Message(
            "fits {count} of the {total} unread moves", count=reach, total=len(slip.rest.moves)
        )
        suggestions.append(
            Suggestion(
                change=Replacement(back=back, drop=drop, moves=[move.uci() for move in moves]),
                label=_label(slip, correction).render(language),
                outcome=(Message("all the rest fits") if is_whole else outcome).render(language),
            )
        )
    return Advice(
        cause=slip.cause().render(language),
        text=slip.unread.text,
        most_back=len(slip.earlier),
        suggestions=suggestions,
    )


@router.post("/api/analysis/mend")
def mend_slip(mending: Mending, context: Context) -> Mended:
    """The tree with a slip corrected, and read on as far as the next."""
    record, slip = _find(mending, context)
    change, language = mending.change, context.language
    if isinstance(change, str):
        node = slip.rewrite(change)
    else:
        correction = Correction(change.back, change.drop or 0, tuple(map(Move, change.moves)))
        if change.drop is None and len(correction.moves) == 1:
            correction = correction_with(slip, change.back, correction.moves[0])
        node = slip.correct(correction, language)
    path = []
    while node.parent:
        path.append(node.parent.variations.index(node))
        node = node.parent
    tree = spelled_tree(record, mending.tree.game, spelled_turns(record, language), language)
    return Mended(tree=tree, path=path[::-1])


def _find(place: SlipPlace, context: Context) -> tuple[Game, Slip]:
    record = record_of(place.tree, context.catalogue.rules(place.tree.game))
    node: GameNode = record
    for rank in place.path:
        node = node.variation(rank)
    return record, Slip(node, place.index)


def _label(slip: Slip, correction: Correction) -> Phrase:
    """In the record's own piece letters, so that it can be held against the scoresheet."""
    board = slip.board_before(correction.back)
    number = move_number(board)
    sans = formats.sans(board, correction.moves, slip.player.style.language)
    dropped = slip.line_from(correction.back).moves[: correction.drop]
    new, old = " ".join([number, *sans]), " ".join(move.word for move in dropped)[:60]
    if sans and dropped:
        return Message("{new} in place of {old}", new=new, old=old)
    if sans:
        return Message("Add {new}", new=new)
    if dropped:
        return Message("Leave out {number} {old}", number=number, old=old)
    return Message("Read on as it is written")
