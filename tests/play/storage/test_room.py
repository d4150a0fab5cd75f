"""The ceilings on what is stored."""

import shutil
from concurrent.futures import wait
from contextlib import closing

import pytest
import sqlalchemy as sa

from support.paths import TESTS
from veldheer.board.games import loaded_game, rules_for, rules_from_text
from veldheer.play.storage import room
from veldheer.play.storage.connecting import open_database
from veldheer.play.storage.tables import CHARGES, GAMES

ANNA, BEN = room.Payer("anna", "192.0.2.1"), room.Payer("ben", "192.0.2.1")
FAR = room.Payer("far", "192.0.2.2")


def write(service, work, *arguments, **options):
    return service.storage.database.write(lambda c: work(c, *arguments, **options))


def store(service, name, megabytes, payer):
    size = int(megabytes * room.MB) - room.THING_BYTES
    return write(service, room.charge, "study", name, size, payer)


def use(service):
    return service.storage.database.read(room.ceilings_and_use).result()[1]


def test_each_ceiling_refuses_only_growth_and_only_for_whom_it_holds(club):
    write(club.service, room.set_ceilings, visitor=2, address=3, server=4).result()
    store(club.service, "a", 2, ANNA).result()
    club.restart()
    service = club.service
    with pytest.raises(room.NoRoomError, match="you may keep 2 MB"):
        store(service, "a2", 0.1, ANNA._replace(address=FAR.address)).result()
    store(service, "b", 1, BEN).result()
    with pytest.raises(room.NoRoomError, match="your address may keep 3 MB"):
        store(service, "b", 1.1, BEN).result()
    store(service, "f", 1, FAR).result()
    with pytest.raises(room.NoRoomError, match="the server is full"):
        store(service, "f2", 0.1, FAR).result()
    assert use(service) == [2 * room.MB, 3 * room.MB, 4 * room.MB]

    write(service, room.set_ceilings, visitor=0, address=0, server=0).result()
    store(service, "a", 1.5, ANNA).result()
    write(service, room.release, "study", "b").result()
    assert use(service) == [1.5 * room.MB, 1.5 * room.MB, 2.5 * room.MB]
    rows = service.storage.database.read(lambda c: list(c.execute(CHARGES.select()))).result()
    assert "192.0" not in str(rows)


def test_two_servers_at_once_do_not_pass_a_ceiling(club):
    servers = [club.service, club.add_server()]
    write(club.service, room.set_ceilings, visitor=5).result()
    writes = [store(servers[number % 2], str(number), 1, ANNA) for number in range(12)]
    wait(writes)
    ends = [type(each.exception()) for each in writes]
    assert (ends.count(room.NoRoomError), use(club.service)[2]) == (7, 5 * room.MB)


def test_a_refused_text_is_not_kept_and_a_deleted_design_frees_only_its_maker(club):
    service, text = club.service, loaded_game(rules_for("chess")).source.text
    rules = rules_from_text("mine", text)
    write(service, room.set_ceilings, visitor=0).result()
    with pytest.raises(room.NoRoomError):
        service.catalogue.store(rules, ANNA, design="d")
    assert not service.catalogue.has(rules)
    write(service, room.set_ceilings, visitor=1).result()
    service.catalogue.store(rules, ANNA, design="d")
    club.add_server().catalogue.store(rules, FAR)
    size = len(text.encode()) + room.THING_BYTES
    assert use(service) == [size] * 3
    write(service, room.release, "design", "d").result()
    assert use(service) == [0, size, size]


def test_what_an_older_database_holds_is_counted(tmp_path):
    file = shutil.copy(TESTS / "stored" / "first" / "games.db", tmp_path)
    with closing(open_database(file)) as database:
        games = database.read(lambda c: c.scalars(sa.select(GAMES.c.id)).all()).result()
        payers = database.read(lambda c: [room.payer_of(c, "game", id) for id in games]).result()
        _, (_, _, used) = database.read(room.ceilings_and_use).result()
    assert payers
    assert all(payer.visitor for payer in payers)
    assert used > len(games) * room.THING_BYTES
