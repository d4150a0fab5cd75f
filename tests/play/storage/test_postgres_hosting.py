"""PostgreSQL as hosts offer it: with libpq's parameters, TLS, a pool, and other programs in it."""

import asyncio
import queue
import shutil
import socket
from contextlib import closing
from urllib.parse import urlsplit

import pytest
import sqlalchemy as sa

from support.club import Club
from support.postgres import Postgres, pgbouncer_program, what_is_missing
from veldheer.play.storage.backend import StorageError
from veldheer.play.storage.backup import back_up
from veldheer.play.storage.connecting import _database_at, open_database, version_at
from veldheer.play.storage.versions import known_versions, migrate

IS_ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"


def ask(database, query):
    return database.write(lambda connection: connection.scalar(sa.text(query))).result()


def answer_at(url, query):
    with closing(_database_at(url)) as database:
        return ask(database, query)


def run(url, *statements):
    with closing(_database_at(url)) as database:
        database.write(lambda c: [c.execute(sa.text(text)) for text in statements]).result()


@pytest.fixture(scope="module")
def url(postgres):
    return postgres.new_database()


@pytest.fixture(scope="module")
def secured():
    """A database with TLS, and its certificate."""
    if missing := what_is_missing() or (not shutil.which("openssl") and "openssl is not installed"):
        pytest.skip(missing)
    with Postgres() as cluster:
        certificate = cluster.offer_tls()
        yield cluster.new_database(), certificate


def test_libpqs_parameters_are_taken_and_have_their_effect(url, postgres):
    parameters = (
        "connect_timeout=10&channel_binding=prefer&gssencmode=disable&sslsni=1&sslcompression=0"
        "&keepalives=1&keepalives_idle=31&keepalives_interval=7&keepalives_count=4"
        "&tcp_user_timeout=9000&client_encoding=LATIN1&target_session_attrs=read-write"
        "&application_name=club&fallback_application_name=other&options=-c%20work_mem%3D5MB"
        f"&hostaddr=127.0.0.1&port={postgres.port}&load_balance_hosts=disable&sslcert="
    )
    elsewhere = url.replace(f"127.0.0.1:{postgres.port}", "localhost")
    with closing(_database_at(f"{elsewhere}?{parameters}")) as database:
        settings = ("application_name", "work_mem", "idle_in_transaction_session_timeout")
        assert [ask(database, f"SHOW {name}") for name in settings] == ["club", "5MB", "1min"]
        assert ask(database, "SELECT '歩'") == "歩"
        (line,) = (connection._transport.get_extra_info("socket") for connection in database._lines)
        assert line.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
        assert line.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPINTVL) == 7
        assert line.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPCNT) == 4


def test_connect_timeout_lets_a_database_take_longer_to_wake(postgres, url, monkeypatch):
    from veldheer.play.storage.postgres import backend

    async def slowly(*arguments, **options):
        await asyncio.sleep(1.2)
        return await connect(*arguments, **options)

    connect = backend.asyncpg.connect
    monkeypatch.setattr(backend.asyncpg, "connect", slowly)
    monkeypatch.setattr(backend, "_PATIENCE_SECONDS", 1.0)
    assert answer_at(f"{url}?connect_timeout=60", "SELECT 1") == 1


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ("connect_timeout=sesame", "connect_timeout is not right: it must be a whole number"),
        ("channel_binding=sesame", "channel_binding is not right: one of disable, prefer"),
        ("channel_binding=require", "rejected SSL upgrade"),
        ("channel_binding=require&sslmode=disable", "channel_binding is not right: it needs TLS"),
        ("sslrootcert=system&sslmode=prefer", "rejected SSL upgrade"),
        ("ssl=true", "rejected SSL upgrade"),
        ("gssencmode=require", "gssencmode is not right: Veldheer cannot give this safeguard"),
        ("require_auth=scram-sha-256", "require_auth is not right"),
        ("conect_timeout=5", "conect_timeout"),
    ],
)
def test_what_cannot_be_given_is_refused_by_name(url, parameters, cause):
    with pytest.raises(StorageError, match=cause) as caught:
        open_database(f"{url.replace('@', ':sesame@')}?{parameters}")
    assert "sesame" not in str(caught.value)


def test_a_password_with_a_slash_is_not_shown():
    with pytest.raises(StorageError, match=r"^the database's URL cannot be read$"):
        open_database("postgresql://veldheer:open/sesame@127.0.0.1/games")


