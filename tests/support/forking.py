"""The `veldheer` command in a process of its own, without the wait for its imports."""

import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import cache
from multiprocessing import forkserver
from unittest.mock import patch

from veldheer.cli.entry import main

CAN_FORK = sys.platform == "linux"
_WARMED_UP = "support.warmed_up"


def run_command(arguments, environment, typed=b""):
    """As `subprocess.run` with captured output. Help in another language needs a new Python."""
    if not CAN_FORK or "--help" in arguments:
        command = [sys.executable, "-m", "veldheer", *map(str, arguments)]
        return subprocess.run(command, input=typed, capture_output=True, env=environment)
    process, (source, *outputs) = _forked(arguments, environment, (), descriptors=(0, 1, 2))

    def send():
        # A command need not read all of its input.
        with suppress(BrokenPipeError), os.fdopen(source, "wb") as stream:
            stream.write(typed)

    def receive(descriptor):
        with os.fdopen(descriptor, "rb") as stream:
            return stream.read()

    with ThreadPoolExecutor(3) as threads:
        threads.submit(send)
        output, errors = threads.map(receive, outputs)
    process.join()
    return subprocess.CompletedProcess(arguments, process.exitcode, output, errors)


@cache
def _warm_context():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([_WARMED_UP])
    # Older Pythons do not pass their import path on in time. Help is translated as it is imported.
    with patch.dict(os.environ, PYTHONPATH=os.pathsep.join(sys.path), LANGUAGE="en"):
        forkserver.ensure_running()
    return context


def _forked(arguments, environment, preparations, descriptors):
    """The process, and our end of a pipe to each of these standard streams."""
    context = _warm_context()
    ours, theirs = [], {}
    with ExitStack() as ends:
        for descriptor in descriptors:
            reading, writing = map(ends.enter_context, context.Pipe(duplex=False))
            near, theirs[descriptor] = (reading, writing) if descriptor else (writing, reading)
            ours.append(os.dup(near.fileno()))
        process = context.Process(target=_run, args=(arguments, environment, theirs, preparations))
        process.start()
    return process, ours


class ForkedCommand:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, arguments, environment, preparations=()):
        self._process, (output,) = _forked(arguments, environment, preparations, descriptors=(1,))
        self.stdout = os.fdopen(output, encoding="utf-8")
        self.pid = self._process.pid
        self.kill, self.terminate = self._process.kill, self._process.terminate

    def send_signal(self, number):
        os.kill(self.pid, number)

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self._process.exitcode is None:
            raise subprocess.TimeoutExpired("veldheer", timeout)
        return self._process.exitcode


def keep_priority():
    """On a busy machine, work at a low priority takes ten to thirty times as long."""
    os.nice = os.setpriority = lambda *_: None


def let_browsers_keep_files():
    """Otherwise each further page of a test asks again about some seventy scripts and styles."""
    from veldheer.web.static_files import PackedFiles

    answer = PackedFiles.get_response

    async def lasting_answer(*arguments):
        response = await answer(*arguments)
        response.headers["Cache-Control"] = "max-age=3600"
        return response

    PackedFiles.get_response = lasting_answer


def _run(arguments, environment, pipes, preparations):
    assert _WARMED_UP in sys.modules, "multiprocessing hides a failed import"
    for descriptor, pipe in pipes.items():
        with pipe:
            os.dup2(pipe.fileno(), descriptor)
        stream = os.fdopen(descriptor, "w" if descriptor else "r", closefd=False)
        setattr(sys, ("stdin", "stdout", "stderr")[descriptor], stream)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["veldheer", *map(str, arguments)]
    for prepare in preparations:
        prepare()
    main()
