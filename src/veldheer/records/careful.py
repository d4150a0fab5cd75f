"""The slow reading of a game's moves, which knows odd spelling and tries each language."""

from collections.abc import Callable
from functools import partial

from veldheer.i18n import Listing, Message
from veldheer.records.fault import RecordFault
from veldheer.records.game import Game
from veldheer.records.replay import Replay
from veldheer.records.scanner import Scan
from veldheer.records.spelling import LANGUAGE_NAMES, Spelling
from veldheer.records.writer import write_pgn
from veldheer.rules.definition import Definition


def read_carefully(
    scan: Scan,
    definition: Definition,
    language: str | None,
    replay: Callable[..., tuple[Game, Replay]],
) -> tuple[Game, Replay]:
    """`replay(letters, speller)` plays the game once."""
    spelling = Spelling(definition, scan.move_words())
    readings: dict[str, tuple[Game, Replay]] = {}
    faults: list[RecordFault] = []
    for letters in (language,) if language else spelling.languages():
        try:
            speller = partial(spelling.play, language=letters, is_given=bool(language))
            readings[letters] = replay(letters, speller)
        except RecordFault as fault:
            faults.append(fault)
    if not readings:
        raise max(faults, key=lambda fault: fault.offset)
    if len(readings) > 1 and len({write_pgn(g, g.headers) for g, _ in readings.values()}) > 1:
        cause = Message(
            "the moves are legal with {names} piece letters, and differ; "
            "choose with --language {codes} (--input-letters for print, language= in Python)",
            names=Listing(LANGUAGE_NAMES[letters] for letters in readings),
            codes=Listing(readings, choices=True),
        )
        raise RecordFault(scan.first, cause)
    return next(iter(readings.values()))
