import pytest

import veldheer
from support.paths import BUILTIN
from support.positions import board_with, ending, fen_with, legal, pieces_on, play, targets, words
from veldheer import BLACK, WHITE


def diamonds(pieces, **fields):
    """With a black piece in a corner, so that Black can move."""
    return board_with("diamonds", f"t(0)f6 {pieces}", **fields)


def steps_after(board, steps):
    for step in steps.split():
        board.push_step(step)
    return set(board.legal_steps)


def rotations(piece):
    """The facings that a white piece on c3 can get after another piece has moved."""
    steps = steps_after(diamonds(f"T(0)a1 {piece}c3"), "a1a2")
    return {step.facing for step in steps if step.action == "rotate"}


def placings(board, steps):
    return {step for step in steps_after(board, steps) if step.action == "place"}


def test_ten_pieces_a_side_start_facing_forward():
    assert veldheer.Board(game="diamonds").fen() == (
        "x(4)l(4)d(4)r(0)l(4)x(4)/1s(4)t(0)t(0)s(4)1/6/6/"
        "1S(0)T(0)T(0)S(0)1/X(0)L(0)R(0)D(0)L(0)X(0)[] w - - 0 1"
    )


@pytest.mark.parametrize(("facing", "cell"), [(0, "c4"), (2, "d3"), (4, "c2"), (6, "b3")])
def test_a_short_arrow_goes_one_square_and_facings_are_the_same_for_both_players(facing, cell):
    assert targets(diamonds(f"S({facing})c3"), "c3") == {cell}
    assert targets(diamonds(f"s({facing})c3", turn="b"), "c3") == {cell}


def test_a_long_arrow_goes_any_distance_without_jumping():
    assert targets(diamonds("L(0)c1"), "c1") == words("c2 c3 c4 c5 c6")
    assert targets(diamonds("L(0)c1 t(0)c4"), "c1") == words("c2 c3 c4")


def test_a_double_arrow_goes_one_or_two_squares_over_either_colour():
    assert targets(diamonds("D(0)c3 T(0)c4 t(0)d3 t(0)e3"), "c3") == words("c5 d3 e3 b3 a3")


def test_all_arrows_of_a_piece_turn_with_it():
    assert targets(diamonds("D(2)c3"), "c3") == words("d3 e3 c4 c5 c2 c1")


def test_the_two_way_piece_has_opposite_long_arrows():
    assert targets(diamonds("R(0)c3"), "c3") == words("c1 c2 c4 c5 c6")
    assert targets(diamonds("R(2)c3"), "c3") == words("a3 b3 d3 e3 f3")


def test_the_four_way_piece_has_four_short_arrows_and_nothing_moves_diagonally():
    assert targets(diamonds("T(0)c3 t(0)d4"), "c3") == words("c2 c4 b3 d3")


def test_a_crossbar_arrow_moves_only_by_jumping():
    assert targets(diamonds("X(0)c1"), "c1") == set()


@pytest.mark.parametrize("screen", ["T(0)", "t(0)", "S(1)", "s(1)"])
def test_any_piece_is_a_screen_beyond_which_a_crossbar_arrow_stops_anywhere(screen):
    assert targets(diamonds(f"X(0)c1 {screen}c3"), "c1") == words("c4 c5 c6")


def test_a_crossbar_arrow_may_capture_the_next_piece_but_not_pass_it():
    assert targets(diamonds("X(0)c1 t(0)c2 t(0)c4"), "c1") == words("c3 c4")


def test_a_turn_is_a_move_and_then_at_most_one_rotation_of_any_own_piece():
    board = diamonds("S(0)a1 X(0)c1 d(4)e5")
    assert legal(board) == {
        "a1a2",
        *(f"a1a2,a2={facing}" for facing in (1, 2, 6, 7)),
        *(f"a1a2,c1={facing}" for facing in (2, 6)),
    }


def test_the_move_is_compulsory():
    with pytest.raises(veldheer.IllegalMoveError):
        diamonds("S(0)a1").push_uci("a1=2")


@pytest.mark.parametrize("kind", "XD")
@pytest.mark.parametrize("facing", [0, 2, 4, 6])
def test_any_piece_may_rotate_a_quarter_either_way_however_it_stands(kind, facing):
    assert rotations(f"{kind}({facing})") == {(facing + 2) % 8, (facing - 2) % 8}


