"""`veldheer schema`."""

from veldheer.cli.files.kinds import FileKind
from veldheer.cli.files.output import open_output


def schema() -> None:
    from veldheer.rules.reading.json_schema import schema_text

    with open_output(None, FileKind.JSON, ()) as stream:
        stream.write(schema_text().encode())
