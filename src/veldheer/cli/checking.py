"""What `veldheer check` does."""

import gc
from functools import partial

from veldheer.cli.inputs import Inputs, show_note
from veldheer.errors import RecordError, RecordWarning
from veldheer.i18n import Message


def check_files(files: list[str], letters: str | None, language: str, *, as_json: bool) -> int:
    """Returns the exit status."""
    notes: dict[str, list[dict[str, object]]] = {"errors": [], "warnings": []}

    def collect(note: RecordError | RecordWarning) -> None:
        place = {"file": note.file, "game": note.game, "line": note.line}
        kind = "errors" if isinstance(note, RecordError) else "warnings"
        notes[kind].append({**place, "cause": note.cause.render(language)})

    # What is loaded by now stays, so the collector need not look at it, here or at the exit.
    gc.freeze()
    inputs = Inputs(letters, collect if as_json else partial(show_note, language))
    for _ in inputs.games(files, only_check=True):
        pass
    counts = {"games": inputs.sound + inputs.faulty, "faulty": inputs.faulty}
    if as_json:
        import json

        print(json.dumps(counts | notes))
    elif counts["games"] or not inputs.unreadable:
        summary = Message(
            "Games: {games}. Faulty: {faulty}. Warnings: {warnings}.",
            warnings=inputs.warnings,
            **counts,
        )
        print(summary.render(language))
    return 1 if inputs.faulty or inputs.unreadable else 0
