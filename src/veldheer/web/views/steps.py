"""A step with all that the page needs to offer it, since the page knows no rules."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from veldheer.board.board import Board
from veldheer.board.games import loaded_game
from veldheer.board.piece import Piece
from veldheer.board.reports import legal_reports, play_reported
from veldheer.board.step import Step
from veldheer.rules.report import Report
from veldheer.web.schemas.responses import Hint, StepView
from veldheer.web.views.story import advice_of


def offered_steps(board: Board) -> list[StepView]:
    views = step_views(board, board.legal_steps, legal_reports(board))
    if not any(view.also for view in views):
        return views
    taken = {(view.origin, view.cell) for view in views}
    return [
        view.model_copy(update={"also": None})
        if view.also and ((view.origin, view.also) in taken or view.also == view.origin)
        else view
        for view in views
    ]


def steps_in_order(board: Board, steps: Sequence[Step]) -> list[StepView]:
    """Of steps that are made one after the other, from this board on."""
    return step_views(board, steps, play_reported(board.copy(), steps))


def hint_view(board: Board, steps: Sequence[Step], language: str) -> Hint:
    """For the steps that finish the turn."""
    board = board.copy()
    reports = play_reported(board, steps)
    move = board.pop()
    san = board.san(move, language)
    story = advice_of(reports, san, language)
    return Hint(steps=step_views(board, steps, reports), text=san, story=story)


def step_views(board: Board, steps: Iterable[Step], reports: list[Report]) -> list[StepView]:
    """A busy server spends much of its time here."""
    pieces = loaded_game(board.rules).fen.pieces
    return [
        _view(
            step,
            report.phase,
            report.piece and pieces[report.piece.number],
            _second_cell(step, report) if report.action == "castle" else None,
            bool(report.captured),
            report.ends_turn,
            report.exposes_king and not report.ending,
        )
        for step, report in zip(steps, reports, strict=False)
    ]


def _second_cell(step: Step, report: Report) -> str:
    """Of the partner's cell and that where the king ends, the one that the text does not name."""
    (partner,) = map(report.name, report.removed("castling"))
    return report.name(report.target) if step.cell == partner else partner


@lru_cache(maxsize=20_000)
def _view(
    step: Step,
    phase: str,
    piece: Piece | None,
    also: str | None,
    captures: bool,
    ends_turn: bool,
    is_king_attacked: bool,
) -> StepView:
    fields: dict[str, Any] = {
        "text": str(step),
        "action": "release" if phase == "releases" else step.action,
        "origin": step.from_cell,
        "cell": step.cell,
        "also": also,
        "symbol": piece.symbol() if piece else None,
        "facing": step.facing,
        "ends_turn": ends_turn,
        "captures": captures,
        "exposes_king": is_king_attacked and phase == "moves",
    }
    return StepView(**fields)
