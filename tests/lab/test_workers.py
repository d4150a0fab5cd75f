import os
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from veldheer import VeldheerError
from veldheer.cli.main import app
from veldheer.lab.worker_cache import cached, end_run, stop_if_abandoned
from veldheer.lab.workers import Workers, as_finished, workers


@pytest.fixture
def run():
    return object()


@pytest.fixture
def pool(run):
    with ThreadPoolExecutor(1) as executor:
        yield Workers(executor, run, lambda: 1)


def test_only_a_few_tasks_are_taken_ahead(pool):
    tasks = count()
    next(as_finished(pool, abs, tasks, in_flight=3))
    assert next(tasks) == 3
    assert sorted(as_finished(pool, abs, range(-9, 0))) == list(range(1, 10))


def test_what_a_task_keeps_lasts_until_the_run_ends(pool, run):
    events = []

    @contextmanager
    def engine():
        events.append("made")
        yield object()
        events.append("closed")

    assert len({pool.submit(cached, "engine", engine).result() for _ in range(3)}) == 1
    end_run(run)
    assert events == ["made", "closed"]
    assert isinstance(pool.submit(stop_if_abandoned).exception(), CancelledError)


def test_the_death_of_a_local_worker_is_reported():
    with pytest.raises(VeldheerError, match="a worker process died"), workers(1) as pool:
        pool.submit(os._exit, 1).result()


@pytest.mark.parametrize(("asked", "given"), [(60, 60), (62, 61)])
def test_windows_gets_no_more_workers_than_it_can_wait_for(asked, given, monkeypatch):
    monkeypatch.setattr("veldheer.lab.workers.sys", SimpleNamespace(platform="win32"))
    with workers(asked) as pool:
        assert pool.count == given


@pytest.mark.parametrize("command", ["match absent random --nodes 1", "train absent"])
@pytest.mark.parametrize(
    ("options", "complaint"), [("--workers 1025", "1024"), ("--workers 2 --scheduler x", "both")]
)
def test_every_command_refuses_the_same_workers(command, options, complaint):
    result = CliRunner().invoke(app, f"--language en {command} {options}")
    assert result.exit_code == 2
    assert complaint in result.stderr
