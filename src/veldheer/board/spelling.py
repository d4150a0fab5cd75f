"""Moves as people type them: in any case, with figurines, with odd dashes or a pawn's letter.

A word is respelled as the SAN texts that it may stand for, and the board says which is legal.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from veldheer.board.alphabets import FIGURINES, PLAIN_DASHES
from veldheer.board.board import Board
from veldheer.board.games import loaded_game
from veldheer.board.step import Step
from veldheer.errors import AmbiguousMoveError, InvalidMoveError, MoveError
from veldheer.i18n import LANGUAGES, Listing, Message
from veldheer.rules.definition import Definition
from veldheer.rules.pieces import TURNED, Kind

T = TypeVar("T")

# What stands before the target cell, that cell, and the piece that a promotion names.
MOVE_FIELDS = re.compile(r"(.*?)([a-wA-W][0-9]{1,2})(?:[=/(:]?(\+?[^\d:)+])\)?)?:?")
_TWO_CELLS = re.compile("([a-w][0-9]+)-?[a-w][0-9]+")
_CASTLING = re.compile("[Oo0](-?[Oo0]){1,2}")
# Shogi players write a drop as P*e5.
_PLAIN = PLAIN_DASHES | str.maketrans({"\u00d7": "x", "*": "@", "\ufe0e": None, "\ufe0f": None})
_BLACK_FIGURINES = str.maketrans(FIGURINES[:6], FIGURINES[6:])


def push_typed(board: Board, text: str, language: str) -> None:
    """Make one step: as typed if that is legal, or else respelled, in any language's letters."""
    typed = "".join(text.split())
    word = typed.lower() if typed.isupper() else typed
    # Where the legend says that P is the pawn, Pf3 must not move a knight.
    kinds = loaded_game(board.rules).definition.kinds
    names_pawn = any(k.unlettered and k.letters[language] == typed[:1].upper() for k in kinds)
    errors: list[MoveError] = []
    for leniency in ("none", "same case", "any case"):
        # An illegal Bxc3 was meant for the bishop, so it must not move the b-pawn.
        if leniency == "any case" and not word.islower() and not all(map(_is_unread, errors)):
            break
        for letters in (language,) if names_pawn else (language, *LANGUAGES):
            texts = spellings(board, word, letters, any_case=leniency == "any case")
            read = partial(_read_step, board, letters)
            try:
                step = only_reading([typed] if leniency == "none" else texts, read, str)
            except MoveError as error:
                errors.append(error)
            else:
                return _push_with_plus(board, step, has_plus=typed.endswith(TURNED))
    raise min(errors, key=_is_unread)


def promotions_meant(board: Board, text: str, language: str) -> list[Step]:
    """The promotions that the text would be, had it named a piece."""
    found = []
    for kind in loaded_game(board.rules).definition.kinds:
        with suppress(MoveError):
            push_typed(board, f"{text.rstrip('+#')}={kind.letters[language]}", language)
            found.append(board.pop_step())
    return list(dict.fromkeys(found))


def only_reading(texts: Iterable[str], read: Callable[[str], T], name: Callable[[T], str]) -> T:
    """What all the legal texts come to. If none is legal, the most telling refusal is raised."""
    found: dict[T, None] = {}
    errors: list[MoveError] = []
    for text in texts:
        try:
            found[read(text)] = None
        except MoveError as error:
            errors.append(error)
    if len(found) > 1:
        moves = Listing(map(name, found), choices=True)
        raise AmbiguousMoveError(Message("it could be {moves}; write one of those", moves=moves))
    if not found:
        raise min(errors, key=_is_unread)
    return next(iter(found))


def spellings(
    board: Board, word: str, language: str, *, any_case: bool, with_pawn: bool = False
) -> list[str]:
    """With `any_case`, bxc3 may be the bishop's move too. With `with_pawn`, Pe4 is a pawn's."""
    definition = loaded_game(board.rules).definition
    before, main, after = split_turn(word)
    move = main.rstrip("+#!?")
    after = main.removeprefix(move) + after
    fields = MOVE_FIELDS.fullmatch(move)
    if _CASTLING.fullmatch(move):
        return [before + "-".join("O" * len(move.replace("-", ""))) + after]
    if fields is None or "@" in move:
        return [before + (_other_step(move) or move.lower()) + after]
    head, tail = fields[1], fields[2].lower()
    if head.startswith(TURNED):
        # In other games it is the check of the move before.
        before, head = before + TURNED * definition.has_turned_kinds, head[1:]
    head = head[:1] + head[1:].replace("X", "x")
    letters = {kind.symbol: kind.letters[language] for kind in definition.kinds}
    if promotion := (fields[3] or "").upper():
        tail += "=" + letters.get(promotion.translate(_BLACK_FIGURINES), promotion)
    pawn = next((kind for kind in definition.kinds if kind.unlettered), None)
    texts = []
    for cased in dict.fromkeys((head.capitalize(), head.lower()) if any_case else (head,)):
        first, rest = cased[:1].translate(_BLACK_FIGURINES), cased[1:]
        if pawn and first and first in (pawn.symbol, with_pawn and pawn.letters[language]):
            files = sorted(file_letters(definition)) if rest in {"x", ":"} else [""]
            texts += [file + rest + tail for file in files]
        else:
            texts.append(letters.get(first, first) + rest + tail if first else tail)
    if definition.king is not None:
        texts += _without_king_letter(board, definition.kinds[definition.king], texts, language)
    return [before + text + after for text in texts]


def split_turn(word: str) -> tuple[str, str, str]:
    """The steps before the move, the move, and the steps after it, with their commas."""
    steps = "".join(word.translate(_PLAIN).split()).split(",")
    steps = [_other_step(step) or step for step in steps]
    main = next((index for index, step in enumerate(steps) if not _other_step(step)), 0)
    before, after = steps[:main], steps[main + 1 :]
    return "".join(f"{s}," for s in before), steps[main], "".join(f",{s}" for s in after)


def file_letters(definition: Definition) -> set[str]:
    return {name[0] for name in definition.geometry.names}


def _other_step(step: str) -> str | None:
    """In its proper case, if it is not a move."""
    if step.lower().startswith("give:"):
        return f"give:{step[5:].upper()}"
    if "@" in step:
        return step.capitalize()
    return step.lower() if re.search("=[0-9]$", step) else None


def _without_king_letter(board: Board, king: Kind, texts: list[str], language: str) -> list[str]:
    """Castling in long notation, `Ke1-g1`, is read once the letter is gone."""
    letter = king.letters[language]
    moves = (_TWO_CELLS.fullmatch(t.removeprefix(letter)) for t in texts if t.startswith(letter))
    return [m[0] for m in moves if m and board.piece_map().get(m[1], "?")[0] == king.letter]


def _read_step(board: Board, language: str, text: str) -> Step:
    board.push_step(text, language)
    return board.pop_step()


def _push_with_plus(board: Board, step: Step, *, has_plus: bool) -> None:
    """After a move that gives no check, a + can only mean that the piece promotes."""
    can_turn = has_plus and step + TURNED in board.legal_steps
    board.push_step(step)
    if can_turn and not board.is_check():
        board.pop_step()
        board.push_step(step + TURNED)


def _is_unread(error: MoveError) -> bool:
    return isinstance(error, InvalidMoveError)