@pytest.mark.parametrize("kind", "SL")
def test_a_one_arrow_piece_may_also_rotate_an_eighth(kind):
    assert rotations(f"{kind}(0)") == {1, 2, 6, 7}


def test_a_blocked_piece_may_rotate_an_eighth_or_a_quarter():
    assert rotations("S(1)") == {0, 2, 3, 7}


def test_facings_that_look_alike_are_one_with_the_lowest_number():
    assert (rotations("R(0)"), rotations("R(2)")) == ({2}, {0})


def test_a_rotation_that_changes_nothing_is_not_a_step():
    assert rotations("T(0)") == set()
    assert steps_after(diamonds("R(0)c3"), "c3c6") == {"c6=2", "end"}


def test_a_piece_that_lands_on_the_last_rank_may_rotate_a_half_instead():
    assert steps_after(diamonds("D(0)c4"), "c4c6") == words("c6=2 c6=4 c6=6 end")
    assert "c1=0" in steps_after(diamonds("d(4)c3", turn="b"), "c3c1")


def test_only_the_piece_that_landed_gets_the_half_rotation():
    assert steps_after(diamonds("T(0)c5 D(0)a6"), "c5c6") == words("a6=2 a6=6 end")


def test_a_move_along_the_last_rank_neither_lands_on_it_nor_promotes():
    assert steps_after(diamonds("S(2)a6", reserve="T"), "a6b6") == words("b6=0 b6=1 b6=3 b6=4 end")


def test_the_own_first_rank_is_not_the_last_rank():
    assert steps_after(diamonds("S(4)a2", reserve="T"), "a2a1") == words("a1=2 a1=3 a1=5 a1=6 end")


def test_a_blocked_piece_cannot_move():
    assert targets(diamonds("L(1)c3 T(0)a1"), "c3") == set()


def test_a_blocked_piece_cannot_be_captured():
    assert targets(diamonds("T(0)c3 s(1)c4"), "c3") == words("c2 b3 d3")
    assert targets(diamonds("X(0)c1 T(0)c2 s(1)c4"), "c1") == {"c3"}


def test_a_long_arrow_cannot_pass_a_blocked_piece():
    assert targets(diamonds("L(0)c1 s(1)c4"), "c1") == {"c2", "c3"}


@pytest.mark.parametrize("jumper", ["D(0)", "X(0)"])
def test_jumping_a_blocked_enemy_piece_must_release_it_by_an_eighth(jumper):
    board = diamonds(f"{jumper}c1 s(7)c2")
    assert "c1c3" not in legal(board)
    assert steps_after(board, "c1c3") == {"c2=0", "c2=6"}


def test_the_turns_own_rotation_follows_a_release():
    assert steps_after(diamonds("D(0)c1 s(1)c2"), "c1c3 c2=2") == words("c3=2 c3=6 end")


def test_a_capturing_jump_releases_too():
    board = play(diamonds("D(0)c1 s(1)c2 t(0)c3"), "c1c3,c2=2")
    assert pieces_on(board) == words("t(0)f6 D(0)c3 s(2)c2")


def test_jumping_your_own_blocked_piece_changes_nothing():
    assert "S(1)c2" in pieces_on(play(diamonds("D(0)c1 S(1)c2"), "c1c3"))


def test_jumping_a_free_enemy_piece_changes_nothing():
    assert "s(2)c2" in pieces_on(play(diamonds("D(0)c1 s(2)c2"), "c1c3"))


@pytest.mark.parametrize(
    ("jumper", "move", "near", "far"),
    [("D(0)c1", "c1c4", "c2", "c3"), ("D(4)c4", "c4c1", "c3", "c2")],
)
def test_a_longer_jump_releases_two_pieces_nearest_first(tmp_path, jumper, move, near, far):
    source = BUILTIN / "diamonds.toml"
    path = tmp_path / "longer.toml"
    path.write_text(source.read_text("utf-8").replace('"1-2"', '"1-3"'), "utf-8")
    fen = fen_with("diamonds", f"{jumper} s(1)c2 l(1)c3")
    board = veldheer.Board(fen, game=veldheer.load_rules(path))
    assert steps_after(board, move) == {f"{near}=0", f"{near}=2"}
    assert steps_after(board, f"{near}=0") == {f"{far}=0", f"{far}=2"}


