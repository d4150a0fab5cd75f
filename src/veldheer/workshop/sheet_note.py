"""A comment at the end of a file, for a board and start that a definition cannot express yet.

An unfinished board may have an empty rank, too many cells or none. Its file must open all the same.
"""

import re

from pydantic import ValidationError

from veldheer.workshop.draft import DraftBoard, DraftStart, Part

_HEADING = "# The workshop reads the unfinished board from the lines below."
_NOTE = re.compile(rf"\n?\n{re.escape(_HEADING)}\n((?:#: .*\n?)+)")


class Sheet(Part):
    board: DraftBoard
    start: DraftStart


def with_note(text: str, sheet: Sheet) -> str:
    # An editor may strip the space from the end of a line.
    data = sheet.model_dump_json().replace(" ", r"\u0020")
    lines = "".join(f"#: {line}\n" for line in re.findall(".{1,96}", data))
    return f"{text.rstrip()}\n\n{_HEADING}\n{lines}"


def without_note(text: str) -> str:
    return _NOTE.sub("\n", text)


def noted_sheet(text: str) -> Sheet | None:
    if not (note := _NOTE.search(text)):
        return None
    try:
        return Sheet.model_validate_json(re.sub(r"(?m)^#: |\n", "", note[1]))
    except ValidationError:
        return None
