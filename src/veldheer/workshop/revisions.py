"""Sets a definition's revision, and leaves the rest of its text as it was typed."""

from veldheer.rules.reading.toml_statements import statements
from veldheer.rules.source import Source


def with_revision(source: Source, revision: int) -> str:
    """The source must be one that loads."""
    is_new, text = "revision" not in source.parse(), ""
    for statement in statements(source.text):
        is_revision = statement.path == ("revision",)
        text += (statement._replace(value=str(revision)) if is_revision else statement).text
        if is_new and statement.path == ("id",):
            text += f"revision = {revision}\n"
    return text if source.text.endswith("\n") else text.removesuffix("\n")
