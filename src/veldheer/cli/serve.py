"""The command `veldheer serve`."""

import os
import sys
import threading
import webbrowser
from typing import Annotated

import typer

from veldheer.cli.common import help_text, refusals
from veldheer.i18n import Message


def serve(
    context: typer.Context,
    host: Annotated[
        str, typer.Option(help=help_text(Message("The address to listen on.")))
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, help=help_text(Message("Default: 8064, or the next that is free."))
        ),
    ] = None,
    db: Annotated[
        str | None,
        typer.Option(help=help_text(Message("The database file. Default: in your data folder."))),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help=help_text(Message("Do not open the browser.")))
    ] = False,
) -> None:
    from platformdirs import user_data_path

    from veldheer.web import server

    def announce(url: str) -> None:
        message = Message("Veldheer is running at {url} (Ctrl-C stops it)", url=url)
        print(message.render(context.obj), flush=True)
        if not no_browser and _has_desktop():
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    database = db or str(user_data_path("veldheer", appauthor=False) / "games.db")
    with refusals(context.obj):
        server.serve(host, port, database, announce)


def _has_desktop() -> bool:
    """Without one, Python would start a text browser in this very terminal."""
    settings = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, settings))
