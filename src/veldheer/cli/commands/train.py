"""`veldheer train`: self-play, and a network fitted to it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from veldheer.cli.common import GameArgument, files_among, named_rules, option, usage_error
from veldheer.cli.files.kinds import FileKind
from veldheer.cli.files.output import check_lasting_output
from veldheer.cli.language import tell
from veldheer.cli.worker_options import SchedulerOption, WorkersOption, worker_count
from veldheer.core.evaluation.network import LANE_GROUP, MAX_WIDTH
from veldheer.i18n import Message, Phrase

if TYPE_CHECKING:
    from veldheer.lab.training.rounds import Activity, Plan, Round


def train(
    context: typer.Context,
    game: GameArgument,
    rounds: Annotated[int, option("Rounds of self-play and learning, in all.", min=1, max=999)] = 8,
    games: Annotated[
        int, option("Games a round; the first three have fewer.", min=1, max=10**7)
    ] = 4000,
    nodes: Annotated[
        int, option("No deeper search after this many nodes.", min=1, max=10**9)
    ] = 150,
    width: Annotated[int | None, option("The network's size: 64, 128, 192 or 256.")] = None,
    seed: Annotated[int, option("Fixes the random choices.", min=0, max=2**32)] = 1,
    start: Annotated[
        str | None,
        option(
            "Start from this file, or from the game's own with: trained.",
            "--from",
            metavar="WEIGHTS",
        ),
    ] = None,
    terms: Annotated[
        bool, option("Keep the derived evaluation in the network, or add it.", "--terms")
    ] = False,
    output: Annotated[
        Path | None,
        option(
            "The weights' file. Default: where the engine finds it.",
            "--output",
            "-o",
            dir_okay=False,
        ),
    ] = None,
    also: Annotated[
        list[str] | None,
        option("A game with the same board and pieces, to share the weights.", metavar="GAME"),
    ] = None,
    folder: Annotated[
        Path | None,
        option("Keeps the games, to resume. Default: in your data folder.", file_okay=False),
    ] = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    language = context.obj
    if width is not None and width not in range(LANE_GROUP, MAX_WIDTH + 1, LANE_GROUP):
        raise usage_error("--width must be 64, 128, 192 or 256")
    count = worker_count(workers, scheduler)
    from veldheer.engine import knowledge
    from veldheer.lab.training.checks import (
        check_replaceable,
        differs_only_in_start,
        has_gone_on_from,
        sharer,
        starting_weights,
    )
    from veldheer.lab.training.folder import usual_folder, write_whole
    from veldheer.lab.training.model import USUAL_WIDTH
    from veldheer.lab.training.rounds import Plan, Training
    from veldheer.lab.workers import workers as started_workers

    rules = named_rules(game)
    sharers = [sharer(rules, named_rules(other)) for other in also or []]
    first = None if start is None else starting_weights(rules, start, width)
    width = width or (first.width if first else USUAL_WIDTH)
    others = tuple(other for other in sharers if differs_only_in_start(rules, other))
    plan = Plan(rules, rounds, games, nodes, width, seed, first, terms, others)
    targets = [output] if output else list(map(knowledge.own_weights_path, [rules, *sharers]))
    for target in targets:
        check_lasting_output(target, FileKind.WEIGHTS, files_among(game, *also or []))
        check_replaceable(target)
    folder = folder or usual_folder(plan)
    tell(Message("The games are kept in {folder}.", folder=folder), language)
    with (
        started_workers(count, scheduler) as pool,
        _bar(plan, language) as show,
    ):
        for finished in Training(plan, folder, show).rounds(pool):
            tell(_summary(finished), language)
    if finished.errors is None and has_gone_on_from(targets[0], finished.weights):
        note = Message(
            "{file} has been trained further since, and stays as it is.", file=targets[0]
        )
        tell(note, language)
        return
    games_played = finished.weights.games | {knowledge.digest_of(r): r.id for r in sharers}
    for target in targets:
        write_whole(target, finished.weights._replace(games=games_played).encode())
        print(target)
    if knowledge.weights_path(rules, knowledge.AUTO) == targets[0]:
        tell(Message("The engine now plays this game with these weights."), language)
    else:
        tell(Message("To play with these, name the file as the engine's weights."), language)


def _summary(finished: "Round") -> Phrase:
    if finished.errors is None:
        return Message("Round {number}: done before.", number=finished.number)
    return Message(
        "Round {number}: {positions} positions; error on unseen games from {old} to {new}.",
        number=finished.number,
        positions=finished.positions,
        old=format(finished.errors[0], ".5f"),
        new=format(finished.errors[1], ".5f"),
    )


@contextmanager
def _bar(plan: "Plan", language: str) -> Iterator[Callable[[int, "Activity", float], None]]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("", total=1)

        def show(number: int, activity: "Activity", share: float) -> None:
            doing = Message("self-play") if activity == "playing" else Message("learning")
            title = Message(
                "Round {number} of {rounds}: {doing}",
                number=number,
                rounds=plan.rounds,
                doing=doing,
            ).render(language)
            if title != bar.tasks[0].description:
                bar.reset(task, description=title)
            bar.update(task, completed=share)

        yield show
