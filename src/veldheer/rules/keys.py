"""The keys of a definition file, each declared once, as an attribute of its table's class.

A key knows its type, what it means, and its label in the editor. From that come the validation,
the JSON Schema, the editor's form and renaming. On an instance of the table, the attribute holds
the value that was read: a piece has become its kind's number, and a zone its cells.
"""

from collections.abc import Iterator, Mapping
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Generic,
    Literal,
    NamedTuple,
    Self,
    TypeVar,
    overload,
)

from veldheer.i18n import Message, Phrase
from veldheer.rules.fault import DefinitionFault, KeyPath
from veldheer.rules.geometry import Zone
from veldheer.rules.limits import MAX_CELLS, MAX_KINDS
from veldheer.rules.zones import Zones

# A table as the file has it.
Toml = dict[str, Any]
SIDES = ("white", "black")
# In a path, this stands for each entry of a table, such as each piece.
EACH = "*"
# In an example, this stands for some piece that is not the king.
COMMONER = "?"
# In a suggestion, these stand for the piece on a1, and for all the pieces on the first rank.
IN_CORNER, ON_FIRST_RANK = "a1", "rank 1"

_Value = TypeVar("_Value")
_Table = TypeVar("_Table", bound="Table")


class Names(NamedTuple):
    """What the keys of one file can refer to."""

    letters: list[str]
    zones: Zones

    def kind(self, letter: str, path: KeyPath) -> int:
        if letter not in self.letters:
            cause = Message("there is no piece {letter} in [pieces]", letter=letter)
            raise DefinitionFault(path, cause)
        return self.letters.index(letter)


class Form(NamedTuple):
    """How the editor shows a key, where its type and label do not say enough."""

    # What it is called to give no value.
    unset: Phrase | None = None
    # Stands under the control. With `unset` it explains that, and goes once there is a value.
    hint: Phrase | None = None
    # For a flag or a count that is chosen from a list: the label of each value.
    options: Mapping[Any, Phrase] | None = None
    # The pieces that are not offered. "turned" still leaves a piece its own other side.
    without: tuple[Literal["king", "turned", "itself"], ...] = ()
    # What it starts as, if not as its example. A file can be a number: -1 is the last.
    suggestion: Any = None
    # A key of the same table, with which it comes and goes.
    goes_with: str | None = None
    # A key of the same table. When that goes, this one takes its suggestion.
    stands_in_for: str | None = None
    # Where it stands, if not with its part: among the readings, or among a piece's rare keys.
    section: Literal["readings", "rare"] | None = None
    # For a list of pieces: the label of a tick box among the readings, which adds the king.
    king_reading: Phrase | None = None


_PLAIN_FORM = Form()


class Key(Generic[_Value]):
    """`default` and `example` are written as in a file. A key with an example is required."""

    default: Any = None

    def __init__(
        self,
        meaning: str,
        label: Phrase | None = None,
        *,
        default: Any = None,
        example: Any = None,
        form: Form = _PLAIN_FORM,
    ) -> None:
        self.meaning, self.label, self.example, self.form = meaning, label, example, form
        self.is_required = example is not None
        if default is not None:
            self.default = default

    def read_from(self, table: Toml, name: str, names: Names, path: KeyPath) -> Any:
        given = table.get(name, self.default)
        return None if given is None else self.read(given, names, (*path, name))

    def read(self, given: Any, names: Names, path: KeyPath) -> Any:
        return given

    def inner(self, value: Any) -> Iterator[tuple["Key[Any]", Any]]:
        """The keys and values inside a value that was read."""
        return iter(())

    if TYPE_CHECKING:

        @overload
        def __get__(self, table: None, owner: type) -> Self: ...
        @overload
        def __get__(self, table: "Table", owner: type) -> _Value: ...
        def __get__(self, table: Any, owner: type) -> Any: ...


