"""Who gets which side in a rematch, and the score."""

import pytest

import veldheer
from veldheer.play.live import LiveGame
from veldheer.play.rematch import rematch_of
from veldheer.play.starts import Settings, new_game, start_board

PAWN_ENDING = "4k3/4p3/8/8/8/8/3P4/4K3 w - - 0 1"


@pytest.mark.parametrize(
    ("game", "fen", "number", "odds", "swaps_with_computer", "swaps_with_friend"),
    [
        ("chess", None, None, [], True, True),
        ("one-against-all", None, None, [], True, True),
        ("chess960", None, 959, [], True, True),
        ("chess", PAWN_ENDING, None, [], False, True),
        ("chess960", PAWN_ENDING, None, [], False, True),
        ("chess", None, None, ["b1", "b8"], False, True),
        ("chess", None, None, ["d8"], False, False),
        ("chess960", None, 0, ["a2"], False, False),
    ],
)
def test_sides_change_unless_the_start_was_made_for_one(
    game, fen, number, odds, swaps_with_computer, swaps_with_friend
):
    start = start_board(veldheer.Board(game=game).rules, fen, number, odds)

    def swaps(**settings):
        old = new_game("visitor", "key", start, Settings(own_name="Zoë", **settings), 0)
        old.rematch = "next"
        new = rematch_of(old, start, None, 0)
        assert new.start_fen == old.start_fen
        assert new.name(new.white == old.white) == "Zoë"
        return new.black == old.white

    assert (swaps(level=1), swaps(is_online=True)) == (swaps_with_computer, swaps_with_friend)


def test_points_follow_the_players_and_an_aborted_game_gives_none(small_club):
    club = small_club
    club.start(own_name="Zoë", other_name="Ruben")

    def after(*actions):
        for color, action in actions:
            club.act(color, action)
        club.id = club.act(True, LiveGame.seek_rematch).stored.rematch
        club.tokens = {color: club.tokens[not color] for color in club.tokens}
        return club.row.names, club.row.score

    assert after((True, LiveGame.abort)) == (("Ruben", "Zoë"), None)
    assert after((True, LiveGame.resign)) == (("Zoë", "Ruben"), (1, 0))
    draw = [(color, LiveGame.seek_draw) for color in (True, False)]
    assert after(*draw) == (("Ruben", "Zoë"), (0.5, 1.5))
    assert after((True, LiveGame.abort)) == (("Zoë", "Ruben"), (1.5, 0.5))
