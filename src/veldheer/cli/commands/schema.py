"""`veldheer schema`."""

from veldheer.cli.file_kinds import FileKind
from veldheer.cli.output import open_output


def schema() -> None:
    from veldheer.rules.json_schema import schema_text

    with open_output(None, FileKind.JSON, ()) as stream:
        stream.write(schema_text().encode())
