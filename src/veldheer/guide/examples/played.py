"""Finds examples of the special rules where nobody has made any by hand."""

import re
from collections.abc import Iterator
from random import Random

from veldheer.board.board import Board
from veldheer.board.games import Rules, loaded_game
from veldheer.board.outcome import Termination
from veldheer.board.step import Step
from veldheer.guide.content import Example
from veldheer.guide.examples.repeated import perpetual_example
from veldheer.guide.examples.staged import finish_turn
from veldheer.i18n import Message, Phrase
from veldheer.rules.definition import Definition
from veldheer.rules.geometry import WHITE, cells_in
from veldheer.rules.pieces import Kind

_TURNS_IN_ALL = 4000
_TURNS_IN_A_GAME = 200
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
        for topic, example in _examples(definition, before, board) if before.turn else ():
            crowd = len(before.piece_map())
            if topic not in best or crowd < best[topic][0]:
                best[topic] = crowd, example
    return {topic: example for topic, (_, example) in best.items()}


def _examples(definition: Definition, before: Board, after: Board) -> Iterator[tuple[str, Example]]:
    turn, ending = after.peek(), definition.ending
    for topic in _topics_shown(definition, before, after):
        task = Message("Try it: {steps}.", steps=_Steps(list(turn.steps)))
        yield topic, _example(before.fen(), turn.uci(), task, Message("Well done!"))
    if definition.drop and turn.drop and not before.is_check():
        for topic, cell in _refused_drops(definition, before, definition.kind_lettered[turn.drop]):
            task = Message(
                "You may not drop {piece} on {refused}. Drop it on {cell}.",
                piece=definition.kind_lettered[turn.drop].name.definite,
                refused=cell,
                cell=turn.to_cell,
            )
            done, refused = Message("Well done!"), f"{turn.drop}@{cell}"
            yield (
                topic,
                Example(before.fen(), turn.uci(), f"^{turn.drop}@", task, done, (), refused),
            )
    if ending.perpetual_check_loses and ending.repetition and after.is_check():
        perpetual = perpetual_example(after, ending.repetition)
        yield from [("perpetual-check", perpetual)] if perpetual else []


def _refused_drops(definition: Definition, board: Board, kind: Kind) -> Iterator[tuple[str, str]]:
    """For each limit that holds White back here: its topic, and an empty cell that it closes."""
    assert definition.drop
    geometry, pieces, state = definition.geometry, board.piece_map(), (kind.letter, True)
    allowed = {s.cell for s in board.legal_steps if (s.action, s.piece) == ("place", kind.letter)}
    files = {
        geometry.points[geometry.cell_named[name]][0]
        for name, piece in pieces.items()
        if (piece.letter, piece.color) == state and kind.number in definition.drop.one_per_file
    }
    refused: dict[str, str] = {}
    for cell in cells_in(definition.drop.zone[WHITE]):
        if (name := geometry.names[cell]) in pieces or name in allowed:
            continue
        if kind.barred(WHITE) >> cell & 1:
            refused["drop-barred"] = name
        elif geometry.points[cell][0] in files:
            refused["drop-file"] = name
        elif kind.number in definition.drop.never_mates:
            refused["drop-mate"] = name
    yield from refused.items()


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
        elif step.action == "place" and definition.drop:
            yield "drop"
        elif step.action == "place":
            yield "put-back" if index else "waiting"
        elif step.action == "move" and piece:
            if step.piece:
                yield _promotion_topic(definition, definition.kind_lettered[piece.letter], step)
            if definition.kind_lettered[piece.letter].en_passant and (
                before.piece_at(step.cell or "") is None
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
    if definition.drop and len(after.reserve(True)) > len(before.reserve(True)):
        yield "hand"


def _promotion_topic(definition: Definition, kind: Kind, step: Step) -> str:
    cell = definition.geometry.cell_named[step.cell or ""]
    if not kind.promotion_zone[WHITE] >> cell & 1:
        return "promotion-on-leaving"
    return "forced-promotion" if kind.never_on[WHITE] >> cell & 1 else "promotion"


class _Steps(Phrase):
    def __init__(self, steps: list[Step]) -> None:
        self._steps = steps

    def render(self, language: str) -> str:
        return ", ".join(_step_words(step).render(language) for step in self._steps)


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


def _example(fen: str, turn: str, task: Phrase, result: Phrase) -> Example:
    # The task does not say which piece or facing to choose, so any will do.
    accept = re.sub(r"[A-Z]|(?<==)[0-7]|(?<=[0-9])[a-z](?=,|$)", ".", turn)
    accept = accept.replace("+", r"\+")
    return Example(fen, turn, f"^{accept}(,|$)", task, result)


def shuffled_example(rules: Rules) -> Example | None:
    board = Board(rules.start_fen(rules.start_count // 3), game=rules)
    fen, steps = board.fen(), board.legal_steps
    task = Message("This is one of the starts. Make a first move.")
    if not steps:
        return None
    return Example(fen, finish_turn(board, steps[0]), ".", task, Message("Well done!"))
