# mypy: allow-untyped-decorators, no-warn-return-any
"""The reports behind `effects` and `prompts`, for the layers above. No sentence is rendered."""

from collections.abc import Iterable

import cython

from veldheer.board.board import Board
from veldheer.board.effects import asks_in
from veldheer.board.step import Text
from veldheer.board.turns import legal_codes, make_room_for_turn, take_back_reported, turn_state
from veldheer.core.make import make_step
from veldheer.core.position import Position
from veldheer.core.report import report_on
from veldheer.core.steps import StepCode
from veldheer.rules.report import Ask, Report


def asks_of(board: Board) -> list[Ask]:
    return asks_in(turn_state(board._position(), board._notation))


def legal_reports(board: Board) -> list[Report]:
    """In the order of `legal_steps`."""
    position: Position = board._position()
    make_room_for_turn(position)
    definition = board._notation.definition
    return [report_on(position, code, definition) for code in legal_codes(position)]


@cython.ccall
def play_reported(board: Board, steps: Iterable[Text]) -> list[Report]:
    """Make the steps, and report on each."""
    reports = []
    for step in steps:
        Board.push_step(board, step)
        code: StepCode = board._current.frames[board._current.frame_count - 1].step
        reports.append(take_back_reported(board._current, board._notation))
        make_step(board._current, code)
    return reports


def play_reported_turn(board: Board, steps: Iterable[Text]) -> list[Report]:
    """The same for a whole turn, with the `end` that its text leaves out."""
    reports = play_reported(board, steps)
    if board._position().status.is_mid_turn:
        reports += play_reported(board, ["end"])
    return reports
