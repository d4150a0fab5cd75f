"""Directions in words, as the reader sees the board."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from veldheer.i18n import Message, Phrase
from veldheer.rules.pieces import State

_WORDS = (
    Message("up"),
    Message("up to the right"),
    Message("to the right"),
    Message("down to the right"),
    Message("down"),
    Message("down to the left"),
    Message("to the left"),
    Message("up to the left"),
)
_white_below = ContextVar("white_below", default=True)


@contextmanager
def seen_from(white_below: bool) -> Iterator[None]:
    """For the text that is rendered inside. Like its language, this is up to the reader."""
    token = _white_below.set(white_below)
    try:
        yield
    finally:
        _white_below.reset(token)


class Direction(Phrase):
    """In eighths, clockwise from White's forward. Those that are a `period` apart look alike."""

    def __init__(self, eighths: int, period: int = 8) -> None:
        self.eighths, self.period = eighths, period

    def render(self, language: str) -> str:
        seen = self.eighths + (0 if _white_below.get() else 4)
        return _WORDS[seen % self.period].render(language)


def facing_words(state: State) -> Phrase:
    way = Direction(state.facing, state.kind.period)
    if state.is_blocked:
        return Message("blocked, pointing {way}", way=way)
    return Message("pointing {way}", way=way)
