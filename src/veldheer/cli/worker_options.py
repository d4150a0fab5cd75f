"""Where a command's games are played: `--workers` and `--scheduler`."""

from typing import Annotated

from veldheer.cli.common import option, usage_error

_MOST_WORKERS = 1024

WorkersOption = Annotated[
    int | None, option("Games at once. Default: what the cores allow.", min=1, max=_MOST_WORKERS)
]
SchedulerOption = Annotated[str | None, option("Play on this Dask cluster.", metavar="ADDRESS")]


def worker_count(workers: int | None, scheduler: str | None, threads: int = 1) -> int:
    """For `lab.workers.workers`, with `threads` for each game. Refuses both options at once."""
    from veldheer.lab.workers import core_count

    if workers is not None and scheduler is not None:
        raise usage_error("give --workers or --scheduler, not both")
    return workers or max(core_count() // threads, 1)
