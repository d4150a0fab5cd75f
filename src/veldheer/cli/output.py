"""Where a command's output goes."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

from veldheer.files import replacing, write_refusals


@contextmanager
def open_output(path: str | Path | None) -> Iterator[BinaryIO]:
    """`None` and `-` are standard output. After an error, an existing file is as it was."""
    if path is None or str(path) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    with write_refusals(path):
        # A device or a pipe must not be replaced by a file.
        is_special = Path(path).exists() and not Path(path).is_file()
        place = nullcontext(Path(path)) if is_special else replacing(path)
        with place as file, file.open("wb") as stream:
            yield stream
