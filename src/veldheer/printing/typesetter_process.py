"""Typesetting in a process of its own: a call into Typst cannot be limited or stopped."""

import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from typst import TypstError

from veldheer.errors import LimitError, VeldheerError
from veldheer.i18n import Message
from veldheer.printing.typesetting import as_json, compiled
from veldheer.processes import start_helper

# The exit status when Typst refuses a template or its data. The output is then its reason.
_REFUSED = 3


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
            if process.returncode == _REFUSED:
                reason = pdf.decode(errors="replace")
                raise VeldheerError(Message("this cannot be typeset: {reason}", reason=reason))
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
    try:
        sys.stdout.buffer.write(compiled(sys.argv[1], sys.stdin.buffer.read()))
    except TypstError as error:
        sys.stdout.buffer.write(str(error).encode())
        sys.exit(_REFUSED)
