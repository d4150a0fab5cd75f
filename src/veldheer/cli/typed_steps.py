"""Turns what a player types into steps, and says what the turn asks for next."""

from collections.abc import Callable
from contextlib import suppress
from itertools import groupby

from veldheer.board.board import Board
from veldheer.board.games import loaded_game
from veldheer.board.step import Step
from veldheer.cli.screen import Screen
from veldheer.errors import InvalidMoveError, MoveError
from veldheer.i18n import LANGUAGES, Listing, Message, Phrase

_END_WORDS = {"", "end", "einde", "klaar"}


def play_typed(board: Board, screen: Screen, line: str) -> None:
    """Make the steps on the line, all of them or none. They may leave the turn unfinished."""
    color, made = board.turn, 0
    try:
        for text in map(str.strip, line.split(",")):
            if board.turn == color:
                _play_step(board, screen, text)
                made += 1
            elif text.lower() not in _END_WORDS:
                raise MoveError(Message("the turn is over before {step}", step=text))
    except BaseException:
        for _ in range(made):
            board.pop_step()
        raise


def _play_step(board: Board, screen: Screen, text: str) -> None:
    if step := _abbreviated(board.legal_steps, text):
        board.push_step(step)
        return
    try:
        _push_in_any_spelling(board, text, screen.language)
    except MoveError:
        promotions = _promotions(board, text, screen.language)
        if not promotions:
            raise
        board.push_step(_ask_promotion(board, screen, promotions))


def _abbreviated(steps: list[Step], text: str) -> Step | None:
    """Outside the move, a letter, cell or facing is enough if only one step has it."""
    if text.lower() in _END_WORDS:
        return Step("end") if "end" in steps else None
    fitting = [
        step
        for step in steps
        if step.action != "move"
        and text.lower()
        in {
            str(part).lower()
            for part in (step, step.piece, step.cell, step.facing)
            if part is not None
        }
    ]
    return fitting[0] if len(fitting) == 1 else None


def _push_in_any_spelling(board: Board, text: str, language: str) -> None:
    """Text that cannot be read gets another chance in other case, and in the other language."""
    try:
        board.push_step(text, language)
    except InvalidMoveError:
        for letters in (language, *LANGUAGES):
            for spelling in (text, text.lower(), text.capitalize(), text.upper()):
                with suppress(MoveError):
                    board.push_step(spelling, letters)
                    return
        raise


def _promotions(board: Board, text: str, language: str) -> dict[str, Step]:
    """By letter: the promotions that the text would be, had it named a piece."""
    found = {}
    for kind in loaded_game(board.rules).definition.kinds:
        with suppress(MoveError):
            step = board.push_step(f"{text.rstrip('+#')}={kind.letters[language]}", language)
            board.pop_step()
            found[kind.letters[language]] = step
    return found


def _ask_promotion(board: Board, screen: Screen, promotions: dict[str, Step]) -> Step:
    kinds = loaded_game(board.rules).definition.kind_lettered
    names = [
        f"{key} {screen.text(kinds[step.piece or ''].name)}" for key, step in promotions.items()
    ]
    letter = next(iter(promotions)) if len(promotions) == 1 else ""
    while letter not in promotions:
        question = Message("Promote to {pieces}", pieces=Listing(names, choices=True))
        letter = screen.ask(question).upper()
    return promotions[letter]


def instructions(board: Board, facing_arrow: Callable[[int], str]) -> list[Phrase | str]:
    """What to type for the next step, unless that is the move."""
    steps = board.legal_steps
    by_action = {
        action: [step for step in steps if step.action == action]
        for action in ("move", "give", "place", "rotate")
    }
    gifts, placings, rotations = by_action["give"], by_action["place"], by_action["rotate"]
    if by_action["move"]:
        return []
    if gifts:
        letters = Listing((step.piece for step in gifts), choices=True)
        return [Message("Give a captured piece back: {letters}.", letters=letters)]
    if "end" not in steps and placings:
        choices = Listing(placings, choices=True)
        return [Message("First place your waiting piece: {choices}.", choices=choices)]
    if "end" not in steps:
        choices = Listing((f"{s} {facing_arrow(s.facing or 0)}" for s in rotations), choices=True)
        return [Message("Release the piece that you jumped: {choices}.", choices=choices)]

    lines: list[Phrase | str] = []
    if placings:
        lines.append(
            Message(
                "You may put {letters} back on an empty cell, as in {example}.",
                letters=Listing(dict.fromkeys(step.piece for step in placings), choices=True),
                example=placings[0],
            )
        )
    if rotations:
        lines.append(Message("You may rotate a piece, as in {example}:", example=rotations[0]))
        pieces = [
            f"{cell}=" + "/".join(f"{s.facing}{facing_arrow(s.facing or 0)}" for s in group)
            for cell, group in groupby(rotations, key=lambda step: step.cell)
        ]
        lines.append("  ".join(pieces))
    return [*lines, Message("Press Enter to end your turn.")]
