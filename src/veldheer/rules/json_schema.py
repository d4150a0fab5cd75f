"""The shape of a definition as a JSON Schema, from which editors complete and explain keys."""

import json
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from veldheer.rules.key_meanings import CHOSEN_KEYS, MEANINGS
from veldheer.rules.schema import DefinitionTable


@cache
def schema_text() -> str:
    whole = TypeAdapter(DefinitionTable).json_schema()
    parts = whole.pop("$defs")
    for table in (whole, *parts.values()):
        meanings = MEANINGS[table.pop("title")]
        for key, value in table["properties"].items():
            value.pop("title", None)
            _spell_out_keys(value)
            table["properties"][key] = {"description": meanings[key], **value}
    heading = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Veldheer game",
        "description": "The shape of a definition. `veldheer check` also checks its sense.",
    }
    return json.dumps({**heading, **whole, "$defs": parts}, indent=2) + "\n"


def _spell_out_keys(table: dict[str, Any]) -> None:
    """pydantic leaves a table with patterned keys open, and editors offer only listed keys."""
    if "patternProperties" in table:
        table["additionalProperties"] = False
    elif keys := table.get("propertyNames", {}).get("enum"):
        del table["propertyNames"]
        value, table["additionalProperties"] = table["additionalProperties"], False
        table["properties"] = {key: {"description": CHOSEN_KEYS[key], **value} for key in keys}
