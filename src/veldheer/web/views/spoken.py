"""A turn in words, for a screen reader."""

from veldheer.board.board import Board
from veldheer.board.games import loaded_game
from veldheer.i18n import Listing, Message, Phrase
from veldheer.render.description import FACINGS
from veldheer.web.schemas.responses import StepView


def spoken_turn(before: Board, after: Board, steps: list[StepView], language: str) -> str:
    definition = loaded_game(before.rules).definition
    board, parts = before.copy(), list[Phrase]()
    for step in steps:
        parts += _spoken_step(board, step)
        board.push_step(step.text)
    side = definition.sides[not before.turn].name
    deeds = Listing(parts or [Message("skips a turn")])
    sentences = [Message("{side} {deeds}.", side=side, deeds=deeds)]
    if definition.returning:
        was_there = {*before.piece_map(), *(step.cell for step in steps)}
        if back := [cell for cell in after.piece_map() if cell not in was_there]:
            sentences.append(Message("Pieces return on {cells}.", cells=Listing(back)))
    if after.is_check() and not after.is_game_over():
        sentences.append(Message("Check!"))
    return " ".join(sentence.render(language) for sentence in sentences)


def _spoken_step(board: Board, step: StepView) -> list[Phrase]:
    kinds = loaded_game(board.rules).definition.kind_lettered
    if step.action == "declare":
        return [Message("declares the win")]
    kind = kinds.get((step.symbol or "").partition("(")[0].upper())
    if kind is None:
        return []
    values = {"piece": kind.name.definite, "cell": step.cell}
    if step.action == "give":
        return [Message("gives back {piece}", **values)]
    if step.action == "place":
        return [Message("places {piece} on {cell}", **values)]
    if step.facing is not None:
        return [
            Message("rotates {piece} on {cell} ({facing})", facing=FACINGS[step.facing], **values)
        ]
    if step.also:
        return [Message("castles")]
    mover = board.piece_at(step.origin or "")
    moved = kinds[mover.letter] if mover else kind
    values |= {"piece": moved.name.definite, "origin": step.origin}
    parts: list[Phrase] = [
        Message("captures on {cell} with {piece} from {origin}", **values)
        if step.captures
        else Message("moves {piece} from {origin} to {cell}", **values)
    ]
    return parts if moved is kind else [*parts, Message("promotes to {kind}", kind=kind.name)]
