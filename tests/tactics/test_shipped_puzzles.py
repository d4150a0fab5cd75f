"""Every shipped puzzle replays, and the slow referees confirm the short wins."""

from collections import Counter

import pytest

import veldheer
from support.referee import REFEREES
from support.shipped import FEATURED
from veldheer.board.games import rules_for
from veldheer.tactics.files import read_puzzle_file
from veldheer.tactics.material import clear_gain, lead_of
from veldheer.tactics.sameness import position_keys
from veldheer.tactics.shipped import FOLDER
from veldheer.tactics.themes import theme_titles

pytestmark = pytest.mark.slow

WINS_IN_TWO_A_GAME = 3


def with_theme(game, theme):
    return [puzzle for puzzle in veldheer.puzzles(game) if theme in puzzle.themes]


def test_every_featured_game_has_one_file_and_together_they_are_under_a_megabyte():
    names = {f"{game}.{rules_for(game).revision}.puzzles" for game in FEATURED}
    assert {path.name for path in FOLDER.iterdir()} == names
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) < 1_000_000


@pytest.mark.parametrize("game", FEATURED)
def test_there_are_enough_from_very_easy_upwards_and_no_two_the_same(game):
    puzzles = veldheer.puzzles(game)
    assert len(puzzles) >= (300 if game in ("chess", *REFEREES) else 100)
    difficulties = [puzzle.difficulty for puzzle in puzzles]
    assert difficulties == sorted(difficulties)
    assert difficulties[0] == 1
    assert len(set(difficulties)) >= 5
    assert 5 <= len(with_theme(game, "win_in_1")) < len(puzzles) / 2
    assert max(Counter(key for one in puzzles for key in position_keys(one)).values()) == 1
    assert len({puzzle.id for puzzle in puzzles}) == len(puzzles)


@pytest.mark.parametrize("game", FEATURED)
def test_every_puzzle_replays_and_reaches_its_goal(game):
    rules = rules_for(game)
    # Reading plays every turn, and checks that the file is of these very rules.
    puzzles = read_puzzle_file(FOLDER / f"{game}.{rules.revision}.puzzles", rules).puzzles
    assert puzzles == veldheer.puzzles(game)
    for puzzle in puzzles:
        start, end = puzzle.board(), puzzle.board(len(puzzle.moves))
        assert len(start.legal_steps) >= 3
        assert puzzle.themes
        assert set(puzzle.themes) <= set(theme_titles(rules))
        if puzzle.goal == "win":
            assert is_won_by_the_reply_at_the_latest(end, puzzle.color), puzzle.fen
        elif puzzle.goal == "material":
            gain = lead_of(end, puzzle.color) - lead_of(start, puzzle.color)
            assert gain >= clear_gain(rules), puzzle.fen


def is_won_by_the_reply_at_the_latest(board, color):
    outcomes = [board.outcome()]
    if outcomes == [None]:
        outcomes.clear()
        for reply in list(board.legal_moves):
            board.push(reply)
            outcomes.append(board.outcome())
            board.pop()
    return all(outcome and outcome.winner == color for outcome in outcomes)


def has_won(referee, fen, color):
    ending = referee.ending(fen)
    return ending is not None and ending[1] == color


@pytest.mark.parametrize("game", REFEREES)
def test_the_referee_confirms_every_win_in_one(game):
    referee = REFEREES[game]
    for puzzle in with_theme(game, "win_in_1"):
        turns = referee.turns(puzzle.fen)
        for turn in puzzle.good_turns(0):
            assert has_won(referee, turns[str(turn)](), puzzle.color), puzzle.fen


def wins_at_once(referee, board):
    """The product only suggests a turn, since the referee would take minutes to try them all."""
    color, turns = board.turn, referee.turns(board.fen())
    for move in list(board.legal_moves):
        board.push(move)
        is_over = board.is_game_over()
        fen = board.fen()
        board.pop()
        if is_over and turns[str(move)]() == fen and has_won(referee, fen, color):
            return True
    return False


@pytest.mark.parametrize("game", REFEREES)
def test_the_referee_confirms_that_no_reply_escapes_in_a_sample_of_wins_in_two(game):
    referee = REFEREES[game]
    sample = sorted(with_theme(game, "win_in_2"), key=lambda one: one.id)[:WINS_IN_TWO_A_GAME]
    assert len(sample) == WINS_IN_TWO_A_GAME
    for puzzle in sample:
        after = referee.turns(puzzle.fen)[str(puzzle.moves[0])]()
        assert referee.ending(after) is None
        for reply in referee.turns(after).values():
            # A reply may itself complete the solver's goal.
            if not has_won(referee, fen := reply(), puzzle.color):
                assert wins_at_once(referee, veldheer.Board(fen, game=game)), puzzle.fen
