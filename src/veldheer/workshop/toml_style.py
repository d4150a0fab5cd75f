"""How new parts of a definition are written: as in the built-in files."""

import re
from typing import Any

import tomlkit

from veldheer.rules.schema import DefinitionTable

Path = tuple[str, ...]

ORDER = tuple(DefinitionTable.__annotations__)
_WIDTH = 100
_TEXTS = {"name", "summary", "credit"}
# These have no header of their own, but one for each of their entries.
GROUPS = {("figures",), ("pieces",), ("reserve",)}


def has_header(path: Path) -> bool:
    if len(path) == 1:
        return path[0] not in _TEXTS
    return path[:-1] in GROUPS or path == ("ending", "insufficient_material")


def header(path: Path) -> str:
    return f"[{'.'.join(map(_key, path))}]\n"


def entry(key: str, value: Any) -> str:
    if key in _TEXTS - {"name"} and isinstance(value, dict) and set(value) <= {"en", "nl"}:
        return "".join(f"{key}.{entry(language, text)}" for language, text in value.items())
    return f"{_key(key)} = {value_text(key, value)}\n"


def value_text(key: str, value: Any) -> str:
    if key in ("grid", "lines") and isinstance(value, str) and "'''" not in value:
        return f"'''\n{value}'''"
    text = inline(value)
    if isinstance(value, list) and len(key) + len(text) + 3 > _WIDTH:
        return "[\n" + "".join(f"    {inline(item)},\n" for item in value) + "]"
    return text


def inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {inline(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    if isinstance(value, str):
        # tomlkit would write the escape sign as only TOML 1.1 knows it.
        return tomlkit.string(value.replace("\x1b", "\ufffd")).as_string()
    return str(tomlkit.item(value).as_string())


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]*", key) else inline(key)
