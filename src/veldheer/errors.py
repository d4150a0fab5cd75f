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
    # Why, without the place.
    cause: Phrase
    # The keys that lead to the faulty value, and the cells that it is about.
    path: tuple[str | int, ...] = ()
    cells: tuple[str, ...] = ()


class InvalidFenError(VeldheerError):
    """A FEN is malformed, or cannot belong to the game."""

    def __init__(self, message: Phrase, cells: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.cause = message
        self.cells = cells


class InvalidPositionError(InvalidFenError):
    """Edits have left a position that cannot be played."""


class MoveError(VeldheerError):
    """A move or step was refused, and the board is unchanged."""

    def __init__(self, message: Phrase, reason: Phrase | None = None) -> None:
        super().__init__(message)
        self.cause = reason or message

    def reason(self, language: str = "en") -> str:
        """The cause alone, without the move."""
        return self.cause.render(checked_language(language))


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


class EngineError(VeldheerError):
    """An outside engine cannot be started, lacks what is asked of it, or gave a wrong answer."""


class EngineTerminatedError(EngineError):
    """An outside engine ended before it had answered."""


class EngineTimeoutError(EngineError):
    """An outside engine did not answer in time."""


class VeldheerWarning(UserWarning):
    def describe(self, language: str = "en") -> str:
        return VeldheerError(self.args[0]).describe(language)


class FenWarning(VeldheerWarning):
    """A FEN was loaded after dropping a part that cannot hold."""


class DefinitionWarning(VeldheerWarning):
    """A definition was read in an encoding that had to be assumed."""


class WeightsWarning(VeldheerWarning):
    """A game's own weights cannot be used, so the engine plays on derived values."""


class _RecordNote(Exception):  # noqa: N818 - half of an error, and of a warning
    """About a place in a file of games. `game` and `line` count from 1, and may be None."""

    def __init__(self, cause: Phrase, file: str, game: int | None, line: int | None) -> None:
        self.cause, self.file, self.game, self.line = cause, file, game, line
        place: object = file
        if game is not None:
            place = Message("{file}, game {game}, line {line}", file=file, game=game, line=line)
        elif line is not None:
            place = Message("{file}, line {line}", file=file, line=line)
        super().__init__(Message("{place}: {cause}", place=place, cause=cause))

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.cause, self.file, self.game, self.line)


class RecordError(_RecordNote, VeldheerError):
    """A game, or a whole file of games, cannot be read."""


class RecordWarning(_RecordNote, VeldheerWarning):
    """A game was read, but something in it is doubtful or left out."""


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


def wrong_type(given: object, expected: str) -> TypeError:
    """Names the type with its module, since python-chess has classes with the names of ours."""
    kind = type(given)
    name = f"{kind.__module__}.{kind.__name__}".removeprefix("builtins.")
    return TypeError(f"expected {expected}, not {name}")


def check_range(name: str, value: float, lowest: int, highest: int) -> None:
    if not lowest <= value <= highest:
        raise LimitError(
            Message(
                "{name} must be from {lowest} to {highest}",
                name=name,
                lowest=lowest,
                highest=highest,
            )
        )
