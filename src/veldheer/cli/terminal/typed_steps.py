"""Turns what a player types into steps, and says what the turn asks for next."""

from collections.abc import Callable
from contextlib import suppress
from itertools import groupby

from veldheer.board.board import Board
from veldheer.board.games import loaded_game
from veldheer.board.step import Step
from veldheer.cli.terminal.screen import Screen
from veldheer.errors import InvalidMoveError, MoveError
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
    if loaded_game(board.rules).definition.drop:
        # Shogi players write P*e5. A cell alone must not drop a piece: a move may be meant.
        text = text.replace("*", "@")
    elif steps := _abbreviated(board.legal_steps, text):
        if len(steps) > 1:
            choices = Listing(
                [*steps[:_MOST_CHOICES], *["..."][: len(steps) > _MOST_CHOICES]], choices=True
            )
            raise MoveError(Message("say which: {choices}", choices=choices))
        board.push_step(steps[0])
        return
    language = screen.language
    try:
        _push_in_any_spelling(board, text, language)
    except MoveError:
        promotions = _promotions(board, text, language)
        if not promotions:
            raise
        board.push_step(_ask_promotion(board, screen, promotions))
    else:
        if text.endswith(TURNED) and not board.is_check():
            _turn_over(board)


def _turn_over(board: Board) -> None:
    """After a move that gives no check, a + can only mean that the piece promotes."""
    step = board.pop_step()
    board.push_step(step + TURNED if step + TURNED in board.legal_steps else step)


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


def _push_in_any_spelling(board: Board, text: str, language: str) -> None:
    """As typed if that is legal, and otherwise in other case or the other language's letters."""
    plain = "".join(text.split())
    sign = TURNED if plain.startswith(TURNED) else ""
    cased = (plain, plain.lower(), sign + plain.removeprefix(sign).capitalize(), plain.upper())
    spellings = [*cased, *(s[:-1] + s[-1:].upper() for s in cased)]
    # Where the legend says that P is the pawn, Pf3 must not move a knight.
    kinds = loaded_game(board.rules).definition.kinds
    names_pawn = any(k.unlettered and k.letters[language] == plain[:1].upper() for k in kinds)
    errors: list[MoveError] = []
    for spelling in dict.fromkeys(spellings):
        for letters in (language,) if names_pawn else (language, *LANGUAGES):
            try:
                board.push_step(spelling, letters)
            except MoveError as error:
                errors.append(error)
            else:
                return
        # An illegal Bxc3 was meant for the bishop, so it must not move the b-pawn.
        is_understood = not all(isinstance(error, InvalidMoveError) for error in errors)
        if is_understood and plain not in (plain.lower(), plain.upper()):
            break
    raise min(errors, key=lambda error: isinstance(error, InvalidMoveError))


def _promotions(board: Board, text: str, language: str) -> list[Step]:
    """The promotions that the text would be, had it named a piece."""
    found = []
    for kind in loaded_game(board.rules).definition.kinds:
        with suppress(MoveError):
            _push_in_any_spelling(board, f"{text.rstrip('+#')}={kind.letters[language]}", language)
            found.append(board.pop_step())
    return list(dict.fromkeys(found))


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
