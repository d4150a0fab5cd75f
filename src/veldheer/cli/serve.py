"""The command `veldheer serve`."""

import io
import os
import sys
import threading
import webbrowser
from typing import TYPE_CHECKING, Annotated

import typer

from veldheer.cli.common import help_text, refusals
from veldheer.cli.database import DatabaseOption, database_location
from veldheer.i18n import Message

if TYPE_CHECKING:
    from veldheer.web.addresses import Addresses


def serve(
    context: typer.Context,
    host: Annotated[
        str,
        typer.Option(
            help=help_text(Message("The address to listen on; 0.0.0.0 lets other devices in."))
        ),
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, help=help_text(Message("Default: 8064, or the next that is free."))
        ),
    ] = None,
    db: DatabaseOption = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help=help_text(Message("Do not open the browser.")))
    ] = False,
    public_url: Annotated[
        str | None,
        typer.Option(help=help_text(Message("Behind a proxy: the address that people use."))),
    ] = None,
    per_address: Annotated[
        int,
        typer.Option(
            min=1,
            max=100_000,
            help=help_text(Message("How many people may play from one internet address.")),
        ),
    ] = 30,
    log: Annotated[
        str | None,
        typer.Option(
            help=help_text(Message("Log as JSON lines to this file; - is standard error."))
        ),
    ] = None,
) -> None:
    from veldheer.web import server

    def announce(addresses: "Addresses") -> None:
        _show(addresses, context.obj)
        if not no_browser and _has_desktop():
            threading.Thread(target=webbrowser.open, args=(addresses.own_url,), daemon=True).start()

    options = server.Options(host, port, database_location(db), public_url, per_address, log)
    with refusals(context.obj):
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
    sys.stdout.flush()


def _has_desktop() -> bool:
    """Without one, Python would start a text browser in this very terminal."""
    settings = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, settings))