@pytest.mark.slow
@pytest.mark.parametrize(
    "demand", ["sslrootcert=system", "sslmode=require&channel_binding=require"]
)
def test_these_demand_a_certificate_that_the_system_trusts(secured, demand, monkeypatch):
    url, certificate = secured
    with pytest.raises(StorageError, match="certificate is not trusted"):
        answer_at(f"{url}?{demand}", IS_ENCRYPTED)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert answer_at(f"{url}?{demand}", IS_ENCRYPTED)
    with pytest.raises(StorageError, match=r"certificate is not trusted.*localhost"):
        answer_at(f"{url.replace('127.0.0.1', 'localhost')}?{demand}", IS_ENCRYPTED)


def test_channel_binding_takes_a_named_authority_and_counts_from_the_environment(
    secured, monkeypatch
):
    url, certificate = secured
    assert answer_at(f"{url}?sslmode=require", IS_ENCRYPTED)
    monkeypatch.setenv("PGCHANNELBINDING", "require")
    with pytest.raises(StorageError, match="certificate is not trusted"):
        answer_at(f"{url}?sslmode=require", IS_ENCRYPTED)
    assert answer_at(f"{url}?sslrootcert={certificate}", IS_ENCRYPTED)


def test_a_service_file_and_a_users_own_authority_count(secured, monkeypatch, tmp_path):
    url, certificate = secured
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PGCHANNELBINDING", "disable")
    parts = urlsplit(url)
    (tmp_path / ".pg_service.conf").write_text(
        f"[club]\nhost=127.0.0.1\nport={parts.port}\nuser=veldheer\ndbname={parts.path[1:]}\n"
        "channel_binding=require\n"
    )
    with pytest.raises(StorageError, match="certificate is not trusted"):
        answer_at("postgresql://?service=club", IS_ENCRYPTED)
    (tmp_path / ".postgresql").mkdir()
    shutil.copy(certificate, tmp_path / ".postgresql" / "root.crt")
    assert answer_at("postgresql://?service=club", IS_ENCRYPTED)
    with pytest.raises(StorageError, match="service is not right"):
        answer_at(f"{url}?service=other", IS_ENCRYPTED)


@pytest.mark.skipif(not pgbouncer_program(), reason="PgBouncer is not installed")
def test_servers_play_and_hear_each_other_through_pgbouncer(postgres, tmp_path):
    with postgres.pgbouncer() as port:
        url = postgres.new_database().replace(f":{postgres.port}/", f":{port}/")
        with Club(url) as club, closing(open_database(url)) as other:
            heard = queue.SimpleQueue()
            other.listen(heard.put)
            assert heard.get(timeout=60) is None
            club.start()
            club.play("e2e4")
            assert club.id in heard.get(timeout=60)
            assert ask(other, "SHOW idle_in_transaction_session_timeout") == "1min"
        # On connections that the pool has used before.
        assert back_up(url, tmp_path / "backup.db") == 1


@pytest.mark.parametrize("theirs", ["ae1027a6acf", "3"])
def test_another_programs_alembic_table_is_left_alone(postgres, theirs, tmp_path):
    url = postgres.new_database()
    run(
        url,
        "CREATE TABLE alembic_version (version_num varchar(32) PRIMARY KEY)",
        f"INSERT INTO alembic_version VALUES ('{theirs}')",
        "CREATE TABLE recipes (name text)",
    )
    with pytest.raises(StorageError, match="not a database of Veldheer"):
        back_up(url, tmp_path / "backup.db")
    with Club(url) as club:
        club.start()
    assert back_up(url, tmp_path / "backup.db") == 1
    assert b"recipes" not in (tmp_path / "backup.db").read_bytes()
    assert answer_at(url, "SELECT array_agg(version_num) FROM alembic_version") == [theirs]


@pytest.mark.parametrize("theirs", [None, "ae1027a6acf"])
def test_a_released_database_gives_up_its_place_in_alembics_table(postgres, theirs):
    url = postgres.new_database()
    with closing(_database_at(url)) as database:
        migrate(database, "4")
    run(url, "ALTER TABLE veldheer_version RENAME TO alembic_version")
    run(url, "ALTER INDEX veldheer_version_pkc RENAME TO alembic_version_pkc")
    if theirs:
        run(url, f"INSERT INTO alembic_version VALUES ('{theirs}')")
    assert version_at(url) == "4"
    open_database(url).close()
    assert version_at(url) == known_versions()[0]
    if theirs:
        assert answer_at(url, "SELECT array_agg(version_num) FROM alembic_version") == [theirs]
    else:
        assert answer_at(url, "SELECT to_regclass('alembic_version')") is None
