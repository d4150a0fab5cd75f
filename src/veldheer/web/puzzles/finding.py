"""The workshop's "Find puzzles". Each search is short, and what it finds is stored at its end."""

import asyncio
import json
import secrets
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from veldheer.board.games import Rules
from veldheer.i18n import Message
from veldheer.play.designs import uploaded_rules
from veldheer.play.service import TooManyError
from veldheer.play.storage.design_puzzles import MOST_DESIGN_PUZZLES
from veldheer.play.storage.designs import Design
from veldheer.play.taught_weights import usable_weights
from veldheer.tactics.text import trusted_puzzle
from veldheer.web.context import Context, RequestContext
from veldheer.web.description import INTERNAL
from veldheer.web.playtests.queue import Run
from veldheer.web.playtests.stream import NewsStream
from veldheer.web.puzzles.search import MOST_NODES, TOO_LONG, Search, work_through
from veldheer.web.routes.designs import DefinitionText
from veldheer.web.teaching.models import TeachingQuestion

# More than a search adds. With less room than that it is not begun.
_ROOM_TO_BEGIN = 100_000

router = APIRouter(tags=["workshop", INTERNAL])


class SearchOrder(DefinitionText):
    nodes: Annotated[int, Field(ge=10_000, le=MOST_NODES)] = MOST_NODES


class SearchDone(TypedDict):
    event: Literal["report"]
    added: int


class FoundPuzzles(BaseModel):
    count: int = Field(description="For these rules.")
    kept: int = Field(description="With this design, also for its earlier rules.")
    is_full: bool


@router.post("/api/found-puzzles")
def count_found_puzzles(question: TeachingQuestion, context: Context) -> FoundPuzzles:
    count = len(context.design_puzzles.of(uploaded_rules(question.text)))
    own = (design for design in context.designs.mine() if design.id == question.design)
    kept = sum(map(context.design_puzzles.count, own))
    return FoundPuzzles(count=count, kept=kept, is_full=count >= MOST_DESIGN_PUZZLES)


@router.post("/api/designs/{id}/puzzles", response_class=NewsStream)
async def find_puzzles(id: str, order: SearchOrder, context: Context) -> NewsStream:
    """One search, which waits among the playtests. Closing the connection cancels it.

    Server-sent events: `waiting` and `progress`, and then `report` or `error`.
    """
    context.count_new_thing()
    design, search = await run_in_threadpool(_prepared, id, order, context)
    run = _SearchRun(context, design, search.rules)
    context.request.app.state.playtests.start(run, partial(work_through, search))
    return NewsStream(context.request.app.state.playtests, run)


@router.delete("/api/designs/{id}/puzzles", status_code=204)
def forget_puzzles(id: str, context: Context) -> None:
    """All that are kept with this design, also for its earlier rules."""
    context.design_puzzles.forget(context.designs.own(id))


def _prepared(design_id: str, order: SearchOrder, context: RequestContext) -> tuple[Design, Search]:
    design, rules = context.designs.own(design_id), uploaded_rules(order.text)
    if len(context.design_puzzles.of(rules)) >= MOST_DESIGN_PUZZLES:
        cause = Message("this game has {most} puzzles, and that is the most")
        raise TooManyError(cause.filled(most=MOST_DESIGN_PUZZLES))
    context.design_puzzles.require_room(_ROOM_TO_BEGIN)
    weights = usable_weights(rules, context.teachings.best_weights(design.maker, rules))
    return design, Search(rules, secrets.randbits(48), order.nodes, weights)


class _SearchRun(Run):
    STOPPED = Message("the search for puzzles was stopped")
    TOO_LONG = TOO_LONG
    TAKES_OVER = Message("you started a search for puzzles")

    def __init__(self, context: RequestContext, design: Design, rules: Rules) -> None:
        super().__init__(context.visitor, context.payer.address, context.language)
        self._storage, self._design, self._rules = context.design_puzzles, design, rules

    async def conclude(self, line: bytes) -> None:
        outcome = json.loads(line)
        if outcome["event"] == "error":
            await super().conclude(line)
            return
        found = (trusted_puzzle(text, self._rules) for text in outcome["puzzles"])
        added = await asyncio.to_thread(self._storage.add, self._design, self._rules, found)
        self.tell(**SearchDone(event="report", added=added))
