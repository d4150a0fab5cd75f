"""What is kept of a visitor's learning, and what it costs."""

import pytest

from support.teaching import MISJUDGED, OTHER_RULES, OTHER_START, rules_of
from veldheer.board.games import rules_for
from veldheer.play.storage import room
from veldheer.play.storage.merging import merge
from veldheer.play.storage.progress.charging import ROW_BYTES
from veldheer.play.storage.progress.keys import progress_key
from veldheer.play.storage.progress.path_stars import PathStars

PHONE, LAPTOP = room.Payer("phone", "home"), room.Payer("laptop", "home")


def used(database):
    return database.read(room.ceilings_and_use).result()[1]


def test_a_design_keeps_its_progress_until_its_rules_change():
    texts = (MISJUDGED, MISJUDGED.replace("Tiny", "Small"), OTHER_START, OTHER_RULES)
    first, *others = (progress_key(rules_of(text)) for text in texts)
    assert [key == first for key in others] == [True, True, False]
    assert progress_key(rules_for("chess")) != progress_key(rules_for("chess960"))


def test_the_best_stars_stay_also_when_two_visitors_become_one(club):
    database, chess = club.service.storage.database, rules_for("chess")
    phone, laptop = (PathStars(database, payer, lambda: 1.0) for payer in (PHONE, LAPTOP))
    assert [phone.earn(chess, "rook", stars) for stars in (1, 3, 2)] == [1, 3, 3]
    phone.earn(chess, "king", 1)
    for step in ("rook", "king", "pawn"):
        laptop.earn(chess, step, 2)
    assert phone.of(rules_for("diamonds")) == {}

    database.write(lambda connection: merge(connection, "phone", "laptop")).result()
    assert (phone.of(chess), laptop.of(chess)) == ({}, {"rook": 3, "king": 2, "pawn": 2})
    laptop.earn(chess, "queen", 1)
    assert used(database) == [4 * ROW_BYTES + room.THING_BYTES] * 3

    database.write(lambda connection: room.set_ceilings(connection, visitor=0)).result()
    assert laptop.earn(chess, "queen", 3) == 3
    with pytest.raises(room.NoRoomError):
        laptop.earn(chess, "knight", 1)
    assert "knight" not in laptop.of(chess)
