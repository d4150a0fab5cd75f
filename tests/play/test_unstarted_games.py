"""Until both sides have moved: no clock, aborting, and expiry."""

import time
from contextlib import closing

import pytest
import sqlalchemy as sa

import veldheer
from support.club import FRIEND, VISITOR, Club
from veldheer.play.export import as_record
from veldheer.play.live import LiveGame, StaleError
from veldheer.play.starts import Settings
from veldheer.play.storage.connecting import _database_at
from veldheer.play.storage.versions import migrate
from veldheer.play.terms import unusual_terms

HOUR, DAY = 3600, 24 * 3600


def pass_time(club, seconds):
    club.time += seconds
    club.run(club.service.expire_games())


@pytest.mark.parametrize("settings", [{"is_online": True}, {}])
def test_no_clock_runs_until_both_have_moved_also_after_a_takeback(small_club, settings):
    club = small_club
    club.start(time_control=(6, 2), **settings)
    club.play("e2e4", "e7e5", after=30)
    club.wait(4)
    assert club.seconds() == (2, 6)
    for color in (False, True) if settings else (False,):
        club.act(color, lambda live, me: live.take_back(me, 2))
    club.wait(30)
    assert (club.seconds(), club.live.is_clock_running, club.row.is_open) == ((6, 6), False, True)


@pytest.mark.slow
@pytest.mark.parametrize("color", [True, False])
def test_either_side_may_abort_until_both_have_moved(small_club, color):
    club = small_club
    club.start(is_online=True)
    club.play("e2e4")
    club.act(color, LiveGame.abort)
    record = as_record(club.live, "en")
    assert (record.headers["Result"], record.headers["Termination"]) == ("*", "abandoned")
    assert record.end().comment == f"No result: {'White' if color else 'Black'} aborted the game."
    with pytest.raises(veldheer.VeldheerError, match="the game is over"):
        club.play("e7e5")
    club.start(is_online=True)
    club.play("e2e4", "e7e5")
    with pytest.raises(veldheer.VeldheerError, match="too late"):
        club.act(color, LiveGame.abort)


def test_an_online_game_that_nobody_starts_expires_with_nobody_looking(club):
    def game(*moves, **settings):
        club.start(**settings)
        club.play(*moves)
        return club.id

    def still_open():
        return {game.stored.id for game in club.service.games_of(VISITOR) if not game.result}

    timed = game("e2e4", is_online=True, time_control=(60, 0))
    game(is_online=True, time_control=(60, 0))
    club.act(True, LiveGame.abort)
    for color in (True, False):
        club.act(color, LiveGame.seek_rematch)
    rematch = club.row.rematch
    untimed, started, here = game(is_online=True), game("e2e4", "e7e5", is_online=True), game()
    settings = Settings(is_online=True, time_control=(60, 0))
    invitation = club.run(club.service.create(VISITOR, veldheer.Board(), settings)).stored.id
    pass_time(club, HOUR - 1)
    assert still_open() == {timed, rematch, untimed, started, here, invitation}
    pass_time(club, 1)
    assert still_open() == {untimed, started, here, invitation}
    pass_time(club, 14 * DAY)
    assert still_open() == {started, here}
    with pytest.raises(StaleError, match="invitation has ended"):
        club.run(club.service.change(invitation, lambda live: live.join(FRIEND)))
    club.id = timed
    assert (club.live.game.result.score, club.live.stored.turn_count) == ("*", 1)


def test_unstarted_games_of_the_first_release_go_on(database, tmp_path):
    """Their rows are made today, and cut down to what that release stored."""
    with Club(tmp_path / "today.db") as club:
        for moves, control in (((), None), (("e2e4",), (60, 0))):
            club.start(is_online=True, time_control=control)
            club.play(*moves)
        running = club.id
        today = club.service.storage
        games = {row["id"] == running: row for row in today.all_games()}
        query = sa.text("SELECT * FROM definitions")
        definition = today.database.read(lambda c: c.execute(query).one()._asdict()).result()
    games[True] |= {"clock": [60, 60, 0, 990, 2, 2], "deadline": 1050.5}
    games[False] |= {"position": "of the start", "rematch": "deleted"}

    def fill(connection):
        old = sa.MetaData()
        old.reflect(connection)
        for name, rows in (("definitions", [definition]), ("games", games.values())):
            table = old.tables[name]
            for row in rows:
                known = {key: row[key] for key in table.c.keys() if row[key] is not None}  # noqa: SIM118
                connection.execute(table.insert().values(known))
        connection.execute(old.tables["heartbeat"].update().values(at=1000))

    with closing(_database_at(database)) as old:
        migrate(old, "4")
        old.write(fill).result()
    with Club(database) as migrated:
        migrated.id, migrated.tokens = running, club.tokens
        assert (migrated.row.turn_count, migrated.row.expires) == (1, None)
        migrated.play("e7e5", after=5)
        assert migrated.seconds() == (60, 45)
        migrated.id = games[False]["id"]
        row = migrated.row
        assert (row.position, row.rematch) == (None, None)
        assert row.expires > time.time() + 13 * DAY


@pytest.mark.parametrize(
    ("game", "fen", "terms"),
    [
        ("chess", None, ""),
        ("shogi", None, ""),
        ("chess960", None, "A shuffled start, as on the board."),
        (
            "chess",
            "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBN1 w kq - 0 1",
            "Odds: White starts without the rook (2 times). Odds: Black starts without the queen.",
        ),
        (
            "chess",
            "rnbqkbnr/ppppp1pp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
            "Odds: Black starts without the pawn on f7.",
        ),
        (
            "chess960",
            "nrbknbqr/pppppppp/8/8/8/8/PPPPPPPP/NRBKNB1R w KQkq - 0 1",
            "A shuffled start, as on the board. Odds: White starts without the queen.",
        ),
        (
            "chess",
            "4k3/8/8/8/8/8/4P3/4K3 b - - 0 1",
            "A special starting position, as on the board. Black moves first.",
        ),
        (
            "chess",
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1",
            "A special starting position, as on the board.",
        ),
    ],
)
def test_an_invitation_says_what_is_unusual_about_its_start(game, fen, terms):
    found = unusual_terms(veldheer.Board(fen, game=game), is_tournament=False)
    assert " ".join(term.render("en") for term in found) == terms
