"""The PGN file of a match, which is also all that it needs to resume.

Its first line holds the settings, behind the `%` that tells PGN readers to skip a line. Games are
only ever appended, each with an empty line after it.
"""

import codecs
import hashlib
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, BinaryIO

from veldheer.board.games import loaded_game
from veldheer.engine.knowledge import AUTO, TRAINED
from veldheer.errors import RecordError
from veldheer.files import write_refusals
from veldheer.i18n import Listing, Message, Phrase
from veldheer.lab.match.openings import OpeningPlan
from veldheer.lab.match.pgn import EVENT, GameResult
from veldheer.lab.match.players.spec import NAMED_WEIGHTS, PlayerSpec
from veldheer.lab.match.setup import MatchSetup
from veldheer.records.pgn.tokens import RESULTS

_MARK = b"% veldheer match "
_GAME_START = f'[Event "{EVENT}"]\n'.encode()
_TAGS = re.compile(rb'^\[(Round|Result|Ending|OutOfTime) "(.*)"\]$', re.MULTILINE)


def settings_of(setup: MatchSetup, plan: OpeningPlan) -> dict[str, Any]:
    """What may not change within a match. Files count by their content."""
    settings = {
        "game": setup.rules.id,
        "definition": _digest(loaded_game(setup.rules).source.text.encode()),
        "seed": setup.seed,
        "openings": _digest(json.dumps(plan.book).encode()) if plan.book else None,
        "shuffle": plan.shuffle,
        "random_turns": plan.random_turns,
        "max_turns": setup.max_turns,
        "margin": setup.margin,
        **asdict(setup.adjudication),
    }
    for seat, spec in zip(("first", "second"), setup.players, strict=True):
        settings |= {f"{seat}.{name}": value for name, value in _player_settings(spec).items()}
    settings = {name: value for name, value in settings.items() if value not in (None, ())}
    return dict(json.loads(json.dumps(settings)))


def _player_settings(spec: PlayerSpec) -> dict[str, Any]:
    settings = asdict(spec)
    settings |= settings.pop("budget")
    if spec.weights == AUTO:
        # The two play alike wherever both can play, so a match may resume under either name.
        settings["weights"] = TRAINED
    elif spec.weights not in NAMED_WEIGHTS:
        try:
            settings["weights"] = _digest(Path(spec.weights).read_bytes())
        except OSError as error:
            cause = Message("the file cannot be read ({reason})", reason=error.strerror)
            raise RecordError(cause, spec.weights, None, None) from None
    if spec.kind != "veldheer":
        del settings["level"], settings["weights"]
    return settings


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


class SavedMatch:
    def __init__(self, stream: BinaryIO, name: str, settings: dict[str, Any]) -> None:
        self._stream, self._name, self._settings = stream, name, settings
        self._heading = _MARK + json.dumps(settings).encode() + b"\n"
        # The games of earlier runs.
        self.results: dict[int, GameResult] = {}
        stream.seek(0)
        self._sound_length = self._read()
        self._is_mended = False

    def add(self, text: str) -> None:
        with write_refusals(self._name):
            if not self._is_mended:
                self._stream.truncate(self._sound_length)
                self._stream.write(b"" if self._sound_length else self._heading)
                self._is_mended = True
            self._stream.write(text.encode())
            self._stream.flush()

    def _read(self) -> int:
        """Returns the length without a half-written end."""
        heading = self._stream.readline(len(self._heading) + 100_000)
        if not heading.endswith(b"\n") and self._heading.startswith(heading):
            return 0
        self._check_heading(heading.removeprefix(codecs.BOM_UTF8))
        length, lines, first_line = len(heading), list[bytes](), 2
        for raw in self._stream:
            lines.append(raw.replace(b"\r\n", b"\n"))
            if lines[-1] == _GAME_START and len(lines) > 1:
                raise self._damage(first_line)
            # One empty line follows the tags, and one the turns.
            if lines[-1] == b"\n" and lines.count(b"\n") == 2:
                self._take(b"".join(lines), first_line)
                length, first_line, lines = self._stream.tell(), first_line + len(lines), []
        # After a power cut, a file may end in zeros.
        rest = b"".join(lines).rstrip(b"\0")
        if rest.strip() and not _GAME_START.startswith(rest[: len(_GAME_START)]):
            raise self._damage(first_line)
        return length

    def _check_heading(self, heading: bytes) -> None:
        if _MARK.decode().encode("utf-16-le")[:-1] in heading:
            raise self._refusal(Message("it was saved as UTF-16; save it as UTF-8 to resume"))
        try:
            earlier = json.loads(heading[len(_MARK) :]) if heading.startswith(_MARK) else None
        except (ValueError, RecursionError):
            earlier = None
        if not isinstance(earlier, dict):
            raise self._refusal(Message("it exists and holds no match; choose another file"))
        changes = [
            Message("{name} was {old} and is now {new}", name=name, old=old, new=new)
            for name in earlier | self._settings
            if (old := _shown(earlier, name)) != (new := _shown(self._settings, name))
        ]
        if changes:
            raise self._refusal(
                Message(
                    "it holds a match with other settings: {changes}. "
                    "Use the earlier settings, or choose another file",
                    changes=Listing(changes),
                )
            )

    def _take(self, game: bytes, line: int) -> None:
        tags = {name: value.decode(errors="replace") for name, value in _TAGS.findall(game)}
        round_text, result = tags.get(b"Round", ""), tags.get(b"Result", "")
        is_sound = (
            game.startswith(_GAME_START)
            and re.fullmatch("[1-9][0-9]{0,11}", round_text)
            and result in RESULTS
            and game.endswith(f"{result}\n\n".encode())
            and b"Ending" in tags
        )
        if not is_sound or (number := int(round_text) - 1) in self.results:
            raise self._damage(line)
        drawn_flag = tags[b"OutOfTime"] == "White" if b"OutOfTime" in tags else None
        self.results[number] = GameResult(number, result, sys.intern(tags[b"Ending"]), drawn_flag)

    def _damage(self, line: int) -> RecordError:
        cause = Message("this is not as the match wrote it, so the match cannot resume")
        return self._refusal(cause, line)

    def _refusal(self, cause: Phrase, line: int | None = None) -> RecordError:
        return RecordError(cause, self._name, None, line)


def _shown(settings: dict[str, Any], name: str) -> str:
    return json.dumps(settings[name], ensure_ascii=False) if name in settings else "-"


@contextmanager
def open_saved_match(
    path: str | os.PathLike[str], settings: dict[str, Any]
) -> Iterator[SavedMatch]:
    """Changes nothing in an existing file before a new game is added."""
    name = os.fspath(path)
    with write_refusals(name):
        is_new = not Path(path).exists()
        if not is_new and not Path(path).is_file():
            raise RecordError(Message("a match needs an ordinary file"), name, None, None)
        stream = Path(path).open("a+b")  # noqa: SIM115 - closed below
    with stream:
        _lock(stream, name)
        try:
            yield SavedMatch(stream, name, settings)
        finally:
            is_unused = is_new and not stream.seek(0, os.SEEK_END)
            stream.close()
            if is_unused:
                Path(path).unlink(missing_ok=True)


def _lock(stream: BinaryIO, name: str) -> None:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise RecordError(Message("another match is writing it"), name, None, None) from None
