"""`backup`, `restore` and `export` change nothing that they read, and `restore` wipes nothing."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from typer.testing import CliRunner

from support.paths import TESTS
from veldheer.cli.main import app
from veldheer.play.storage.backend import StorageError
from veldheer.play.storage.backup import back_up, restore
from veldheer.play.storage.connecting import _database_at, open_database, version_at
from veldheer.play.storage.sqlite.reading import UntouchedFile
from veldheer.play.storage.tables import METADATA
from veldheer.play.storage.versions import known_versions, migrate

RELEASED = TESTS / "stored" / "first" / "games.db"
CRASH = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.execute("UPDATE games SET created = 86400 * 500")
os._exit(0)
"""
VALUES = {str: "é1", int: 7, float: 0.1, bool: True, bytes: b"\0\xff"}


def command(*arguments):
    return CliRunner().invoke(app, ["--language", "en", *map(str, arguments)])


def contents(folder):
    files = {path.name: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}
    # The folder's own time shows a file that came and went.
    return files, folder.stat().st_mtime_ns


def add_row(connection, table):
    """Each kind of column has one value, so that foreign keys match."""
    values = {
        column.name: {"a": [None]}
        if isinstance(column.type, sa.JSON)
        else VALUES[column.type.python_type]
        for column in table.columns
    }
    connection.execute(table.insert(), values)


def all_rows(location):
    def read(connection):
        return {
            t.name: set(map(repr, connection.execute(t.select()))) for t in METADATA.sorted_tables
        }

    with closing(open_database(str(location))) as database:
        return database.read(read).result()


@pytest.fixture
def shelf(tmp_path):
    """A folder with a name that means something in a URI."""
    folder = tmp_path / "old #1 100%"
    folder.mkdir()
    yield folder
    folder.chmod(0o700)


@pytest.mark.slow
@pytest.mark.parametrize("state", ["at rest", "crashed", "crashed, and copied without its -shm"])
def test_a_read_only_database_is_read_whole_and_left_as_it_was(state, shelf, tmp_path):
    file = shelf / "games.db"
    shutil.copyfile(RELEASED, file)
    if "crashed" in state:
        subprocess.run([sys.executable, "-c", CRASH, file], check=True)
    if "without" in state:
        (shelf / "games.db-shm").unlink()
    for path in (*shelf.iterdir(), shelf):
        path.chmod(0o555)
    before = contents(shelf)
    assert command("backup", tmp_path / "copy.db", "--db", file).exit_code == 0
    assert command("restore", file, "--db", tmp_path / "new.db").output == "Games restored: 10.\n"
    for source in (file, tmp_path / "new.db"):
        exported = command("export", "--db", source)
        assert (exported.exit_code, exported.stdout.count("[Site ")) == (0, 10)
        assert exported.stdout.count('[Date "1971.') == (10 if "crashed" in state else 0)
    assert contents(shelf) == before


def test_a_read_is_made_again_if_a_server_starts_meanwhile(tmp_path):
    file, counts = Path(shutil.copyfile(RELEASED, tmp_path / "games.db")), []
    os.utime(file, (0, 0))

    def count(connection):
        counts.append(connection.scalar(sa.text("SELECT count(*) FROM listings")))
        if len(counts) == 1:
            with closing(sqlite3.connect(file, isolation_level=None)) as server:
                server.execute("DELETE FROM listings")
        return counts[-1]

    assert (UntouchedFile(file).read(count).result(), counts) == (0, [10, 0])


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TABLE recipes (name)",
        "PRAGMA journal_mode=WAL; CREATE TABLE games (name)",
        "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('4')",
        "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('ae10')",
    ],
)
def test_a_strangers_file_is_refused_untouched(script, shelf, tmp_path):
    file = shelf / "theirs.db"
    with closing(sqlite3.connect(file)) as theirs:
        theirs.executescript(script)
    before = contents(shelf)
    for arguments in (
        ("restore", file, "--db", tmp_path / "new.db"),
        ("restore", RELEASED, "--db", file),
        ("backup", tmp_path / "new.db", "--db", file),
        ("export", "--db", file),
    ):
        assert "theirs.db: this is not a database of Veldheer" in command(*arguments).output
    with pytest.raises(StorageError, match="not a database of Veldheer"):
        open_database(str(file))
    assert contents(shelf) == before
    assert not (tmp_path / "new.db").exists()


def test_a_row_in_any_table_that_holds_somebodys_work_stops_a_restore(tmp_path):
    open_database(str(tmp_path / "empty.db")).close()
    tables = [table for table in METADATA.sorted_tables if not table.info.get("housekeeping")]
    assert {"definitions", "games", "designs", "studies", "drafts"} <= {t.name for t in tables}
    for table in tables:
        file = shutil.copyfile(tmp_path / "empty.db", tmp_path / f"{table.name}.db")
        with sa.create_engine(f"sqlite:///{file}", poolclass=sa.NullPool).begin() as connection:
            add_row(connection, table)
        before = file.read_bytes()
        with pytest.raises(StorageError, match=f"{table.name}.db (already has|.* in) {table.name}"):
            restore(RELEASED, str(file))
        assert file.read_bytes() == before


def test_a_refused_restore_leaves_an_older_database_at_its_version(database):
    with closing(_database_at(database)) as old:
        migrate(old, "4")
        old.write(lambda connection: add_row(connection, METADATA.tables["definitions"])).result()
    with pytest.raises(StorageError, match="rows in definitions"):
        restore(RELEASED, database)
    assert version_at(database) == "4" != known_versions()[0]


def test_every_table_goes_through_a_backup_and_a_restore(database, tmp_path):
    def fill(connection):
        for table in METADATA.sorted_tables:
            add_row(connection, table)

    with closing(open_database(str(tmp_path / "first.db"))) as first:
        first.write(fill).result()
    restore(tmp_path / "first.db", database)
    back_up(database, tmp_path / "backup.db")
    rows = all_rows(tmp_path / "first.db")
    assert all(rows.values())
    assert all_rows(database) == all_rows(tmp_path / "backup.db") == rows
