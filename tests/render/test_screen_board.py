"""The board as a screen shows it."""

import pytest

from support.paths import TESTS
from veldheer import Board, load_rules
from veldheer.board.games import loaded_game
from veldheer.render import colours
from veldheer.render.empty_board import ground, printing
from veldheer.render.layout import frameless_layout


def definition_of(game):
    return loaded_game(Board(game=game).rules).definition


@pytest.mark.parametrize("orientation", [True, False])
@pytest.mark.parametrize("game", ["chess", "lines", TESTS / "games" / "hexagon.toml"])
def test_the_cells_reach_the_edges_and_keep_their_coordinates(game, orientation):
    definition = definition_of(game if isinstance(game, str) else load_rules(game))
    layout = frameless_layout(definition, orientation)
    across, down = zip(*layout.centres.values(), strict=True)
    assert (min(down), layout.width - max(across)) == (50, 50)
    assert max(min(across), layout.height - max(down)) <= 70
    bare = layout._replace(has_coordinates=False)
    assert len(printing(definition, layout)) > len(printing(definition, bare))


def test_white_counters_stand_out_from_their_squares():
    definition = definition_of("counters")
    squares = ground(definition, frameless_layout(definition, orientation=True))
    for square in (colours.CORK, colours.DARK_CORK):
        assert square in squares
        assert colours.contrast(colours.side_paints(definition)[0].fill, square) > 1.7
        assert colours.contrast(colours.FIGURE_BLUE, square) > 3
