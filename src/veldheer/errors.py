"""Every way in which Veldheer refuses input."""

from veldheer.i18n import LANGUAGES, Listing, Message, Phrase, quoted


class VeldheerError(ValueError):
    """A refusal. `str()` gives it in English, and `describe()` in any language."""

    def __init__(self, message: Phrase) -> None:
        super().__init__(message)
        self.message = message

    def describe(self, language: str = "en") -> str:
        return self.message.render(checked_language(language))


class UnknownGameError(VeldheerError):
    """No built-in game has this id."""


class DefinitionError(VeldheerError):
    """A game's definition is faulty. `line` is None if no single line is to blame."""

    file: str
    line: int | None = None


class InvalidFenError(VeldheerError):
    """A FEN is malformed, or cannot belong to the game."""


class MoveError(VeldheerError):
    """A move or step was refused, and the board is unchanged."""

    def __init__(self, message: Phrase, reason: Phrase | None = None) -> None:
        super().__init__(message)
        self._reason = reason or message

    def reason(self, language: str = "en") -> str:
        """The cause alone, without the move."""
        return self._reason.render(checked_language(language))


class InvalidMoveError(MoveError):
    """The text cannot be read as a move."""


class IllegalMoveError(MoveError):
    """The move can be read, but the rules forbid it."""


class AmbiguousMoveError(MoveError):
    """The text fits more than one legal move."""


class UnfinishedTurnError(VeldheerError):
    """A call that needs whole turns was made in the middle of one."""


class EmptyHistoryError(VeldheerError, IndexError):
    """There is nothing to take back."""


class LimitError(VeldheerError):
    """A number lies outside its stated limits."""


class FenWarning(UserWarning):
    """A FEN was loaded after dropping a part that cannot hold."""

    def describe(self, language: str = "en") -> str:
        return VeldheerError(self.args[0]).describe(language)


def checked_language(language: str, known: tuple[str, ...] = LANGUAGES) -> str:
    if language not in known:
        raise VeldheerError(
            Message(
                "the language {language} is not known; choose {known}",
                language=quoted(language),
                known=Listing(known, choices=True),
            )
        )
    return str(language)
