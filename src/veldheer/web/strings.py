"""The language of a request, and the translations that the page's scripts need."""

import re
from functools import cache
from pathlib import Path

from starlette.requests import HTTPConnection

from veldheer.i18n import LANGUAGES, translations

LANGUAGE_COOKIE = "veldheer_language"
_PREFERENCE = re.compile(r"\s*([A-Za-z]+)[^;]*(?:;\s*q\s*=\s*([01](?:\.[0-9]*)?))?")


def chosen_language(request: HTTPConnection) -> str | None:
    """The one asked for, or else the one chosen before."""
    choices = (request.query_params.get("lang"), request.cookies.get(LANGUAGE_COOKIE))
    return next((chosen for chosen in choices if chosen in LANGUAGES), None)


def language_of(request: HTTPConnection) -> str:
    """The one chosen, or else the browser's."""
    if chosen := chosen_language(request):
        return chosen
    matches = map(_PREFERENCE.match, request.headers.get("accept-language", "").split(","))
    wishes = [(match[1].lower(), float(match[2] or 1)) for match in matches if match]
    known = [wish for wish in wishes if wish[0] in LANGUAGES and wish[1] > 0]
    return max(known, key=lambda wish: wish[1])[0] if known else LANGUAGES[0]


@cache
def script_strings(language: str) -> dict[str, str]:
    """Only those whose text stands in a script: the whole catalogue is many times as large."""
    scripts = (Path(__file__).parent / "static" / "js").rglob("*.js")
    source = "".join(path.read_text(encoding="utf-8") for path in scripts).replace("\\", "")
    quoted = set(source.split('"'))
    return {
        english: text
        for english, text in translations(language).items()
        if english in quoted or ('"' in english and english in source)
    }
