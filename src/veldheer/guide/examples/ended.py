"""Finds the last move of a game for each ending, and clears away the pieces that play no part."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import product
from random import Random
from typing import NamedTuple

from veldheer.board.board import Board, position_of
from veldheer.board.games import Rules, loaded_game
from veldheer.board.move import Move
from veldheer.board.outcome import ENDINGS, Outcome, result_sentence
from veldheer.board.step import Step
from veldheer.core.setup import Setup, progress_of, setup_of
from veldheer.errors import InvalidFenError
from veldheer.guide.content import Example
from veldheer.i18n import Message
from veldheer.rules.geometry import BLACK, WHITE

_TURNS_IN_ALL = 2000
_TURNS_IN_A_GAME = 300
# How often a capture is preferred, since most endings come with few pieces.
_GREED = 0.7


class Finish(NamedTuple):
    board: Board
    turn: Move
    outcome: Outcome

    @property
    def has_choice(self) -> bool:
        """Whether the game could also go on."""
        return not all(_outcome_after(self.board, step) for step in self.board.legal_steps)

    @property
    def merit(self) -> tuple[bool, bool]:
        return _merit(self.outcome, self.board.turn)


def _merit(outcome: Outcome, mover: bool) -> tuple[bool, bool]:
    """A reader likes to win, and to play the side at the bottom."""
    return outcome.winner in {mover, None}, mover


def ended_examples(rules: Rules, topics: Mapping[str, str]) -> dict[str, Example]:
    """By topic. `topics` has the topic of each termination that is wanted, by its name."""
    best: dict[str, Finish] = {}
    wanted = set(topics.values())

    def is_better(outcome: Outcome, mover: bool) -> bool:
        topic = topics.get(outcome.termination.name)
        return topic is not None and (
            topic not in best or _merit(outcome, mover) > best[topic].merit
        )

    for finish in finishes(rules, is_wanted=is_better) if wanted else ():
        if is_better(finish.outcome, finish.board.turn):
            topic = topics[finish.outcome.termination.name]
            best[topic] = finish
            if all(finish.merit):
                wanted.discard(topic)
        if not wanted:
            break
    return {topic: _example(cleared(finish)) for topic, finish in best.items()}


def finishes(
    rules: Rules,
    *,
    stop_at_wins: bool = False,
    is_wanted: Callable[[Outcome, bool], bool] = lambda *_: True,
) -> Iterator[Finish]:
    """A move for each ending that some random games come near. They go on if they can.

    `is_wanted` gets the outcome and the side that moves. A no spares the costly trial from a FEN.
    """
    random, board = Random(0), Board(game=rules)
    for _ in range(_TURNS_IN_ALL):
        onward, ending, pieces = [], dict[Outcome, Step](), board.piece_map()
        for step in board.legal_steps:
            if not (outcome := _outcome_after(board, step)):
                onward.append(step)
            elif step.action == "move" and is_wanted(outcome, board.turn):
                ending.setdefault(outcome, step)
        turns = (Move.from_uci(str(step)) for step in ending.values())
        ended = [finish for turn in turns for finish in finish_by(rules, board.fen(), turn)]
        yield from ended
        is_won = stop_at_wins and any(finish.outcome.winner == board.turn for finish in ended)
        if is_won or not onward or board.ply() >= _TURNS_IN_A_GAME:
            board.reset()
            continue
        captures = [step for step in onward if step.cell in pieces and random.random() < _GREED]
        board.push_step(random.choice(captures or onward))
        while board.pending_steps:
            board.push_step(random.choice(board.legal_steps))
        if board.is_game_over():
            board.reset()


def _outcome_after(board: Board, step: Step) -> Outcome | None:
    """At once, or if the turn may end there."""
    board.push_step(step)
    may_end = bool(board.pending_steps) and progress_of(position_of(board)).is_optional
    if may_end:
        board.push_step("end")
    outcome = board.outcome()
    for _ in range(1 + may_end):
        board.pop_step()
    return outcome


def finish_by(rules: Rules, fen: str, turn: Move) -> Iterator[Finish]:
    """If the turn ends the game from that position alone, as the reader will get it."""
    try:
        board = Board(fen, game=rules)
    except InvalidFenError:
        return
    if board.is_game_over(claim_draw=True) or not board.is_legal(turn):
        return
    board.push(turn)
    outcome = board.outcome()
    board.pop()
    if outcome:
        yield Finish(board, turn, outcome)


def cleared(finish: Finish, *, keep: int = 0, needs_choice: bool = False) -> Finish:
    """Without the pieces that the ending does not need, as long as more than `keep` stand."""
    rules = finish.board.rules
    loaded = loaded_game(rules)
    setup = setup_of(position_of(finish.board))._replace(castling=[None] * 4, clock=0)

    def try_out(fewer: Setup) -> None:
        nonlocal setup, finish
        for plainer in finish_by(rules, loaded.fen.write(fewer, 1), finish.turn):
            if plainer.outcome == finish.outcome and (plainer.has_choice or not needs_choice):
                setup, finish = fewer, plainer

    definition = loaded.definition
    for color, kind in product((WHITE, BLACK), range(len(definition.kinds))):
        # Of a kind that is needed, one may do.
        for left in range(min(setup.reserves[color][kind], 2))[::-1]:
            reserves = [list(counts) for counts in setup.reserves]
            reserves[color][kind] = left
            try_out(setup._replace(reserves=reserves))
    cells = [
        c for c, s in enumerate(setup.cells) if s and not definition.is_king(definition.states[s])
    ]
    Random(0).shuffle(cells)
    for cell in cells:
        if sum(map(bool, setup.cells)) > keep:
            try_out(setup._replace(cells=[*setup.cells[:cell], 0, *setup.cells[cell + 1 :]]))
    return finish


def _example(finish: Finish) -> Example:
    board, turn, (termination, winner) = finish
    definition = loaded_game(board.rules).definition
    move = {"origin": turn.from_cell, "cell": turn.to_cell}
    task = Message("Go from {origin} to {cell}, and see how the game ends.", **move)
    if promoted := [*board.effects(turn.steps[0]).promoted.values()]:
        piece = definition.kind_lettered[promoted[0].letter].name.indefinite
        task = Message("Go from {origin} to {cell}, and promote to {piece}.", piece=piece, **move)
    elif winner == board.turn:
        task = Message("Win in one move: go from {origin} to {cell}.", **move)
    side = None if winner is None else definition.sides[not winner].name
    result = result_sentence(side, ENDINGS[termination])
    return Example(board.fen(), turn.uci(), f"^{re.escape(turn.uci())}$", task, result)
