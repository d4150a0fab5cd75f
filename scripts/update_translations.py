"""Brings the gettext catalogues in line with the messages in the source.

Run it as `./run uv run --group test scripts/update_translations.py`, then fill in what is new.
"""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).resolve().parents[1] / "src" / "veldheer"
# Without this, Babel passes over a message inside a template string.
_OPTIONS = {"**.js": {"parse_template_string": True}}
_COMMAND_LINE = "help_text option output_option seconds_option argument usage_error"
# The functions whose first argument is an English template.
_SOURCES = [
    ("**.py", "python", ["Message", *_COMMAND_LINE.split()]),
    ("**.js", "javascript", ["t"]),
    ("**.html", "jinja2", ["t"]),
]


def source_messages() -> Catalog:
    messages = Catalog()
    for pattern, method, functions in _SOURCES:
        found = extract_from_dir(PACKAGE, [(pattern, method)], _OPTIONS, dict.fromkeys(functions))
        for file, _, message, _, _ in found:
            messages.add(message, locations=[(Path(file).as_posix(), 0)])
    return messages


def main() -> None:
    for path in PACKAGE.glob("locale/*/LC_MESSAGES/veldheer.po"):
        with path.open("rb") as file:
            catalogue = read_po(file)
        catalogue.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    main()
