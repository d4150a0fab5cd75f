"""The faults and doubts of one game. Their offsets are line numbers."""

from veldheer.i18n import Phrase
from veldheer.records.fault import RecordFault
from veldheer.records.limits import MAX_WARNINGS


class Notes:
    def __init__(self) -> None:
        # The line that is being read.
        self.line = 0
        self.warnings: list[RecordFault] = []

    def fault(self, cause: Phrase) -> RecordFault:
        return RecordFault(self.line, cause)

    def warn(self, cause: Phrase, line: int | None = None) -> None:
        if len(self.warnings) < MAX_WARNINGS:
            self.warnings.append(RecordFault(line or self.line, cause))
