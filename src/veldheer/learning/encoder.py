"""A game's positions as planes, and its steps as numbered actions."""

import operator
from functools import lru_cache
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from veldheer.board.base import side_number
from veldheer.board.board import Board, position_of
from veldheer.board.games import Rules, loaded_game, rules_for
from veldheer.board.move import Move
from veldheer.board.step import Step
from veldheer.core.learning.actions import legal_actions_in
from veldheer.core.learning.encoding import Encoding
from veldheer.core.position import Position
from veldheer.errors import IllegalMoveError, VeldheerError
from veldheer.i18n import Message, Phrase
from veldheer.learning.actions import Actions, numbered_actions
from veldheer.learning.planes import planes_for
from veldheer.learning.views import SideView, side_views


class _Layout(NamedTuple):
    views: tuple[SideView, SideView]
    plane_names: tuple[str, ...]
    actions: Actions
    encoding: Encoding


@lru_cache(maxsize=128)
def _layout_of(rules: Rules) -> _Layout:
    game = loaded_game(rules)
    views = side_views(game)
    white, black = (planes_for(game.definition, view, color) for color, view in enumerate(views))
    actions = numbered_actions(game, views)
    return _Layout(views, white.names, actions, Encoding(white.writer, black.writer, actions.table))


class Encoder:
    """The planes and the actions of a game: a built-in game's id, or `load_rules(path)`."""

    def __init__(self, game: str | Rules = "chess") -> None:
        self._rules = rules_for(game)
        self._layout = _layout_of(self._rules)
        self._geometry = loaded_game(self._rules).definition.geometry

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def shape(self) -> tuple[int, int, int]:
        """Of one position's planes: their number, the ranks and the files."""
        return len(self.plane_names), self._geometry.rows, self._geometry.columns

    @property
    def plane_names(self) -> tuple[str, ...]:
        return self._layout.plane_names

    @property
    def actions(self) -> tuple[Step, ...]:
        """Each action's step, as White would write it."""
        return self._layout.actions.steps

    def place(self, cell: str, color: bool = True) -> tuple[int, int]:
        """The row and the column of a cell, in the planes that this side sees."""
        number = loaded_game(self._rules).cells.number(cell)
        seen = self._layout.views[side_number(color)].cells[number]
        column, row = self._geometry.places[seen]
        return row, column

    def planes(self, board: Board, color: bool | None = None) -> NDArray[np.uint8]:
        """As that side sees the position, by default the side to move."""
        position, planes = self._position(board), np.empty(self.shape, np.uint8)
        side = side_number(board.turn if color is None else color)
        self._layout.encoding.fill_planes(position, side, planes)
        return planes

    def mask(self, board: Board) -> NDArray[np.bool_]:
        """True for the action of each legal step."""
        mask = np.empty(len(self.actions), np.bool_)
        self._layout.encoding.fill_mask(self._position(board), mask)
        return mask

    def legal_actions(self, board: Board) -> dict[int, Step]:
        """The legal steps, each under its action."""
        actions = legal_actions_in(self._layout.actions.table, self._position(board))
        return dict(zip(actions, board.legal_steps, strict=True))

    def action_of(self, board: Board, step: str | Move) -> int:
        """The step is read, and refused, as by `Board.push_step`."""
        actions = {legal: action for action, legal in self.legal_actions(board).items()}
        return actions[Board.push_step(Board.copy(board), step)]

    def step_of(self, board: Board, action: SupportsIndex) -> Step:
        """Raises IllegalMoveError unless the action is legal there."""
        number = operator.index(action)
        step = self.legal_actions(board).get(number)
        if step is None:
            raise IllegalMoveError(action_refusal(self, number))
        return step

    def _position(self, board: Board) -> Position:
        if not isinstance(board, Board):
            raise TypeError(f"expected a Board, not {type(board).__name__}")
        if board.rules != self._rules:
            raise VeldheerError(
                Message(
                    "this board has other rules than the encoder, which is for {game}",
                    game=self._rules.id,
                )
            )
        position: Position = position_of(board)
        return position

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoder, (self._rules,)

    def __repr__(self) -> str:
        return f"<Encoder of {self._rules.id}: planes {self.shape}, {len(self.actions)} actions>"


def planes(board: Board) -> NDArray[np.uint8]:
    """The position as the side to move sees it: uint8 [planes, ranks, files]."""
    if not isinstance(board, Board):
        raise TypeError(f"expected a Board, not {type(board).__name__}")
    return Encoder(board.rules).planes(board)


def encoding_of(encoder: Encoder) -> Encoding:
    """For this package; not part of the public interface."""
    return encoder._layout.encoding


def action_refusal(encoder: Encoder, action: int) -> Phrase:
    if not 0 <= action < len(encoder.actions):
        last = len(encoder.actions) - 1
        return Message("there is no action {action}; the last is {last}", action=action, last=last)
    return Message(
        "action {action} is not legal; the side to move sees it as {step}",
        action=action,
        step=encoder.actions[action],
    )