@pytest.mark.parametrize("kind", "SL")
def test_a_one_arrow_piece_on_the_last_rank_puts_a_piece_back_on_any_empty_square(kind):
    board = diamonds(f"{kind}(0)a5", reserve="T")
    empty = set(board.rules.cells) - {"a6", "f6"}
    assert placings(board, "a5a6") == {f"T@{cell}=0" for cell in empty}


@pytest.mark.parametrize("pieces", ["D(0)a4", "R(0)a4", "X(0)a4 T(0)a5"])
def test_other_pieces_do_not_promote(pieces):
    assert placings(diamonds(pieces, reserve="T"), "a4a6") == set()


def test_putting_back_is_optional_and_the_promoted_piece_stays_as_it_is():
    board = play(diamonds("S(0)a5", reserve="T"), "a5a6")
    assert (pieces_on(board), board.reserve(WHITE)) == (words("S(0)a6 t(0)f6"), "T")


def test_only_one_of_your_own_captured_pieces_is_put_back():
    board = diamonds("S(0)a5 d(0)a6", reserve="RTx")
    assert {step.piece for step in placings(board, "a5a6")} == {"R", "T"}
    assert placings(board, "T@c3=0") == set()
    assert board.reserve(WHITE) == "R"


@pytest.mark.parametrize(
    ("kind", "facings"),
    [("S", "01234567"), ("L", "01234567"), ("X", "0246"), ("D", "0246"), ("R", "02"), ("T", "0")],
)
def test_a_piece_is_put_back_in_any_facing_allowed_to_it_blocked_too(kind, facings):
    steps = placings(diamonds("S(0)a5", reserve=kind), "a5a6")
    assert {step for step in steps if step.cell == "c3"} == {f"{kind}@c3={f}" for f in facings}


def test_the_piece_just_put_back_may_be_rotated_but_not_by_a_half():
    steps = steps_after(diamonds("S(0)a5", reserve="D"), "a5a6 D@c6=0")
    assert steps == words("c6=2 c6=6 a6=1 a6=2 a6=4 a6=6 a6=7 end")


def test_putting_back_comes_before_the_rotation():
    board = diamonds("S(0)a5", reserve="T")
    assert "a5a6,T@c3=0,a6=4" in legal(board)
    with pytest.raises(veldheer.IllegalMoveError):
        board.push_uci("a5a6,a6=4,T@c3=0")


def test_a_piece_that_reaches_the_last_rank_again_promotes_again():
    board = diamonds("S(0)a5", reserve="TT")
    play(board, "a5a6,T@c1=0,a6=4 f6f5 a6a5,a5=2 f5f6 c1c2,a5=0 f6f5 a5a6,T@c1=0")
    assert pieces_on(board) == words("S(0)a6 T(0)c1 T(0)c2 t(0)f5")


def test_a_captured_piece_has_no_facing():
    assert play(diamonds("S(0)a1 l(6)a2"), "a1a2").fen() == "5t(0)/6/6/6/S(0)5/6[l] b - - 0 1"


def test_capturing_the_last_piece_wins():
    assert ending(play(diamonds("S(0)f5"), "f5f6")) == ("NO_MOVES", WHITE)


@pytest.mark.parametrize("piece", ["S(1)c3", "S(0)c6", "X(0)c1"])
def test_a_player_who_could_only_rotate_has_lost(piece):
    board = diamonds(piece)
    assert (ending(board), legal(board)) == (("NO_MOVES", BLACK), set())
    assert not board.is_stalemate()


def test_facings_count_for_repetition():
    board = play(diamonds("T(0)a1 R(0)c1"), "a1a2,c1=2 f6f5 a2a1 f5f6")
    assert not board.is_repetition(2)
    assert play(board, "a1a2,c1=0 f6f5 a2a1 f5f6").is_repetition(2)


def test_a_repetition_can_span_captures():
    board = diamonds("S(0)a5 T(0)e5")
    cycle = "e5f5 f6f5 a5a6,T@e4=0,a6=4 f5f4 a6a5,a5=2 f4f5 e4e5,a5=0 f5f6"
    assert play(board, cycle).is_repetition(2)
    assert ending(play(board, cycle), claim_draw=True) == ("THREEFOLD_REPETITION", None)


@pytest.mark.parametrize("turn", ["a5a6,a6=1", "a5a6,T@c3=0", "c1c3,c2=2"])
def test_rotating_putting_back_and_releasing_do_not_touch_the_clock(turn):
    assert play(diamonds("S(0)a5 D(0)c1 s(1)c2", reserve="T", clock=7), turn).halfmove_clock == 8
