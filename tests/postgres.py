"""A PostgreSQL cluster of the tests' own, in a temporary folder and on a free loopback port."""

import importlib.util
import itertools
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from serving import reserve_port

SETTINGS = """
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
shared_buffers = 32MB
"""
if sys.platform == "linux":
    # After a crash, one call for the whole disk takes a third of the time of one for each file.
    SETTINGS += "recovery_init_sync_method = syncfs\n"


def programs():
    """The folder of PostgreSQL's server programs, which Debian keeps off PATH."""
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    found = max(debian, key=lambda path: float(path.parts[-3]), default=shutil.which("initdb"))
    return Path(found).resolve().parent if found else None


def what_is_missing():
    if programs() is None:
        return "PostgreSQL is not installed"
    if importlib.util.find_spec("asyncpg") is None:
        return "asyncpg is not installed"
    return None


class Postgres:
    def __init__(self):
        # Not pytest's folder, which the user `postgres` may not enter.
        self.folder = Path(tempfile.mkdtemp(prefix="veldheer-postgres-"))
        self.is_running = False
        self._numbers = itertools.count(1)
        self._owner = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self._owner = {"user": "postgres", "group": "postgres", "extra_groups": []}
            shutil.chown(self.folder, "postgres", "postgres")
        self.port, self._keeper = reserve_port()

    def __enter__(self):
        try:
            options = ("--no-sync", "--auth=trust", "--encoding=UTF8", "--no-locale")
            self._run("initdb", "--pgdata=data", "--username=veldheer", *options)
            with (self.folder / "data" / "postgresql.conf").open("a") as settings:
                settings.write(f"{SETTINGS}port = {self.port}\n")
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._keeper.close()
        self.stop("immediate")
        shutil.rmtree(self.folder)

    def start(self):
        """Returns when it takes connections."""
        if not self.is_running:
            self._run("pg_ctl", "start", "--pgdata=data", "--log=log", "--wait")
            self.is_running = True

    def stop(self, mode="fast"):
        """The mode `immediate` is a crash: the next start recovers from the write-ahead log."""
        if self.is_running:
            self._run("pg_ctl", "stop", "--pgdata=data", f"--mode={mode}", "--wait")
            self.is_running = False

    def new_database(self):
        name = f"games{next(self._numbers)}"
        address = ("--host=127.0.0.1", f"--port={self.port}", "--username=veldheer")
        self._run("createdb", *address, name)
        return f"postgresql://veldheer@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        finished = subprocess.run(
            [programs() / program, *arguments],
            cwd=self.folder,
            # Without the PG* variables, which could name somebody's own cluster.
            env={"PATH": os.environ["PATH"], "LC_ALL": "C"},
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
            **self._owner,
        )
        if finished.returncode:
            log = self.folder / "log"
            tail = log.read_text()[-2000:] if log.exists() else ""
            raise RuntimeError(f"{program} failed: {finished.stderr}{tail}")
