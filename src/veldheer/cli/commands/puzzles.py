"""`veldheer puzzles`: finds puzzles in self-play, or in a file of games."""

import hashlib
import secrets
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from veldheer.board.games import Rules
from veldheer.cli.common import GameArgument, files_among, named_rules, option, usage_error
from veldheer.cli.files.inputs import Inputs, show_note
from veldheer.cli.files.kinds import FileKind
from veldheer.cli.files.output import check_lasting_output
from veldheer.cli.files.reading_options import EncodingOption, ReadLettersOption
from veldheer.cli.interruption import INTERRUPTED, stopping_as_on_ctrl_c
from veldheer.cli.language import tell
from veldheer.cli.progress_line import ProgressLine
from veldheer.cli.worker_options import SchedulerOption, WorkersOption, worker_count
from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.records.game import Game
from veldheer.records.options import checked_options

if TYPE_CHECKING:
    from veldheer.tactics.files import PuzzleFile

_USUAL_COUNT, _MOST_PUZZLES = 100, 100_000


def puzzles(
    context: typer.Context,
    game: GameArgument,
    count: Annotated[
        int | None,
        option(
            "How many the file must have. Default: 100, or all that --games has.",
            min=1,
            max=_MOST_PUZZLES,
        ),
    ] = None,
    seed: Annotated[int, option("Fixes the random choices.", min=0, max=2**32)] = 1,
    simple: Annotated[
        int, option("Allow so many times as many simple puzzles, which is quicker.", min=1, max=20)
    ] = 1,
    nodes: Annotated[
        int | None, option("The size of each search that confirms a puzzle.", min=10_000, max=10**8)
    ] = None,
    games: Annotated[
        Path | None,
        option("Look in these recorded games, and not in self-play.", exists=True, dir_okay=False),
    ] = None,
    output: Annotated[
        Path | None,
        option(
            "The file to write, or to add to. Default: GAME.puzzles.",
            "--output",
            "-o",
            dir_okay=False,
        ),
    ] = None,
    weights: Annotated[
        Path | None, option("The weights to search with. Default: the engine's.", dir_okay=False)
    ] = None,
    rate_again: Annotated[
        bool, option("Only give the file's puzzles new themes and difficulties.", "--rate-again")
    ] = False,
    language: ReadLettersOption = None,
    encoding: EncodingOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    if rate_again and (count or games):
        raise usage_error("--rate-again goes with neither --count nor --games")
    worker_total = worker_count(workers, scheduler)
    from veldheer.engine.knowledge import AUTO, weights_for, weights_path
    from veldheer.engine.puzzling.making import CONFIRMING_NODES
    from veldheer.lab.mining import running
    from veldheer.lab.workers import workers as started_workers
    from veldheer.tactics.files import PuzzleFile, read_puzzle_file, write_puzzle_file

    rules, nodes = named_rules(game), nodes or CONFIRMING_NODES
    path = output or Path(f"{rules.id}.puzzles")
    read_files: list[str | Path] = [*files_among(game), *filter(None, [games, weights])]
    check_lasting_output(path, FileKind.PUZZLES, read_files)
    # A cluster's workers do not have the user's files, so the weights go with the tasks.
    weights = weights or weights_path(rules, AUTO)
    network = weights_for(rules, weights) if weights else None
    if rate_again or (path.exists() and path.stat().st_size):
        file = read_puzzle_file(path, rules)
    else:
        file = PuzzleFile(rules, [], "", 0)
        write_puzzle_file(path, file)

    inputs = Inputs(
        checked_options(language and language.value, encoding, [rules]),
        partial(show_note, context.obj),
        shows_progress=False,
    )
    if games:
        records = _games_of(rules, inputs, games)
        source = running.recorded_games(rules, _fingerprint(games), records, network, nodes)
    else:
        source, count = (
            running.self_play(rules, seed, network, simple, nodes),
            count or _USUAL_COUNT,
        )
    line = ProgressLine()
    try:
        with stopping_as_on_ctrl_c(), started_workers(worker_total, scheduler) as pool:
            if rate_again:
                file = running.rated_again(pool, file, network)
                write_puzzle_file(path, file)
            else:
                for file in running.mine(pool, file, source, count or _MOST_PUZZLES):  # noqa: B020
                    write_puzzle_file(path, file)
                    if line.is_due:
                        line.show(_progress(file, count).render(context.obj))
    except KeyboardInterrupt:
        line.wipe()
        stopped = Message("Stopped. The same command goes on from what is in {file}.", file=path)
        tell(stopped, context.obj)
        raise typer.Exit(INTERRUPTED) from None
    line.wipe()
    print(*_summary(file, path, context.obj), sep="\n")
    is_short = not (rate_again or games) and len(file.puzzles) < (count or 0)
    if is_short:
        raise VeldheerError(Message("self-play finds no more puzzles in this game"))
    raise typer.Exit(1 if inputs.faulty or inputs.unreadable else 0)


def _games_of(rules: Rules, inputs: Inputs, path: Path) -> Iterator[Game]:
    for game in inputs.games([str(path)]):
        if game.rules == rules:
            yield game
        else:
            inputs.refuse_last_game(Message("it is not a game of {game}", game=rules.id))


def _fingerprint(path: Path) -> str:
    """A pipe can be read only once, and never gives the same games for sure."""
    if not path.is_file():
        return secrets.token_hex(8)
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:16]


def _progress(file: "PuzzleFile", count: int | None) -> Message:
    if count is None:
        return Message("Puzzles found: {found}", found=len(file.puzzles))
    return Message("Puzzles found: {found} of {count}", found=len(file.puzzles), count=count)


def _summary(file: "PuzzleFile", path: Path, language: str) -> Iterator[str]:
    from veldheer.tactics.themes import theme_titles

    yield Message("Puzzles in {file}: {count}", file=path, count=len(file.puzzles)).render(language)
    themes = Counter(theme for puzzle in file.puzzles for theme in puzzle.themes)
    for name, title in theme_titles(file.rules).items():
        if themes[name]:
            yield f"{themes[name]:>6}  {title.render(language)}"
    for difficulty, count in sorted(Counter(one.difficulty for one in file.puzzles).items()):
        yield f"{count:>6}  {Message('Difficulty {number}', number=difficulty).render(language)}"
