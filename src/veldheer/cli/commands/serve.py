"""`veldheer serve`."""

import io
import os
import sys
import threading
import webbrowser
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from veldheer.cli.commands.database import DatabaseOption, database_location
from veldheer.cli.common import option
from veldheer.i18n import Message

if TYPE_CHECKING:
    from veldheer.web.addresses import Addresses
    from veldheer.web.guards.owner_keys import OwnerKeys


def serve(
    context: typer.Context,
    host: Annotated[
        str, option("The address to listen on; 0.0.0.0 lets other devices in.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None, option("Default: 8064, or the next that is free.", min=0, max=65535)
    ] = None,
    db: DatabaseOption = None,
    no_browser: Annotated[bool, option("Do not open the browser.", "--no-browser")] = False,
    public_url: Annotated[
        str | None, option("Behind a proxy: the address that people use.")
    ] = None,
    per_address: Annotated[
        int, option("How many people may play from one internet address.", min=1, max=100_000)
    ] = 30,
    log: Annotated[
        str | None, option("Log as JSON lines to this file; - is standard error.")
    ] = None,
) -> None:
    from veldheer.web import server
    from veldheer.web.guards.owner_keys import opening_file

    def announce(addresses: "Addresses", keys: "OwnerKeys") -> None:
        file = cleanup.enter_context(opening_file(addresses.own_url, keys))
        _show(addresses, context.obj)
        _show_way_in(addresses.own_url, keys, file, context.obj)
        sys.stdout.flush()
        if not no_browser and _has_desktop():
            url = file.as_uri() if file else addresses.own_url
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    options = server.Options(host, port, database_location(db), public_url, per_address, log)
    with ExitStack() as cleanup:
        server.serve(options, announce)


def _show(addresses: "Addresses", language: str) -> None:
    running = Message("Veldheer is running at {url} (Ctrl-C stops it)", url=addresses.own_url)
    print(running.render(language))
    if urls := [addresses.public_url] if addresses.public_url else addresses.network_urls:
        import segno

        print(Message("On other devices, open {url}", url=urls[0]).render(language))
        for url in urls[1:]:
            print(Message("or on another network {url}", url=url).render(language))
        # With its own colours, because a camera needs dark on light whatever the terminal's are.
        colours = ("\x1b[97;40m", "\x1b[0m") if sys.stdout.isatty() else ("", "")
        drawn = io.StringIO()
        segno.make(urls[0], micro=False).terminal(drawn, compact=True, border=2)
        for line in drawn.getvalue().splitlines():
            print(line.join(colours))


def _show_way_in(url: str, keys: "OwnerKeys", file: Path | None, language: str) -> None:
    """Output that goes anywhere but to a terminal may end up in a log, and so gets no key."""
    from veldheer.web.guards.owner_keys import opening_link

    def show_link(key: str) -> None:
        line = Message(
            "To find your own games in any browser, open this private link (it works once): {url}",
            url=opening_link(url, key),
        )
        # The terminal may have gone by the time that a link is used.
        with suppress(OSError):
            print(line.render(language))

    if sys.stdout.isatty():
        keys.keep_offering(show_link)
    elif file:
        line = Message("To find your own games in any browser, open {url}", url=file.as_uri())
        print(line.render(language))
        line = Message("If your browser cannot reach that file, copy the link that is in it.")
        print(line.render(language))


def _has_desktop() -> bool:
    """Without one, Python would start a text browser in this very terminal."""
    settings = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, settings))
