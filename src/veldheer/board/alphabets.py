"""Signs beyond ASCII that turn up in a move or a FEN: figurines, dashes and look-alike letters."""

import re

from veldheer.i18n import Message, Phrase, quoted

FIGURINES = "♔♕♖♗♘♙♚♛♜♝♞♟"
DASHES = "-\xad\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
PLAIN_DASHES = str.maketrans(dict.fromkeys(DASHES, "-"))
_CYRILLIC = "\u0400-\u052f"
# Without the capital delta, which is an annotator's sign.
_GREEK = "\u0391-\u0393\u0395-\u03c9"
_WIDE = "\uff10-\uff19\uff21-\uff3a\uff41-\uff5a"
FOREIGN_LETTER = f"[{_CYRILLIC}{_GREEK}{_WIDE}]"


def foreign_letter(text: str) -> Phrase | None:
    """Names the first such letter, since nobody can see what is wrong with it."""
    found = None if text.isascii() else re.search(FOREIGN_LETTER, text)
    if found is None:
        return None
    letter = quoted(found[0])
    if re.match(f"[{_CYRILLIC}]", found[0]):
        return Message("{letter} is a Cyrillic letter; type Latin letters", letter=letter)
    if re.match(f"[{_GREEK}]", found[0]):
        return Message("{letter} is a Greek letter; type Latin letters", letter=letter)
    return Message("{letter} is a full-width sign; type plain letters and digits", letter=letter)
