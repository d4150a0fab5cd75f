"""Which positions are puzzles. In these, any sound engine must come to the same answer."""

import pytest

import veldheer
from veldheer.board.games import rules_for
from veldheer.engine.puzzling.making import PuzzleMaker, puzzle_from
from veldheer.tactics.text import read_puzzle

pytestmark = pytest.mark.slow


def made(fen, *turns, game="chess"):
    board = veldheer.Board(fen, game=game)
    for turn in turns:
        board.push_uci(turn)
    before = board.fen(), board.move_stack
    puzzle = puzzle_from(board)
    assert (board.fen(), board.move_stack) == before
    return puzzle


def solver_turns(puzzle):
    return [str(move) for move in puzzle.moves[::2]]


def test_a_forced_win_is_found_and_does_not_depend_on_the_count_of_quiet_turns():
    puzzle = made("r4r1k/6pp/7N/q7/8/1Q6/8/7K w - - 98 80")
    assert (puzzle.goal, solver_turns(puzzle)) == ("win", ["b3g8", "h6f7"])
    assert puzzle.fen.endswith(" 0 80")


def test_a_gain_is_followed_until_it_is_on_the_board():
    puzzle = made("q3k3/5ppp/8/1N6/8/4B3/5PPP/6K1 w - - 0 1")
    assert (puzzle.goal, solver_turns(puzzle)) == ("material", ["b5c7", "c7a8"])


def test_the_only_defence():
    puzzle = made("rr4k1/pp3p1p/5PpQ/2b5/8/6P1/5PKP/8 b - - 0 1")
    assert (puzzle.goal, solver_turns(puzzle)) == ("defend", ["c5f8"])


@pytest.mark.parametrize(
    ("fen", "turns"),
    [
        pytest.param(None, [], id="no turn stands out"),
        pytest.param("3qk3/pp6/8/8/8/8/PP6/3QK3 w - - 0 1", ["d1d8"], id="a recapture"),
        pytest.param("4k3/pp6/8/3r4/8/2N1N3/PP6/4K2n w - - 0 1", [], id="two ways to take"),
        pytest.param("7k/8/8/8/8/8/R7/1R4K1 w - - 0 1", [], id="anything wins"),
        pytest.param("7k/6Q1/8/8/8/8/p7/6K1 b - - 0 1", [], id="the only legal turn"),
        pytest.param("6k1/8/5QK1/8/ppp5/8/8/7R b - - 0 1", [], id="lost anyway"),
        pytest.param("R5k1/5ppp/8/8/8/8/8/6K1 b - - 0 1", [], id="the game is over"),
    ],
)
def test_what_is_no_puzzle(fen, turns):
    assert made(fen, *turns) is None


def test_exactly_the_endings_of_a_turn_that_win_are_accepted():
    board = veldheer.Board("6/1D(4)l(2)3/2L(0)3/1d(0)4/1s(6)4/2L(7)3[] b - - 0 43", game="diamonds")
    puzzle, winning = puzzle_from(board), set()
    for move in list(board.legal_moves):
        board.push(move)
        winning |= {move} if board.is_game_over() else set()
        board.pop()
    assert set(puzzle.good_turns(0)) == winning
    assert "blocking" in puzzle.themes


def test_a_puzzle_that_no_level_solves_is_the_hardest_and_a_plain_one_is_easy():
    chess = rules_for("chess")
    rater, line = PuzzleMaker(chess).rater, "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1; {}; win; 1; ; -"
    assert rater.difficulty(read_puzzle(line.format("a1a8"), chess)) <= 3
    assert rater.difficulty(read_puzzle(line.format("g1h1 g8h8 h1g1 h8g8 g1h1"), chess)) == 10
