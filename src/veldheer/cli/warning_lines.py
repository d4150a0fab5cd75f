"""Shows the library's warnings as the commands show refusals: one line, in the user's language."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from veldheer.errors import VeldheerWarning


@contextmanager
def warnings_as_lines(language: str) -> Iterator[None]:
    show_usual = warnings.showwarning
    shown: set[str] = set()

    def show(message: Warning | str, *place: Any, **more: Any) -> None:
        if not isinstance(message, VeldheerWarning):
            show_usual(message, *place, **more)
        elif (text := message.describe(language)) not in shown:
            shown.add(text)
            print(f"veldheer: {text}", file=sys.stderr)

    with warnings.catch_warnings():
        warnings.showwarning = show
        yield
