"""Reads a pasted or uploaded record or FEN, within bounds, and keeps every fault as a note."""

import base64
import io
import re
import time
from collections.abc import Iterable, Iterator
from typing import Final

from veldheer.board.board import board_with_warnings
from veldheer.board.games import Rules, games, loaded_game, rules_for
from veldheer.errors import InvalidFenError, RecordError, RecordWarning, VeldheerError
from veldheer.i18n import Listing, Message, Phrase
from veldheer.records.decoding import plain_chunks, text_chunks
from veldheer.records.dispatch import reader_for
from veldheer.records.fault import UnreadableInput
from veldheer.records.game import Game
from veldheer.web.analysis_models import Note, NumberedTree, Reading, Upload
from veldheer.web.analysis_trees import spelled_tree, spelled_turns
from veldheer.web.context import Context

# For one request. Faulty games count too, and the signs are those after decompression.
MAX_GAMES: Final = 500
MAX_SIGNS: Final = 1_500_000
MAX_TURNS: Final = 40_000
MAX_NOTES: Final = 100
# Each is stored, so that the board can ask about its positions.
MAX_DEFINITIONS: Final = 4
MAX_SECONDS: Final = 5

# Three ranks or more; a drawn game's "1/2-1/2" has a dash, and tags start with a bracket.
_FEN_START = re.compile(r"[\s\ufeff]*+(?:sfen )?[\w()+]++(?:/[\w()+]*+){2}")
_FEN_LINE = re.compile(r"\S[^\n]*")
_EPD_OPERATIONS = re.compile(r"((?:\S++\s++){4})[A-Za-z]\w*+[ ;]")

_Entry = Game | RecordError | RecordWarning


def read_upload(upload: Upload, context: Context) -> Reading:
    shelf, rules = _Shelf(context), context.catalogue.rules(upload.game)
    text, damage = _text_of(upload)
    if _FEN_START.match(text):
        shelf.fill(_positions(text, rules, damage))
    else:
        shelf.fill(reader_for(_replayed(text, damage), "", upload.letters).entries())
    if not (shelf.reading.games or shelf.reading.notes):
        shelf.note(Message("there is nothing to read"))
    return shelf.reading


def _text_of(upload: Upload) -> tuple[str, Phrase | None]:
    """As much as can be read, and the reason if that is not all."""
    if upload.data is None:
        chunks = plain_chunks([upload.text])
    else:
        try:
            chunks = text_chunks(io.BytesIO(base64.b64decode(upload.data, validate=True)))
        except ValueError:
            return "", Message("the file was not sent in base64")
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


def _positions(text: str, rules: Rules, damage: Phrase | None) -> Iterator[_Entry]:
    """One FEN or EPD on each line."""
    line, counted = 1, 0
    for number, match in enumerate(_FEN_LINE.finditer(text.replace("\ufeff", " ")), start=1):
        line, counted = line + text.count("\n", counted, match.start()), match.start()
        epd = _EPD_OPERATIONS.match(match[0])
        fen = (epd[1] if epd else match[0]).strip()
        try:
            board, dropped = board_with_warnings(fen, rules)
        except InvalidFenError as error:
            yield RecordError(_with_fitting_games(error.message, fen), "", number, line)
            continue
        yield from (RecordWarning(cause, "", number, line) for cause in dropped)
        yield Game(board.fen(), game=rules)
    if damage:
        yield RecordError(damage, "", None, None)


def _with_fitting_games(cause: Phrase, fen: str) -> Phrase:
    """A FEN does not name its game. Guessing would hide a slip, so the others are only offered."""
    fitting = []
    for game in map(loaded_game, map(rules_for, games())):
        try:
            game.read_fen(fen)
        except InvalidFenError:
            continue
        fitting.append(game.definition.name)
    if not fitting:
        return cause
    names = Listing(fitting, choices=True)
    return Message("{cause}; it does fit the game {games}", cause=cause, games=names)


class _Shelf:
    """Collects games and notes until a bound is reached."""

    def __init__(self, context: Context) -> None:
        self.reading = Reading(games=[], notes=[])
        self._context = context
        self._number = self._turn_count = self._unlisted = 0
        self._definitions: set[Rules] = set()

    def fill(self, entries: Iterable[_Entry]) -> None:
        deadline, is_full = time.monotonic() + MAX_SECONDS, False
        for entry in entries:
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
            is_full = (
                self._number >= MAX_GAMES
                or self._turn_count >= MAX_TURNS
                or time.monotonic() > deadline
            )
        if self._unlisted:
            self.note(Message("more faults and doubts, not listed: {count}", count=self._unlisted))

    def note(self, cause: Phrase) -> None:
        self.reading.notes.append(Note(is_fault=True, cause=cause.render(self._context.language)))

    def _list(self, cause: Phrase, game: int | None, line: int | None, *, is_fault: bool) -> None:
        # What ends the reading belongs to no game, and is always listed.
        if len(self.reading.notes) >= MAX_NOTES and game is not None:
            self._unlisted += 1
            return
        text = cause.render(self._context.language)
        self.reading.notes.append(Note(is_fault=is_fault, game=game, line=line, cause=text))

    def _add(self, record: Game) -> None:
        language = self._context.language
        try:
            turns = spelled_turns(record, language)
            tree = spelled_tree(record, self._key(record.rules), turns, language)
        except VeldheerError as error:
            self._list(error.message, self._number, None, is_fault=True)
            return
        self._turn_count += len(turns)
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
        return self._context.catalogue.key(rules)
