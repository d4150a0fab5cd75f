"""Keeps pydantic from listing every fault in what a stranger sends."""

from typing import Any

from pydantic import BaseModel, GetCoreSchemaHandler, ValidationError, model_validator
from pydantic_core import CoreSchema

_COLLECTIONS = ("list", "tuple", "set", "frozenset", "dict")


def fail_fast(schema: Any) -> None:
    """Makes each collection in a core schema stop at its first faulty item."""
    if isinstance(schema, dict):
        if schema.get("type") in _COLLECTIONS:
            schema["fail_fast"] = True
        schema = [part for name, part in schema.items() if name not in ("default", "metadata")]
    for part in schema if isinstance(schema, list | tuple) else ():
        fail_fast(part)


class FirstFaultModel(BaseModel):
    """Stops at the first faulty item or unknown key.

    Pydantic would list them all, at two kilobytes each, and a body has room for half a million.
    """

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: type[BaseModel], handler: GetCoreSchemaHandler, /
    ) -> CoreSchema:
        schema = handler(source)
        fail_fast(schema)
        return schema

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_key(cls, given: object) -> object:
        if isinstance(given, dict) and cls.model_config.get("extra") == "forbid":
            fields = cls.__pydantic_fields__
            for key in given:
                if key not in fields:
                    raise ValidationError.from_exception_data(
                        cls.__name__, [{"type": "extra_forbidden", "loc": (key,), "input": None}]
                    )
        return given
