"""A game's tags."""

import re
from collections.abc import Iterator, MutableMapping
from typing import Any

from veldheer.errors import VeldheerError
from veldheer.i18n import Listing, Message, quoted
from veldheer.records.pgn.dialect import read_result
from veldheer.records.pgn.tag_text import KNOWN_NAMES, NAME, ROSTER, one_line
from veldheer.records.pgn.tokens import RESULTS, SETUP_TAGS


class Headers(MutableMapping[str, str]):
    """It holds only what PGN can. Of the seven standard tags, a missing one reads as unknown."""

    def __init__(self, tags: dict[str, str]) -> None:
        self._tags = tags

    def __getitem__(self, name: str) -> str:
        return self._tags[name] if name in self._tags else ROSTER[name]

    def get(self, name: str, default: Any = None) -> Any:
        return self._tags.get(name, default)

    def pop(self, name: str, *default: Any) -> Any:
        if name in self._tags:
            _check_editable(name)
        return self._tags.pop(name, *default)

    def setdefault(self, name: str, default: str = "?") -> str:
        if name not in self._tags:
            self[name] = default
        return self[KNOWN_NAMES.get(name.lower(), name)]

    def __contains__(self, name: object) -> bool:
        return name in self._tags

    def __setitem__(self, name: str, value: str) -> None:
        if not re.fullmatch(NAME, name):
            raise VeldheerError(Message("{name} cannot be the name of a tag", name=quoted(name)))
        name, value = KNOWN_NAMES.get(name.lower(), name), one_line(str(value))
        if name == "Result":
            value = _result(value)
        if self._tags.get(name) != value:
            _check_editable(name)
        self._tags[name] = value

    def __delitem__(self, name: str) -> None:
        _check_editable(name)
        del self._tags[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tags)

    def __len__(self) -> int:
        return len(self._tags)

    def __repr__(self) -> str:
        return f"Headers({self._tags!r})"


def _result(value: str) -> str:
    result = read_result(value)
    if result is None:
        raise VeldheerError(
            Message(
                "a result is {results}, not {text}",
                results=Listing(RESULTS, choices=True),
                text=quoted(value),
            )
        )
    return result


def _check_editable(name: str) -> None:
    if name in SETUP_TAGS:
        raise VeldheerError(
            Message("the tag {name} follows from the board; use Game.from_board", name=name)
        )
