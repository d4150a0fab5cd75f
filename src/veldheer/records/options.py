"""What a user may say about the records that are to be read."""

from collections.abc import Iterable
from typing import NamedTuple

from veldheer.board.games import Rules, rules_for
from veldheer.charsets import checked_encoding
from veldheer.errors import checked_language
from veldheer.rules.pieces import NOTATION_LANGUAGES


class ReadOptions(NamedTuple):
    # Of the piece letters. None detects it game by game.
    language: str | None = None
    encoding: str | None = None
    # The games that a Variant tag may name, and that a record without one may be of.
    designs: tuple[Rules, ...] = ()


def checked_options(
    language: str | None, encoding: str | None, games: Iterable[str | Rules]
) -> ReadOptions:
    if isinstance(games, str | Rules):
        games = [games]
    return ReadOptions(
        None if language is None else checked_language(language, NOTATION_LANGUAGES),
        None if encoding is None else checked_encoding(encoding),
        tuple(map(rules_for, games)),
    )
