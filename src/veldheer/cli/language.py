"""The language that this user most likely reads, and remarks in it."""

import os
import sys

from veldheer.i18n import LANGUAGES, Phrase


def user_language() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if setting := os.environ.get(variable):
            return setting[:2] if setting[:2] in LANGUAGES else "en"
    # Windows has no such variables, and spells the language out.
    import locale

    setting = (locale.getlocale()[0] or "").lower()
    return "nl" if setting.startswith(("nl", "dutch")) else "en"


def tell(remark: Phrase, language: str) -> None:
    print(remark.render(language), file=sys.stderr)
