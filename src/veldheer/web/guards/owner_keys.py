"""How whoever starts the server shows it: with a key that only their own account gets to see.

An address would prove nothing, since a proxy and other accounts come over loopback too. A key works
once, so one that is left in a browser's history is worthless. Keys live in this process alone.
"""

import html
import math
import os
import secrets
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from veldheer.files import data_folder
from veldheer.i18n import Message
from veldheer.play.seats import hash_of
from veldheer.play.storage.browsers import LinkError

_PASSING_SECONDS = 60
_PAGE = """<!DOCTYPE html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url={link}">
<title>Veldheer</title>
<a href="{link}">Veldheer</a>
"""

Publish = Callable[[str], None]


class _Unused(NamedTuple):
    expires: float
    # Gets the key that takes its place.
    publish: Publish | None


class OwnerKeys:
    """For the event loop only."""

    def __init__(self) -> None:
        self._unused: dict[str, _Unused] = {}

    def keep_offering(self, publish: Publish) -> None:
        """Publishes a key, and another whenever the last has been used."""
        publish(self._new(_Unused(math.inf, publish)))

    def passing_key(self) -> str:
        """For a browser that is on its way to this server's other name."""
        return self._new(_Unused(time.monotonic() + _PASSING_SECONDS, None))

    def _new(self, unused: _Unused) -> str:
        key = secrets.token_hex(32)
        self._unused[hash_of(key)] = unused
        return key

    def use(self, key: str) -> bool:
        """Returns whether it was a passing key."""
        unused = self._unused.pop(hash_of(key), None)
        if unused is None or unused.expires < time.monotonic():
            raise LinkError(
                Message(
                    "this link has been used or is out of date; "
                    "open the last one that Veldheer shows in its terminal"
                )
            )
        if unused.publish:
            self.keep_offering(unused.publish)
        return unused.publish is None


def opening_link(url: str, key: str) -> str:
    """A browser sends a fragment to no server, not in a Referer either."""
    return f"{url}link#owner={key}"


@contextmanager
def opening_file(url: str, keys: OwnerKeys) -> Iterator[Path | None]:
    """A page that only this account can read, and that leads on to an unused opening link.

    A browser is started on that, because every account can read a command line. None if it cannot
    be written.
    """
    file = _folder() / f"veldheer-{urlsplit(url).netloc.replace(':', '-')}.html"

    def write(key: str) -> None:
        with suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
            # It is private from its first moment.
            handle, draft = tempfile.mkstemp(prefix=".veldheer-", dir=file.parent)
            with os.fdopen(handle, "w", encoding="utf-8") as page:
                page.write(_PAGE.format(link=html.escape(opening_link(url, key))))
            Path(draft).replace(file)

    keys.keep_offering(write)
    try:
        yield file if os.access(file, os.R_OK) else None
    finally:
        with suppress(OSError):
            file.unlink()


def _folder() -> Path:
    """A browser that came as a snap, as on Ubuntu, may not read hidden folders."""
    has_snap = any(Path("/snap/bin", name).exists() for name in ("firefox", "chromium", "brave"))
    return Path.home() if has_snap and os.access(Path.home(), os.W_OK) else data_folder()
