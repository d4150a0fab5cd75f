"""What `veldheer print` does: reads its input, has it typeset, and puts the PDF in its place."""

import os
import sys
from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from veldheer.board.games import Rules
from veldheer.cli.common import named_rules
from veldheer.cli.files.inputs import STANDARD_STREAM, Inputs, no_game_numbered, show_note
from veldheer.cli.files.kinds import FileKind
from veldheer.cli.files.output import open_output
from veldheer.cli.language import tell
from veldheer.errors import RecordError, RecordWarning, VeldheerError
from veldheer.i18n import Joined, Message, quoted
from veldheer.printing.book import book_pdf
from veldheer.printing.choices import Part
from veldheer.printing.game_set import set_pdf
from veldheer.printing.paper import Paper
from veldheer.printing.typesetter_process import TypesetterProcess
from veldheer.printing.worksheet.selection import Selection, selected
from veldheer.printing.worksheet.sheets import worksheet_pdf
from veldheer.records.game import Game
from veldheer.records.options import ReadOptions
from veldheer.render.faces import PieceSet
from veldheer.tactics import shipped
from veldheer.tactics.files import read_puzzle_file
from veldheer.tactics.puzzle import Puzzle

_TYPESETTER = TypesetterProcess(seconds=600, megabytes=4000)


class Order(NamedTuple):
    source: str
    output: str | None
    paper: Paper
    language: str
    pieces: PieceSet
    # All the files that are read.
    sources: list[str]


def print_set(order: Order, cell: float | None, parts: Collection[Part]) -> None:
    rules = named_rules(order.source)
    _write(order, partial(set_pdf, rules, cell=cell, parts=parts))


def print_worksheet(
    order: Order,
    rules: Rules,
    puzzles: list[Puzzle],
    selection: Selection,
    *,
    large: bool,
    with_answers: bool,
) -> None:
    chosen = selected(rules, puzzles, selection)
    make_pdf = partial(worksheet_pdf, chosen, selection, large=large, with_answers=with_answers)
    _write(order, make_pdf, f"-puzzles-{selection.number}")
    if len(chosen) < selection.puzzle_count:
        note = Message("Puzzles that fit: {count}.", count=len(chosen))
        tell(Joined([note, Message("The worksheet is not full.")]), order.language)


def puzzles_of_game(game: str) -> tuple[Rules, list[Puzzle]]:
    rules = named_rules(game)
    if found := shipped.puzzles(rules):
        return rules, found
    raise VeldheerError(
        Message(
            "no puzzles come with {game}; find some with veldheer puzzles, and print that file",
            game=quoted(game),
        )
    )


def puzzles_of_file(file: str, design: str | None = None) -> tuple[Rules, list[Puzzle]]:
    found = read_puzzle_file(Path(file), None if design is None else named_rules(design))
    return found.rules, found.puzzles


def print_games(order: Order, numbers: range | None, every: int, options: ReadOptions) -> int:
    """Faulty games are reported and left out. Returns the exit status."""
    faults = []

    def note(note: RecordError | RecordWarning) -> None:
        if numbers is None or note.game is None or note.game in numbers:
            show_note(order.language, note)
            if isinstance(note, RecordError):
                faults.append(note)

    chosen = _chosen_games(Inputs(options, note, shows_progress=False), order.source, numbers)
    _write(order, partial(book_pdf, chosen, every=every))
    if faults:
        left_out = Message("Faulty games left out: {count}.", count=len(faults))
        tell(left_out, order.language)
    return int(bool(faults))


def _chosen_games(
    inputs: Inputs, file: str, numbers: range | None
) -> Iterator[tuple[int | None, Game]]:
    """With their numbers in the file, in which faulty games count too."""
    sound, held = 0, list[tuple[int | None, Game]]()
    for sound, game in enumerate(inputs.games([file]), start=1):
        number = sound + inputs.faulty
        if numbers is None or number in numbers:
            # Held back, because the only game of a file needs no number.
            yield from held
            held = [(number, game)]
        if numbers is not None and number >= numbers[-1]:
            yield from held
            return
    count = sound + inputs.faulty
    if inputs.unreadable:
        raise VeldheerError(
            Message("nothing is printed, because the file cannot be read to its end")
        )
    if numbers is not None and numbers.start > count:
        raise no_game_numbered(numbers.start, count)
    yield from ((None if count == 1 else number, game) for number, game in held)


def _write(order: Order, make_pdf: Callable[..., bytes], name_ending: str = "") -> None:
    output = order.output or (
        _free_name(order.source, name_ending) if sys.stdout.isatty() else None
    )
    with open_output(output, FileKind.PDF, order.sources) as stream:
        if stream.isatty():
            raise VeldheerError(Message("a terminal cannot show a PDF; add -o FILE.pdf"))
        stream.write(
            make_pdf(
                language=order.language,
                paper=order.paper,
                pieces=order.pieces,
                typesetter=_TYPESETTER,
            )
        )
    if output and not order.output:
        print(Message("Written to {file}.", file=output).render(order.language))


def _free_name(source: str, ending: str) -> str:
    """In the present folder. A file is only replaced if the user names it."""
    stem = "veldheer" if source == STANDARD_STREAM else Path(source).stem.removesuffix(".pgn")
    name = f"{stem}{ending}.pdf"
    if os.path.lexists(name):
        raise VeldheerError(
            Message("{file} exists already; name the file to write with -o", file=name)
        )
    return name
