"""What `veldheer review` does: reads games, has them reviewed, and passes each on."""

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

from rich.console import Console
from rich.progress import track

from veldheer.cli.commands.review.report import Report
from veldheer.cli.files.inputs import (
    STANDARD_STREAM,
    Inputs,
    JsonReport,
    collect_note,
    no_game_numbered,
    show_note,
)
from veldheer.cli.files.kinds import FileKind
from veldheer.cli.files.output import check_output, nothing_written, open_growing_output
from veldheer.cli.interruption import INTERRUPTED
from veldheer.cli.language import tell
from veldheer.cli.terminal.screen import Screen
from veldheer.cli.terminal.second_tries import SecondTries
from veldheer.engine.engine import Engine
from veldheer.engine.limit import Limit
from veldheer.engine.review.annotation import annotate
from veldheer.engine.review.judging import TurnReview
from veldheer.engine.review.report import game_as_json
from veldheer.engine.review.searching import review_backwards
from veldheer.errors import LimitError, RecordError, RecordWarning, VeldheerError
from veldheer.i18n import Message
from veldheer.records.game import Game
from veldheer.records.options import ReadOptions


@dataclass(frozen=True, kw_only=True)
class Order:
    file: str
    options: ReadOptions
    design_files: list[str]
    # Of the one game to review. Faulty games count too, as they do in every message.
    number: int | None
    limit: Limit
    output: str | None
    as_json: bool
    try_again: bool
    colors: tuple[bool, ...]
    language: str

    @property
    def sources(self) -> list[str]:
        return [self.file, *self.design_files]


def review_file(order: Order) -> int:
    """Returns the exit status."""
    check_output(STANDARD_STREAM, FileKind.PGN, order.sources)
    run = _Run(order)
    try:
        if order.output is None:
            run.review_games(None)
        else:
            run.review_games_into(order.output)
    except KeyboardInterrupt:
        run.print_json()
        return INTERRUPTED
    run.print_json()
    return int(run.has_faults)


class _Run:
    def __init__(self, order: Order) -> None:
        self._order, self._engine = order, Engine()
        self._inputs = Inputs(order.options, self._note, shows_progress=False)
        self._screen = Screen(order.language)
        self._json: JsonReport = {"games": [], "errors": [], "warnings": []}
        self._is_trying = order.try_again
        self._written = 0
        self.has_faults = False

    def review_games_into(self, output: str) -> None:
        order = self._order
        with open_growing_output(output, FileKind.PGN, order.sources, order.language) as stream:
            self.review_games(stream)
            if output == STANDARD_STREAM or (self._written and not self._inputs.unreadable):
                return
            self.print_json()
            if self._written:
                raise VeldheerError(Message("{file} cannot be read to its end", file=order.file))
            raise nothing_written(output)

    def review_games(self, stream: BinaryIO | None) -> None:
        for number, game in self._chosen_games():
            reviews = self._reviews(number, game)
            try:
                self._show(number, game, reviews)
            finally:
                # Also if the report is interrupted, but not before it: this changes the game.
                if stream is not None:
                    self._write(game, reviews, stream)
            if stream is None and self._order.try_again and not self._is_trying:
                return

    def print_json(self) -> None:
        if self._order.as_json:
            print(json.dumps(self._json))

    def _chosen_games(self) -> Iterator[tuple[int, Game]]:
        wanted, inputs, sound = self._order.number, self._inputs, 0
        for game in inputs.games([self._order.file]):
            sound += 1
            faulty_before, number = inputs.faulty, sound + inputs.faulty
            if wanted in (None, number):
                yield number, game
            # A game that could not be written now counts among the faulty ones.
            sound -= inputs.faulty - faulty_before
            if wanted is not None and number >= wanted:
                return
        count = sound + inputs.faulty
        if inputs.unreadable:
            return
        if wanted is not None and wanted > count:
            raise no_game_numbered(wanted, count)
        if not count:
            tell(Message("The input has no games."), self._order.language)

    def _note(self, note: RecordError | RecordWarning) -> None:
        order, is_fault = self._order, isinstance(note, RecordError)
        if order.number is not None and note.game not in (None, order.number):
            return
        self.has_faults |= is_fault
        if order.as_json:
            collect_note(self._json, order.language, note)
        else:
            show_note(order.language, note)

    def _reviews(self, number: int, game: Game) -> list[TurnReview]:
        reviews = review_backwards(game, self._order.limit, engine=self._engine)
        doing = Message("Reviewing game {number}", number=number).render(self._order.language)
        if not sys.stderr.isatty():
            print(doing, file=sys.stderr)
            return list(reviews)[::-1]
        total, console = len(game.mainline()), Console(stderr=True)
        return list(track(reviews, doing, total=total, console=console, transient=True))[::-1]

    def _show(self, number: int, game: Game, reviews: list[TurnReview]) -> None:
        order = self._order
        if order.as_json:
            self._json["games"].append(game_as_json(number, game, reviews, order.language))
        elif order.output != STANDARD_STREAM:
            marked = [review for review in reviews if review.mark and review.color in order.colors]
            # The list would give the answers away.
            Report(self._screen, game, reviews).show(number, None if self._is_trying else marked)
            if self._is_trying:
                self._is_trying = SecondTries(self._screen, self._engine, order.limit).run(
                    game, marked
                )

    def _write(self, game: Game, reviews: list[TurnReview], stream: BinaryIO) -> None:
        try:
            annotate(game, reviews, self._order.language)
            stream.write(f"{game}\n".encode())
            self._written += 1
        except LimitError as error:
            self._inputs.refuse_last_game(error.message)
