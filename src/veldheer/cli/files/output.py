"""The one way in which commands write a file that the user names."""

import itertools
import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from veldheer.cli.common import usage_error
from veldheer.cli.files.kinds import FileKind, check_name
from veldheer.errors import VeldheerError
from veldheer.files import replacing, write_refusals
from veldheer.i18n import Message

Place = str | Path
_STANDARD_INPUT, _STANDARD_OUTPUT = 0, 1


def check_output(path: Place | None, kind: FileKind, inputs: Iterable[Place]) -> None:
    """Refuses one of the command's own inputs, and a name that stands for another kind of file.

    `None` and `-` are standard output, which a shell may have led to an input too.
    """
    target = _identity(path, _STANDARD_OUTPUT)
    if target is not None and any(_identity(file, _STANDARD_INPUT) == target for file in inputs):
        raise VeldheerError(Message("the output is also an input; write to another file"))
    if path is not None:
        check_name(path, kind)


def check_lasting_output(path: Place, kind: FileKind, inputs: Iterable[Place]) -> None:
    """For what is read back later. Also refuses standard output, a device and a pipe."""
    check_output(path, kind, inputs)
    if _is_standard(path) or _is_device_or_pipe(path):
        raise usage_error("the output must be a file, since a later run goes on with it")


@contextmanager
def open_output(path: Place | None, kind: FileKind, inputs: Iterable[Place]) -> Iterator[BinaryIO]:
    """An existing file stays as it was if the block fails, and also if it writes nothing."""
    check_output(path, kind, inputs)
    if path is None or _is_standard(path):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif _is_device_or_pipe(path):
        with write_refusals(path), Path(path).open("wb") as stream:
            yield stream
    else:
        with replacing(path) as draft, draft.open("wb") as stream:
            yield stream
            if not stream.tell() and _has_content(path):
                raise nothing_written(path)


@contextmanager
def open_growing_output(
    path: Place | None, kind: FileKind, inputs: Iterable[Place], language: str
) -> Iterator[BinaryIO]:
    """For long work, which may be stopped. What is written by then is kept.

    That is less than was asked for, so an earlier file of that name is kept too, beside it.
    """
    stop = earlier = None
    with open_output(path, kind, inputs) as stream:
        try:
            yield stream
        except BaseException as error:
            if path is None or _is_standard(path) or _is_device_or_pipe(path) or not stream.tell():
                raise
            # On a full disk this fails, and the earlier file stays in its place.
            stream.flush()
            stop, earlier = error, _copy_beside(Path(path)) if _has_content(path) else None
    if stop is not None:
        notes = [Message("What was finished is written to {file}.", file=path)]
        if earlier:
            notes.append(Message("The earlier file is kept as {file}.", file=earlier))
        print(*(note.render(language) for note in notes), file=sys.stderr)
        raise stop


def nothing_written(path: Place) -> VeldheerError:
    return VeldheerError(Message("nothing is written to {file}", file=path))


def _copy_beside(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}.earlier{number}") for number in itertools.count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    shutil.copy2(path, copy)
    return copy


def _identity(path: Place | None, descriptor: int) -> tuple[int, int] | None:
    """The same for every link to one ordinary file."""
    try:
        status = os.stat(descriptor if path is None or _is_standard(path) else path)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _is_standard(path: Place) -> bool:
    return str(path) == "-"


def _is_device_or_pipe(path: Place) -> bool:
    return os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113


def _has_content(path: Place) -> bool:
    return Path(path).exists() and Path(path).stat().st_size > 0
