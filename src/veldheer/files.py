"""Where the user's data is kept, and files that appear whole or not at all."""

import errno
import os
import secrets
import shutil
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from veldheer.errors import VeldheerError
from veldheer.i18n import Message


def data_folder() -> Path:
    """It may not exist yet."""
    from platformdirs import user_data_path

    return user_data_path("veldheer", appauthor=False)


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """An empty draft, to fill and close. It takes the file's place unless the block fails.

    The folder must exist. A link stays a link. A file keeps its permissions, and one that is
    read-only is refused.
    """
    with write_refusals(path), _unwinding_when_told_to_stop():
        target = Path(os.path.realpath(path))
        # Renaming over a file needs no leave from the file itself.
        if target.is_file() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        draft = target.parent / f".veldheer-{secrets.token_hex(4)}.part"
        draft.touch(exist_ok=False)
        try:
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


@contextmanager
def write_refusals(path: str | Path) -> Iterator[None]:
    """Turns the system's errors into a refusal. A reader that leaves early is no fault."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise VeldheerError(
            Message("{file} cannot be written ({reason})", file=path, reason=error.strerror)
        ) from None


@contextmanager
def _unwinding_when_told_to_stop() -> Iterator[None]:
    """By default, SIGTERM and a closed terminal end the process without any clean-up."""
    is_main = threading.current_thread() is threading.main_thread()
    stops = [signal.SIGTERM] if sys.platform == "win32" else [signal.SIGTERM, signal.SIGHUP]
    unhandled = [stop for stop in stops if is_main and signal.getsignal(stop) == signal.SIG_DFL]
    for stop in unhandled:
        signal.signal(stop, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for stop in unhandled:
            signal.signal(stop, signal.SIG_DFL)
