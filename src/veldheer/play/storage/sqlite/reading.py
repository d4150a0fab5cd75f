"""Reads an SQLite file without changing it or its folder, whether or not a server is using it."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from veldheer.play.storage.backend import Answer, Readable, Work
from veldheer.play.storage.sqlite.backend import plain_transaction, run_at_once

_BESIDE_A_SERVER = "mode=ro&readonly_shm=1"


class UntouchedFile(Readable):
    def __init__(self, path: Path) -> None:
        self.place = str(path)
        # SQLite keeps its logs beside the file itself, not beside a link to it.
        self._path = path.resolve()

    def read(self, work: Work[Answer], *, is_long: bool = False) -> Future[Answer]:
        if all(os.path.exists(self._beside(log)) for log in ("-wal", "-shm")):  # noqa: PTH110
            # A server may be running, and SQLite's own locks give one moment of its work.
            return run_at_once(lambda: plain_transaction(self._path, _BESIDE_A_SERVER), work)
        before = self._last_change()
        answer = run_at_once(self._at_rest, work)
        # Without those locks, nothing keeps a server from starting meanwhile.
        return answer if self._last_change() == before else self.read(work)

    def close(self) -> None:
        """The file is open only during a read."""

    def _beside(self, ending: str) -> Path:
        return self._path.with_name(self._path.name + ending)

    def _last_change(self) -> tuple[int, int] | None:
        try:
            status = self._path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size

    @contextmanager
    def _at_rest(self) -> Iterator[sa.Connection]:
        logs = [log for log in map(self._beside, ("-wal", "-journal")) if log.exists()]
        if not logs:
            # Merely read-only, SQLite would make its logs, and leave them behind.
            with plain_transaction(self._path, "mode=ro&immutable=1") as connection:
                yield connection
            return
        # To take in what a crash has left in a log, SQLite must write.
        with tempfile.TemporaryDirectory() as folder:
            for file in (self._path, *logs):
                shutil.copyfile(file, Path(folder, file.name))
            with plain_transaction(Path(folder, self._path.name)) as connection:
                yield connection
