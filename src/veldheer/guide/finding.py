"""Finds examples of the special rules where nobody has made any by hand."""

import re
from collections.abc import Iterator
from itertools import product
from random import Random

from veldheer.board.board import Board
from veldheer.board.games import Rules, loaded_game
from veldheer.board.outcome import Termination
from veldheer.board.step import Step
from veldheer.guide.content import Example
from veldheer.guide.staging import finish_turn
from veldheer.i18n import Message, Phrase
from veldheer.rules.definition import Definition

_TURNS_IN_ALL = 4000
_TURNS_IN_A_GAME = 200
_MOST_STEPS_TRIED = 12
_ENDINGS = {
    Termination.CHECKMATE: "mate",
    Termination.KING_CAPTURED: "king-capture",
    Termination.BARE_KING: "bare-king",
    Termination.NO_MOVES: "no-moves",
    Termination.STALEMATE: "stalemate",
    Termination.INSUFFICIENT_MATERIAL: "material",
}


def played_examples(rules: Rules) -> dict[str, Example]:
    """By topic: the emptiest position in which some random games came upon the rule."""
    definition, random = loaded_game(rules).definition, Random(0)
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
        for topic in _topics_shown(definition, before, board) if before.turn else ():
            crowd = len(before.piece_map())
            if topic not in best or crowd < best[topic][0]:
                turn = board.peek().uci()
                task = Message("Try it: {steps}.", steps=_Steps(list(board.peek().steps)))
                best[topic] = crowd, _example(before.fen(), turn, task, Message("Well done!"))
    return {topic: example for topic, (_, example) in best.items()}


def _topics_shown(definition: Definition, before: Board, after: Board) -> Iterator[str]:
    turn = after.peek()
    if (outcome := after.outcome()) and outcome.termination in _ENDINGS:
        yield _ENDINGS[outcome.termination]
    elif after.is_check():
        yield "check"
    if definition.castling and before.san(turn).startswith("O-O"):
        yield "castling"
    probe = before.copy()
    for index, step in enumerate(turn.steps):
        piece = probe.piece_at(step.from_cell or step.cell) if step.cell else None
        if step.action == "give":
            yield "give-back"
        elif step.action == "place":
            yield "put-back" if index else "waiting"
        elif step.action == "move" and piece:
            if step.piece:
                yield "promotion"
            if definition.kind_lettered[piece.letter].en_passant and (
                step.cell == before.fen().split()[3]
                and len(after.piece_map()) < len(before.piece_map())
            ):
                yield "en-passant"
        elif step.action == "rotate" and piece and step.facing is not None:
            eighths = (step.facing - (piece.facing or 0)) % 8
            if piece.color != before.turn:
                yield "release"
            elif eighths % 2 == 0:
                is_half = eighths == 4 and definition.kind_lettered[piece.letter].period == 8
                yield "half-rotation" if is_half else "rotation"
            elif step.facing % 2:
                yield "blocking"
        probe.push_step(step)
    has_placed = any(step.action == "place" for step in turn.steps)
    if not has_placed and len(after.reserve(True)) < len(before.reserve(True)):
        yield "return"


class _Steps(Phrase):
    def __init__(self, steps: list[Step]) -> None:
        self._steps = steps

    def render(self, language: str) -> str:
        return ", ".join(_step_words(step).render(language) for step in self._steps)


def _step_words(step: Step) -> Phrase:
    if step.action == "move":
        return Message("go from {origin} to {cell}", origin=step.from_cell, cell=step.cell)
    if step.action == "rotate":
        return Message("rotate the piece on {cell}", cell=step.cell)
    if step.action == "place":
        return Message("put a piece on {cell}", cell=step.cell)
    return Message("choose a piece to give back")


def _example(fen: str, turn: str, task: Phrase, result: Phrase) -> Example:
    # The task does not say which piece or facing to choose, so any will do.
    accept = re.sub(r"[A-Z]|(?<==)[0-7]|(?<=[0-9])[a-z](?=,|$)", ".", turn)
    return Example(fen, turn, f"^{accept}(,|$)", task, result)


def shuffled_example(rules: Rules) -> Example | None:
    board = Board(rules.start_fen(rules.start_count // 3), game=rules)
    fen, steps = board.fen(), board.legal_steps
    task = Message("This is one of the starts. Make a first move.")
    if not steps:
        return None
    return Example(fen, finish_turn(board, steps[0]), ".", task, Message("Well done!"))


def drawn_examples(rules: Rules, fens: list[str]) -> dict[str, Example]:
    """Repetition and the fifty moves, from the first position where both can go and return."""
    for fen in fens:
        if not (circle := _circle(Board(fen, game=rules))):
            continue
        turn, step = circle[0], Step(circle[0])
        again = Message(
            "Both sides have been going back and forth. Go from {origin} to {cell} once more.",
            origin=step.from_cell,
            cell=step.cell,
        )
        last = Message(
            "Nothing has happened for ages, and this is the last move of the fifty. "
            "Go from {origin} to {cell}.",
            origin=step.from_cell,
            cell=step.cell,
        )
        late = " ".join([*fen.split()[:4], "99", "80"])
        # Counted from after the first turn, so that the reader's turn makes the third time.
        first = Board(fen, game=rules)
        first.push_uci(turn)
        before = (*circle[1:], *circle)
        drawn = Message("That makes it a draw.")
        return {
            "repetition": Example(first.fen(), turn, f"^{turn}$", again, drawn, before),
            "fifty-moves": Example(late, turn, f"^{turn}$", last, drawn),
        }
    return {}


def _circle(start: Board) -> list[str] | None:
    """Four quiet turns that bring the position back."""
    replies = start.copy()
    if start.is_game_over() or start.is_check():
        return None
    replies.push_null()
    for there, reply in product(_moves(start), _moves(replies)):
        circle = [str(there), str(reply), *(f"{s.cell}{s.from_cell}" for s in (there, reply))]
        board = start.copy()
        for turn in circle:
            if board.is_game_over() or not board.is_legal(turn):
                break
            board.push_uci(turn)
        if board.halfmove_clock == start.halfmove_clock + 4 and board.is_repetition(2):
            return circle
    return None


def _moves(board: Board) -> list[Step]:
    return [step for step in board.legal_steps if step.action == "move"][:_MOST_STEPS_TRIED]
