"""The PGN file from which a match resumes."""

from dataclasses import replace

import pytest

from veldheer import Board, VeldheerError
from veldheer.board.games import rules_for
from veldheer.lab.match.openings import Opening, OpeningPlan
from veldheer.lab.match.pgn import game_text
from veldheer.lab.match.players.own import RandomPlayer
from veldheer.lab.match.players.spec import parse_player
from veldheer.lab.match.referee import PlayedGame, Referee
from veldheer.lab.match.saved_match import open_saved_match, settings_of
from veldheer.lab.match.setup import MatchSetup
from veldheer.lab.match.standings import Standings

CHESS = rules_for("chess")
SETUP = MatchSetup(CHESS, (parse_player("random:name=Zoë"), parse_player("random")), max_turns=2)
SETTINGS = settings_of(SETUP, OpeningPlan())
GAMES = [
    game_text(SETUP, Referee(SETUP, [RandomPlayer()] * 2, n, Opening(CHESS.start_fen())).play())
    for n in range(2)
]


def complete(path):
    with open_saved_match(path, SETTINGS) as file:
        found = sorted(file.results)
        for text in GAMES[len(found) :]:
            file.add(text)
    return found


@pytest.fixture
def path(tmp_path):
    complete(tmp_path / "games.pgn")
    return tmp_path / "games.pgn"


def test_a_file_that_notepad_saved_again_resumes(path):
    first = path.read_bytes().removesuffix(GAMES[1].encode())
    saved = first.decode().replace("\n", "\r\n").encode("utf-8-sig")
    path.write_bytes(saved)
    assert complete(path) == [0]
    assert path.read_bytes() == saved + GAMES[1].encode()


def test_a_file_cut_at_any_byte_keeps_its_whole_games(path):
    whole = path.read_bytes()
    first_ends = len(whole) - len(GAMES[1].encode())
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        assert complete(path) == ([0] if length >= first_ends else [])
        assert path.read_bytes() == whole
    path.write_bytes(whole[:first_ends] + bytes(50))
    assert complete(path) == [0]


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda whole: b"1. e4 *", "holds no match"),
        (lambda whole: GAMES[0].encode(), "holds no match"),
        (lambda whole: whole + b'[Event "Mine"]\n\n1. e4 *\n', "not as the match wrote it"),
        (lambda whole: whole.decode().encode("utf-16"), "saved as UTF-16"),
        (lambda whole: whole.decode().encode("utf-16-be"), "saved as UTF-16"),
        (lambda whole: whole + b"my notes", "not as the match wrote it"),
        (lambda whole: whole + GAMES[0].encode(), "not as the match wrote it"),
        (lambda whole: whole.replace(b"\n\n", b"\n"), "line 2: this is not as"),
        (lambda whole: whole.replace(b'Result "*"', b'Result "1-0"'), "line 2: this is not as"),
    ],
)
def test_somebody_elses_text_is_left_alone(path, change, complaint):
    changed = change(path.read_bytes())
    path.write_bytes(changed)
    with pytest.raises(VeldheerError, match=complaint):
        complete(path)
    assert path.read_bytes() == changed


def test_other_settings_are_named(path):
    other = settings_of(replace(SETUP, seed=3), OpeningPlan(random_turns=2))
    complaint = "seed was 0 and is now 3 and random_turns was 0 and is now 2"
    with pytest.raises(VeldheerError, match=complaint), open_saved_match(path, other):
        pass


def test_weights_and_books_count_by_their_content(tmp_path):
    weights, found = tmp_path / "weights", []
    for content in (b"one", b"two"):
        weights.write_bytes(content)
        spec = parse_player(f"veldheer:weights={weights}")
        plan = OpeningPlan((Opening(content.decode()),))
        found.append(settings_of(replace(SETUP, players=(spec, SETUP.players[1])), plan))
    changed = {name for name in found[0] if found[0][name] != found[1][name]}
    assert changed == {"first.weights", "openings"}


def test_two_matches_cannot_share_a_file(path):
    with open_saved_match(path, SETTINGS), pytest.raises(VeldheerError, match="another match"):
        complete(path)


@pytest.mark.parametrize(("number", "color", "seat"), [(0, True, 0), (0, False, 1), (1, True, 1)])
def test_a_drawn_flag_counts_against_its_player_after_resuming(tmp_path, number, color, seat):
    played = PlayedGame(number, Board(), result="1/2-1/2", ending="time", drawn_flag=color)
    with open_saved_match(tmp_path / "games.pgn", SETTINGS) as file:
        file.add(game_text(SETUP, played))
    standings = Standings()
    with open_saved_match(tmp_path / "games.pgn", SETTINGS) as file:
        standings.add(file.results[number])
    assert standings.draws == 1
    assert (standings.forfeits[seat], standings.forfeits[1 - seat]) == ({"time": 1}, {})


def test_the_default_weights_are_recorded_as_trained():
    setup = replace(SETUP, players=(parse_player("veldheer:nodes=1"), parse_player("random")))
    assert settings_of(setup, OpeningPlan())["first.weights"] == "trained"
