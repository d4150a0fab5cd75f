# mypy: allow-untyped-decorators, no-warn-return-any
"""From a scanned game to a checked one: its start, its language, its moves and its result."""

from functools import partial
from typing import Any, Final

import cython

from veldheer.board.board import Board, position_of
from veldheer.board.games import loaded_game
from veldheer.board.outcome import ENDINGS
from veldheer.board.san.reading import SanReader
from veldheer.core.generate import has_legal_step
from veldheer.core.position import restart_from
from veldheer.i18n import Message, quoted
from veldheer.records import game, setup_tags
from veldheer.records.fault import RecordFault
from veldheer.records.pgn import careful, languages
from veldheer.records.pgn.replay import Replay
from veldheer.records.pgn.scanner import Scan
from veldheer.records.pgn.tokens import SETUP_TAGS

_MOST_LETTER_SETS: Final = 256


@cython.final
@cython.cclass
class Interpreter:
    """With `only_check`, no tree is built and there is no game to hand over."""

    warnings: list[Any]
    is_for_writing: cython.bint
    _language: Any
    _designs: Any
    _only_check: cython.bint
    # The start of the last game and what set it up, since the next one mostly has the same.
    _setup: Any
    _start: Board
    _standard_tags: dict[str, str]
    _fen_warnings: Any
    _loaded: Any
    _work_board: Board
    # For each set of capitals: the one language that fits, or an empty string.
    _letters_for: dict[int, str]

    def __init__(self, language: str | None, designs: Any, only_check: cython.bint) -> None:
        self._language, self._designs, self._only_check = language, designs, only_check

    @cython.cfunc
    def interpret(self, scan: Scan) -> Any:
        """Raises RecordFault."""
        if scan.fault is not None:
            raise scan.fault
        if self._designs and not setup_tags.names_game(scan.tags):
            return self._as_any_game(scan)
        return self._as_tagged(scan)

    @cython.cfunc
    def _as_any_game(self, scan: Scan) -> Any:
        """A record that names no game is chess if it can be, and otherwise the design that fits."""
        tags, doubts = scan.tags, scan.warnings
        readings: dict[Any, Any] = {}
        faults: list[Any] = []
        for variant in [{}, *[{"Variant": rules.id} for rules in self._designs]]:
            scan.tags, scan.warnings, scan.has_setup_tags = tags | variant, doubts.copy(), True
            try:
                record = self._as_tagged(scan)
                readings.setdefault(self._start.rules, (record, self.warnings))
            except RecordFault as fault:
                faults.append((fault.offset, len(faults), fault))
        if not readings:
            # The game in which it got furthest is the likeliest.
            raise max(faults)[2]
        chosen, *others = readings
        record, self.warnings = readings[chosen]
        if others:
            cause = Message(
                "there is no Variant tag, and this is read as {chosen}, but it also fits {other}",
                chosen=chosen.id,
                other=others[0].id,
            )
            self.warnings.append(RecordFault(scan.first, cause))
        return record

    @cython.cfunc
    def _as_tagged(self, scan: Scan) -> Any:
        replay: Replay
        self.warnings = scan.warnings
        self._set_up(scan)
        try:
            record, replay = self._read_moves(scan)
        except RecordFault as fault:
            raise _blame_comment(scan, fault.offset) or fault from None
        if scan.doubtful_comment >= 0:
            if swallowed := _blame_comment(scan, replay.misnumbered_at):
                raise swallowed
            cause = Message("this comment has a second opening brace; is the first one closed?")
            self.warnings.append(RecordFault(scan.doubtful_comment, cause))
        self.warnings.extend(replay.warnings)
        self._settle_result(scan, replay.board)
        return record

    @cython.cfunc
    def _set_up(self, scan: Scan) -> cython.void:
        setup = [scan.tags.get(name) for name in SETUP_TAGS] if scan.has_setup_tags else ()
        if setup != self._setup:
            try:
                start, self._standard_tags, self._fen_warnings = setup_tags.read_setup(
                    scan.tags, self._designs
                )
            except setup_tags.TagFault as fault:
                raise RecordFault(scan.tag_offset(fault.tag), fault.cause) from None
            self._setup, self._start, self._work_board = setup, start, start.copy()
            if self._loaded is not loaded_game(start.rules):
                self._loaded, self._letters_for = loaded_game(start.rules), {}
        if scan.has_setup_tags:
            for name in SETUP_TAGS:
                if name not in self._standard_tags:
                    scan.tags.pop(name, None)
            scan.tags.update(self._standard_tags)
            for warning in self._fen_warnings:
                self.warnings.append(RecordFault(scan.tag_offset("FEN"), warning))

    @cython.cfunc
    def _read_moves(self, scan: Scan) -> tuple[Any, Any]:
        definition = self._loaded.definition
        letters = self._language or self._letters_for.get(scan.letters)
        if letters is None:
            fitting = languages.fitting_languages(definition, scan.letters)
            letters = fitting[0] if len(fitting) == 1 else ""
            if len(self._letters_for) < _MOST_LETTER_SETS:
                self._letters_for[scan.letters] = letters
        if letters:
            try:
                restart_from(position_of(self._work_board), position_of(self._start))
                return self._replay(scan, self._work_board, letters, None)
            except RecordFault:
                pass  # The careful reading may know the spelling, or else says what is wrong.
        return careful.read_carefully(scan, definition, self._language, partial(self.again, scan))

    def again(self, scan: Scan, letters: Any, speller: Any) -> tuple[Any, Any]:
        return self._replay(scan, self._start.copy(), letters, speller)

    @cython.cfunc
    def _replay(self, scan: Scan, board: Board, letters: Any, speller: Any) -> tuple[Any, Any]:
        needs_tree: cython.bint = not self._only_check or speller is not None
        record = game.begin_game(self._start, scan.tags) if needs_tree else None
        san: SanReader = self._loaded.san_readers[letters]
        replay: Replay = Replay.__new__(Replay)
        if self.is_for_writing and needs_tree:
            replay.writer = board._san_writer("en")
        replay.run(scan, board, san, speller, record)
        return record, replay

    @cython.cfunc
    def _settle_result(self, scan: Scan, end: Board) -> cython.void:
        """What the record says goes before a win on the board."""
        written, tagged = scan.tags.get("Result", ""), scan.tagged_result()
        if tagged is None and written.strip("? "):
            text = quoted(written)
            cause = Message("the Result tag {text} is no result, and is left out", text=text)
            self.warnings.append(RecordFault(scan.tag_offset("Result"), cause))
        result = scan.recorded_result()
        if scan.result not in (None, result):
            cause = Message(
                "the Result tag says {tagged}, but the moves end in {result}; the tag is kept",
                tagged=tagged,
                result=scan.result,
            )
            self.warnings.append(RecordFault(scan.result_offset, cause))
        # Chess players overlook a repetition and play on, but one that ends a game at once counts.
        counts_repetition: cython.bint = position_of(end).tables.repetition_limit
        if (counts_repetition or not has_legal_step(position_of(end))) and (
            outcome := end.outcome()
        ):
            result = result or outcome.result()
            if result not in ("*", outcome.result()):
                cause = Message(
                    "the result is {result}, but on the board it is {actual}: {ending}",
                    result=result,
                    ending=ENDINGS[outcome.termination],
                    actual=outcome.result(),
                )
                offset = scan.result_offset if scan.result else scan.tag_offset("Result")
                self.warnings.append(RecordFault(offset, cause))
        scan.tags["Result"] = result or "*"


@cython.cfunc
def _blame_comment(scan: Scan, offset: cython.Py_ssize_t) -> Any:
    """Moves that make no sense after a comment with a second { mean that it swallowed some."""
    if not 0 <= scan.doubtful_comment < offset:
        return None
    cause = Message("this comment is not closed before the next one opens")
    return RecordFault(scan.doubtful_comment, cause)
