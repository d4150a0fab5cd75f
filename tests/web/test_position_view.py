"""What the page is told of the last turn, and of the turn under way."""

from io import StringIO

import pytest

from veldheer import Board, read_game
from veldheer.board.step import Step
from veldheer.web.views.drawing import drawing_of
from veldheer.web.views.games import position_view
from veldheer.web.views.steps import hint_view


def view_after(game, fen, steps):
    board = Board(fen, game=game)
    for step in steps.split():
        board.push_step(step)
    return position_view(board, "en")


@pytest.mark.parametrize(
    ("game", "fen", "steps", "spoken"),
    [
        (
            "chess",
            "4k3/8/8/8/8/8/8/4K2R w K - 0 1",
            "O-O",
            "White castles, with the king on g1 and the rook on f1.",
        ),
        ("chess", None, "f3 e5 g4 Qh4", "Black moves the queen from d8 to h4."),
        (
            "chess",
            "r3k3/1P6/8/8/8/8/8/4K3 w - - 0 1",
            "b7a8q",
            (
                "White captures the rook on a8 with the pawn from b7. "
                "White promotes the pawn on a8 to queen. Check!"
            ),
        ),
        ("diamonds", None, "b2b3 end", "White moves the short arrow from b2 to b3."),
    ],
)
def test_the_last_turn_is_spoken(game, fen, steps, spoken):
    assert view_after(game, fen, steps).spoken == spoken


def test_a_return_is_spoken_with_its_reason():
    spoken = view_after("counters", "3k2/6/6/6/6/c5/C5/2K3[CCCcc] w - - 0 1", "a2a3").spoken
    assert "from a2. Both sides have now lost three pieces. White gets two back" in spoken


def test_the_prompt_is_for_the_first_of_the_steps_that_are_left():
    view = view_after("diamonds", "5t(0)/S(0)5/6/6/6/6[T] w - - 0 1", "a5a6")
    assert view.prompt == "You may put a captured piece back on the board."
    assert ([step.text for step in view.last], view.spoken) == (["a5a6"], None)


def test_a_turn_that_a_record_skips_is_told():
    board = read_game(StringIO("1. e4 -- *")).end().board()
    assert position_view(board, "en").spoken == "Black skips a turn."


@pytest.mark.parametrize(
    ("steps", "advice"),
    [
        ("end", "White ends the turn."),
        ("b3=2", "White rotates the short arrow on b3 (pointing to the left)."),
    ],
)
def test_a_hint_in_mid_turn_tells_what_is_left_as_black_sees_it(steps, advice):
    board = Board(game="diamonds")
    board.push_step("b2b3")
    (line,) = hint_view(board, [Step(steps)], "en").story["black"].lines
    assert line.text == advice


def test_a_figure_is_spoken_as_it_is_seen():
    rules = Board(game="counters").rules
    labels = [drawing_of(rules, below, "en").cells["c3"].label for below in (True, False)]
    assert labels == ["c3, arrow ↑", "c3, arrow ↓"]
