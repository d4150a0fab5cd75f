"""What is kept of a visitor's learning, and what it costs."""

from dataclasses import replace

import pytest

from support.solving import BACK_RANK, CORNER, PROMOTION
from support.teaching import MISJUDGED, OTHER_RULES, OTHER_START, rules_of
from veldheer.board.games import rules_for
from veldheer.play.designs import Designs
from veldheer.play.live import StaleError
from veldheer.play.service import TooManyError
from veldheer.play.storage import room
from veldheer.play.storage.design_puzzles import DesignPuzzles
from veldheer.play.storage.merging import merge
from veldheer.play.storage.progress.charging import ROW_BYTES
from veldheer.play.storage.progress.keys import progress_key
from veldheer.play.storage.progress.own_puzzles import OwnPuzzle, OwnPuzzles
from veldheer.play.storage.progress.path_stars import PathStars
from veldheer.play.storage.progress.puzzle_results import PuzzleResults
from veldheer.play.storage.strays import strays_beside
from veldheer.tactics.text import read_puzzle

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


def test_an_attempt_counts_once_and_the_fuller_rating_outlives_a_merge(club):
    database, chess = club.service.storage.database, CORNER.rules
    phone = PuzzleResults(database, PHONE, lambda: 1.0)
    laptop = PuzzleResults(database, LAPTOP, lambda: 2.0)
    assert phone.record(CORNER, "first", "missed") < 0
    assert phone.record(CORNER, "first", "solved") == 0
    assert phone.of(chess).memories[CORNER.id].is_missed
    assert phone.record(BACK_RANK, "second", "solved") > 0
    rating = phone.of(chess).rating
    assert phone.record(BACK_RANK, "third", "missed") == 0
    assert laptop.record(CORNER, "fourth", "solved") > 0
    [stray] = database.read(lambda connection: strays_beside(connection, "laptop")).result()
    assert (stray.visitor_hash, stray.exercises) == ("phone", 2)

    database.write(lambda connection: merge(connection, "phone", "laptop")).result()
    merged = laptop.of(chess)
    assert merged.rating == rating
    missed = {name: memory.is_missed for name, memory in merged.memories.items()}
    assert missed == {CORNER.id: False, BACK_RANK.id: True}


def test_own_puzzles_have_a_limit_and_give_their_room_back(club, monkeypatch):
    monkeypatch.setattr("veldheer.play.storage.progress.own_puzzles.MOST_OWN_PUZZLES", 2)
    database, chess = club.service.storage.database, CORNER.rules
    mine, theirs = (OwnPuzzles(database, payer, lambda: 1.0) for payer in (PHONE, LAPTOP))
    mine.keep(OwnPuzzle(CORNER, "f1f7"), "chess")
    before = used(database)
    for _ in range(2):
        mine.keep(OwnPuzzle(BACK_RANK, ""), "chess")
    with pytest.raises(TooManyError):
        mine.keep(OwnPuzzle(PROMOTION, ""), "chess")
    assert used(database) > before
    theirs.remove(chess, CORNER.id)
    mine.remove(chess, BACK_RANK.id)
    assert [own.played for own in mine.of(chess).values()] == ["f1f7"]
    assert (used(database), mine.games(), theirs.of(chess)) == (before, ["chess"], {})
    assert [puzzle.fen for puzzle in theirs.of_anybody(chess, [CORNER.id, "x"])] == [CORNER.fen]


def test_found_puzzles_stay_with_their_design_and_its_link(club):
    database, rules = club.service.storage.database, rules_of(MISJUDGED)
    designs = Designs(club.service, PHONE, lambda: None)
    design, before = designs.create(MISJUDGED), used(database)
    maker, friend = (DesignPuzzles(database, payer) for payer in (PHONE, LAPTOP))
    puzzle = read_puzzle("k3/4/1K2/4/4/3R w - - 0 9; d1d6; win; 1; win_in_1; -", rules)
    mirrored = read_puzzle("3k/4/2K1/4/4/R3 w - - 0 9; a1a6; win; 1; win_in_1; -", rules)
    assert maker.add(design, rules, [puzzle, replace(puzzle, difficulty=2)]) == 1
    assert maker.add(design, rules, [mirrored]) == 0
    assert used(database) > before
    assert [len(maker.of(rules_of(text))) for text in (OTHER_START, OTHER_RULES)] == [1, 0]
    assert (len(friend.of(rules)), len(friend.of(rules, design.definition))) == (0, 1)
    assert (maker.designs_with_any(), friend.designs_with_any()) == ({design.id}, set())
    maker.forget(design)
    assert (used(database), maker.count(design)) == (before, 0)
    maker.add(design, rules, [puzzle])
    designs.delete(design.id)
    assert used(database) < before
    with pytest.raises(StaleError):
        maker.add(design, rules, [puzzle])
