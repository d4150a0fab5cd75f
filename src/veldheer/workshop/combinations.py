"""Which settings a draft cannot take on, and why."""

from veldheer.i18n import Message, Phrase
from veldheer.rules.keys import Toml
from veldheer.rules.registry import SETTINGS
from veldheer.rules.settings import Setting


def refused_parts(table: Toml) -> dict[str, Phrase]:
    used = {name for name, setting in SETTINGS.items() if setting.place_in(table)}
    refused: dict[str, Phrase] = {}
    for name, setting in SETTINGS.items():
        for need in setting.needs:
            if need.setting not in used:
                refused.setdefault(name, need.advice)
            elif name in used and need.setting == "check":
                refused.setdefault("capture", _not_with(setting, Message("that rule needs check")))
        for others, reason in setting.excludes:
            for other in others:
                for had, wanted in ((name, other), (other, name)):
                    if had in used and wanted not in used:
                        refused.setdefault(wanted, _not_with(SETTINGS[had], reason))
    return refused


def _not_with(setting: Setting, reason: Phrase) -> Phrase:
    return Message("Not together with {part}: {reason}.", part=setting.title, reason=reason)
