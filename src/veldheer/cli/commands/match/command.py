"""`veldheer match`: its arguments. The work is imported only when it is asked for."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from veldheer.board.games import Rules
from veldheer.cli.common import (
    FenOption,
    JsonOption,
    argument,
    files_among,
    named_rules,
    new_board,
    option,
)
from veldheer.cli.files.kinds import FileKind
from veldheer.cli.files.output import check_output
from veldheer.cli.worker_options import SchedulerOption, WorkersOption, worker_count
from veldheer.errors import VeldheerError
from veldheer.i18n import Message, quoted

if TYPE_CHECKING:
    from veldheer.lab.match.openings import Opening
    from veldheer.lab.match.players.spec import PlayerSpec
    from veldheer.lab.match.sprt import Sprt

_USUAL_RANDOM_TURNS = 4
_MOST_SECONDS = 1_000_000
_LIMITS = Message("Limits, for a player without its own")
_OPENINGS = Message("Openings")
_ENDINGS = Message("Ending a game")
_TEST = Message("Stopping early")


_First = Annotated[
    str,
    argument(
        "veldheer, random, or the command of a UCI engine, with any settings after a colon: "
        'veldheer:level=3, "gnuchess --uci:OwnBook=false". The score is this player\'s.'
    ),
]


def match(
    context: typer.Context,
    first: _First,
    second: Annotated[str, argument("Its opponent.")],
    game: Annotated[str, option("A game's id, or the path of a definition file.")] = "chess",
    games: Annotated[
        int | None, option("Two for each opening. Default: 100, or 20000 with --sprt.", min=1)
    ] = None,
    seed: Annotated[int, option("Fixes the random choices.")] = 0,
    pgn: Annotated[
        str | None, option("Keep the games in this file, and resume from it.", metavar="FILE")
    ] = None,
    as_json: JsonOption = False,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    nodes: Annotated[int | None, option("Nodes a turn.", panel=_LIMITS, min=1, max=10**15)] = None,
    depth: Annotated[
        int | None, option("The depth of each search.", panel=_LIMITS, min=1, max=1000)
    ] = None,
    time: Annotated[
        float | None, option("Seconds a turn.", panel=_LIMITS, min=0.001, max=_MOST_SECONDS)
    ] = None,
    clock: Annotated[
        str | None, option("Seconds a game, plus an increment: 5+0.05.", panel=_LIMITS)
    ] = None,
    threads: Annotated[int, option("Threads for each engine.", panel=_LIMITS, min=1, max=256)] = 1,
    hash_mb: Annotated[
        int, option("Each engine's hash table, in MB.", "--hash", panel=_LIMITS, min=1, max=65536)
    ] = 16,
    openings: Annotated[
        str | None, option("A file of games or positions.", panel=_OPENINGS, metavar="FILE")
    ] = None,
    book_turns: Annotated[
        int | None, option("Cut the file's games after this many turns.", panel=_OPENINGS, min=0)
    ] = None,
    fen: FenOption = None,
    shuffle: Annotated[
        bool, option("Use the game's shuffled starts.", "--shuffle", panel=_OPENINGS)
    ] = False,
    random_turns: Annotated[
        int | None,
        option(
            "Random turns to begin with. Default: 4, or 0 with --openings.",
            panel=_OPENINGS,
            min=0,
            max=1000,
        ),
    ] = None,
    max_turns: Annotated[
        int,
        option("Leave a game unfinished after this many turns.", panel=_ENDINGS, min=1, max=5000),
    ] = 600,
    resign: Annotated[
        int | None, option("A win if both see this lead; 100 is a pawn.", panel=_ENDINGS, min=1)
    ] = None,
    resign_turns: Annotated[
        int, option("For this many turns in a row.", panel=_ENDINGS, min=2)
    ] = 6,
    draw: Annotated[
        int | None, option("A draw if both see at most this lead.", panel=_ENDINGS, min=0)
    ] = None,
    draw_turns: Annotated[int, option("For this many turns in a row.", panel=_ENDINGS, min=2)] = 16,
    draw_from: Annotated[int, option("Not before this turn.", panel=_ENDINGS, min=0)] = 70,
    margin: Annotated[
        float,
        option("Seconds that a player may be late.", panel=_ENDINGS, min=0, max=_MOST_SECONDS),
    ] = 0.0,
    patience: Annotated[
        float,
        option(
            "Seconds to wait for an outside engine that has no limit in time.",
            panel=_ENDINGS,
            min=0.001,
            max=_MOST_SECONDS,
        ),
    ] = 60.0,
    sprt: Annotated[
        str | None,
        option(
            "Stop when it is clear which of two Elo gains fits: 0,10.",
            panel=_TEST,
            metavar="ELO0,ELO1",
        ),
    ] = None,
    alpha: Annotated[
        float, option("The chance of a false gain.", panel=_TEST, min=1e-9, max=0.49)
    ] = 0.05,
    beta: Annotated[
        float, option("The chance of a missed gain.", panel=_TEST, min=1e-9, max=0.49)
    ] = 0.05,
) -> None:
    from veldheer.cli.commands.match.running import MatchRun
    from veldheer.lab.match.adjudication import Adjudication
    from veldheer.lab.match.openings import OpeningPlan
    from veldheer.lab.match.players.spec import Budget, parse_clock, parse_player
    from veldheer.lab.match.setup import MatchSetup

    language = context.obj
    with _wrong_usage(language):
        budget = Budget(nodes, depth, time, None if clock is None else parse_clock(clock))
        players = _seated(
            *(parse_player(t, budget, threads=threads, hash_mb=hash_mb) for t in (first, second))
        )
        test = None if sprt is None else _test(sprt, alpha, beta)
        if (openings is not None) + (fen is not None) + shuffle > 1:
            raise VeldheerError(Message("give only one of --openings, --fen and --shuffle"))
        if book_turns is not None and openings is None:
            raise VeldheerError(Message("--book-turns needs --openings"))
    count = worker_count(workers, scheduler, max(spec.threads for spec in players))
    if pgn is not None:
        check_output(pgn, FileKind.PGN, _files_read(game, openings, players))
    rules = named_rules(game)
    if shuffle and rules.start_count == 1:
        raise VeldheerError(Message("{game} has only one start", game=rules.id))
    if random_turns is None:
        random_turns = _USUAL_RANDOM_TURNS if openings is None else 0
    book = _book(rules, openings, book_turns, fen, language)
    adjudication = Adjudication(resign, resign_turns, draw, draw_turns, draw_from)
    MatchRun(
        setup=MatchSetup(rules, players, seed, max_turns, adjudication, margin, patience),
        plan=OpeningPlan(book, shuffle, random_turns),
        games=games or (20_000 if test else 100),
        sprt=test,
        pgn=pgn,
        worker_count=count,
        scheduler=scheduler,
        language=language,
        as_json=as_json,
    ).run()


@contextmanager
def _wrong_usage(language: str) -> Iterator[None]:
    try:
        yield
    except VeldheerError as error:
        raise typer.BadParameter(error.describe(language)) from None


def _files_read(game: str, openings: str | None, players: Iterable["PlayerSpec"]) -> Iterator[str]:
    from veldheer.lab.match.players.spec import NAMED_WEIGHTS

    yield from files_among(game)
    if openings is not None:
        yield openings
    for spec in players:
        if spec.weights not in NAMED_WEIGHTS:
            yield spec.weights
        # An outside engine's program, and whichever of its arguments and options name a file.
        yield from (*spec.command, *(value for _, value in spec.options))


def _seated(first: "PlayerSpec", second: "PlayerSpec") -> tuple["PlayerSpec", "PlayerSpec"]:
    for spec in (first, second):
        if spec.lacks_limit:
            raise VeldheerError(
                Message(
                    "{player} needs a limit: --nodes, --depth, --time or --clock",
                    player=quoted(spec.name),
                )
            )
    if first.name == second.name:
        return replace(first, name=f"{first.name} (1)"), replace(second, name=f"{second.name} (2)")
    return first, second


def _test(text: str, alpha: float, beta: float) -> "Sprt":
    from veldheer.lab.match.sprt import Sprt

    try:
        elo0, elo1 = map(float, text.split(","))
    except ValueError:
        elo0 = elo1 = 0
    if not -1000 <= elo0 < elo1 <= 1000:
        raise VeldheerError(
            Message("--sprt needs two rising Elo gains within 1000 of zero, such as 0,10")
        )
    return Sprt(elo0, elo1, alpha, beta)


def _book(
    rules: Rules, file: str | None, most_turns: int | None, fen: str | None, language: str
) -> tuple["Opening", ...]:
    from veldheer.lab.match.opening_file import read_book
    from veldheer.lab.match.openings import Opening

    if file is not None:
        return read_book(file, rules, most_turns)
    return () if fen is None else (Opening.of(new_board(rules, fen, language)),)
