"""Output files that appear whole or not at all."""

import os
import secrets
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from veldheer.errors import VeldheerError
from veldheer.i18n import Message


@contextmanager
def open_output(path: str | Path | None) -> Iterator[BinaryIO]:
    """`None` and `-` are standard output. After an error, an existing file is as it was."""
    if path is None or str(path) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    try:
        if Path(path).exists() and not Path(path).is_file():
            # A device or a pipe must not be replaced by a file.
            with Path(path).open("wb") as stream:
                yield stream
        else:
            with _replacing(Path(path).resolve()) as stream:
                yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise VeldheerError(
            Message("{file} cannot be written ({reason})", file=path, reason=error.strerror)
        ) from None


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    draft = target.with_name(f".veldheer-{secrets.token_hex(4)}.part")
    # So that being told to stop also removes the draft.
    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
        signal.signal(signal.SIGTERM, previous)
