"""What the editor switches off for a draft, and why."""

from collections.abc import Iterator

from veldheer.i18n import Message, Phrase
from veldheer.rules.keys import Choice, PieceNames, Toml
from veldheer.rules.reading.schema import KEYS
from veldheer.rules.registry import SETTINGS
from veldheer.rules.settings import Setting


def refused_settings(table: Toml) -> dict[str, Phrase]:
    """Those that the draft cannot take on, by name."""
    used = {name for name, setting in SETTINGS.items() if setting.place_in(table)}
    refused: dict[str, Phrase] = {}
    for name, setting in SETTINGS.items():
        for need in setting.needs:
            # Two settings that need each other are switched on together.
            is_mutual = any(back.setting == name for back in SETTINGS[need.setting].needs)
            if need.setting not in used and not is_mutual:
                refused.setdefault(name, need.advice)
        for others, reason in setting.excludes:
            for other in others:
                for had, wanted in ((name, other), (other, name)):
                    if had in used and wanted not in used:
                        refused.setdefault(wanted, _not_with(SETTINGS[had], reason))
    return refused


def refused_values(table: Toml) -> dict[str, dict[str, Phrase]]:
    """The choices and pieces that a key cannot take, by that key's dotted path."""
    refused: dict[str, dict[str, Phrase]] = {}
    for setting, value, why in _refusals(table):
        refused.setdefault(".".join(map(str, setting.path)), {}).setdefault(value, why)
    return refused


def _refusals(table: Toml) -> Iterator[tuple[Setting, str, Phrase]]:
    for name, why in refused_settings(table).items():
        setting = SETTINGS[name]
        key = KEYS[setting.path]
        # A setting that is named after its key is refused as a whole.
        if isinstance(key, PieceNames) and name != setting.path[-1]:
            letters = (letter for letter in table["pieces"] if setting.counts([letter], table))
            yield from ((setting, letter, why) for letter in letters)
        elif isinstance(key, Choice):
            yield from ((setting, one, why) for one in key.choices if setting.counts(one, table))
    for user in SETTINGS.values():
        for need in user.needs if user.place_in(table) else ():
            setting, why = SETTINGS[need.setting], _not_with(user, need.reason or need.advice)
            if isinstance(key := KEYS[setting.path], Choice) and setting.place_in(table):
                lacking = (one for one in key.choices if not setting.counts(one, table))
                yield from ((setting, one, why) for one in lacking)


def _not_with(setting: Setting, reason: Phrase) -> Phrase:
    return Message("Not together with {part}: {reason}.", part=setting.title, reason=reason)
