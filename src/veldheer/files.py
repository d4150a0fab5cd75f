"""Where the user's data is kept, and files that appear whole or not at all."""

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

    The folder must exist. A link stays a link, and a file keeps its permissions.
    """
    with write_refusals(path), _unwinding_when_told_to_stop():
        target = Path(os.path.realpath(path))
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
    """By default, SIGTERM ends the process without any clean-up."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