class Table:
    keys: ClassVar[dict[str, Key[Any]]]

    def __init_subclass__(cls) -> None:
        cls.keys = {name: key for name, key in vars(cls).items() if isinstance(key, Key)}

    def __init__(self, given: Toml, names: Names, path: KeyPath) -> None:
        for name, key in self.keys.items():
            setattr(self, name, key.read_from(given, name, names, path))

    def values(self) -> Iterator[tuple[Key[Any], Any]]:
        return ((key, getattr(self, name)) for name, key in self.keys.items())


class Flag(Key[bool]):
    default = False


class Count(Key[int]):
    """It is 0 where the file has none, unless it has another default."""

    default = 0

    def __init__(self, *about: Any, least: int = 1, most: int = MAX_CELLS, **options: Any) -> None:
        super().__init__(*about, **options)
        self.least, self.most = least, most


class Choice(Key[str]):
    """`choices` gives the editor's label for each value. With just one label, it is a tick box."""

    def __init__(self, *about: Any, choices: Mapping[str, Phrase | None], **options: Any) -> None:
        super().__init__(*about, **options)
        self.choices = choices


class FileName(Key[str]):
    """The letter of a file of the board."""


class ZoneName(Key[Zone]):
    """One zone, or several together."""

    default = ()

    def read(self, given: Any, names: Names, path: KeyPath) -> Zone:
        return names.zones.named(given, path)


class PieceName(Key[int]):
    """One kind of piece, but not a piece's other side."""

    def read(self, given: Any, names: Names, path: KeyPath) -> int:
        return names.kind(given, path)


class PieceNames(Key[tuple[int, ...]]):
    """Several kinds of piece. One that is named twice counts once, unless the key `repeats`."""

    default = ()

    def __init__(
        self,
        *about: Any,
        least: int = 0,
        most: int = MAX_KINDS,
        repeats: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(*about, **options)
        self.least, self.most, self.repeats = least, most, repeats

    def read(self, given: Any, names: Names, path: KeyPath) -> tuple[int, ...]:
        letters = given if self.repeats else dict.fromkeys(given)
        return tuple(names.kind(letter, path) for letter in letters)


class SubTable(Key[_Table]):
    def __init__(self, table: type[_Table], *about: Any, **options: Any) -> None:
        super().__init__(*about, **options)
        self.table = table

    def read(self, given: Any, names: Names, path: KeyPath) -> _Table:
        return self.table(given, names, path)

    def inner(self, value: _Table) -> Iterator[tuple[Key[Any], Any]]:
        return value.values()


class Several(Key[_Value]):
    """A value that is made of several of one `item`."""

    def __init__(self, item: Key[Any], *about: Any, most: int = 0, **options: Any) -> None:
        super().__init__(*about, **options)
        self.item, self.most = item, most

    def inner(self, value: Any) -> Iterator[tuple[Key[Any], Any]]:
        return ((self.item, one) for one in (value.values() if isinstance(value, dict) else value))


class ListOf(Several[tuple[_Value, ...]]):
    def read(self, given: Any, names: Names, path: KeyPath) -> tuple[_Value, ...]:
        return tuple(self.item.read(one, names, (*path, index)) for index, one in enumerate(given))


class BySide(Several[tuple[_Value, _Value]]):
    def read(self, given: Any, names: Names, path: KeyPath) -> tuple[_Value, ...]:
        return tuple(self.item.read(given[s], names, (*path, s)) for s in SIDES)


class ByPiece(Several[dict[int, _Value]]):
    def read(self, given: Any, names: Names, path: KeyPath) -> dict[int, _Value]:
        return {
            names.kind(letter, (*path, letter)): self.item.read(one, names, (*path, letter))
            for letter, one in given.items()
        }


class Each(Several[dict[str, _Value]]):
    """A key that each piece or figure can have. It is read by their letters or codes."""

    def __init__(self, item: Key[_Value]) -> None:
        super().__init__(item, item.meaning, item.label, default=item.default)

    def read_from(self, table: Toml, name: str, names: Names, path: KeyPath) -> dict[str, _Value]:
        return {
            code: self.item.read_from(entry, name, names, (*path, code))
            for code, entry in table.items()
            if entry.get(name)
        }
