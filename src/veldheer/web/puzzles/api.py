"""The routes of the puzzle page. The solution stays here until it is found or asked for."""

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool

from veldheer.board.board import Board
from veldheer.board.move import Move
from veldheer.board.step import Step
from veldheer.engine.limit import Limit
from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.play.puzzles.scoring import Outcome
from veldheer.play.storage.backend import StorageError
from veldheer.play.storage.room import NoRoomError
from veldheer.tactics.puzzle import Puzzle
from veldheer.web.context import Context, RequestContext
from veldheer.web.description import INTERNAL
from veldheer.web.puzzles.models import (
    PuzzleHint,
    PuzzleMoment,
    PuzzleOffer,
    PuzzleSolution,
    PuzzleTry,
    PuzzleVerdict,
    PuzzleWish,
    Recorded,
)
from veldheer.web.puzzles.stock import Stock
from veldheer.web.puzzles.views import hinted_piece, puzzle_view, what_remains, why_none, why_wrong
from veldheer.web.statuses import cause_of, detail_of
from veldheer.web.views.games import position_view
from veldheer.web.views.steps import hint_view

# Nodes give the same reply on a slow computer, and the second only keeps a request short.
_REFUTING = Limit(nodes=60_000, time=1.0)
_MOST_CANDIDATES = 10

router = APIRouter(prefix="/api/puzzles/{game}", tags=["puzzles", INTERNAL])


@router.post("/next")
async def next_puzzle(game: str, wish: PuzzleWish, context: Context) -> PuzzleOffer:
    """One that suits this visitor. It changes nothing."""
    stock = await run_in_threadpool(Stock, context, game)
    refusal = None
    for puzzle in (await run_in_threadpool(stock.candidates, wish))[:_MOST_CANDIDATES]:
        try:
            return await _offer(puzzle, stock, context)
        except StorageError:
            raise
        except VeldheerError as error:
            # It is being played online, or it was stored before its game's rules were revised.
            refusal = error
    if refusal:
        raise refusal
    why = why_none(wish.theme, stock).render(context.language)
    return PuzzleOffer(puzzle=None, why_none=why, standing=stock.standing())


@router.get("/{id}")
async def get_puzzle(game: str, id: str, context: Context) -> PuzzleOffer:
    stock = await run_in_threadpool(Stock, context, game)
    return await _offer(await run_in_threadpool(stock.find, id), stock, context)


@router.post("/{id}/turns")
async def try_turn(game: str, id: str, tried: PuzzleTry, context: Context) -> PuzzleVerdict:
    """A wrong turn counts as a miss, and comes back with the reply that refutes it."""
    puzzle, played = await _asked(game, id, tried, context), tried.played
    language = context.language
    after = puzzle.board(played)
    after.push(after.parse_uci(tried.turn))
    if not puzzle.accepts(played, after.peek()):
        verdict = await _refuted(puzzle, played, after, context)
        verdict.recorded = await _record(game, puzzle, tried, "missed", context)
        return verdict
    recorded = reply = None
    explanation = ""
    if played + 1 == len(puzzle.moves) or after.is_game_over():
        recorded = await _record(game, puzzle, tried, "solved", context)
    else:
        explanation = what_remains(puzzle, played, after.peek(), language).render(language)
        after, reply = puzzle.board(played + 1), position_view(puzzle.board(played + 2), language)
    return PuzzleVerdict(
        is_right=True,
        position=position_view(after, language),
        reply=reply,
        explanation=explanation,
        recorded=recorded,
    )


@router.post("/{id}/hint")
async def give_hint(game: str, id: str, moment: PuzzleMoment, context: Context) -> PuzzleHint:
    """Both stages at once: the piece, and the whole turn."""
    puzzle = await _asked(game, id, moment, context)
    board, turn = puzzle.board(moment.played), puzzle.moves[moment.played]
    return PuzzleHint(
        piece=hinted_piece(board, turn, context.language),
        turn=hint_view(board, _steps_to_its_end(board, turn), context.language),
        recorded=await _record(game, puzzle, moment, "helped", context),
    )


@router.post("/{id}/solution")
async def give_solution(
    game: str, id: str, moment: PuzzleMoment, context: Context
) -> PuzzleSolution:
    puzzle = await _asked(game, id, moment, context)
    to_come = range(moment.played + 1, len(puzzle.moves) + 1)
    return PuzzleSolution(
        positions=[position_view(puzzle.board(played), context.language) for played in to_come],
        recorded=await _record(game, puzzle, moment, "missed", context),
    )


def _steps_to_its_end(board: Board, turn: Move) -> list[Step]:
    """A turn's text leaves out an `end` that the solver has to press."""
    board = board.copy()
    for step in turn.steps:
        board.push_step(step)
    return [*turn.steps, *[Step("end")] * bool(board.pending_steps)]


async def _require_fair_play(puzzle: Puzzle, context: RequestContext) -> None:
    """The solution is the engine's advice on each position in it."""
    for played in range(len(puzzle.moves) + 1):
        await context.require_fair_play(puzzle.board(played))


async def _offer(puzzle: Puzzle, stock: Stock, context: RequestContext) -> PuzzleOffer:
    await _require_fair_play(puzzle, context)
    view = puzzle_view(puzzle, stock, context.language)
    return PuzzleOffer(puzzle=view, why_none=None, standing=stock.standing())


async def _asked(game: str, name: str, moment: PuzzleMoment, context: RequestContext) -> Puzzle:
    puzzle = await run_in_threadpool(lambda: Stock(context, game).find(name))
    if moment.played not in range(0, len(puzzle.moves), 2):
        raise VeldheerError(Message("the solver is not to move at that point of the puzzle"))
    await _require_fair_play(puzzle, context)
    return puzzle


async def _refuted(
    puzzle: Puzzle, played: int, after: Board, context: RequestContext
) -> PuzzleVerdict:
    language, best, reply = context.language, None, None
    if not after.is_game_over():
        await context.require_fair_play(after)
        best = await context.engine.advise(lambda engine: engine.analyse(after, _REFUTING).lines[0])
        answered = after.copy()
        answered.push(best.moves[0])
        reply = position_view(answered, language)
    return PuzzleVerdict(
        is_right=False,
        position=position_view(after, language),
        reply=reply,
        explanation=why_wrong(puzzle, played, after, best, language).render(language),
        recorded=None,
    )


async def _record(
    game: str, puzzle: Puzzle, moment: PuzzleMoment, outcome: Outcome, context: RequestContext
) -> Recorded:
    """Where nothing can be stored, the solver is told so, and can still go on."""

    def store() -> Recorded:
        change = context.puzzle_results.record(puzzle, moment.attempt, outcome)
        return Recorded(standing=Stock(context, game).standing(), change=change, problem=None)

    try:
        return await run_in_threadpool(store)
    except (NoRoomError, StorageError) as error:
        cause = Message("your result is not saved: {cause}", cause=cause_of(error))
        return Recorded(standing=None, change=0, problem=detail_of(cause, context.language))
