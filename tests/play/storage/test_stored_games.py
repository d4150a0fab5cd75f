"""The storage, on SQLite and on PostgreSQL."""

import asyncio
import sqlite3
from contextlib import closing, nullcontext

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from typer.testing import CliRunner

import veldheer
from support.club import FRIEND, VISITOR, Club
from support.paths import TESTS
from veldheer.cli.main import app
from veldheer.play import service
from veldheer.play.fair_play import FairPlayError
from veldheer.play.live import LiveGame, StaleError
from veldheer.play.seats import digest, tokens_of
from veldheer.play.storage.backend import StorageError
from veldheer.play.storage.connecting import _database_at, open_database, open_existing
from veldheer.play.storage.tables import METADATA
from veldheer.play.storage.versions import migrate, version_table

GAMES = TESTS / "games"


def all_rows(database):
    def read(connection):
        return {
            t.name: sorted(map(repr, connection.execute(t.select())))
            for t in METADATA.sorted_tables
        }

    return database.read(read).result()


def command(*arguments):
    return CliRunner().invoke(app, ["--language", "en", *map(str, arguments)])


def test_a_game_keeps_the_definition_that_it_was_played_under(club, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes((GAMES / "hexagon.toml").read_bytes())
    board = veldheer.Board(game=veldheer.load_rules(path))
    move = next(iter(board.legal_moves))
    club.start(board)
    club.play(move.uci())
    board.push(move)
    path.unlink()
    club.restart()
    club.start(board.root())
    club.play(move.uci())
    games = club.service.games_of(VISITOR)
    assert [club.run(club.service.game(game.stored.id)).board for game in games] == [board, board]


def test_the_database_holds_no_secret(club):
    club.start(is_online=True)
    dump = repr(all_rows(club.service.storage.database))
    assert club.id in dump
    assert not any(secret in dump for secret in (VISITOR, FRIEND, *club.tokens.values()))


def test_of_turns_sent_to_several_servers_at_once_one_is_played(club):
    club.start(is_online=True)
    servers = [club.service, club.add_server()]

    async def attempt(server, move):
        try:
            await server.act(club.id, club.tokens[True], lambda live, me: live.play(me, 0, move))
        except StaleError:
            return None
        return move

    moves = [f"{file}2{file}3" for file in "abcd"]
    answers = club.run(*(attempt(server, move) for move in moves for server in servers))
    (turn,) = club.row.turns
    assert [answer for answer in answers if answer] == [turn.text] * 2


def test_of_visitors_who_accept_at_once_one_gets_the_seat(club):
    live = club.run(
        club.service.create(VISITOR, veldheer.Board(), service.Settings(is_online=True))
    )

    async def accept(visitor):
        try:
            joined = await club.service.change(live.stored.id, lambda live: live.join(visitor))
        except StaleError:
            return {}
        return tokens_of(joined.stored, visitor)

    answers = club.run(*map(accept, "abcdef"))
    assert sorted(map(list, answers)) == [[]] * 5 + [[False]]
    assert sum(len(club.service.games_of(visitor)) for visitor in "abcdef") == 1


def test_an_online_game_goes_when_both_have_deleted_it(club):
    club.start(is_online=True)
    with pytest.raises(veldheer.VeldheerError, match="still being played"):
        club.act(True, LiveGame.leave)
    club.act(True, LiveGame.resign)
    club.act(True, LiveGame.leave)
    assert [len(club.service.games_of(visitor)) for visitor in (VISITOR, FRIEND)] == [0, 1]
    club.act(False, LiveGame.leave)
    rows = all_rows(club.service.storage.database)
    assert rows["games"] == rows["listings"] == []


def test_a_rematch_is_stored_once_with_its_game(club):
    club.start(is_online=True, time_control=(60, 1))
    club.act(True, LiveGame.resign)
    for color in (True, False, True, False):
        club.act(color, LiveGame.seek_rematch)
    games = {live.stored.id: live.stored for live in club.service.games_of(FRIEND)}
    sequel = games.pop(club.row.rematch)
    assert list(games) == [club.id]
    assert (tokens_of(sequel, FRIEND), sequel.clock[:3]) == (
        {True: club.tokens[False]},
        (60, 60, 1),
    )


def test_a_deleted_rematch_is_unlinked_and_can_be_played_anew(club):
    club.start()
    first, event = club.id, club.act(True, LiveGame.seek_rematch).stored.event
    club.run(club.service.delete(club.row.rematch, club.tokens[True], VISITOR))
    assert (club.row.rematch, club.row.event) == (None, event + 1)
    assert club.act(True, LiveGame.seek_rematch).stored.rematch not in (None, first)


def test_a_game_is_drawn_at_the_most_turns_but_a_longer_one_goes_on(small_club, monkeypatch):
    club = small_club
    club.start()
    club.play("e2e4", "e7e5", "g1f3")
    monkeypatch.setattr("veldheer.play.live.MOST_TURNS", 2)
    club.play("b8c6")
    assert club.row.is_open
    club.start()
    club.play("e2e4", "e7e5")
    assert (club.live.game.result.score, club.live.is_final) == ("1/2-1/2", True)


def test_unfinished_games_are_limited(club, monkeypatch):
    monkeypatch.setattr(service, "MOST_OPEN_GAMES", 2)
    club.start()
    club.start()
    with pytest.raises(service.TooManyError, match="2 unfinished games"):
        club.start()
    club.act(True, LiveGame.resign)
    club.start()


def test_joining_and_carrying_count_toward_the_limit(club, monkeypatch):
    def invitation(host):
        settings = service.Settings(is_online=True)
        return club.run(club.service.create(host, veldheer.Board(), settings)).stored.id

    def change(game_id, action):
        return club.run(club.service.change(game_id, action))

    monkeypatch.setattr(service, "MOST_OPEN_GAMES", 1)
    club.start(is_online=True)
    change(club.id, lambda live: live.join(FRIEND))
    change(club.id, lambda live: live.carry(False, FRIEND))
    other = invitation("host")
    for action in (lambda live: live.join(FRIEND), lambda live: live.carry(True, FRIEND)):
        with pytest.raises(service.TooManyError, match="you have 1 unfinished"):
            change(other, action)
    assert [game.stored.id for game in club.service.games_of(FRIEND)] == [club.id]
    club.act(True, LiveGame.resign)
    change(other, lambda live: live.join(FRIEND))
    invitation("phone")
    finished = change(club.id, lambda live: live.carry(True, "phone"))
    assert list(tokens_of(finished.stored, "phone")) == [True]


@pytest.mark.parametrize("is_online", [False, True])
def test_a_rematch_needs_room_with_each_player(club, monkeypatch, is_online):
    monkeypatch.setattr(service, "MOST_OPEN_GAMES", 1)
    club.start(is_online=is_online)
    club.act(True, LiveGame.resign)
    if is_online:
        club.act(True, LiveGame.seek_rematch)
    other = club.run(club.service.create(VISITOR, veldheer.Board(), service.Settings()))
    who = "one of the players has" if is_online else "you have"
    with pytest.raises(service.TooManyError, match=f"{who} 1 unfinished"):
        club.act(False, LiveGame.seek_rematch)
    assert club.row.rematch is None
    club.run(club.service.change(other.stored.id, lambda live: live.resign(True)))
    assert club.act(False, LiveGame.seek_rematch).stored.rematch


def test_a_failing_write_leaves_nothing_and_spares_the_others(club):
    database = club.service.storage.database

    def faulty(connection):
        connection.execute(sa.text("UPDATE heartbeat SET downtime = 5"))
        raise KeyError

    def sound(connection):
        connection.execute(sa.text("UPDATE heartbeat SET downtime = downtime + 1"))

    before = club.run(club.service.storage.heartbeat()).downtime
    futures = [database.write(work) for work in (sound, faulty, sound, faulty, sound)]
    assert [bool(future.exception(60)) for future in futures] == [False, True] * 2 + [False]
    assert club.run(club.service.storage.heartbeat()).downtime == before + 3


def test_a_turn_is_passed_on_also_if_its_player_has_gone(club):
    club.start()

    async def scenario():
        heard, has_acted = asyncio.Event(), asyncio.Event()
        club.service.on_change = lambda _: heard.set()

        def play(live, me):
            live.play(me, 0, "e2e4")
            has_acted.set()

        task = asyncio.create_task(club.service.act(club.id, club.tokens[True], play))
        await has_acted.wait()
        task.cancel()
        await heard.wait()

    club.run(scenario())
    assert len(club.row.turns) == 1


@pytest.mark.slow
def test_the_migrations_give_the_tables_that_the_code_expects(club):
    def work(connection):
        options = {"version_table": version_table(connection)}
        return compare_metadata(MigrationContext.configure(connection, opts=options), METADATA)

    assert club.service.storage.database.read(work).result() == []


def test_the_first_tables_are_migrated_with_their_games_and_tokens(database, tmp_path):
    # HMAC-SHA256 of "oldgame/True", with the cookie as its key.
    token = "663db67d130113af0999286b2e617915b4ec73cbe28317446e1e4f1420e8ffb3"
    text = (GAMES / "hexagon.toml").read_text()
    board = veldheer.Board(game=veldheer.load_rules(GAMES / "hexagon.toml"))
    move, key = next(iter(board.legal_moves)).uci(), "def_" + "0" * 32
    game = dict(id="oldgame", owner=digest(VISITOR), definition=key, start_fen=board.fen())  # noqa: C408
    game |= {"white": [digest(token), None], "black": [None, 3], "tournament": False, "seed": 1}
    game |= {"time_control": [60, 0], "clock": [60, 60, 0, 100], "created": 90, "updated": 100}
    game |= {"turns": [[move, 0, [60, 60]]], "version": 1, "draw_offer": True, "writes": 2}

    def fill(connection):
        tables = sa.MetaData()
        tables.reflect(connection)
        connection.execute(tables.tables["definitions"].insert(), {"key": key, "text": text})
        connection.execute(tables.tables["games"].insert(), game)
        connection.execute(tables.tables["heartbeat"].update(), {"at": 110})

    with closing(_database_at(database)) as old:
        migrate(old, "1")
        old.write(fill).result()
    assert command("backup", tmp_path / "before.db", "--db", database).exit_code == 0
    for location in (database, str(tmp_path / "before.db")):
        unchanged, version = open_existing(location)
        unchanged.close()
        assert version == "1"
        with Club(location) as club:
            (live,) = club.service.games_of(VISITOR)
            club.id = live.stored.id
            assert (live.result, live.turn) == (None, False)
            assert tokens_of(live.stored, VISITOR) == {True: token}
            assert (club.seconds(), club.row.offer[:2]) == ((60, 60), ("draw", True))
            assert (club.row.deadline, club.live.computer_level) == (160, 3)


def test_a_newer_database_is_refused(club):
    def make_newer(connection):
        connection.execute(sa.text(f"UPDATE {version_table(connection)} SET version_num = '999'"))

    club.service.storage.database.write(make_newer).result()
    with pytest.raises(StorageError, match="newer version"):
        open_database(club.location)


def test_a_foreign_file_is_refused_and_left_alone(tmp_path):
    letter = tmp_path / "letter.txt"
    letter.write_text("Dear all, " * 100)
    with pytest.raises(StorageError, match=r"letter\.txt: the database cannot be used"):
        open_database(str(letter))
    assert letter.read_text() == "Dear all, " * 100


@pytest.mark.parametrize("rest", ["{port}/missing", "port/games", "{port}/games?sslmode=sesame"])
def test_a_faulty_url_is_refused_without_its_password(postgres, rest):
    with pytest.raises(StorageError) as caught:
        open_database(f"postgresql://veldheer:sesame@127.0.0.1:{rest.format(port=postgres.port)}")
    assert "postgresql://127.0.0.1" in str(caught.value)
    assert "sesame" not in str(caught.value)


def test_a_backup_is_restored_whole_into_either_kind(club, postgres, tmp_path):
    club.start(veldheer.Board(game="diamonds"), is_online=True, time_control=(60.123456789, 1))
    club.play("b2b3")
    club.start(level=3)
    club.act(True, LiveGame.resign)
    backup = tmp_path / "backup.db"
    assert "backup.db: 2." in command("backup", backup, "--db", club.location).output
    assert [path.name for path in tmp_path.iterdir() if "games" not in path.name] == ["backup.db"]
    for location in (postgres.new_database(), tmp_path / "other.db"):
        assert command("restore", backup, "--db", location).output == "Games restored: 2.\n"
        assert "already has games" in command("restore", backup, "--db", location).output
        with closing(open_database(str(location))) as copy:
            assert all_rows(copy) == all_rows(club.service.storage.database)


def test_a_backup_neither_overwrites_nor_invents(small_club, tmp_path):
    (tmp_path / "taken").write_text("mine")
    refused = command("backup", tmp_path / "taken", "--db", small_club.location)
    assert (refused.exit_code, (tmp_path / "taken").read_text()) == (1, "mine")
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    for name, cause in (("missing.db", "does not exist"), ("other.db", "not a database of")):
        assert cause in command("backup", tmp_path / "new.db", "--db", tmp_path / name).output
        assert cause in command("export", "--db", tmp_path / name).output
    assert not any((tmp_path / name).exists() for name in ("missing.db", "new.db"))


def test_all_games_are_exported_as_pgn(club, tmp_path, monkeypatch):
    monkeypatch.setattr("veldheer.play.storage.games._PAGE_GAMES", 2)
    ends = []
    for rules in ("chess", "diamonds", veldheer.load_rules(GAMES / "hexagon.toml")):
        board = veldheer.Board(game=rules)
        club.time += 1
        club.start(board)
        board.push(next(iter(board.legal_moves)))
        club.play(board.peek().uci())
        ends.append(board.fen())
    assert command("export", "-o", tmp_path / "all.pgn", "--db", club.location).exit_code == 0
    assert [game.end().board().fen() for game in veldheer.read_games(tmp_path / "all.pgn")] == ends


def test_an_export_does_not_overwrite_the_database(small_club):
    assert command("export", "-o", small_club.location, "--db", small_club.location).exit_code == 1
    small_club.start()


def test_a_server_hears_that_another_has_written(club):
    club.start()

    async def scenario():
        heard = asyncio.Queue()
        club.service.storage.listen(heard.put_nowait)
        assert await heard.get() is None
        await other.act(club.id, club.tokens[True], LiveGame.resign)
        notice = await heard.get()
        assert notice is None or notice.words == [club.id]

    other = club.add_server()
    club.run(scenario())


def test_an_abandoned_game_bars_the_engine_only_to_its_players(club):
    board = veldheer.Board("4k3/8/8/8/8/8/8/R3K3 w - - 0 40")
    club.start(board, is_online=True)
    club.play("a1a2")
    board.push_uci("a1a2")
    for days, visitor, is_barred in ((2, "other", True), (2, "other", False), (2, FRIEND, True)):
        club.time += days * 24 * 3600
        with pytest.raises(FairPlayError) if is_barred else nullcontext():
            club.run(club.service.require_fair_play(visitor, board))
