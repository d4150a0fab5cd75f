"""A child ends when it is told to, and with its parent, however little it cooperates."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from veldheer.processes import Child, start_helper

# It has a child of its own. Both ignore their input, and say nothing after their ids.
SLEEPERS = """
import os, time
os.fork()
os.write(1, b"%d\\n" % os.getpid())
time.sleep(300)
"""
STUBBORN = f"import signal; signal.signal(signal.SIGTERM, signal.SIG_IGN)\n{SLEEPERS}"
AS_ON_WINDOWS = """
subprocess.IDLE_PRIORITY_CLASS = subprocess.CREATE_NEW_PROCESS_GROUP = 0
processes.sys = types.SimpleNamespace(platform="win32", executable=sys.executable)
"""
PARENT = """
import subprocess, sys, time, types
from veldheer import processes
{setup}
child = processes.{start}
child.stdout.readline()
print(child.pid, flush=True)
time.sleep(300)
"""


def soon(condition):
    for _ in range(600):
        if condition():
            return True
        time.sleep(0.1)
    return False


def have_ended(processes):
    """In a container, nobody may be there to bury an orphan."""
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.status() != psutil.STATUS_ZOMBIE:
                return False
    return True


def test_a_child_ends_with_its_descendants_and_may_be_ended_twice():
    with Child([sys.executable, "-c", STUBBORN]) as child:
        family = [psutil.Process(int(child.stdout.readline())) for _ in range(2)]
        child.end(grace=0.01)
        assert soon(lambda: have_ended(family))


def test_a_program_that_cannot_start_leaves_no_guard(tmp_path):
    before = set(psutil.Process().children())
    with pytest.raises(FileNotFoundError):
        Child([str(tmp_path / "absent")])
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize(
    ("setup", "start"),
    [
        ("", f"Child([sys.executable, '-c', {STUBBORN!r}])"),
        ("", f"start_helper('-c', {SLEEPERS!r})"),
        (AS_ON_WINDOWS, "start_helper('-uc', 'import time; print(); time.sleep(300)')"),
    ],
    ids=["program", "helper", "the guard for Windows"],
)
def test_nothing_outlives_a_killed_parent(setup, start):
    command = [sys.executable, "-c", PARENT.format(setup=setup, start=start)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        family = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
    assert child in family
    assert soon(lambda: have_ended(family))


@pytest.mark.skipif(sys.platform != "linux", reason="only there are semaphores files")
def test_an_ended_helper_leaves_no_semaphores():
    script = """
import multiprocessing, time
lock = multiprocessing.get_context("spawn").Lock()
print(lock._semlock.name[1:], flush=True)
time.sleep(300)
"""
    with start_helper("-c", script) as helper:
        file = Path("/dev/shm", f"sem.{helper.stdout.readline().decode().strip()}")
        assert file.exists()
    assert soon(lambda: not file.exists())
