"""Moves that are not spelled as SAN has it: figurines, odd case, a pawn's letter."""

import re
from collections import Counter
from collections.abc import Iterable

from veldheer.board.board import Board
from veldheer.board.move import Move
from veldheer.errors import AmbiguousMoveError, InvalidMoveError, MoveError
from veldheer.i18n import Listing, Message, Phrase
from veldheer.records.pgn.dialect import FIGURINES, capitals
from veldheer.records.pgn.languages import fitting_languages, piece_letters
from veldheer.records.pgn.tag_text import PLAIN_DASHES
from veldheer.rules.definition import Definition
from veldheer.rules.pieces import NOTATION_LANGUAGES, TURNED

LANGUAGE_NAMES = {"en": Message("English"), "nl": Message("Dutch"), "de": Message("German")}
_PLAIN = PLAIN_DASHES | str.maketrans({"\u00d7": "x", "\ufe0e": None, "\ufe0f": None})
_PARTS = re.compile(r"(.*?)([a-wA-W][0-9]{1,2})(?:[=/(:]?(\+?[^\d:)+])\)?)?(:?)")
_CASTLING = re.compile("[Oo0](-?[Oo0]){1,2}")
_BLACK_FIGURINES = str.maketrans(FIGURINES[:6], FIGURINES[6:])


class LettersHint(Phrase):
    """How to say which piece letters are meant. A page puts its own words in place of these."""

    def __init__(self, *languages: str) -> None:
        self.languages = languages

    def render(self, language: str) -> str:
        if len(self.languages) > 1:
            return Message(
                "choose with --language {codes} (--input-letters for print, language= in Python)",
                codes=Listing(self.languages, choices=True),
            ).render(language)
        return Message(
            "if the letters are {name}, say so with --language {code} "
            '(--input-letters for print, language="{code}" in Python)',
            name=LANGUAGE_NAMES[self.languages[0]],
            code=self.languages[0],
        ).render(language)


