"""Runs tasks on local processes or on a Dask cluster, behind one interface."""

import os
import sys
import uuid
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from veldheer.errors import VeldheerError
from veldheer.i18n import Message, quoted
from veldheer.lab import worker_cache
from veldheer.processes import process_pool

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
_CONNECT_SECONDS = 10
# Windows cannot wait for more processes at once.
_MOST_ON_WINDOWS = 61


class Workers(Executor):
    """Tasks are pickled, and one may run twice if a cluster loses a worker. It reports once."""

    def __init__(self, executor: Executor, run: Hashable, count: Callable[[], int]) -> None:
        self._executor, self._run, self._count = executor, run, count

    @property
    def count(self) -> int:
        """How many tasks can run at once. A cluster may grow and shrink."""
        return max(self._count(), 1)

    @property
    def is_empty(self) -> bool:
        """Tasks then wait until a worker joins the cluster."""
        return self._count() == 0

    def submit(self, fn: Callable[..., _Result], /, *args: Any, **kwargs: Any) -> Future[_Result]:
        return self._executor.submit(worker_cache.run_task, self._run, fn, args, kwargs)


def core_count() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def workers(count: int, scheduler: str | None = None) -> AbstractContextManager[Workers]:
    """`count` new processes, or all that the Dask scheduler at that address has.

    Leaving the block abandons unfinished tasks, and closes all that is in `worker_cache`.
    """
    return _local_workers(count) if scheduler is None else _cluster_workers(scheduler)


def as_finished(
    pool: Workers,
    function: Callable[[_Task], _Result],
    tasks: Iterable[_Task],
    in_flight: int | None = None,
) -> Iterator[_Result]:
    """Each task's result as it comes. By default, two tasks a worker are taken ahead."""
    waiting, running = iter(tasks), set[Future[_Result]]()
    while True:
        room = max((in_flight or 2 * pool.count) - len(running), 0)
        running.update(pool.submit(function, task) for task in islice(waiting, room))
        if not running:
            return
        done, running = wait(running, return_when=FIRST_COMPLETED)
        # Failures last, so that the work that was finished beside one is not lost.
        for future in sorted(
            done, key=lambda future: future.cancelled() or bool(future.exception())
        ):
            yield future.result()


def in_order(
    pool: Workers, function: Callable[[_Task], _Result], tasks: Iterable[_Task]
) -> Iterator[_Result]:
    """Each task's result, in the order of the tasks. All are handed out at once."""
    for future in [pool.submit(function, task) for task in tasks]:
        yield future.result()


@contextmanager
def _local_workers(count: int) -> Iterator[Workers]:
    if sys.platform == "win32":
        count = min(count, _MOST_ON_WINDOWS)
    run = uuid.uuid4()
    try:
        with process_pool(count, partial(worker_cache.end_run, run)) as executor:
            yield Workers(executor, run, lambda: count)
    except BrokenProcessPool:
        raise VeldheerError(Message("a worker process died")) from None


@contextmanager
def _cluster_workers(scheduler: str) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        raise VeldheerError(
            Message("a cluster needs Dask; install it with: pip install 'veldheer[cluster]'")
        ) from None
    dask: Any = distributed
    try:
        client = dask.Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise VeldheerError(
            Message("no Dask scheduler answers at {address}", address=quoted(scheduler))
        ) from None
    run = uuid.uuid4()
    lost = VeldheerError(
        Message("the Dask scheduler at {address} no longer answers", address=quoted(scheduler))
    )

    def thread_count() -> int:
        try:
            return sum(client.nthreads().values())
        except OSError:
            raise lost from None

    with client:
        executor = client.get_executor(pure=False)
        try:
            yield Workers(executor, run, thread_count)
        except dask.KilledWorker:
            raise VeldheerError(Message("a worker process died")) from None
        except Exception:
            # Dask shows the loss in several ways, mostly as cancelled tasks.
            if client.status != "running":
                raise lost from None
            raise
        finally:
            if client.status == "running":
                with suppress(OSError):
                    executor.shutdown(wait=False)
                    client.run(worker_cache.end_run, run, on_error="ignore")
