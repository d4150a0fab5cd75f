"""What the tests of matches share."""

import fcntl
import json
import os
import shlex
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import veldheer

ENVIRONMENT = os.environ | {"LANGUAGE": "en", "COLUMNS": "300"}
PATIENCE = 100


def scripted(*arguments):
    script = Path(__file__).with_name("scripted_engine.py")
    return shlex.join(map(str, [sys.executable, script, *arguments]))


@contextmanager
def started(*arguments):
    """In a process group of its own, as from a shell."""
    with subprocess.Popen(
        [sys.executable, "-m", "veldheer", "match", *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env=ENVIRONMENT,
        process_group=0,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def finish(process, status=0):
    """Its workers share its pipes, so this returns only when they have gone too."""
    output, errors = process.communicate(timeout=PATIENCE)
    assert process.returncode == status, errors
    assert "Traceback" not in errors
    return output, errors


def report(*arguments):
    with started(*arguments, "--json") as process:
        return json.loads(finish(process)[0])


def games_in(path):
    """Without what depends on time, in the order of their numbers."""
    return sorted(
        (int(game.headers["Round"]), game.headers["Result"], list(map(str, game.mainline_moves())))
        for game in veldheer.read_games(path)
    )


def wait_for(condition):
    until = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < until
        time.sleep(0.01)
    return value


def worker_of_hung_engine(mark):
    return int(wait_for(lambda: mark.exists() and mark.read_text()))


def has_ended(mark):
    """Whether the scripted engine that made this file has let go of its lock."""
    with mark.open() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True
