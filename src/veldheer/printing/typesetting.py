"""Runs Typst on our templates. All else reaches it as JSON, so no text is ever read as markup."""

import json
import re
from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import typst

Data = dict[str, Any]
# From the name of a template and its data to a PDF.
Typesetter = Callable[[str, Mapping[str, object]], bytes]

# The fonts inside Typst have Latin letters, the usual punctuation and our own signs.
_ODD_SIGN = re.compile(
    "[^\x00-\u017f\u2013\u2014\u2018\u2019\u201c\u201d\u2026\u2212□∞⩲⩱∓⊙○↑↗→↘↓↙←↖⇆⊕∆∇≤≥⟳]"
)


def typeset(template: str, data: Mapping[str, object]) -> bytes:
    """The same data gives the same PDF."""
    return compiled(template, as_json(data))


def as_json(data: Mapping[str, object]) -> bytes:
    return json.dumps(data, ensure_ascii=False).encode(errors="replace")


def compiled(template: str, data: bytes) -> bytes:
    main = f'#include "{template}.typ"'.encode()
    sources: Any = {**_templates(), "main.typ": main, "data.json": data}
    fonts = _fonts(with_system=bool(_ODD_SIGN.search(data.decode())))
    pdf = typst.compile(sources, font_paths=fonts, format="pdf")
    assert isinstance(pdf, bytes)
    return pdf


@cache
def _templates() -> dict[str, bytes]:
    folder = files("veldheer.printing") / "templates"
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.name.endswith(".typ")}


@cache
def _fonts(*, with_system: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=with_system)
