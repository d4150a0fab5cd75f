"""The lines above a typed game, such as `Wit: Jan`, read as tags."""

import re

from veldheer.board.alphabets import DASHES
from veldheer.records.pgn.tag_text import one_line

_LABELS = {
    "White": "white|wit|witspeler|weiß|weiss",
    "Black": "black|zwart|zwartspeler|schwarz",
    "Event": "event|tournament|toernooi|evenement|wedstrijd|turnier|veranstaltung",
    "Site": "site|place|plaats|locatie|ort",
    "Date": "date|datum",
    "Round": "round|ronde|runde",
    "Board": "board|bord|brett",
    "Result": "result|uitslag|resultaat|ergebnis",
}
_TAGS = {label: tag for tag, labels in _LABELS.items() for label in labels.split("|")}
RESULT_LABEL = f"(?i:{_LABELS['Result']}) ?:"
_LABEL = re.compile(rf"\b({'|'.join(_TAGS)})[^\S\n]{{0,20}}:", re.IGNORECASE)
_FIRST_MOVE = re.compile(r"(?<!\S)1\. ?[A-Za-z]{1,2}[1-8](?![0-9])")
_DAY_FIRST = re.compile(r"(?P<day>\d\d?)[-/.] ?(?P<month>\d\d?)[-/.] ?(?P<year>\d{4})")
_YEAR_FIRST = re.compile(r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)")


def has_label(text: str, start: int) -> bool:
    return _LABEL.match(text, start) is not None


def read_labels(line: str) -> tuple[dict[str, str], int]:
    """The tags of a line that starts with a label, and where they end: moves may follow."""
    first_move = _FIRST_MOVE.search(line)
    end = first_move.start() if first_move else len(line)
    _, *parts = _LABEL.split(line[:end])
    tags = {}
    for label, written in zip(parts[::2], parts[1::2], strict=True):
        tag = _TAGS.get(label.lower())
        # A sign may part it from the next label on the line.
        value = re.sub(f"(?: [{DASHES}/]|[,;|])$", "", one_line(written).strip()).strip()
        if tag and value:
            tags[tag] = _date(value, label) if tag == "Date" else value
    return tags, end


def _date(value: str, label: str) -> str:
    """As PGN writes it, if it is clear. In English the day or the month may come first."""
    date = _YEAR_FIRST.fullmatch(value) or _DAY_FIRST.fullmatch(value)
    if date is None:
        return value
    day, month = int(date["day"]), int(date["month"])
    is_clear = date.re is _YEAR_FIRST or label.lower() != "date" or day > 12
    if not (is_clear and 1 <= month <= 12 and 1 <= day <= 31):
        return value
    return f"{date['year']}.{month:02}.{day:02}"
