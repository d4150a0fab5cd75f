"""A record's headers as PGN tags."""

import re

from veldheer.i18n import Message, quoted
from veldheer.records.limits import MAX_TAGS, MAX_TEXT
from veldheer.records.pgn.tag_text import one_line
from veldheer.records.shogi.notes import Notes
from veldheer.records.shogi.signs import plain

_MOMENT = re.compile(
    r"(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)日? ?(?:\(\D\))? ?"
    r"(?:T?(\d\d?):(\d\d)(?::(\d\d))?)?"
)
_TIME_TAGS = {"Date": "Time", "EndDate": "EndTime"}


class Tags:
    def __init__(self, notes: Notes) -> None:
        self.values: dict[str, str] = {}
        self._notes, self._count = notes, 0

    def add(self, name: str | None, value: str) -> bool:
        """False if no tag can hold this header."""
        self._count += 1
        if self._count > MAX_TAGS:
            raise self._notes.fault(
                Message(
                    "a game has at most {count} tags of {size} signs", count=MAX_TAGS, size=MAX_TEXT
                )
            )
        if not value:
            return True
        if name is None:
            return False
        if name in _TIME_TAGS:
            return self._add_moment(name, value)
        # Both formats write a note's line ends so.
        self._set(name, value.replace("\\n", " ") if name == "Note" else value)
        return True

    def _add_moment(self, name: str, value: str) -> bool:
        match = _MOMENT.fullmatch(plain(value))
        if match is None:
            return False
        year, month, day, hour, minute, second = (int(part or 0) for part in match.groups())
        if not (1 <= month <= 12 and 1 <= day <= 31):
            return False
        self._set(name, f"{year:04}.{month:02}.{day:02}")
        if match[4]:
            self._set(_TIME_TAGS[name], f"{hour:02}:{minute:02}:{second:02}")
        return True

    def _set(self, name: str, value: str) -> None:
        value = one_line(value).strip()
        if self.values.get(name, value) != value:
            self._notes.warn(
                Message(
                    "the tag {name} is given twice; the first value, {text}, is left out",
                    name=name,
                    text=quoted(self.values[name]),
                )
            )
        self.values[name] = value
