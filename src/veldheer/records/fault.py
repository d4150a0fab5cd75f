"""A fault in a record, before its file, game and line are known."""

from veldheer.i18n import Phrase


class RecordFault(Exception):  # noqa: N818 - becomes a RecordError
    """`offset` is a place in the text that was scanned."""

    def __init__(self, offset: int, cause: Phrase) -> None:
        super().__init__(cause)
        self.offset = offset
        self.cause = cause


class UnreadableInput(Exception):  # noqa: N818 - becomes a RecordError
    """The file cannot be read any further."""

    def __init__(self, cause: Phrase) -> None:
        super().__init__(cause)
        self.cause = cause
