"""What a player in the terminal reads and types."""

import sys
from contextlib import suppress

from rich.console import Console
from rich.text import Text

from veldheer.i18n import Message, Phrase


class Screen:
    def __init__(self, language: str, *, is_for_faults: bool = False) -> None:
        with suppress(ImportError):
            import readline  # noqa: F401 - gives input() its editing keys, where it exists
        self.language = language
        self.console = Console(highlight=False, markup=False, emoji=False, stderr=is_for_faults)

    @property
    def is_coloured(self) -> bool:
        return bool(self.console.color_system) and not self.console.no_color

    def text(self, phrase: Phrase | str) -> str:
        return phrase if isinstance(phrase, str) else phrase.render(self.language)

    def say(self, phrase: Phrase | str = "", style: str = "") -> None:
        self.console.print(Text(self.text(phrase), style), soft_wrap=not self.console.is_terminal)

    def show(self, picture: Text) -> None:
        if (
            self.console.is_terminal
            and max(map(len, picture.plain.split("\n"))) > self.console.width
        ):
            self.say(Message("Make the window wider to see the board."), "red")
        elif self.is_coloured:
            self.console.print(picture, soft_wrap=True)
        else:
            self.console.print(
                "\n".join(map(str.rstrip, picture.plain.split("\n"))), soft_wrap=True
            )

    def ask(self, prompt: Phrase) -> str:
        """Raises EOFError when the input has run out."""
        if sys.stdin is None:
            raise EOFError
        answer = input(f"{self.text(prompt)}> ")
        if not sys.stdin.isatty():
            # As a terminal would, so that the output reads as a dialogue.
            self.say("".join(filter(str.isprintable, answer)))
        return answer.lstrip("\ufeff").strip()
