"""Turns what a player types into steps, and says what the turn asks for next."""

from collections.abc import Callable, Iterator
from itertools import groupby

from veldheer.board.board import Board
from veldheer.board.games import loaded_game
from veldheer.board.reports import asks_of
from veldheer.board.spelling import promotions_meant, push_typed
from veldheer.board.step import Step
from veldheer.cli.terminal.screen import Screen
from veldheer.errors import MoveError
from veldheer.i18n import LANGUAGES, Listing, Message, Phrase
from veldheer.rules.definition import Definition
from veldheer.rules.pieces import TURNED

_END_WORDS = {"", "end", "einde", "klaar"}
_MOST_CHOICES = 6


def try_typed(board: Board, screen: Screen, line: str) -> bool:
    """Returns whether the line was played. If not, the player has been told why."""
    try:
        _play_typed(board, screen, line)
    except MoveError as error:
        screen.say(f"{error.describe(screen.language)}.", "red")
        return False
    return True


def _play_typed(board: Board, screen: Screen, line: str) -> None:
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
    if steps := _abbreviated(board, text):
        if len(steps) > 1:
            choices = Listing(
                [*steps[:_MOST_CHOICES], *["..."][: len(steps) > _MOST_CHOICES]], choices=True
            )
            raise MoveError(Message("say which: {choices}", choices=choices))
        board.push_step(steps[0])
        return
    language = screen.language
    try:
        push_typed(board, text, language)
    except MoveError:
        promotions = promotions_meant(board, text, language)
        if not promotions:
            raise
        board.push_step(_ask_promotion(board, screen, promotions))


def _abbreviated(board: Board, text: str) -> list[Step]:
    """The steps asked for that have this text, letter, cell or facing."""
    if text.lower() in _END_WORDS:
        return [step for step in board.legal_steps if step == "end"]
    # Only those: a cell alone must not drop a piece, since a move may be meant.
    asked = {ask.action for ask in asks_of(board)}
    return [
        step
        for step in board.legal_steps
        if step.action in asked
        and text.lower()
        in {str(p).lower() for p in (step, step.piece, step.cell, step.facing) if p is not None}
    ]


def _ask_promotion(board: Board, screen: Screen, promotions: list[Step]) -> Step:
    if len(promotions) == 1:
        return promotions[0]
    lettered = loaded_game(board.rules).definition.kind_lettered
    mover = board.piece_at(promotions[0].from_cell or "")
    assert mover is not None
    letters = (TURNED + mover.letter if s.piece == TURNED else s.piece or "" for s in promotions)
    kinds = [lettered[letter] for letter in letters]
    names = [f"{kind.letters[screen.language]} {screen.text(kind.name)}" for kind in kinds]
    answer = screen.ask(Message("Promote to {pieces}", pieces=Listing(names, choices=True)))
    for language in (screen.language, *LANGUAGES):
        for kind, step in zip(kinds, promotions, strict=True):
            words = kind.letters[language], kind.name.render(language)
            if answer.lower() in map(str.lower, words):
                return step
    raise MoveError(Message("no piece was chosen, so the move is not played"))


def special_moves(definition: Definition) -> list[Phrase]:
    """How to type the steps of the parts. Ways to win come first among the parts, but last here."""
    return [line for part in reversed(definition.parts) for line in part.typing_help()]


def instructions(board: Board, facing_arrow: Callable[[int], str]) -> Iterator[Phrase | str]:
    """What to type for the next step, unless that is the move."""

    def arrow(step: Step) -> str:
        return facing_arrow(step.facing or 0) if step.action == "rotate" else ""

    may_end = "end" in board.legal_steps
    for ask in asks_of(board):
        steps = [step for step in board.legal_steps if step.action == ask.action]
        yield ask.typed.filled(
            choices=Listing((f"{step} {arrow(step)}".strip() for step in steps), choices=True),
            letters=Listing(dict.fromkeys(step.piece for step in steps), choices=True),
            example=steps[0],
        )
        if may_end and ask.action == "rotate":
            yield "  ".join(
                f"{cell}=" + "/".join(f"{step.facing}{arrow(step)}" for step in group)
                for cell, group in groupby(steps, key=lambda step: step.cell)
            )
    if may_end:
        yield Message("Press Enter to end your turn.")
