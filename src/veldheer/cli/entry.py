"""Where the `veldheer` command starts."""

import gc
import io
import os
import sys


def main() -> None:
    # Imports make many objects and little garbage, so collecting less often starts sooner.
    gc.set_threshold(20_000)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows has a code page without arrows.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        _dispatch(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        # Nothing more can be written there, so Python must not try again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(f"veldheer: {error.strerror}")


def _dispatch(arguments: list[str]) -> None:
    command, *files = arguments or [""]
    # Loading typer takes as long as checking 10,000 games, and here there is nothing to parse.
    if command == "check" and files and not any(file.startswith("-") for file in files):
        from veldheer.cli.commands.check.records import check_files
        from veldheer.cli.language import user_language
        from veldheer.records.options import ReadOptions

        sys.exit(check_files(files, ReadOptions(), user_language(), as_json=False))
    # A GUI may start an engine anew for each game of a match.
    if arguments == ["uci"]:
        from veldheer.cli.commands.uci.console import run_uci
        from veldheer.cli.language import user_language

        run_uci(None, user_language())
        return
    from veldheer.cli.main import app

    app(prog_name="veldheer")
