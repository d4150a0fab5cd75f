"""The positions of an exercise in which only the reader moves. They keep nothing."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from veldheer.board.board import Board, board_with_warnings
from veldheer.board.move import unchecked_move
from veldheer.guide.practice import hand_back, practice_rules
from veldheer.web.context import Context, RequestContext
from veldheer.web.description import INTERNAL
from veldheer.web.schemas.requests import Fen, GameKey, Request, Steps, TurnText
from veldheer.web.schemas.responses import PositionView, Reason, StepView
from veldheer.web.views.games import position_view
from veldheer.web.views.steps import steps_in_order

_MOST_TURNS = 30

router = APIRouter(prefix="/api/practice", tags=["path", INTERNAL])


class PracticeLine(Request):
    """A start, the turns that one side has played from it, and the steps of its next."""

    game: GameKey
    fen: Fen
    moves: Annotated[list[TurnText], Field(max_length=_MOST_TURNS)]
    steps: Steps


class PracticeAttempt(PracticeLine):
    attempt: TurnText


def _replayed(context: RequestContext, line: PracticeLine) -> tuple[Board, list[StepView]]:
    """With the steps of the last turn, which the board forgets when the move is handed back."""
    board, _ = board_with_warnings(line.fen, practice_rules(context.catalogue.rules(line.game)))
    last: list[StepView] = []
    for text in line.moves:
        before = board.copy(stack=False)
        board.push(unchecked_move(text))
        last = steps_in_order(before, board.peek().steps)
        hand_back(board)
    for text in line.steps:
        board.push_step(text)
    return board, last


@router.post("/position")
def get_practice_position(context: Context, body: PracticeLine) -> PositionView:
    board, last = _replayed(context, body)
    view = position_view(board, context.language)
    return view if body.steps else view.model_copy(update={"last": last})


@router.post("/explain")
def explain_practice(context: Context, body: PracticeAttempt) -> Reason:
    board, _ = _replayed(context, body)
    return Reason(reason=board.explain(body.attempt, context.language))
