"""Comment lines, gathered until they can be given to their node."""

from veldheer.i18n import Message
from veldheer.records.limits import MAX_TEXT
from veldheer.records.shogi.notes import Notes


class Remarks:
    def __init__(self, notes: Notes) -> None:
        self._notes, self._parts, self._size = notes, list[str](), 0

    def add(self, text: str) -> None:
        self._size += len(text) + bool(self._parts)
        if self._size > MAX_TEXT:
            raise self._notes.fault(Message("a comment has at most {most} signs", most=MAX_TEXT))
        self._parts.append(text)

    def take(self) -> str:
        parts, self._parts, self._size = self._parts, [], 0
        return " ".join(parts)
