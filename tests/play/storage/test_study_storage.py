"""Studies on each kind of database: their limits, their room, and when they are forgotten."""

import pytest

from veldheer.board.games import rules_for
from veldheer.play.service import TooManyError
from veldheer.play.storage import room
from veldheer.play.storage import studies as study_storage
from veldheer.play.storage.studies import Content, Edit, Label, StudyStorage

DAY = 24 * 3600
ONE, OTHER = Label("one", "One", None), Label("other", "Other", None)


def test_a_refusal_changes_nothing_and_forgetting_makes_room(club, monkeypatch):
    database = club.service.storage.database
    key = club.service.catalogue.store(rules_for("chess"))
    small, large = (Content(key, {}, "x" * size) for size in (10, 600_000))
    database.write(lambda connection: room.set_ceilings(connection, visitor=1)).result()
    monkeypatch.setattr(study_storage, "MOST_GAMES", 2)

    def on_day(day):
        return StudyStorage(database, room.Payer("visitor", "address"), day * DAY, lambda: None)

    studies = on_day(0)
    assert studies.add(ONE, "file", {1: large, 2: small}) == 1
    with pytest.raises(room.NoRoomError):
        studies.save(ONE, Edit("page", 1, 2, 1), large)
    with pytest.raises(TooManyError):
        studies.save(ONE, Edit("page", 2, None, None), small)
    assert studies.game(ONE.id, 2) == (small.definition, small.tree, 1)
    assert studies.save(ONE, Edit("page", 3, 2, 1), small) == (2, 2, False)
    assert studies.save(ONE, Edit("next page", 1, 2, 1, (("page", 3),)), small) == (2, 3, False)

    studies.set_deleted(ONE.id, None, True)
    with pytest.raises(room.NoRoomError):
        on_day(29).add(OTHER, "file", {1: large})
    assert [study.id for study in studies.studies()] == [ONE.id]
    on_day(31).add(OTHER, "file", {1: large})
    assert [study.id for study in studies.studies()] == [OTHER.id]
