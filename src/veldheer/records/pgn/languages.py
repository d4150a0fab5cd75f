"""Which language's piece letters a game uses."""

from veldheer.i18n import Listing, Message, Phrase
from veldheer.rules.definition import Definition
from veldheer.rules.pieces import NOTATION_LANGUAGES

LANGUAGE_NAMES = {"en": Message("English"), "nl": Message("Dutch"), "de": Message("German")}
# These are not read: their king is the English rook, so a game could pass for another.
_ROMANCE_LETTERS = (
    (Message("French"), "RDTFC"),
    (Message("Spanish"), "RDTAC"),
    (Message("Italian"), "RDTAC"),
    (Message("Portuguese"), "RDTBC"),
)
FROM_ROMANCE = str.maketrans("RDTFAC", "KQRBBN")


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


def romance_languages(definition: Definition, used: set[str]) -> list[Phrase]:
    """The names of those that have all these letters, in a game with the pieces of chess."""
    if not used or piece_letters(definition, "en", with_pawn=False).keys() != set("KQRBN"):
        return []
    return [name for name, letters in _ROMANCE_LETTERS if used <= set(letters)]


def piece_letters(definition: Definition, language: str, *, with_pawn: bool) -> dict[str, int]:
    kinds = (kind for kind in definition.kinds if with_pawn or not kind.unlettered)
    return {kind.letters[language]: kind.number for kind in kinds}


def fitting_languages(definition: Definition, used_bits: int) -> tuple[str, ...]:
    """The languages that have all these letters; of those that read them alike, the first.

    A pawn's letter counts only in English, and only beside a letter that no other language has.
    """
    used = [chr(ord("A") + bit) for bit in range(26) if used_bits >> bit & 1]
    readings: dict[tuple[int, ...], str] = {}
    for language in NOTATION_LANGUAGES:
        letters = piece_letters(definition, language, with_pawn=False)
        if letters.keys() >= set(used):
            readings.setdefault(tuple(letters[letter] for letter in used), language)
    if not readings and piece_letters(definition, "en", with_pawn=True).keys() >= set(used):
        return ("en",)
    return tuple(readings.values())
