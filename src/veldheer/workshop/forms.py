"""Describes the typed keys to the editor, which draws its forms and renames by them."""

from typing import Any, Literal

from pydantic import BaseModel

from veldheer.i18n import Message, Phrase
from veldheer.rules import keys
from veldheer.rules.fault import KeyPath
from veldheer.rules.part import Part
from veldheer.rules.reading.schema import KEYS
from veldheer.rules.registry import PARTS, SETTINGS

Control = Literal[
    "tick", "select", "count", "file", "zone", "piece", "pieces", "letters",
    "table", "list", "by_side", "by_piece",
]  # fmt: skip

_CONTROLS: dict[type, Control] = {
    keys.Flag: "tick",
    keys.Choice: "select",
    keys.Count: "count",
    keys.FileName: "file",
    keys.ZoneName: "zone",
    keys.PieceName: "piece",
    keys.PieceNames: "pieces",
    keys.SubTable: "table",
    keys.ListOf: "list",
    keys.BySide: "by_side",
    keys.ByPiece: "by_piece",
}
# The page fills these in.
_BLANKS = {name: f"{{{name}}}" for name in ("side", "piece", "figure")}


class Needed(BaseModel):
    path: list[str | int]
    # The values that meet the need, unless any does.
    values: list[str] | None


class FormField(BaseModel):
    """One key. Those inside it follow it, with longer paths. See also `keys.Form`."""

    path: list[str | int]
    control: Control
    # Without one, it stands inside another key's form, or has a control of its own.
    section: str | None
    label: str
    unset: str
    hint: str
    king_reading: str
    # Values with their labels. A tick box has two: off and on.
    options: list[tuple[bool | int | str, str]]
    default: Any
    suggestion: Any
    is_required: bool
    least: int
    most: int
    without: list[str]
    goes_with: str | None
    stands_in_for: str | None
    # Its name among a sketch's refusals.
    setting: str | None
    needs: list[Needed]


def form_fields(language: str) -> list[FormField]:
    """The keys of the parts in their order, and the other keys that name a piece or a zone."""
    sections: dict[KeyPath, str] = {}
    for part in sorted(PARTS, key=_order):
        tops = [part.path] if part.home() == part.path else [(*part.home(), k) for k in part.keys]
        sections |= dict.fromkeys(tops, part.section)
    paths = [path for top in sections for path in KEYS if path[: len(top)] == top]
    naming = keys.ZoneName | keys.PieceName | keys.PieceNames
    paths += [path for path, key in KEYS.items() if isinstance(key, naming) and path not in paths]
    return [_field(path, sections.get(path), language) for path in paths]


def _order(part: type[Part]) -> int:
    """A part stands right under one in its section that it needs."""
    needed = {need.setting for need in part.needs}
    above = (one for one in PARTS if one.section == part.section and one.name() in needed)
    return next(above, part).order


def _field(path: KeyPath, section: str | None, language: str) -> FormField:
    def words(phrase: Phrase | None) -> str:
        if isinstance(phrase, Message):
            phrase = phrase.filled(**_BLANKS | phrase.values)
        return phrase.render(language) if phrase else ""

    key = KEYS[path]
    form, label = key.form, key.label
    control, options = _control(key)
    if control == "tick":
        label = options[1][1]
    setting = SETTINGS.get(str(path[-1]))
    setting = setting if setting and setting.path == path else None
    least = getattr(key, "least", 0)
    return FormField(
        path=list(path),
        control=control,
        section=form.section or section,
        label=words(label),
        unset=words(form.unset),
        hint=words(form.hint),
        king_reading=words(form.king_reading),
        options=[(value, words(phrase)) for value, phrase in options],
        default=key.default,
        suggestion=key.example if form.suggestion is None else form.suggestion,
        is_required=key.is_required,
        # A list whose example has a piece makes no sense without one.
        least=max(least, 1) if control == "pieces" and key.example else least,
        most=getattr(key, "most", 0),
        without=list(form.without),
        goes_with=form.goes_with,
        stands_in_for=form.stands_in_for,
        setting=setting.name if setting else None,
        needs=[_needed(need.setting) for need in setting.needs] if setting else [],
    )


def _control(key: keys.Key[Any]) -> tuple[Control, list[tuple[Any, Phrase | None]]]:
    match key:
        case _ if key.form.options:
            return "select", list(key.form.options.items())
        case keys.Flag():
            return "tick", [(False, None), (True, key.label)]
        case keys.Choice():
            return "select" if all(key.choices.values()) else "tick", list(key.choices.items())
        case keys.PieceNames(repeats=True):
            return "letters", []
    return _CONTROLS[type(key)], []


def _needed(name: str) -> Needed:
    setting = SETTINGS[name]
    key = KEYS[setting.path]
    choices = key.choices if isinstance(key, keys.Choice) else ()
    values = [choice for choice in choices if setting.counts(choice, {})]
    return Needed(path=list(setting.path), values=values or None)
