"""Typesetting in a process of its own: a call into Typst cannot be limited or stopped."""

import os
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from veldheer.errors import LimitError
from veldheer.i18n import Message
from veldheer.printing.typesetting import as_json, compiled

_NICENESS = 10


@dataclass(frozen=True, kw_only=True)
class Restrained:
    """A typesetter with limits. Only Linux keeps to that on memory."""

    seconds: int
    megabytes: int

    def __call__(self, template: str, data: Mapping[str, object]) -> bytes:
        limits = str(self.seconds), str(self.megabytes)
        # -P keeps the present folder out of the import path.
        command = [sys.executable, "-P", "-m", __name__, template, *limits]
        try:
            return subprocess.run(
                command, input=as_json(data), capture_output=True, timeout=self.seconds, check=True
            ).stdout
        except (subprocess.TimeoutExpired, subprocess.CalledProcessError) as error:
            raise LimitError(
                Message(
                    "this cannot be typeset within {seconds} seconds and {megabytes} MB",
                    seconds=self.seconds,
                    megabytes=self.megabytes,
                )
            ) from error


def _restrain(seconds: int, megabytes: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    os.nice(_NICENESS)
    for kind, most in (
        (resource.RLIMIT_DATA, megabytes << 20),
        # In case its parent has died.
        (resource.RLIMIT_CPU, seconds),
        (resource.RLIMIT_CORE, 0),
    ):
        with suppress(OSError, ValueError):
            resource.setrlimit(kind, (most, most))


if __name__ == "__main__":
    _restrain(*map(int, sys.argv[2:]))
    sys.stdout.buffer.write(compiled(sys.argv[1], sys.stdin.buffer.read()))
