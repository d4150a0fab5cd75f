"""Numbers as GUIs send them."""

import re

from veldheer.errors import LimitError
from veldheer.i18n import Message, quoted

_NUMBER = re.compile(r"([+-]?)([0-9]+)(?:\.[0-9]*)?")
# Beyond every limit, and far below the length that `int` refuses.
_MOST_DIGITS = 30


def read_number(name: str, text: str) -> int:
    """A fraction is dropped."""
    match = _NUMBER.fullmatch(text)
    if match is None:
        raise LimitError(Message("{name} needs a number, not {text}", name=name, text=quoted(text)))
    return int(match[1] + (match[2].lstrip("0")[:_MOST_DIGITS] or "0"))


def outside_range(name: str, least: int, most: int, taken: int) -> Message:
    return Message(
        "{name} must be {least} to {most}, so it is taken as {taken}",
        name=name,
        least=least,
        most=most,
        taken=taken,
    )
