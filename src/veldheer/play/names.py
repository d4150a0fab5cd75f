"""The names that players give themselves. They are only ever text, and are never logged."""

import unicodedata

from veldheer.errors import VeldheerError
from veldheer.i18n import Message

MAX_NAME_LENGTH = 30

# White's and Black's.
Names = tuple[str | None, str | None]

# Emoji and some scripts are spelled with these: the two joiners, and the tags of a region's flag.
_JOINERS = {"\u200c", "\u200d", *map(chr, range(0xE0020, 0xE0080))}
# Unicode calls these letters or symbols, but they show nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


def clean_name(given: str | None) -> str | None:
    """On one line, and with nothing that steers the text around it. None if nothing would show."""
    spaced = (" " if c.isspace() or c in _BLANKS else c for c in given or "")
    name = unicodedata.normalize("NFC", " ".join("".join(filter(_is_text, spaced)).split()))
    if len(name) > MAX_NAME_LENGTH:
        cause = Message("a name can have at most {most} characters", most=MAX_NAME_LENGTH)
        raise VeldheerError(cause)
    return name if any(map(_shows, name)) else None


def _is_text(character: str) -> bool:
    is_noncharacter = character in "\ufffe\uffff"
    is_control = unicodedata.category(character) in ("Cc", "Cf", "Cs")
    return character in _JOINERS or not (is_control or is_noncharacter)


def _shows(character: str) -> bool:
    return not unicodedata.category(character).startswith(("Cf", "M", "Z"))
