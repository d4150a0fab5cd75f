"""The keys as pydantic types, and as a JSON Schema from which editors complete a file."""

import json
from collections.abc import Mapping
from functools import cache
from types import GenericAlias
from typing import Annotated, Any, Literal, NotRequired, cast

from pydantic import ConfigDict, Field, TypeAdapter, with_config
from typing_extensions import TypedDict

from veldheer.rules import keys
from veldheer.rules.reading import schema

_ABOUT_ZONES = (
    'A zone or a list of them: from [zones], or "first rank", "second rank", "last rank" '
    'or "anywhere".'
)
_CHOSEN_KEYS = {
    "en": "In English.",
    "nl": "In Dutch.",
    "de": "In German.",
    "white": "The side with the capital letters, whose first rank is rank 1.",
    "black": "The side with the small letters.",
}


@cache
def definition_adapter() -> TypeAdapter[keys.Toml]:
    return TypeAdapter(_table_type(schema.DefinitionTable))


@cache
def _table_type(table: Any) -> Any:
    return _typed_dict(table.__name__.removesuffix("Table"), table.keys)


def _typed_dict(name: str, table: Mapping[str, keys.Key[Any]]) -> Any:
    fields = {}
    for field, key in table.items():
        meaning = f"{key.meaning} {_ABOUT_ZONES}" if isinstance(key, keys.ZoneName) else key.meaning
        described: Any = Annotated[_type_of(field, key), Field(description=meaning)]
        fields[field] = described if key.is_required else NotRequired[described]
    typed_dict = TypedDict(f"{name}Table", fields)  # type: ignore[misc]
    return with_config(ConfigDict(extra="forbid", strict=True))(typed_dict)


def _type_of(name: str, key: keys.Key[Any]) -> Any:
    literal: Any = Literal
    match key:
        case schema.Plain():
            return key.annotation
        case keys.Flag():
            return bool
        case keys.Count():
            return Annotated[int, Field(ge=key.least, le=key.most)]
        case keys.Choice():
            return literal[*key.choices]
        case keys.FileName():
            return schema.FileLetter
        case keys.ZoneName():
            return str | list[str]
        case keys.PieceName():
            return schema.Letter
        case keys.PieceNames():
            return _sized(list[schema.KindLetter], key.least, key.most)
        case keys.SubTable():
            return _table_type(cast("Any", key.table))
        case keys.ListOf():
            return _sized(GenericAlias(list, _type_of(name, key.item)), 0, key.most)
        case keys.ByPiece():
            return GenericAlias(dict, (schema.KindLetter, _type_of(name, key.item)))
        case keys.BySide():
            item = _type_of(name, key.item)
            sides = {s: schema.Plain(item, _CHOSEN_KEYS[s], is_required=True) for s in keys.SIDES}
            return _typed_dict(name.title(), sides)
        case schema.Entries():
            entries = GenericAlias(dict, (key.name, _type_of(name, key.item)))
            return _sized(entries, key.is_required, key.most)
    raise TypeError(f"{type(key).__name__} has no type")


def _sized(collection: Any, least: int, most: int) -> Any:
    return Annotated[collection, Field(min_length=int(least) or None, max_length=most or None)]


@cache
def schema_text() -> str:
    whole = definition_adapter().json_schema()
    tables = whole.pop("$defs")
    for table in (whole, *tables.values()):
        del table["title"]
        for key, value in table["properties"].items():
            value.pop("title", None)
            _spell_out_keys(value)
            table["properties"][key] = {"description": value.pop("description"), **value}
    heading = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Veldheer game",
        "description": "The shape of a definition. `veldheer check` also checks its sense.",
    }
    return json.dumps({**heading, **whole, "$defs": tables}, indent=2) + "\n"


def _spell_out_keys(table: dict[str, Any]) -> None:
    """pydantic leaves a table with patterned keys open, and editors offer only listed keys."""
    if "patternProperties" in table:
        table["additionalProperties"] = False
    elif names := table.get("propertyNames", {}).get("enum"):
        del table["propertyNames"]
        value, table["additionalProperties"] = table["additionalProperties"], False
        table["properties"] = {key: {"description": _CHOSEN_KEYS[key], **value} for key in names}
