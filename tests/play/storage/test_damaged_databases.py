"""A database with a destroyed page: what `export` saves, and what `/health` says."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx
import pytest
import sqlalchemy as sa
from typer.testing import CliRunner

from support.paths import TESTS
from support.serving import Server
from veldheer.cli.main import app
from veldheer.play.storage.backend import DamageError, StorageError
from veldheer.play.storage.backup import every_record
from veldheer.play.storage.connecting import open_database

RELEASED = TESTS / "stored" / "first" / "games.db"
PAGE_BYTES = 4096


def command(*arguments):
    return CliRunner().invoke(app, ["--language", "en", *map(str, arguments)])


def ask(file, query):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        return connection.execute(query).fetchall()


def root_of(file, name):
    return ask(file, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")[0][0]


def page_with(file, text):
    return file.read_bytes().index(text.encode()) // PAGE_BYTES + 1


def zero(file, page):
    with file.open("r+b") as stream:
        stream.seek((page - 1) * PAGE_BYTES)
        stream.write(bytes(PAGE_BYTES))


def exported(file):
    """The records, and the ids of the games that were named as left out."""
    warnings = []
    records = list(every_record(str(file), "en", lambda fault: warnings.append(fault.render("en"))))
    return records, re.findall(r"game (\w+) cannot be read", "\n".join(warnings))


@pytest.fixture
def file(tmp_path):
    return Path(shutil.copyfile(RELEASED, tmp_path / "games.db"))


@pytest.mark.parametrize(
    "name", ["games", "listings", "alembic_version", "sqlite_autoindex_games_1", None]
)
def test_a_lost_page_that_holds_no_game_costs_none(file, name):
    whole, _ = exported(file)
    zero(file, root_of(file, name) if name else 1)
    assert exported(file) == (whole, [])


def test_the_games_on_a_lost_page_are_named_and_the_others_saved(file, tmp_path):
    games = ask(file, "SELECT id, id || definition FROM games ORDER BY created, id")
    pages = {game: page_with(file, start_of_row) for game, start_of_row in games}
    whole = dict(zip(pages, exported(file)[0], strict=True))
    lost = [game for game, page in pages.items() if page == pages[games[4][0]]]
    zero(file, pages[lost[0]])
    before = file.read_bytes()
    assert exported(file) == ([whole[game] for game in whole if game not in lost], sorted(lost))
    result = command("export", "-o", tmp_path / "saved.pgn", "--db", file)
    assert (result.exit_code, "games.db is damaged" in result.output) == (1, True)
    assert (tmp_path / "saved.pgn").read_text().count("[Site ") == len(whole) - len(lost) > 0
    for arguments in (
        ("backup", tmp_path / "new.db", "--db", file),
        ("restore", file, "--db", tmp_path / "new.db"),
    ):
        assert "games.db: the database is damaged; veldheer export" in command(*arguments).output
    assert (file.read_bytes(), (tmp_path / "new.db").exists()) == (before, False)


def test_a_lost_definition_costs_only_the_game_that_is_not_built_in(file):
    whole, _ = exported(file)
    [(game, key)] = ask(file, "SELECT id, definition FROM games WHERE rowid = 1")
    [(text,)] = ask(file, f"SELECT text FROM definitions WHERE key = '{key}'")
    ask(file, "VACUUM")
    zero(file, page_with(file, key + text[:20]))
    result = command("export", "--db", file)
    assert f"game {game} cannot be read, and is left out: the rules that it" in result.stderr
    assert result.stdout == "".join(f"{record}\n" for record in whole[1:])


def test_a_deleted_game_does_not_come_back_from_a_free_page(file):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(
            "PRAGMA secure_delete=OFF; DELETE FROM listings; DELETE FROM games WHERE rowid > 1"
        )
    whole, _ = exported(file)
    zero(file, root_of(file, "listings"))
    assert exported(file) == (whole, [])


def test_a_file_that_is_cut_short_gives_what_it_has(file):
    whole, _ = exported(file)
    file.write_bytes(file.read_bytes()[: -2 * PAGE_BYTES - 100])
    saved, named = exported(file)
    assert set() < set(saved) < set(whole)
    assert len(saved) + len(named) == len(whole)


@pytest.mark.parametrize(
    "harm",
    ["turns = CAST(x'5bff' AS TEXT)", "created = 'soon'", "created = 1e300", "white = 'null'"],
)
def test_a_damaged_value_costs_only_its_game(file, harm):
    whole, _ = exported(file)
    [(game,)] = ask(file, f"UPDATE games SET {harm} WHERE rowid = 1 RETURNING id")
    assert exported(file) == (whole[1:], [game])


def test_health_fails_before_anybody_asks_for_a_lost_game(file, tmp_path):
    open_database(str(file)).close()
    [(game, start_of_row)] = ask(file, "SELECT id, id || definition FROM games WHERE rowid = 1")
    ask(file, "VACUUM")
    zero(file, page_with(file, start_of_row))
    log = tmp_path / "log"
    with (
        Server(file, "--port", "0", "--log", log) as server,
        httpx.Client(base_url=server.url, trust_env=False) as client,
    ):
        health = client.get("/health")
        assert (health.status_code, str(tmp_path) in health.text) == (503, False)
        assert client.get(f"/api/games/{game}").status_code == 503
    events = [json.loads(line)["event"] for line in log.read_text().splitlines()]
    assert events.count("database_damaged") == 1


@pytest.mark.anyio
async def test_a_database_is_unwell_without_a_table_and_after_it_reports_damage(database):
    def run(statement):
        opened.write(lambda connection: connection.execute(sa.text(statement))).result()

    with closing(open_database(database)) as opened:
        run("ALTER TABLE games RENAME TO away")
        with pytest.raises(StorageError, match="games"):
            await opened.examine()
        run("ALTER TABLE away RENAME TO games")
        await opened.examine()
        if database.startswith("postgresql"):
            with pytest.raises(DamageError):
                run("DO $$ BEGIN RAISE data_corrupted; END $$")
            with pytest.raises(DamageError):
                await opened.examine()
