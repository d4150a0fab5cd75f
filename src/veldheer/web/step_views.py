"""A step with all that the page needs to offer it, since the page knows no rules."""

from collections.abc import Iterable

from veldheer.board.board import Board, position_of
from veldheer.board.games import loaded_game
from veldheer.board.piece import Piece
from veldheer.board.step import Step
from veldheer.core.setup import setup_of
from veldheer.web.answers import StepView


def offered_steps(board: Board) -> list[StepView]:
    views = [_view(board, step) for step in board.legal_steps]
    taken = {(view.origin, view.cell) for view in views}
    for view in views:
        if (view.origin, view.also) in taken or view.also == view.origin:
            view.also = None
    return views


def steps_in_order(board: Board, steps: Iterable[Step]) -> list[StepView]:
    """Of steps that are made one after the other, from this board on."""
    board, views = board.copy(), []
    for step in steps:
        views.append(_view(board, step))
        board.push_step(step)
    return views


def _view(board: Board, step: Step) -> StepView:
    color, definition = board.turn, loaded_game(board.rules).definition
    there = board.piece_at(step.cell) if step.cell else None
    mover = board.piece_at(step.from_cell) if step.from_cell else None
    is_enemy = there is not None and there.color != color
    also, is_en_passant = _special(board, step, mover) if mover else (None, False)
    board.push_step(step)
    piece = mover if also else board.piece_at(step.cell) if step.cell else None
    if step.action == "give" and step.piece:
        piece = Piece(step.piece, not color, 0 if definition.rotation else None)
    view = StepView.model_construct(
        text=str(step),
        action="release" if step.action == "rotate" and is_enemy else step.action,
        origin=step.from_cell,
        cell=step.cell,
        also=also,
        symbol=piece.symbol() if piece else None,
        facing=step.facing,
        ends_turn=board.turn != color,
        captures=mover is not None and (is_enemy or is_en_passant),
        exposes_king=bool(mover) and board.is_king_attacked(color) and not board.is_game_over(),
    )
    board.pop_step()
    return view


def _special(board: Board, move: Step, mover: Piece) -> tuple[str | None, bool]:
    """For castling, the cell that its text does not name; and whether it is en passant."""
    definition = loaded_game(board.rules).definition
    kind, geometry = definition.kind_lettered[mover.letter], definition.geometry
    if not (kind.en_passant or (definition.castling and kind.number == definition.ending.king)):
        return None, False
    setup = setup_of(position_of(board))
    origin, target = geometry.cell_named[move.from_cell or ""], geometry.cell_named[move.cell or ""]
    reach = definition.reach[setup.cells[origin]][origin]
    if definition.castling and not kind.en_passant:
        for right in (2 * setup.color, 2 * setup.color + 1):
            partner, end = setup.castling[right], definition.castling.king_targets[right]
            if partner == target:
                return geometry.names[end], False
            if partner is not None and target == end and not reach.targets >> target & 1:
                return geometry.names[partner], False
    return None, kind.en_passant and target == setup.en_passant and bool(
        reach.captures >> target & 1
    )
