"""The server's log: one JSON object a line. It never holds a token, a cookie or a whole id."""

import json
import logging
from datetime import UTC, datetime

LOGGER = logging.getLogger("veldheer")
# A game's whole id lets one watch it, and take its open seat.
_SHOWN_OF_ID = 5


def note(event: str, level: int = logging.INFO, /, **facts: object) -> None:
    if "game" in facts:
        facts["game"] = str(facts["game"])[:_SHOWN_OF_ID]
    LOGGER.log(level, event, extra={"facts": facts})


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": record.getMessage().strip(),
            **getattr(record, "facts", {}),
        }
        if record.exc_info:
            entry["traceback"] = self.formatException(record.exc_info)
        return json.dumps(entry)
