"""`veldheer print`: its arguments."""

from pathlib import Path
from typing import Annotated

import typer

from veldheer.cli.common import (
    LanguageOption,
    Pieces,
    PiecesOption,
    argument,
    choose_language,
    files_among,
    help_text,
    option,
    output_option,
    usage_error,
)
from veldheer.cli.files.inputs import STANDARD_STREAM
from veldheer.cli.files.kinds import COMPRESSED_ENDINGS, FileKind
from veldheer.cli.files.reading_options import (
    EncodingOption,
    ReadLettersOption,
    numbers_and_designs,
    read_options,
)
from veldheer.i18n import Message, quoted
from veldheer.printing.choices import (
    MAX_CELL,
    MIN_CELL,
    MOST_PUZZLES,
    MOST_WORKSHEET_NUMBER,
    PUZZLES_A_PAGE,
    USUAL_INTERVAL,
    Part,
)
from veldheer.printing.paper import Paper, usual_paper

_RECORD_ENDINGS = (
    *(".pgn", ".txt", ".kif", ".kifu", ".ki2", ".ki2u", ".csa", ".epd", ".fen", ".sfen"),
    *COMPRESSED_ENDINGS,
)
_WORKSHEET = Message("Worksheet")


def print_(
    context: typer.Context,
    source: Annotated[
        str,
        argument(
            "A game's id or definition file, a file of puzzles, or a PGN, KIF or CSA file. "
            "- is standard input.",
            metavar="GAME|FILE",
        ),
    ],
    output: Annotated[
        str | None, output_option("The PDF to write. Default: named after the input, or to a pipe.")
    ] = None,
    paper: Annotated[Paper | None, option("Default: your country's.", case_sensitive=False)] = None,
    cell: Annotated[
        float | None,
        option("A cell's width in mm. Default: as fits on one sheet.", min=MIN_CELL, max=MAX_CELL),
    ] = None,
    only: Annotated[
        list[Part] | None, option("Only this part of the set. Repeatable.", case_sensitive=False)
    ] = None,
    pieces: PiecesOption = Pieces.SYMBOLS,
    game: Annotated[
        list[str] | None,
        option(
            "Only these games of the file, such as 3 or 3-10; "
            "or a definition file or id that the records may be of. Repeatable.",
            metavar="N[-M]|FILE",
        ),
    ] = None,
    every: Annotated[
        int | None,
        typer.Option(
            min=0,
            help=help_text(
                "Moves between diagrams; 0 for only the marked ones. Default: {count}.",
                count=USUAL_INTERVAL,
            ),
        ),
    ] = None,
    puzzles: Annotated[
        bool, option("A worksheet of the game's puzzles.", "--puzzles", panel=_WORKSHEET)
    ] = False,
    theme: Annotated[
        list[str] | None,
        option("Only puzzles with this theme. Repeatable.", metavar="NAME", panel=_WORKSHEET),
    ] = None,
    difficulty: Annotated[
        str | None,
        option("From 1 to 10, such as 3 or 1-4.", metavar="N[-M]", panel=_WORKSHEET),
    ] = None,
    count: Annotated[
        int | None,
        option("How many puzzles. Default: 12.", min=1, max=MOST_PUZZLES, panel=_WORKSHEET),
    ] = None,
    number: Annotated[
        int | None,
        option(
            "Which worksheet: the next has other puzzles. Default: 1.",
            min=1,
            max=MOST_WORKSHEET_NUMBER,
            panel=_WORKSHEET,
        ),
    ] = None,
    large: Annotated[
        bool, option("Six diagrams a page, and not twelve.", "--large", panel=_WORKSHEET)
    ] = False,
    no_answers: Annotated[
        bool, option("Leave out the answers.", "--no-answers", panel=_WORKSHEET)
    ] = False,
    input_letters: ReadLettersOption = None,
    encoding: EncodingOption = None,
    language: LanguageOption = None,
) -> None:
    asks_worksheet = any((puzzles, theme, difficulty is not None, count, number, large, no_answers))
    is_puzzle_file = _is_puzzle_file(source)
    is_record = source == STANDARD_STREAM or Path(source).suffix.lower() in _RECORD_ENDINGS
    has_record_options = (every, encoding, input_letters) != (None,) * 3
    if is_puzzle_file or asks_worksheet:
        if is_record and not is_puzzle_file:
            raise usage_error(
                "a record has no puzzles to print; veldheer puzzles --games finds some in it"
            )
        if cell is not None or only or has_record_options or (game and not is_puzzle_file):
            raise usage_error("the options for a set or a record do not go with a worksheet")
    elif is_record and (cell is not None or only):
        raise usage_error("--cell and --only go with a game, not with a record")
    elif not is_record and (game or has_record_options):
        raise usage_error("--game, --every, --encoding and --input-letters go with a record")
    if Path(output or "").suffix.lower() not in ("", ".pdf"):
        raise usage_error("{file} must end in .pdf", file=quoted(output))
    chosen, designs = numbers_and_designs(game)
    numbers = None if chosen is None else _numbers(chosen)
    difficulties = _difficulties(difficulty)

    from veldheer.cli.commands.print.running import (
        Order,
        print_games,
        print_set,
        print_worksheet,
        puzzles_of_file,
        puzzles_of_game,
    )
    from veldheer.printing.worksheet.selection import Selection

    order = Order(
        source,
        output,
        paper or usual_paper(),
        choose_language(context, language),
        pieces.value,
        files_among(source, *designs),
    )
    if is_puzzle_file or asks_worksheet:
        if numbers is not None or len(designs) > 1:
            raise usage_error("with a file of puzzles, --game names its one definition")
        selection = Selection(theme or (), *difficulties, count or PUZZLES_A_PAGE, number or 1)
        found = puzzles_of_file(source, *designs) if is_puzzle_file else puzzles_of_game(source)
        print_worksheet(order, *found, selection, large=large, with_answers=not no_answers)
        return
    if not is_record:
        print_set(order, cell, only or ())
        return
    interval = USUAL_INTERVAL if every is None else every
    options = read_options(input_letters, encoding, designs)
    raise typer.Exit(print_games(order, numbers, interval, options))


def _is_puzzle_file(source: str) -> bool:
    """`veldheer puzzles` writes under other names too."""
    path = Path(source)
    if path.suffix.lower() == FileKind.PUZZLES.value[0]:
        return True

    from veldheer.tactics.files import has_puzzles_heading

    return bool(files_among(source)) and has_puzzles_heading(path)


def _numbers(text: str) -> range:
    if not (numbers := _span(text)) or numbers.start < 1:
        raise usage_error("write --game as 3 or 3-10, not {text}", text=quoted(text))
    return numbers


def _difficulties(text: str | None) -> tuple[int, int]:
    """The easiest and the hardest."""
    from veldheer.tactics.puzzle import EASIEST, HARDEST

    if text is None:
        return EASIEST, HARDEST
    if not (numbers := _span(text)) or numbers.start < EASIEST or numbers[-1] > HARDEST:
        raise usage_error(
            "write --difficulty as 3 or 1-4, from 1 to 10, not {text}", text=quoted(text)
        )
    return numbers.start, numbers[-1]


def _span(text: str) -> range:
    """Of `3` or `3-10`. Empty for any other text."""
    first, dash, last = text.partition("-")
    try:
        return range(int(first), int(last if dash else first) + 1)
    except ValueError:
        return range(0)
