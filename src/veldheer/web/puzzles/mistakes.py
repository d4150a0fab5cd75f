"""Makes a player's own puzzles of the mistakes that a review has found."""

import time

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from veldheer.board.board import Board
from veldheer.board.move import unchecked_move
from veldheer.engine.puzzling.making import PuzzleMaker
from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.play.storage.progress.own_puzzles import OwnPuzzle
from veldheer.tactics.puzzle import Puzzle
from veldheer.web.context import Context
from veldheer.web.description import INTERNAL
from veldheer.web.puzzles.models import KeptMistake
from veldheer.web.schemas.requests import Line, TurnText

# Processor time for a puzzle's draft. Confirming it takes about ten times as long, during which
# everybody's hints wait.
_DRAFT_SECONDS = 0.5

router = APIRouter(tags=["puzzles", INTERNAL])


class Mistake(Line):
    move: TurnText = Field(description="The mistake, which follows `moves`.")


@router.post("/api/own-puzzles")
async def keep_mistake(mistake: Mistake, context: Context) -> KeptMistake:
    """The puzzle is to find the better turn, or else to punish the one that was played."""
    before = await run_in_threadpool(mistake.board, context.catalogue)
    if before.pending_steps:
        raise VeldheerError(Message("a puzzle cannot begin in the middle of a turn"))
    after = before.copy()
    after.push(unchecked_move(mistake.move))
    await context.require_fair_play(after)
    own = await context.engine.advise(lambda _: _puzzle_of(before, after))
    if own is None:
        return KeptMistake(puzzle=None)
    await run_in_threadpool(context.own_puzzles.keep, own, mistake.game)
    return KeptMistake(puzzle=own.puzzle.id)


@router.delete("/api/own-puzzles/{game}/{id}", status_code=204)
def remove_own_puzzle(game: str, id: str, context: Context) -> None:
    if id.isascii() and id.isalnum():
        context.own_puzzles.remove(context.catalogue.rules(game), id)


def _puzzle_of(before: Board, after: Board) -> OwnPuzzle | None:
    maker, played = PuzzleMaker(before.rules), after.peek()
    if better := _made_quickly(maker, before):
        return None if not played or better.accepts(0, played) else OwnPuzzle(better, str(played))
    punishment = _made_quickly(maker, after)
    return OwnPuzzle(punishment, "") if punishment else None


def _made_quickly(maker: PuzzleMaker, board: Board) -> Puzzle | None:
    deadline = time.thread_time() + _DRAFT_SECONDS
    return maker.make(board, is_wanted=lambda _draft: time.thread_time() < deadline)
