"""Recognises forks, pins and the like, from what the pieces attack and what the solution takes."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from veldheer.board.board import Board
from veldheer.board.games import loaded_game
from veldheer.board.move import Move
from veldheer.tactics.material import clear_gain, lead_of, piece_values
from veldheer.tactics.puzzle import Goal, Puzzle


class _Turn(NamedTuple):
    """One of the solver's."""

    before: Board
    move: Move
    after: Board

    @property
    def victim(self) -> str | None:
        cell = self.move.to_cell
        return cell if cell and self.before.color_at(cell) == self.after.turn else None


def motifs_in(puzzle: Puzzle) -> Iterator[str]:
    gain = clear_gain(puzzle.rules)
    if gain is None or puzzle.goal is Goal.DEFEND:
        return
    turns = [
        _Turn(puzzle.board(played), puzzle.moves[played], puzzle.board(played + 1))
        for played in range(0, len(puzzle.moves), 2)
    ]
    lead = lead_of(turns[0].before, puzzle.color)
    if puzzle.goal is Goal.MATERIAL and len(turns) == 1 and _takes_unguarded(turns[0]):
        yield "free_piece"
    if any(map(_passes_pinned_guard, turns)):
        yield "pin"
    for turn, reply, then in zip(turns, puzzle.moves[1::2], turns[1:], strict=False):
        # A piece that is taken and at once avenged is only traded.
        is_traded = then.victim == reply.to_cell and lead_of(then.after, puzzle.color) >= lead
        is_down = lead_of(then.before, puzzle.color) <= lead - gain
        if reply.to_cell == turn.move.to_cell and is_down and not is_traded:
            yield "sacrifice"
        if then.victim and turn.move.to_cell:
            yield from _prepared(turn, reply, then)


def _prepared(turn: _Turn, reply: Move, then: _Turn) -> Iterator[str]:
    """How a turn made the next one's capture possible."""
    board, landed, taker, victim = turn.after, turn.move.to_cell, then.move.from_cell, then.victim
    assert landed
    assert victim
    if not taker or board.color_at(landed) == board.turn:
        return
    if victim == reply.to_cell:
        if reply.from_cell and landed in board.pinners(board.turn, reply.from_cell):
            yield "pin"
        return
    targets = _targets(board, landed)
    if taker == landed and victim in targets and len(targets) > 1:
        yield "fork"
    if taker == landed and reply.from_cell in targets and victim not in board.attacks(landed):
        if victim in _without(board, reply.from_cell).attacks(landed):
            yield "skewer"
    elif victim in board.attacks(taker) and _is_pinned(board, victim):
        yield "pin"
    if origin := turn.move.from_cell:
        for cell in turn.before.attackers(not board.turn, origin) - {landed}:
            uncovered = _targets(board, cell) - turn.before.attacks(cell)
            is_check = board.king(board.turn) in uncovered
            if (taker == cell and victim in uncovered) or (taker == landed and is_check):
                yield "discovered_attack"


def _takes_unguarded(turn: _Turn) -> bool:
    return bool(turn.victim and not turn.after.is_attacked_by(turn.after.turn, turn.victim))


def _passes_pinned_guard(turn: _Turn) -> bool:
    """Whether the piece lands where only pieces that are pinned to their king could take it."""
    board, cell = turn.after, turn.move.to_cell
    if not cell or board.color_at(cell) in (None, board.turn):
        return False
    king = board.king(board.turn)
    guards = board.attackers(board.turn, cell) - {king}
    return bool(guards) and all(board.pinners(board.turn, guard) - {cell} for guard in guards)


def _worth(board: Board, cell: str) -> float:
    piece, definition = board.piece_at(cell), loaded_game(board.rules).definition
    assert piece
    if definition.kind_lettered[piece.letter].number in definition.royals:
        return math.inf
    return piece_values(board.rules)[piece.letter]


def _targets(board: Board, attacker: str) -> set[str]:
    """The pieces of the side to move that it threatens: unguarded ones, and greater ones."""
    return {
        cell
        for cell in board.attacks(attacker)
        if board.color_at(cell) == board.turn
        and (
            _worth(board, cell) > _worth(board, attacker)
            or not board.is_attacked_by(board.turn, cell)
        )
    }


def _is_pinned(board: Board, cell: str) -> bool:
    """Whether the piece hides a greater one from an attacker."""
    opened = _without(board, cell)
    return any(
        _worth(board, behind) > _worth(board, cell)
        for attacker in board.attackers(not board.turn, cell)
        for behind in _targets(opened, attacker) - board.attacks(attacker)
    )


def _without(board: Board, cell: str) -> Board:
    opened = board.copy(stack=False)
    opened.remove_piece_at(cell)
    return opened
