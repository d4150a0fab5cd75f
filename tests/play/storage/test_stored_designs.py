"""Visitors' own games in the database."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import veldheer
from support.club import FRIEND, VISITOR, Club
from support.paths import TESTS
from veldheer.board.games import loaded_game
from veldheer.errors import VeldheerError
from veldheer.play import designs
from veldheer.play.designs import Designs, NotMakerError, uploaded_rules
from veldheer.play.live import StaleError
from veldheer.play.seats import digest
from veldheer.play.service import NoSuchGameError, TooManyError
from veldheer.play.storage.backend import StorageError
from veldheer.play.storage.backup import back_up, restore
from veldheer.play.storage.connecting import open_database
from veldheer.play.storage.designs import DesignStorage
from veldheer.play.storage.drafts import Drafts, StoredDraft
from veldheer.play.storage.room import NoRoomError, Payer, set_ceilings
from veldheer.rules.source import Source, builtin_source
from veldheer.workshop.revisions import with_revision

HEXAGON = (TESTS / "games" / "hexagon.toml").read_text()
SHORTER = HEXAGON.replace('"any"', '"1-2"')


def shelf(club, visitor=VISITOR, take_room=lambda: None):
    return Designs(club.service, Payer(digest(visitor), ""), take_room)


@pytest.mark.slow
def test_only_the_maker_edits_and_played_games_keep_their_rules(club, tmp_path):
    first = shelf(club).create(HEXAGON)
    club.start(veldheer.Board(game=club.service.catalogue.rules(first.definition)))
    club.play("d2c3")
    for change in (lambda other: other.revise(first.id, SHORTER, 1), lambda o: o.delete(first.id)):
        with pytest.raises(NotMakerError):
            change(shelf(club, FRIEND))
    second = shelf(club).revise(first.id, SHORTER, 1)
    assert shelf(club).revise(first.id, SHORTER, 1) == second
    with pytest.raises(StaleError, match="as revision 2"):
        shelf(club).revise(first.id, HEXAGON, 1)
    club.restart()
    assert (shelf(club).mine(), shelf(club, FRIEND).mine()) == ([second], [])
    raised = SHORTER.replace('"hexagon"\n', '"hexagon"\nrevision = 2\n')
    assert shelf(club, FRIEND).texts([shelf(club, FRIEND).find(first.id)]) == [raised]

    back_up(club.location, tmp_path / "backup.db")
    shelf(club).delete(first.id)
    with pytest.raises(NoSuchGameError):
        shelf(club).find(first.id)
    assert loaded_game(club.live.board.rules).source.text == HEXAGON
    restore(tmp_path / "backup.db", str(tmp_path / "restored.db"))
    with Club(tmp_path / "restored.db") as restored:
        assert (shelf(restored).mine(), shelf(restored).texts([second])) == ([second], [raised])


def test_designs_are_restored_but_never_overwritten(database, small_club, tmp_path):
    design = shelf(small_club).create(HEXAGON)
    back_up(small_club.location, tmp_path / "backup.db")
    restore(tmp_path / "backup.db", database)
    with pytest.raises(StorageError, match="already has designs"):
        restore(tmp_path / "backup.db", database)
    with Club(database) as club:
        assert shelf(club).mine() == [design]


def test_of_edits_saved_at_once_one_counts(club):
    design = shelf(club).create(HEXAGON)

    def save(distance):
        try:
            return shelf(club).revise(design.id, HEXAGON.replace('"any"', str(distance)), 1)
        except StaleError:
            return None

    with ThreadPoolExecutor(4) as threads:
        saved = list(filter(None, threads.map(save, range(1, 5))))
    assert saved == shelf(club).mine()


def test_drafts_outlast_the_server_and_are_held_to_the_ceiling(club):
    def drafts():
        return Drafts(club.service.storage.database, Payer(digest(VISITOR), ""), lambda: None)

    club.service.storage.database.write(lambda c: set_ceilings(c, visitor=1)).result()
    first, second = (StoredDraft(name, 1798219679530.0432, {}, name * 600_000) for name in "ab")
    drafts().keep(first, [])
    with pytest.raises(NoRoomError):
        drafts().keep(second, [])
    club.restart()
    assert drafts().content("a") == first.content
    drafts().keep(first._replace(updated=first.updated + 1), [first.updated])
    drafts().delete("a")
    drafts().keep(second, [])
    assert {one.id: one.is_deleted for one in drafts().listed()} == {"a": True, "b": False}


def test_a_design_of_the_first_release_gets_the_revisions_that_its_maker_played(tmp_path):
    path = shutil.copy(TESTS / "stored/first/games.db", tmp_path / "games.db")
    with closing(sqlite3.connect(path)) as old, old:
        design_id, maker, text = old.execute(
            "SELECT id, maker, text FROM designs JOIN definitions ON key = definition"
        ).fetchone()
        games = [game for (game,) in old.execute("SELECT id FROM games ORDER BY created LIMIT 2")]
        for game, player in zip(games, ("a stranger", maker), strict=True):
            earlier = with_revision(Source("", text), 1)
            old.execute("INSERT INTO definitions (key, text) VALUES (?, ?)", (game, earlier))
            old.execute("UPDATE games SET definition = id WHERE id = ?", (game,))
            old.execute("DELETE FROM listings WHERE game = ?", (game,))
            old.execute("INSERT INTO listings VALUES (?, ?)", (player, game))
    with closing(open_database(str(path))) as database:
        storage = DesignStorage(database, Payer(maker, ""))
        design = storage.design(design_id)
        found = [(r.revision, r.definition, r.is_recovered) for r in storage.revisions(design)]
    assert found == [(2, design.definition, False), (1, games[1], True)]


def test_room_is_limited_and_taken_only_for_what_is_new(small_club, monkeypatch):
    monkeypatch.setattr(designs, "MOST_DESIGNS", 1)
    taken = []
    own = shelf(small_club, take_room=lambda: taken.append(True))
    design = own.create(HEXAGON)
    assert own.make_playable(HEXAGON) == design.definition
    assert own.revise(design.id, HEXAGON, 1) == design
    with pytest.raises(VeldheerError, match="line 1: this is not valid TOML"):
        own.make_playable("no game")
    with pytest.raises(TooManyError, match="you have 1 games"):
        own.create(SHORTER)
    assert len(taken) == 1
    own.make_playable(SHORTER)
    own.revise(design.id, SHORTER, 1)
    assert len(taken) == 3


def test_an_exact_copy_of_a_built_in_game_stays_apart_from_it(small_club):
    text = builtin_source("chess", None).text
    key = shelf(small_club).make_playable(text)
    small_club.start()
    small_club.restart()
    catalogue = small_club.service.catalogue
    assert loaded_game(small_club.live.board.rules).is_builtin
    assert not loaded_game(catalogue.rules(key)).is_builtin
    assert catalogue.key(catalogue.rules(key)) == key


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('id = "hexagon"\n"revision"=0x1 # = 1', 'id = "hexagon"\n"revision"=7 # = 1'),
        ('id = "hexagon" # revision = 1', 'id = "hexagon" # revision = 1\nrevision = 7'),
        ("id = '''\nhexagon'''", "id = '''\nhexagon'''\nrevision = 7"),
    ],
)
def test_only_the_revision_is_rewritten(old, new):
    text = with_revision(Source("", HEXAGON.replace('id = "hexagon"', old)), 7)
    assert text == HEXAGON.replace('id = "hexagon"', new)
    assert uploaded_rules(text).revision == 7
