"""Sets a definition's revision, and leaves the rest of its text as it was typed."""

import re

from veldheer.rules.key_lines import line_of
from veldheer.rules.source import Source


def with_revision(source: Source, revision: int) -> str:
    """The source must be one that loads."""
    lines = source.text.split("\n")
    if "revision" in source.parse():
        index = line_of(source.text, ("revision",)) - 1
        lines[index] = re.sub(r"(=\s*)[^\s#]+", rf"\g<1>{revision}", lines[index], count=1)
    else:
        before = line_of(source.text, ("id",))
        # Between triple quotes, the id may run on.
        if re.search("'''|\"\"\"", lines[before - 1]):
            before = line_of(source.text, ("format",))
        lines.insert(before, f"revision = {revision}")
    return "\n".join(lines)
