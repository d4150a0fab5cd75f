"""UCI on standard input and output."""

import os
import sys

from veldheer.board.games import Rules
from veldheer.engine.uci.session import speak_uci


def run_uci(game: Rules | None, language: str) -> None:
    speak_uci(sys.stdin or (), _write, game, language)


def _write(text: str) -> None:
    # Unbuffered: a GUI needs each line at once, and if it is gone nothing is left to flush.
    data = text.encode(errors="replace")
    while data:
        data = data[os.write(1, data) :]
