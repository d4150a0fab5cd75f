"""Finds examples of the special rules where nobody has made any by hand."""

import re
from collections.abc import Iterator
from random import Random

from veldheer.board.board import Board
from veldheer.board.effects import firings
from veldheer.board.games import Rules
from veldheer.board.reports import play_reported_turn
from veldheer.board.step import Step
from veldheer.guide.content import Example
from veldheer.guide.examples.repeated import perpetual_example
from veldheer.guide.examples.staged import finish_turn
from veldheer.i18n import Joined, Message, Phrase
from veldheer.rules.report import Report

_TURNS_IN_ALL = 4000
_TURNS_IN_A_GAME = 200


def played_examples(rules: Rules) -> dict[str, Example]:
    """By topic: the emptiest position in which some random games came upon the rule."""
    random = Random(0)
    best: dict[str, tuple[int, Example]] = {}
    board = Board(game=rules)
    for _ in range(_TURNS_IN_ALL):
        if board.is_game_over() or board.ply() >= _TURNS_IN_A_GAME:
            board.reset()
        if board.is_game_over():
            break
        before = board.copy(stack=False)
        board.push_step(random.choice(board.legal_steps))
        while board.pending_steps:
            board.push_step(random.choice(board.legal_steps))
        # The reader always plays the side at the bottom.
        for topic, example in _examples(before, board) if before.turn else ():
            crowd = len(before.piece_map())
            if topic not in best or crowd < best[topic][0]:
                best[topic] = crowd, example
    return {topic: example for topic, (_, example) in best.items()}


def _examples(before: Board, after: Board) -> Iterator[tuple[str, Example]]:
    turn = after.peek()
    # Played from the position alone, as the reader will, so nothing that needs a history fires.
    reports = play_reported_turn(before.copy(), turn.steps)
    for firing in (firing for report in reports for firing in firings(report)):
        if topic := firing.name.replace("_", "-") if firing.topic is None else firing.topic:
            task = Message("Try it: {steps}.", steps=Joined(map(_step_words, turn.steps), ", "))
            yield topic, _example(before.fen(), turn.uci(), task)
    if turn.drop and not before.is_check():
        yield from _refused_drops(before, turn.steps[0], reports[0])
    if after.is_check() and (perpetual := perpetual_example(after)):
        yield "perpetual-check", perpetual


def _refused_drops(board: Board, drop: Step, report: Report) -> Iterator[tuple[str, Example]]:
    definition = report.definition
    allowed = {s.cell for s in board.legal_steps if (s.action, s.piece) == ("place", drop.piece)}
    for part in definition.parts:
        for topic, cell in part.closed_cells(report, allowed).items():
            task = Message(
                "You may not drop {piece} on {refused}. Drop it on {cell}.",
                piece=definition.kind_lettered[drop.piece or ""].name.definite,
                refused=cell,
                cell=drop.cell,
            )
            accept, refused = f"^{drop.piece}@", f"{drop.piece}@{cell}"
            yield topic, Example(board.fen(), drop.uci(), accept, task, refused=refused)


def _step_words(step: Step) -> Phrase:
    if step.action == "move" and step.piece:
        return Message(
            "go from {origin} to {cell} and promote", origin=step.from_cell, cell=step.cell
        )
    if step.action == "move":
        return Message("go from {origin} to {cell}", origin=step.from_cell, cell=step.cell)
    if step.action == "rotate":
        return Message("rotate the piece on {cell}", cell=step.cell)
    if step.action == "place":
        return Message("put a piece on {cell}", cell=step.cell)
    return Message("choose a piece to give back")


def _example(fen: str, turn: str, task: Phrase) -> Example:
    # The task does not say which piece or facing to choose, so any will do.
    accept = re.sub(r"[A-Z]|(?<==)[0-7]|(?<=[0-9])[a-z](?=,|$)", ".", turn)
    accept = accept.replace("+", r"\+")
    return Example(fen, turn, f"^{accept}(,|$)", task)


def shuffled_example(rules: Rules) -> Example | None:
    board = Board(rules.start_fen(rules.start_count // 3), game=rules)
    fen, steps = board.fen(), board.legal_steps
    task = Message("This is one of the starts. Make a first move.")
    if not steps:
        return None
    return Example(fen, finish_turn(board, steps[0]), ".", task)
