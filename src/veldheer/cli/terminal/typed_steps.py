"""Turns what a player types into steps, and says what the turn asks for next."""

from collections.abc import Callable
from itertools import groupby

from veldheer.board.board import Board
from veldheer.board.games import loaded_game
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
    # A cell alone must not drop a piece: a move may be meant.
    has_drops = loaded_game(board.rules).definition.drop
    if not has_drops and (steps := _abbreviated(board.legal_steps, text)):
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


def _abbreviated(steps: list[Step], text: str) -> list[Step]:
    """Outside the move, the steps that have this text, letter, cell or facing."""
    if text.lower() in _END_WORDS:
        return [step for step in steps if step == "end"]
    return [
        step
        for step in steps
        if step.action != "move"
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
    """How to type what only some games have."""
    lines: list[Phrase] = []
    if definition.drop:
        last = [kind for kind in definition.kinds if not kind.is_turned][-1]
        cells = definition.geometry.names
        example = f"{last.letter}@{cells[len(cells) // 2]}"
        lines.append(Message("To drop a piece from your hand, type {example}.", example=example))
    if definition.has_turned_kinds:
        lines.append(Message("To promote a piece, type + after the two cells of its move."))
    if definition.ending.declaration:
        lines.append(Message('Once your king has got through, "win" declares the win.'))
    return lines


def instructions(board: Board, facing_arrow: Callable[[int], str]) -> list[Phrase | str]:
    """What to type for the next step, unless that is the move."""
    if "win" in board.legal_steps:
        return [Message('Your king got through: type "win" to declare the win.')]
    steps = board.legal_steps
    by_action = {
        action: [step for step in steps if step.action == action]
        for action in ("move", "give", "place", "rotate")
    }
    gifts, placings, rotations = by_action["give"], by_action["place"], by_action["rotate"]
    if by_action["move"] or loaded_game(board.rules).definition.drop:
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
