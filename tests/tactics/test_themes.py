"""Each theme is found where a player would name it, and not where it only seems to be."""

import pytest

from support.shipped import FEATURED
from veldheer.board.games import rules_for
from veldheer.tactics.text import read_puzzle
from veldheer.tactics.themes import theme_titles, themes_of

CHESS_CASES = [
    ("4k3/8/8/3r4/8/8/8/3QK3 w - -", "d1d5", "material", "material free_piece"),
    ("4k3/8/4p3/3q4/8/8/8/3RK3 w - -", "d1d5", "material", "material"),
    ("r3k3/8/8/1N6/8/8/7P/4K3 w - -", "b5c7 e8d7 c7a8", "material", "material fork"),
    ("4k3/8/8/4n3/8/8/5P2/4RK2 w - -", "f2f4 e8d7 f4e5", "material", "material pin"),
    ("4k3/4b3/5n2/8/8/5Q2/8/4RK2 w - -", "f3f6", "material", "material pin"),
    ("4q3/8/8/4k3/8/8/8/R4K2 w - -", "a1e1 e5d4 e1e8", "material", "material skewer"),
    (
        "3q2k1/7p/8/8/8/3B4/8/3R2K1 w - -",
        "d3c4 g8h8 d1d8",
        "material",
        "material discovered_attack",
    ),
    ("r4r1k/6pp/7N/3Q4/8/8/8/6K1 w - -", "d5g8 f8g8 h6f7", "win", "win_in_2 sacrifice"),
    # The rook is only traded, and the piece that takes it was pinned.
    ("5r2/7k/8/6Q1/8/8/8/6K1 b - -", "f8g8 g5g8 h7g8", "material", "material pin"),
    ("k7/2P5/1K6/8/8/8/8/8 w - -", "c7c8q|c7c8r", "win", "win_in_1 promotion"),
    # The rook mates too, so the promotion is not needed.
    ("k7/2P5/1K6/8/8/8/8/7R w - -", "c7c8q|h1h8", "win", "win_in_1"),
    ("6k1/5ppp/8/8/8/8/8/4R1K1 b - -", "h7h6", "defend", "defence"),
]
DIAMONDS = "6/1S(2)4/4d(2)1/6/6/X(6)5[DLLRSTTXllrssttxx] b - -"
OTHER_CASES = [
    ("diamonds", DIAMONDS, "e4e5,e5=0|e4e5,e5=4", "defend", "defence rotation"),
    ("diamonds", DIAMONDS, "e4e5,e5=0|e4e5", "defend", "defence"),
    ("crazyhouse", "6k1/5ppp/8/8/8/8/8/6K1[R] w - -", "R@a8", "win", "win_in_1 drop"),
]


@pytest.mark.parametrize(
    ("game", "position", "solution", "goal", "themes"),
    [*(("chess", *case) for case in CHESS_CASES), *OTHER_CASES],
)
def test_themes(game, position, solution, goal, themes):
    puzzle = read_puzzle(f"{position} 0 1; {solution}; {goal}; 1; ; -", rules_for(game))
    assert themes_of(puzzle) == tuple(themes.split())


@pytest.mark.parametrize("game", FEATURED)
def test_every_theme_has_a_title_of_its_own(game):
    titles = [str(title) for title in theme_titles(rules_for(game)).values()]
    assert len(set(titles)) == len(titles)
