"""Where a command's games are played: `--workers` and `--scheduler`."""

from typing import Annotated

import typer

from veldheer.cli.common import help_text
from veldheer.i18n import Message

_MOST_WORKERS = 1024

WorkersOption = Annotated[
    int | None,
    typer.Option(
        min=1,
        max=_MOST_WORKERS,
        help=help_text(Message("Games at once. Default: what the cores allow.")),
    ),
]
SchedulerOption = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help=help_text(Message("Play on this Dask cluster."))),
]


def worker_count(workers: int | None, scheduler: str | None, threads: int = 1) -> int:
    """For `lab.workers.workers`, with `threads` for each game. Refuses both options at once."""
    from veldheer.lab.workers import core_count

    if workers is not None and scheduler is not None:
        raise typer.BadParameter(help_text(Message("give --workers or --scheduler, not both")))
    return workers or max(core_count() // threads, 1)
