"""A step with all that the page needs to offer it, since the page knows no rules."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

from veldheer.board.board import Board, position_of
from veldheer.board.games import loaded_game
from veldheer.board.piece import Piece
from veldheer.board.step import Step
from veldheer.core.setup import Setup, setup_of
from veldheer.web.schemas.responses import StepView


def offered_steps(board: Board) -> list[StepView]:
    views = list(map(_Viewer(board).view, board.legal_steps))
    if not any(view.also for view in views):
        return views
    taken = {(view.origin, view.cell) for view in views}
    return [
        view.model_copy(update={"also": None})
        if view.also and ((view.origin, view.also) in taken or view.also == view.origin)
        else view
        for view in views
    ]


def steps_in_order(board: Board, steps: Iterable[Step]) -> list[StepView]:
    """Of steps that are made one after the other, from this board on."""
    board, views = board.copy(), []
    for step in steps:
        views.append(_Viewer(board).view(step))
        board.push_step(step)
    return views


class _Viewer:
    """Of one position. A busy server spends much of its time here."""

    def __init__(self, board: Board) -> None:
        self._board, self._color, self._pieces = board, board.turn, board.piece_map()
        self._definition = loaded_game(board.rules).definition

    @cached_property
    def _setup(self) -> Setup:
        return setup_of(position_of(self._board))

    def view(self, step: Step) -> StepView:
        board, color = self._board, self._color
        there, mover = self._pieces.get(step.cell or ""), self._pieces.get(step.from_cell or "")
        is_enemy = there is not None and there.color != color
        also, is_en_passant = self._special(step, mover) if mover else (None, False)
        board.push_step(step)
        piece = mover if also else board.piece_at(step.cell) if step.cell else None
        if step.action == "give" and step.piece:
            piece = Piece(step.piece, not color, 0 if self._definition.rotation else None)
        ends_turn = board.turn != color
        is_drop = step.action == "place" and bool(self._definition.drop)
        is_move = is_drop or mover is not None
        exposes_king = is_move and board.is_king_attacked(color) and not board.is_game_over()
        board.pop_step()
        return _view(step, piece, also, is_enemy or is_en_passant, ends_turn, exposes_king)

    def _special(self, move: Step, mover: Piece) -> tuple[str | None, bool]:
        """For castling, the cell that its text does not name; and whether it is en passant."""
        definition = self._definition
        kind, geometry = definition.kind_lettered[mover.letter], definition.geometry
        if kind.en_passant:
            if self._setup.en_passant is None:
                return None, False
        elif not (definition.castling and kind.number == definition.ending.king):
            return None, False
        setup, numbers = self._setup, geometry.cell_named
        origin, target = numbers[move.from_cell or ""], numbers[move.cell or ""]
        reach = definition.reach[setup.cells[origin]][origin]
        if definition.castling and not kind.en_passant:
            for right in (2 * setup.color, 2 * setup.color + 1):
                partner, end = setup.castling[right], definition.castling.king_targets[right]
                if partner == target:
                    return geometry.names[end], False
                if partner is not None and target == end and not reach.targets >> target & 1:
                    return geometry.names[partner], False
            return None, False
        return None, target == setup.en_passant and bool(reach.captures >> target & 1)


@lru_cache(maxsize=20_000)
def _view(
    step: Step,
    piece: Piece | None,
    also: str | None,
    meets_enemy: bool,
    ends_turn: bool,
    exposes_king: bool,
) -> StepView:
    fields: dict[str, Any] = {
        "text": str(step),
        "action": "release" if step.action == "rotate" and meets_enemy else step.action,
        "origin": step.from_cell,
        "cell": step.cell,
        "also": also,
        "symbol": piece.symbol() if piece else None,
        "facing": step.facing,
        "ends_turn": ends_turn,
        "captures": step.action == "move" and meets_enemy,
        "exposes_king": exposes_king,
    }
    return StepView(**fields)
