"""What a worker keeps from task to task, such as an engine, until the run ends."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, ExitStack
from typing import Any, TypeVar, cast

_Value = TypeVar("_Value")

# A cluster's worker may serve several runs, on several threads.
_task = threading.local()
_lock = threading.RLock()
_values: dict[Hashable, dict[Hashable, Any]] = {}
_closers: dict[Hashable, ExitStack] = {}
_ended: set[Hashable] = set()


def cached(key: Hashable, make: Callable[[], AbstractContextManager[_Value]]) -> _Value:
    """In a task: this thread's value for the key. It may be closed from another thread."""
    own_key = threading.get_ident(), key
    with _lock:
        stop_if_abandoned()
        values = _values.setdefault(_task.run, {})
        if own_key not in values:
            values[own_key] = _closers.setdefault(_task.run, ExitStack()).enter_context(make())
        return cast("_Value", values[own_key])


def stop_if_abandoned() -> None:
    """A long task calls this now and then, because a cluster cannot interrupt it."""
    if getattr(_task, "run", None) in _ended:
        raise CancelledError


def run_task(
    run: Hashable, function: Callable[..., _Value], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> _Value:
    _task.run = run
    stop_if_abandoned()
    return function(*args, **kwargs)


def end_run(run: Hashable) -> None:
    with _lock:
        _ended.add(run)
        _values.pop(run, None)
        _closers.pop(run, ExitStack()).close()
