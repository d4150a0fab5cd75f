"""Typesetting in a process of its own: a call into Typst cannot be limited or stopped."""

import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from veldheer.errors import LimitError
from veldheer.i18n import Message
from veldheer.printing.typesetting import as_json, compiled
from veldheer.processes import start_helper


@dataclass(frozen=True, kw_only=True)
class TypesetterProcess:
    """A typesetter with limits. Only Linux keeps to that on memory."""

    seconds: int
    megabytes: int

    def __call__(self, template: str, data: Mapping[str, object]) -> bytes:
        with (
            start_helper("-m", __name__, template, str(self.megabytes)) as process,
            suppress(subprocess.TimeoutExpired),
        ):
            pdf, _ = process.communicate(as_json(data), self.seconds)
            if process.returncode == 0:
                return pdf
        raise LimitError(
            Message(
                "this cannot be typeset within {seconds} seconds and {megabytes} MB",
                seconds=self.seconds,
                megabytes=self.megabytes,
            )
        )


def _limit_memory(megabytes: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    for kind, most in ((resource.RLIMIT_DATA, megabytes << 20), (resource.RLIMIT_CORE, 0)):
        with suppress(OSError, ValueError):
            resource.setrlimit(kind, (most, most))


if __name__ == "__main__":
    _limit_memory(int(sys.argv[2]))
    sys.stdout.buffer.write(compiled(sys.argv[1], sys.stdin.buffer.read()))
