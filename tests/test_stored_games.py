"""Clocks, storage and definitions, with a time source that the test moves."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import veldheer
from veldheer.play.seats import tokens_of
from veldheer.play.service import GameService
from veldheer.play.storage import Storage, StorageError
from veldheer.play.tables import METADATA

VISITOR = "a visitor's secret"


class Club:
    def __init__(self, path):
        self.path, self.time, self.storage = path, 1000.0, None
        self.restart()

    def restart(self):
        if self.storage:
            self.storage.close()
        self.storage = Storage(str(self.path))
        self.service = GameService(self.storage, lambda: self.time)

    def start(self, board=None, **settings):
        live = self.service.create(VISITOR, board or veldheer.Board(), {}, **settings)
        self.id, self.tokens = live.stored.id, tokens_of(live.stored, VISITOR)

    @property
    def live(self):
        return self.service.game(self.id)

    def play(self, move, after=0):
        self.time += after
        token = self.tokens[self.live.board.turn]
        self.service.act(self.id, token, lambda live, me: live.play(me, live.stored.version, move))

    def seconds(self):
        return self.live.seconds_left(True), self.live.seconds_left(False)


@pytest.fixture
def club(tmp_path):
    club = Club(tmp_path / "new folder" / "games.db")
    yield club
    club.storage.close()


def test_the_clock_starts_after_the_first_turn_and_adds_the_increment(club):
    club.start(time_control=(60, 2))
    club.play("e2e4", after=500)
    club.play("e7e5", after=10)
    club.time += 5
    assert club.seconds() == (55, 52)


def test_a_move_after_the_flag_fell_is_refused_and_the_loss_is_stored(club):
    club.start(time_control=(60, 0))
    club.play("e2e4")
    with pytest.raises(veldheer.VeldheerError, match="the game is over"):
        club.play("e7e5", after=60)
    club.restart()
    assert (club.live.game.result.score, len(club.live.stored.turns)) == ("1-0", 1)


@pytest.mark.parametrize(
    ("game", "fen", "move", "score"),
    [
        ("chess", "3qk3/8/8/8/8/8/8/1N2K3 w - - 0 1", "b1c3", "1/2-1/2"),
        ("chess", "4k3/p7/8/8/8/8/8/1N2K3 w - - 0 1", "b1c3", "1-0"),
        ("lines", "4k3e/9/9/9/9/9/4K4[] w - - 0 1", "e1e2", "1-0"),
    ],
)
def test_a_fallen_flag_draws_only_against_a_side_that_cannot_mate(club, game, fen, move, score):
    club.start(veldheer.Board(fen, game=game), time_control=(60, 0))
    club.play(move)
    club.time += 61
    assert club.live.game.result.score == score


def test_the_time_that_the_server_was_down_is_charged_to_nobody(club):
    club.start(time_control=(60, 0))
    club.play("e2e4")
    club.time += 15
    club.service.beat()
    club.time += 3600
    club.restart()
    assert (club.seconds(), club.live.game.result) == ((60, 45), None)
    club.restart()
    assert club.seconds() == (60, 45)


def test_a_flag_that_fell_unseen_stays_fallen_after_a_restart(club):
    club.start(time_control=(60, 0))
    club.play("e2e4")
    club.time += 61
    club.service.beat()
    club.restart()
    assert [live.game.result.score for live in club.service.games_of(VISITOR)] == ["1-0"]


def test_a_takeback_gives_the_time_back(club):
    club.start(time_control=(60, 0))
    club.play("e2e4")
    club.play("e7e5", after=20)
    club.service.act(club.id, club.tokens[False], lambda live, me: live.take_back(me, 2))
    assert (club.seconds(), club.live.board.turn) == ((60, 60), False)


def test_a_game_keeps_the_definition_that_it_was_played_under(club, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes((Path(__file__).parent / "games" / "hexagon.toml").read_bytes())
    board = veldheer.Board(game=veldheer.load_rules(path))
    move = next(iter(board.legal_moves))
    club.start(board)
    club.play(move.uci())
    board.push(move)
    path.unlink()
    club.restart()
    assert club.live.board == board


def test_the_database_holds_no_secret(club):
    club.start()
    with closing(sqlite3.connect(club.path)) as database:
        dump = "\n".join(database.iterdump())
    assert club.id in dump
    assert not any(secret in dump for secret in (VISITOR, *club.tokens.values()))


def test_the_migrations_give_the_tables_that_the_code_expects(club):
    engine = sa.create_engine(f"sqlite:///{club.path}")
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), METADATA) == []
    engine.dispose()


def test_a_newer_or_foreign_database_is_refused_and_left_alone(club, tmp_path):
    with closing(sqlite3.connect(club.path)) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(StorageError, match="newer version"):
        Storage(str(club.path))
    letter = tmp_path / "letter.txt"
    letter.write_text("Dear all, " * 100)
    with pytest.raises(StorageError, match=r"letter\.txt: the database cannot be used"):
        Storage(str(letter))
    assert letter.read_text() == "Dear all, " * 100
