"""Reads a pasted or uploaded record or FEN, within bounds, and keeps every fault as a note."""

import base64
import io
import time
from collections.abc import Iterable, Iterator
from copy import copy
from typing import Final

from veldheer.board.games import Rules, loaded_game, rules_for
from veldheer.errors import LimitError, RecordError, VeldheerError
from veldheer.i18n import Listing, Message, Phrase, quoted
from veldheer.play.storage.backend import StorageError
from veldheer.records.decoding import FileText, plain_chunks
from veldheer.records.dispatch import FormatReader, reader_for
from veldheer.records.fault import UnreadableInput
from veldheer.records.game import Game
from veldheer.records.options import ReadOptions
from veldheer.records.pgn.languages import LANGUAGE_NAMES, LettersHint
from veldheer.records.slips.reading import read_up_to_slips
from veldheer.web.analysis.models import Note, NumberedTree, Reading, Upload
from veldheer.web.analysis.trees import spelled_tree, spelled_turns
from veldheer.web.context import Context

# For one request. Faulty games count too, and the signs are those after decompression.
MAX_GAMES: Final = 500
MAX_SIGNS: Final = 1_500_000
MAX_TURNS: Final = 40_000
# So many marks on one turn take the memory of another turn.
_NAGS_AS_A_TURN: Final = 5
MAX_NOTES: Final = 100
# Each is stored, so that the board can ask about its positions.
MAX_DEFINITIONS: Final = 4
MAX_SECONDS: Final = 5


def read_upload(upload: Upload, context: Context) -> Reading:
    shelf, rules = _Shelf(context), context.catalogue.rules(upload.game)
    try:
        source = _source(upload)
    except ValueError:
        shelf.note(Message("the file was not sent in base64"))
        return shelf.reading
    text, damage = _bounded(source)
    if isinstance(source, FileText) and source.assumed:
        shelf.note(_assumption(source.assumed), is_fault=False)
    options = ReadOptions(upload.letters, designs=() if rules == rules_for("chess") else (rules,))
    shelf.fill(reader_for(_replayed(text, damage), "", options), options)
    if not (shelf.reading.games or shelf.reading.notes):
        shelf.note(Message("there is nothing to read"))
    return shelf.reading


def _source(upload: Upload) -> Iterable[str]:
    if upload.data is None:
        return plain_chunks([upload.text])
    return FileText(io.BytesIO(base64.b64decode(upload.data, validate=True)), upload.encoding)


def _assumption(line: str) -> Phrase:
    return Message(
        "it is not all UTF-8, so Windows-1252 is assumed, as in {sample}; "
        "if that is wrong, open it again and choose its encoding",
        sample=quoted(line),
    )


def _bounded(chunks: Iterable[str]) -> tuple[str, Phrase | None]:
    """As much as can be read, and the reason if that is not all."""
    parts, size = [], 0
    try:
        for chunk in chunks:
            parts.append(chunk)
            size += len(chunk)
            if size > MAX_SIGNS:
                cause = Message("only the first {most} signs are read", most=MAX_SIGNS)
                return "".join(parts)[:MAX_SIGNS], cause
    except UnreadableInput as damage:
        return "".join(parts), damage.cause
    return "".join(parts), None


def _replayed(text: str, damage: Phrase | None) -> Iterator[str]:
    """The reader must hear of damage, or it would take a game that is cut short for whole."""
    yield text
    if damage:
        raise UnreadableInput(damage)


def _for_page(phrase: Phrase) -> Phrase:
    """Names the Open dialog's field, where the reader names an option of the terminal."""
    if isinstance(phrase, LettersHint):
        names = Listing((LANGUAGE_NAMES[code] for code in phrase.languages), choices=True)
        return Message("if the letters are {names}, choose that under Piece letters", names=names)
    if isinstance(phrase, Message):
        phrase = copy(phrase)
        phrase.values = {
            name: _for_page(value) if isinstance(value, Phrase) else value
            for name, value in phrase.values.items()
        }
    return phrase


class _Shelf:
    """Collects games and notes until a bound is reached."""

    def __init__(self, context: Context) -> None:
        self.reading = Reading(games=[], notes=[])
        self._context = context
        self._number = self._turn_count = self._unlisted = 0
        self._definitions: set[Rules] = set()

    def fill(self, reader: FormatReader, options: ReadOptions) -> None:
        deadline, is_full = time.monotonic() + MAX_SECONDS, False
        for entry in reader.entries():
            if is_full and (isinstance(entry, Game) or entry.game is not None):
                cause = Message(
                    "this is too much at once, so reading stops after game {number}",
                    number=self._number,
                )
                self.note(cause)
                break
            if isinstance(entry, Game):
                self._number += 1
                self._add(entry)
            else:
                is_fault = isinstance(entry, RecordError)
                self._list(entry.cause, entry.game, entry.line, is_fault=is_fault)
                if not is_fault or entry.game is None:
                    continue
                self._number = entry.game
                self._add_refused(reader, options)
            is_full = (
                self._number >= MAX_GAMES
                or self._turn_count >= MAX_TURNS
                or time.monotonic() > deadline
            )
        if self._unlisted:
            self.note(Message("more faults and doubts, not listed: {count}", count=self._unlisted))

    def note(self, cause: Phrase, *, is_fault: bool = True) -> None:
        self._list(cause, None, None, is_fault=is_fault)

    def _list(self, cause: Phrase, game: int | None, line: int | None, *, is_fault: bool) -> None:
        # What ends the reading belongs to no game, and is always listed.
        if len(self.reading.notes) >= MAX_NOTES and game is not None:
            self._unlisted += 1
            return
        text = _for_page(cause).render(self._context.language)
        self.reading.notes.append(Note(is_fault=is_fault, game=game, line=line, cause=text))

    def _add_refused(self, reader: FormatReader, options: ReadOptions) -> None:
        """As far as it can be read, if its fault is in a move."""
        refused = reader.refused_text()
        try:
            record = refused and read_up_to_slips(*refused, options)
        except LimitError as error:
            self._list(error.message, self._number, None, is_fault=False)
            return
        if record:
            self._add(record)

    def _add(self, record: Game) -> None:
        language = self._context.language
        try:
            turns = spelled_turns(record, language)
            tree = spelled_tree(record, self._key(record.rules), turns, language)
        except StorageError:
            raise
        except VeldheerError as error:
            self._list(error.message, self._number, None, is_fault=True)
            return
        self._turn_count += sum(1 + len(turn.nags) // _NAGS_AS_A_TURN for turn in turns)
        self.reading.games.append(NumberedTree(number=self._number, **dict(tree)))

    def _key(self, rules: Rules) -> str:
        if not loaded_game(rules).is_builtin and rules not in self._definitions:
            if len(self._definitions) == MAX_DEFINITIONS:
                raise VeldheerError(
                    Message("one file can bring at most {most} new games", most=MAX_DEFINITIONS)
                )
            if not self._context.catalogue.has(rules):
                self._context.count_new_thing()
            self._definitions.add(rules)
        return self._context.catalogue.key(rules, self._context.payer)
