"""A PostgreSQL cluster of the tests' own, in a temporary folder and on a free loopback port."""

import importlib.util
import itertools
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from support.serving import reserve_port

SETTINGS = """
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
shared_buffers = 32MB
"""
if sys.platform == "linux":
    # After a crash, one call for the whole disk takes a third of the time of one for each file.
    SETTINGS += "recovery_init_sync_method = syncfs\n"
PGBOUNCER = """
[databases]
* = host=127.0.0.1 port={far}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {near}
unix_socket_dir =
auth_type = trust
auth_file = users
pool_mode = session
log_connections = 0
log_disconnections = 0
"""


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


def pgbouncer_program():
    return shutil.which("pgbouncer", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))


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

    def offer_tls(self):
        """From now on. Returns the certificate: its own authority, and for 127.0.0.1 only."""
        data = self.folder / "data"
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
        files = "-keyout server.key -out server.crt -addext subjectAltName=IP:127.0.0.1"
        command = ["openssl", *request.split(), *files.split()]
        subprocess.run(command, cwd=data, capture_output=True, check=True, **self._owner)
        with (data / "postgresql.conf").open("a") as settings:
            settings.write("ssl = on\n")
        self.stop()
        self.start()
        return data / "server.crt"

    @contextmanager
    def pgbouncer(self):
        """In session mode, and otherwise as it comes. Yields its port."""
        port, keeper = reserve_port()
        (self.folder / "users").write_text('"veldheer" ""\n')
        (self.folder / "pgbouncer.ini").write_text(PGBOUNCER.format(far=self.port, near=port))
        command = [pgbouncer_program(), "pgbouncer.ini"]
        options = {"cwd": self.folder, "stderr": subprocess.PIPE, "text": True, **self._owner}
        with keeper, subprocess.Popen(command, **options) as process:
            try:
                assert any("process up" in line for line in process.stderr)
                yield port
            finally:
                process.kill()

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