class Spelling:
    """One game's move words, with their punctuation made plain."""

    def __init__(self, definition: Definition, words: Iterable[str]) -> None:
        self.definition = definition
        self._files = {name[0] for name in definition.geometry.names}
        words = [_main_step(word)[1].removeprefix(TURNED) for word in words]
        # Typed all in capitals or all without: then bxc3 may be the bishop's move too.
        # A drop says nothing of that, since its case has been mended already.
        self.is_caseless = any(map(self._has_odd_case, words)) and not any(
            re.match("[A-Z](?!@).*[a-z]", word) for word in words
        )
        self._letter_counts = Counter(
            letter for word in words for letter in self._piece_letters(word)
        )

    def _has_odd_case(self, word: str) -> bool:
        parts = _PARTS.fullmatch(word)
        if parts is None:
            return False
        first = parts[1][:1]
        return parts[2][0].isupper() or (first.islower() and first not in {*self._files, "x"})

    def _piece_letters(self, word: str) -> str:
        """Those that cannot be anything else."""
        parts = _PARTS.fullmatch(word)
        if parts is None:
            return ""
        first, promotion = parts[1][:1], (parts[3] or "").upper()
        if self.is_caseless or self._has_odd_case(word):
            first = "" if first.lower() in self._files else first.upper()
        return "".join(letter for letter in first + promotion if "A" <= letter <= "Z")

    @property
    def letters(self) -> set[str]:
        return set(self._letter_counts)

    def fitting_languages(self) -> tuple[str, ...]:
        return fitting_languages(self.definition, sum(map(capitals, self._letter_counts)))

    def languages(self) -> tuple[str, ...]:
        """Those that fit every letter, or else the one that fits most."""
        fitting = self.fitting_languages()
        if fitting == ("en",) and self.is_caseless and not self._letter_counts.keys() - {"K"}:
            return NOTATION_LANGUAGES[:2]
        return fitting or (max(NOTATION_LANGUAGES, key=self.letters_known),)

    def letters_known(self, language: str) -> int:
        letters = piece_letters(self.definition, language, with_pawn=False)
        return sum(count for letter, count in self._letter_counts.items() if letter in letters)

    def play(self, board: Board, word: str, language: str, *, is_given: bool) -> None:
        """`is_given`: the caller named the language, so there is no other to suggest."""
        found: dict[Move, str] = {}
        errors: list[MoveError] = []
        texts = self._spellings(word, language, with_pawn=is_given or language == "en")
        for text in texts + self._king_moves(board, texts, language):
            try:
                found.setdefault(board.parse_san(text, language), text)
            except MoveError as refusal:
                errors.append(refusal)
        if len(found) > 1:
            moves = Listing((board.san(move, language) for move in found), choices=True)
            raise AmbiguousMoveError(
                Message("it could be {moves}; write one of those", moves=moves)
            )
        if found:
            board.push(next(iter(found)))
            return
        error = min(errors, key=lambda error: isinstance(error, InvalidMoveError))
        other = None if is_given else self._other_language(board, word, language)
        if other is None:
            raise error
        reason = Message(
            "the game is read with {name} piece letters, and then {reason}; {hint}",
            name=LANGUAGE_NAMES[language],
            reason=error.cause,
            hint=LettersHint(other),
        )
        raise type(error)(reason)

    def _king_moves(self, board: Board, texts: list[str], language: str) -> list[str]:
        """Castling in long notation, `Ke1-g1`, which is read once the letter is gone."""
        king = self.definition.ending.king
        if king is None or not self.definition.castling:
            return []
        kind = self.definition.kinds[king]
        found = (
            re.fullmatch(f"{kind.letters[language]}(([a-w][0-9]+)-?[a-w][0-9]+)", t) for t in texts
        )
        return [
            match[1]
            for match in found
            if match and board.piece_map().get(match[2], "?")[0] == kind.letter
        ]

    def _other_language(self, board: Board, word: str, language: str) -> str | None:
        for other in NOTATION_LANGUAGES:
            for text in self._spellings(word, other, with_pawn=True) if other != language else ():
                try:
                    board.parse_san(text, other)
                except MoveError:
                    continue
                return other
        return None

    def _spellings(self, word: str, language: str, *, with_pawn: bool) -> list[str]:
        before, main, after = _main_step(word)
        parts = _PARTS.fullmatch(main)
        if _CASTLING.fullmatch(main):
            return [before + "-".join("O" * len(main.replace("-", ""))) + after]
        if parts is None or "@" in main:
            return [main if "@" in main and not (before or after) else word]
        head, cell, promotion = parts[1], parts[2].lower(), (parts[3] or "").upper()
        if head.startswith(TURNED):
            # In other games it is the check of the move before.
            before, head = before + TURNED * self.definition.has_turned_kinds, head[1:]
        head = head[:1] + head[1:].replace("X", "x")
        heads = [head]
        if self.is_caseless or self._has_odd_case(main.removeprefix(TURNED)):
            heads = [head.capitalize(), head.lower()]
        symbols = {kind.symbol: kind.letters[language] for kind in self.definition.kinds}
        promotion = (
            symbols.get(promotion.translate(_BLACK_FIGURINES), promotion) if promotion else ""
        )
        tail = f"{cell}={promotion}" if promotion else cell
        pawn = next((kind for kind in self.definition.kinds if kind.unlettered), None)
        texts = []
        for head in dict.fromkeys(heads):
            first, rest = head[:1].translate(_BLACK_FIGURINES), head[1:]
            if pawn and first and first in (pawn.symbol, with_pawn and pawn.letters[language]):
                files = sorted(self._files) if rest in {"x", ":"} else [""]
                texts += [file + rest + tail for file in files]
            else:
                texts.append(symbols.get(first, first) + rest + tail if first else tail)
        return [before + text + after for text in texts]


def _main_step(word: str) -> tuple[str, str, str]:
    """The steps before the move, the move, and the steps after it, with their commas."""
    steps = "".join(word.translate(_PLAIN).split()).split(",")
    steps = [_extra_step(step) or step for step in steps]
    main = next((index for index, step in enumerate(steps) if not _extra_step(step)), 0)
    before, after = steps[:main], steps[main + 1 :]
    return "".join(f"{s}," for s in before), steps[main], "".join(f",{s}" for s in after)


def _extra_step(step: str) -> str | None:
    """In its proper case, if it is not a move."""
    if step.lower().startswith("give:"):
        return f"give:{step[5:].upper()}"
    if "@" in step:
        return step.capitalize()
    return step.lower() if re.search("=[0-9]$", step) else None
